//! One table as people read it: rows with names.

use chrono::{DateTime, Utc};

use super::table_data::{Holder, TableData};
use super::{Division, GameOrigin};
use crate::game::{Score, Speed};
use crate::ranking::{Entry, Name, Names, PlayerId, Rank, Table, top_percent};
use crate::text::{ordinal, percent, shortened, thousands};

/// Among fewer players a top % says less than the rank does.
const CROWD: usize = 20;
const LEAST_NAME_COLUMNS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerKind {
    Person,
    Bot,
    Simulated,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub rank: Rank,
    /// The number of players in the table.
    pub of: usize,
    is_among_rivals: bool,
    pub name: String,
    pub kind: PlayerKind,
    pub score: Score,
    /// `None` for a rival, like `played_at` and `speed`.
    pub apples: Option<u32>,
    pub played_at: Option<DateTime<Utc>>,
    pub speed: Option<Speed>,
    pub origin: GameOrigin,
    /// The ranks that the latest season won, or cost if negative.
    pub moved: Option<i64>,
}

impl Row {
    pub fn top_percent(&self) -> f64 {
        top_percent(self.rank, self.of)
    }

    /// Whether the table is large enough for a top % to be worth showing.
    pub(crate) fn is_in_a_crowd(&self) -> bool {
        self.of >= CROWD
    }

    /// Only a table with rivals has divisions.
    pub fn division(&self) -> Option<Division> {
        self.is_among_rivals.then(|| Division::of(self.rank, self.of))
    }

    /// Such as `31,337th of 100,001, top 31.3%`, or `2nd of 3`.
    pub fn place(&self) -> String {
        let place = format!("{} of {}", ordinal(self.rank), thousands(self.of));
        if self.is_in_a_crowd() {
            format!("{place}, top {}", percent(self.top_percent()))
        } else {
            place
        }
    }

    /// The name, what the player is unless they are a person, and the mark of a game from a file.
    pub fn label(&self) -> String {
        match (self.kind, self.origin.mark()) {
            (PlayerKind::Person, None) => self.name.clone(),
            (PlayerKind::Person, Some(mark)) => format!("{} ({mark})", self.name),
            (PlayerKind::Bot, None) => format!("{} (bot)", self.name),
            (PlayerKind::Bot, Some(mark)) => format!("{} (bot, {mark})", self.name),
            (PlayerKind::Simulated, _) => format!("{} (sim)", self.name),
        }
    }

    /// As [`Row::label`]. Where that is too wide, the name gives way to what follows it.
    pub fn label_within(&self, columns: usize) -> String {
        let tag = self.label().len() - self.name.len();
        let name = shortened(&self.name, columns.saturating_sub(tag).max(LEAST_NAME_COLUMNS));
        shortened(&Row { name, ..self.clone() }.label(), columns)
    }

    /// As [`Row::described`], apart from any one game.
    pub fn player(&self) -> String {
        Row { origin: GameOrigin::PlayedHere, ..self.clone() }.described()
    }

    /// As [`Row::label`], where there is room for the whole word.
    pub fn described(&self) -> String {
        if self.kind == PlayerKind::Simulated {
            format!("{} (simulated)", self.name)
        } else {
            self.label()
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    pub row: Row,
    pub above: Option<Row>,
    pub below: Option<Row>,
}

#[derive(Clone, Copy, Debug)]
pub struct TableView<'a> {
    pub(super) rivals: &'a Names,
    pub(super) people: &'a Names,
    pub(super) bots: &'a Names,
    pub(super) data: &'a TableData,
    pub(super) season_began: Option<DateTime<Utc>>,
}

impl TableView<'_> {
    fn table(&self) -> &Table {
        &self.data.ranked.table
    }

    pub fn len(&self) -> usize {
        self.table().len()
    }

    /// How many of its players are simulated.
    pub fn rivals(&self) -> usize {
        self.data.rivals
    }

    pub fn row(&self, rank: Rank) -> Option<Row> {
        Some(self.row_of(rank, self.table().at(rank)?))
    }

    fn row_of(&self, rank: Rank, entry: Entry) -> Row {
        let best = self.data.seat(entry.player);
        Row {
            rank,
            of: self.len(),
            is_among_rivals: self.data.rivals > 0,
            name: match best {
                Some(best) => self.names(best.holder.is_bot).spelling(best.holder.id),
                None => self.rivals.spelling(entry.player),
            },
            kind: match best {
                None => PlayerKind::Simulated,
                Some(best) if best.holder.is_bot => PlayerKind::Bot,
                Some(_) => PlayerKind::Person,
            },
            score: Score(entry.score),
            apples: best.map(|best| best.apples),
            played_at: best.map(|best| best.played_at),
            speed: best.map(|best| best.speed),
            origin: best.map(|best| best.origin).unwrap_or_default(),
            moved: self.rank_before(entry).map(|before| before as i64 - rank as i64),
        }
    }

    /// Where the player would stand if the latest season had not been played.
    fn rank_before(&self, entry: Entry) -> Option<Rank> {
        let (before, seats) = (self.data.ranked.before.as_ref()?, &self.data.without_rivals);
        let Some(best) = self.data.seat(entry.player) else {
            let rivals_above = before.places[entry.player.index()] as usize;
            let seats_above = seats.count_at_least(before.scores[rivals_above].saturating_add(1));
            return Some(1 + rivals_above + seats_above);
        };
        let rivals_above = before.scores.partition_point(|&score| score >= entry.score);
        let rank = rivals_above + seats.rank_of(entry.player)?;
        (best.played_at <= self.season_began?).then_some(rank)
    }

