//! Which table a game is ranked in.

use std::cmp::Ordering;
use std::time::Duration;

use chrono::NaiveDate;

use super::{Period, Row};
use crate::game::{Board, DAILY_PAR, Edges, Game, Mode, Score, Setup, Speed, TableRule};
use crate::text::{counted, seconds, thousands};

/// The league's modes have one table each. The others have one for each variant, on each
/// board or at each speed.
#[derive(Clone, Debug)]
pub struct TableId {
    pub mode: Mode,
    /// What makes it one table. It is stored, so it never changes. A maze counts by its drawing.
    pub key: String,
    /// What people call it, such as `24x18` or `Spiral #3fa2 wrap`.
    pub label: String,
    pub entrants: Entrants,
}

/// Whose games a table ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Entrants {
    /// People and pilots, and in the league the rivals.
    Everyone,
    People,
    /// People, by their runs of this day's challenge.
    PeopleOn(NaiveDate),
    /// People, by the points that their places on the days of a week or a month add up to.
    PeopleIn(Period),
    /// People, by the games that they have played elsewhere and sent.
    Offline,
}

impl TableId {
    pub fn of(setup: &Setup) -> TableId {
        let (mode, variant) = (setup.mode(), setup.variant().suffix());
        let (key_prefix, (key, label)) = match mode.table() {
            TableRule::League { .. } | TableRule::Single => return TableId::league(mode),
            TableRule::PerBoard { key_prefix } => (key_prefix, key_and_label(setup.board())),
            TableRule::PerSpeed { key_prefix } => {
                let speed = setup.speed().unwrap_or(Speed::DEFAULT).number();
                (key_prefix, (format!("speed {speed:02}"), format!("speed {speed}")))
            }
        };
        let key = format!("{key_prefix}{key}{variant}");
        TableId { mode, key, label: label + &variant, entrants: Entrants::Everyone }
    }

    /// The table of a plain game of `mode` whose player has picked `board`.
    #[cfg(any(test, feature = "testing"))]
    pub fn new(mode: Mode, board: &Board) -> TableId {
        TableId::of(&Setup::new(mode, board.clone(), 0))
    }

    pub fn league(mode: Mode) -> TableId {
        let id = mode.id().to_owned();
        TableId { mode, key: id.clone(), label: id, entrants: Entrants::Everyone }
    }

    /// People's best ranked runs of the challenge of `day`.
    pub fn day(day: NaiveDate) -> TableId {
        TableId::league(Mode::DAILY).among(Entrants::PeopleOn(day))
    }

    /// What the places of each day in `period` add up to.
    pub fn period(period: Period) -> TableId {
        TableId::league(Mode::DAILY).among(Entrants::PeopleIn(period))
    }

    /// The table of the same games that ranks `entrants`.
    pub fn among(&self, entrants: Entrants) -> TableId {
        TableId { entrants, ..self.clone() }
    }

    /// This table with no rivals and no bots.
    pub fn people_only(&self) -> TableId {
        match self.entrants {
            Entrants::Everyone => self.among(Entrants::People),
            _ => self.clone(),
        }
    }

    /// The day, if it is the table of one.
    pub fn date(&self) -> Option<NaiveDate> {
        match self.entrants {
            Entrants::PeopleOn(day) => Some(day),
            _ => None,
        }
    }

    /// The week or the month, if it is the table of one.
    pub fn week_or_month(&self) -> Option<Period> {
        match self.entrants {
            Entrants::PeopleIn(period) => Some(period),
            _ => None,
        }
    }

    pub fn has_rivals(&self) -> bool {
        self.mode.has_rivals() && self.entrants == Entrants::Everyone
    }

    /// Such as `Breakout`, `Classic 24x18` or `Champions League 2026-10-06`.
    pub fn title(&self) -> String {
        if let Some(day) = self.date() {
            return format!("{} {day}", self.mode.title());
        }
        if let Some(period) = self.week_or_month() {
            return format!("{}, {period}", self.mode.title());
        }
        match self.mode.table() {
            TableRule::PerBoard { .. } | TableRule::PerSpeed { .. } => {
                format!("{} {}", self.mode.title(), self.label)
            }
            TableRule::League { .. } | TableRule::Single => self.mode.title().to_owned(),
        }
    }

    /// The time that `score` stands for, in a timed table.
    pub fn time_of(&self, score: Score) -> Option<Duration> {
        score.as_time().filter(|_| self.mode.is_timed())
    }

    /// A score of this table as people read it.
    pub fn shown(&self, score: Score) -> String {
        self.time_of(score).map_or_else(|| thousands(score), seconds)
    }

    /// How far apart two of its rows are, such as `2 apples`, `3 points` or `0.40 s`. `None` if they
    /// are level.
    pub fn gap(&self, one: &Row, other: &Row) -> Option<String> {
        let (low, high) = if one.score < other.score { (one, other) } else { (other, one) };
        let points = high.score.0.checked_sub(low.score.0).filter(|&points| points > 0)?;
        let times = self.time_of(low.score).zip(self.time_of(high.score));
        Some(match (times, self.apples_between(low, high)) {
            (Some((slow, quick)), _) => seconds(slow.abs_diff(quick)),
            (None, Some(apples)) => counted(apples, "apple"),
            (None, None) => counted(points, "point"),
        })
    }

    /// Whether the score of `row` follows from its apples alone, and so is best told in them.
    pub(crate) fn counts_apples(&self, row: &Row) -> bool {
        self.week_or_month().is_none()
            && (self.mode == Mode::DAILY || row.apples == Some(row.score.0))
    }

    /// The apples that `low` lacks to reach `high`, in a table where apples alone decide.
    fn apples_between(&self, low: &Row, high: &Row) -> Option<u32> {
        if !self.counts_apples(low) || !self.counts_apples(high) {
            return None;
        }
        // A simulated rival's score lies between those of two numbers of apples.
        let rungs = || {
            let game = Game::new(Setup::daily(NaiveDate::MIN, 0));
            (0..=DAILY_PAR).map(move |apples| (apples, game.score_with_more_apples(apples)))
        };
        let has = low.apples.or_else(|| Some(rungs().rfind(|rung| rung.1 <= low.score)?.0))?;
        let needs = high.apples.or_else(|| Some(rungs().find(|rung| rung.1 >= high.score)?.0))?;
        needs.checked_sub(has).filter(|&apples| apples > 0)
    }

    /// What its scores are called.
    pub fn measure(&self) -> &'static str {
        match self.entrants {
            Entrants::PeopleIn(_) => "points",
            _ if self.mode.is_timed() => "time",
            _ => "score",
        }
    }

    /// The league's tables come first, then open boards, then mazes.
    fn order(&self) -> impl Ord {
        (!self.mode.has_rivals(), self.mode, self.key.contains('#'), &self.key, self.entrants)
    }
}

fn key_and_label(board: &Board) -> (String, String) {
    let (size, wrap) = (board.size(), if board.edges() == Edges::Wrap { " wrap" } else { "" });
    let Some(level) = board.level() else {
        return (format!("{size}{wrap}"), format!("{size}{wrap}"));
    };
    let drawing = crc32fast::hash(level.rows().concat().as_bytes());
    (
        format!("{size} #{drawing:08x}{wrap}"),
        format!("{} #{:04x}{wrap}", level.name(), drawing >> 16),
    )
}

impl PartialEq for TableId {
    fn eq(&self, other: &TableId) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for TableId {}

impl PartialOrd for TableId {
    fn partial_cmp(&self, other: &TableId) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for TableId {
    fn cmp(&self, other: &TableId) -> Ordering {
        self.order().cmp(&other.order())
    }
}
