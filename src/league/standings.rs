//! Every table, with the people and pilots of this machine seated among the rivals.

use std::collections::BTreeMap;

use chrono::{DateTime, NaiveDate, Utc};

use super::rivals::draw_id;
use super::{Entrants, League, RivalTable, TableId, TableView};
use crate::game::{Dice, Score, Speed};
use crate::ranking::{Name, Names, PlayerId, ShortId, Table};

/// A person's or a pilot's best game in one table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Best {
    pub(crate) table: TableId,
    pub(crate) name: Name,
    pub(crate) is_bot: bool,
    pub(crate) score: Score,
    pub(crate) apples: u32,
    pub(crate) speed: Speed,
    pub(crate) played_at: DateTime<Utc>,
}

/// One table, and the details of those in it who are not simulated.
#[derive(Debug, Default)]
pub(super) struct TableData {
    pub(super) ranked: RivalTable,
    pub(super) bests: BTreeMap<PlayerId, Best>,
}

#[derive(Debug)]
pub(crate) struct Standings {
    /// The rivals, and after them whoever has a score in the league's modes.
    league_names: Names,
    /// Apart from the league's, so that a table without rivals takes no room for them.
    other_names: Names,
    tables: BTreeMap<TableId, TableData>,
    /// The season and when it began, once the league is here.
    season: Option<(u64, DateTime<Utc>)>,
    /// In the order that they were reached.
    bests: Vec<Best>,
    /// The rivals who have made way for someone, and the IDs that they had.
    renamed: Vec<(PlayerId, ShortId)>,
    nobody: TableData,
}

impl Standings {
    /// `bests` come in the order that they were reached.
    pub(crate) fn new(league: Option<League>, bests: Vec<Best>) -> Standings {
        let season = league.as_ref().map(|league| (league.season, league.since));
        let (league_names, tables) =
            league.map(|league| (league.names, league.tables)).unwrap_or_default();
        let tables = tables.map(|ranked| TableData { ranked, bests: BTreeMap::new() });
        let mut standings = Standings {
            league_names,
            other_names: Names::default(),
            tables: League::MODES.map(TableId::league).into_iter().zip(tables).collect(),
            season,
            bests: Vec::new(),
            renamed: Vec::new(),
            nobody: TableData::default(),
        };
        standings.set_bests(bests);
        standings
    }

    pub(crate) fn set_league(&mut self, league: League) {
        *self = Standings::new(Some(league), std::mem::take(&mut self.bests));
    }

    /// Replaces all who are not simulated. The cost grows with them and not with the league.
    pub(crate) fn set_bests(&mut self, bests: Vec<Best>) {
        self.unseat();
        for best in &bests {
            self.other_names.add(&best.name);
        }
        for best in &bests {
            self.make_way_for(&best.name);
            self.seat(best, best.table.clone());
            if !best.is_bot && best.table.entrants == Entrants::Everyone {
                self.seat(best, best.table.people_only());
            }
        }
        self.bests = bests;
    }

    fn seat(&mut self, best: &Best, table: TableId) {
        let player = self.names_of(&table).add(&best.name);
        let data = self.tables.entry(table).or_default();
        if data.ranked.table.submit(player, best.score.0) {
            data.bests.insert(player, best.clone());
        }
    }

    fn unseat(&mut self) {
        self.tables.retain(|id, _| id.has_rivals());
        for TableData { ranked, bests } in self.tables.values_mut() {
            let table: &mut Table = &mut ranked.table;
            std::mem::take(bests).into_keys().for_each(|player| table.remove(player));
        }
        self.league_names.clear_named();
        self.other_names.clear_named();
        for (rival, id) in self.renamed.drain(..).rev() {
            self.league_names.rename(rival, id);
        }
    }

    fn names_of(&mut self, table: &TableId) -> &mut Names {
        if table.has_rivals() { &mut self.league_names } else { &mut self.other_names }
    }

    /// Gives the rival who holds `name` a new ID. It follows from the rival's number, so every
    /// window finds the same one and the league's file need not change.
    fn make_way_for(&mut self, name: &Name) {
        let id = ShortId::new(name.key().as_bytes());
        let Some(rival) = id.and_then(|id| self.league_names.find_in_crowd(id)) else { return };
        let mut dice = Dice::new(rival.0.into());
        let is_free = |id: &ShortId| {
            let everyone = [&self.league_names, &self.other_names];
            everyone.iter().all(|names| names.find(&id.to_string()).is_none())
        };
        if let Some(new) = std::iter::repeat_with(|| draw_id(&mut dice)).find(is_free) {
            self.renamed.push((rival, self.league_names.rename(rival, new)));
        }
    }

    /// The table `id`, which is empty if nobody has a score in it.
    pub(crate) fn view(&self, id: &TableId) -> TableView<'_> {
        TableView {
            names: if id.has_rivals() { &self.league_names } else { &self.other_names },
            data: self.tables.get(id).unwrap_or(&self.nobody),
            season_began: self.season.map(|(_, since)| since),
        }
    }

    /// The league's tables, then every other table with a score in it that is open to everyone.
    pub(crate) fn tables(&self) -> impl Iterator<Item = &TableId> {
        self.tables.keys().filter(|id| id.entrants == Entrants::Everyone)
    }

    /// The days on which somebody has a ranked run of the challenge, oldest first.
    pub(crate) fn days(&self) -> impl Iterator<Item = NaiveDate> {
        self.tables.keys().filter_map(TableId::date)
    }

    /// The season under way; `None` without a league.
    pub(crate) fn season(&self) -> Option<u64> {
        self.season.map(|(season, _)| season)
    }
}