    fn has_rival(&self, rival: PlayerId) -> bool {
        rival.index() < self.data.rivals
    }

    fn names(&self, of_bots: bool) -> &Names {
        if of_bots { self.bots } else { self.people }
    }

    fn find(&self, name: &str, kind: PlayerKind) -> Option<PlayerId> {
        if kind == PlayerKind::Simulated {
            return self.rivals.find(name).filter(|&rival| self.has_rival(rival));
        }
        let is_bot = kind == PlayerKind::Bot;
        self.data.player_of(Holder { id: self.names(is_bot).find(name)?, is_bot })
    }

    /// Of whoever is called `name`: a person, or else a bot, or else a rival.
    pub fn standing(&self, name: &str) -> Option<Standing> {
        let kinds = [PlayerKind::Person, PlayerKind::Bot, PlayerKind::Simulated];
        kinds.into_iter().find_map(|kind| self.standing_of(name, kind))
    }

    pub fn standing_of(&self, name: &str, kind: PlayerKind) -> Option<Standing> {
        let player = self.find(name, kind)?;
        let place = self.table().place_of(player)?;
        Some(Standing {
            row: self.row_of(place.rank, Entry { player, score: place.score }),
            above: place.above.map(|entry| self.row_of(place.rank - 1, entry)),
            below: place.below.map(|entry| self.row_of(place.rank + 1, entry)),
        })
    }

    /// The standing of the person `name`, as if no bot were in the table.
    pub fn standing_without_bots(&self, name: &Name) -> Option<Standing> {
        let own = self.own_row(name)?;
        let bots: Vec<Rank> = self.bots().filter_map(|bot| self.table().rank_of(bot)).collect();
        let renumbered = |row: Row| Row {
            rank: row.rank - bots.iter().filter(|&&bot| bot < row.rank).count(),
            of: row.of - bots.len(),
            ..row
        };
        let above = (1..own.rank).rfind(|rank| !bots.contains(rank));
        let below = (own.rank + 1..=self.len()).find(|rank| !bots.contains(rank));
        Some(Standing {
            above: above.and_then(|rank| self.row(rank)).map(renumbered),
            below: below.and_then(|rank| self.row(rank)).map(renumbered),
            row: renumbered(own),
        })
    }

    fn bots(&self) -> impl Iterator<Item = PlayerId> {
        self.data.bots.iter().copied()
    }

    /// The row of the person `name`. A bot or a rival of that name is someone else.
    pub fn own_row(&self, name: &Name) -> Option<Row> {
        Some(self.standing_of(name.as_str(), PlayerKind::Person)?.row)
    }

    /// The rank of the player called `text`, or else of the best whose name starts with it.
    pub fn search(&self, text: &str) -> Option<Rank> {
        if let Some(standing) = self.standing(text) {
            return Some(standing.row.rank);
        }
        let rivals = self.rivals.starting_with(text).filter(|&rival| self.has_rival(rival));
        let seated = |is_bot: bool| {
            let ids = self.names(is_bot).starting_with(text);
            ids.filter_map(move |id| self.data.player_of(Holder { id, is_bot }))
        };
        self.table().rank_of(self.table().best_of(rivals.chain(seated(false)).chain(seated(true)))?)
    }

    /// The rank that a new `score` of `name` would have, were it their only one, and of how many.
    /// Bots do not count.
    pub fn rank_for(&self, score: Score, name: &Name) -> (Rank, usize) {
        let own = self.own_row(name);
        let bots_above = self.bots().filter(|&bot| self.table().score_of(bot) >= Some(score.0));
        let counts_self = own.as_ref().is_some_and(|own| own.score >= score);
        let others_above = self.table().count_at_least(score.0) - usize::from(counts_self);
        (
            1 + others_above - bots_above.count(),
            self.len() - self.bots().count() + usize::from(own.is_none()),
        )
    }

    /// The lowest row that `score` has not passed yet. Bots do not count.
    pub fn next_to_beat(&self, score: Score) -> Option<Row> {
        let not_passed = (1..=self.table().count_at_least(score.0)).rev();
        not_passed.filter_map(|rank| self.row(rank)).find(|row| row.kind != PlayerKind::Bot)
    }

    /// The lowest row of `division`, unless the table is too small to have one.
    pub fn last_in(&self, division: Division) -> Option<Row> {
        self.row(self.len() * division.top_percent() / 100)
    }

    /// How many scores fall in each of `bins` equal parts of 0 to `top`. See [`TableView::bin_of`].
    pub fn histogram(&self, bins: usize, top: Score) -> Vec<usize> {
        let from = |bin: usize| (bin as u64 * (u64::from(top.0) + 1)).div_ceil(bins as u64);
        let at_least =
            |bin| u32::try_from(from(bin)).map_or(0, |low| self.table().count_at_least(low));
        (0..bins).map(|bin| at_least(bin) - at_least(bin + 1)).collect()
    }

    pub fn bin_of(score: Score, bins: usize, top: Score) -> usize {
        (u64::from(score.0) * bins as u64 / (u64::from(top.0) + 1)) as usize
    }
}
