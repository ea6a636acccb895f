//! The part of a table that the leaderboard has on hand: the rows around the selected one.

use super::card::Card;
use crate::framework::Rankings;
use crate::league::{League, Row, TableId, TableView};
use crate::ranking::{Name, Rank};

/// Whose rows are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Filter {
    Everyone,
    People,
}

/// Which row is to be selected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Cursor {
    /// That of whoever is playing.
    Me,
    /// This player's, wherever new scores have moved it.
    Player(String),
    Index(usize),
    /// That of the first name that starts so, or of a `#rank`.
    Search(String),
}

#[derive(Clone, Debug)]
pub(super) struct Wanted {
    /// `None` until a table has been chosen.
    pub(super) table: Option<TableId>,
    /// The table of the screen that the leaderboard was opened from.
    pub(super) came_from: Option<TableId>,
    /// A table that has a tab even while it is empty.
    pub(super) home: TableId,
    pub(super) filter: Filter,
    pub(super) cursor: Cursor,
}

#[derive(Debug)]
pub(super) struct Excerpt {
    pub(super) table: TableId,
    pub(super) tabs: Vec<TableId>,
    /// A search that finds a hidden row shows everyone again.
    pub(super) filter: Filter,
    pub(super) players: usize,
    /// The number of rows that the filter leaves.
    pub(super) count: usize,
    pub(super) selected: usize,
    /// Whether the cursor found its row.
    pub(super) is_found: bool,
    /// The index of the first of `rows`.
    first: usize,
    rows: Vec<Row>,
    pub(super) card: Option<Card>,
    pub(super) season: Option<u64>,
    pub(super) is_league_busy: bool,
}

/// How much of a table is needed to fill the screen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reach {
    /// On each side of the selected row.
    pub(super) rows: usize,
    pub(super) chart_columns: usize,
}

impl Excerpt {
    /// If the cursor finds nothing, the row at `fallback` is selected.
    pub(super) fn of(
        wanted: Wanted,
        fallback: usize,
        me: &Name,
        reach: Reach,
        rankings: &Rankings,
    ) -> Excerpt {
        let standings = &rankings.standings;
        let table = wanted.table.unwrap_or_else(|| first_table(wanted.came_from, me, rankings));
        let mut tabs: Vec<TableId> =
            standings.tables().chain([&wanted.home, &table]).cloned().collect();
        tabs.sort();
        tabs.dedup();

        let view = standings.view(&table);
        let mut people = (wanted.filter == Filter::People).then(|| view.people());
        let own = || view.own_row(me).map(|row| row.rank);
        let rank = match &wanted.cursor {
            Cursor::Me => own(),
            Cursor::Player(name) => view.standing(name).map(|found| found.row.rank).or_else(own),
            Cursor::Index(_) => None,
            Cursor::Search(text) => search(text, &view),
        };
        if matches!(wanted.cursor, Cursor::Search(_)) {
            people.take_if(|people| rank.is_some_and(|rank| !people.contains(&rank)));
        }
        let count = people.as_ref().map_or(view.len(), Vec::len);
        let found = match (&wanted.cursor, &people) {
            (&Cursor::Index(index), _) => Some(index),
            (_, Some(people)) => people.iter().position(|&person| Some(person) == rank),
            (_, None) => rank.map(|rank| rank - 1),
        };
        let selected = found.unwrap_or(fallback).min(count.saturating_sub(1));
        let row = |index: usize| match &people {
            Some(people) => view.row(*people.get(index)?),
            None => view.row(index + 1),
        };
        let first = selected.saturating_sub(reach.rows);
        Excerpt {
            filter: if people.is_some() { Filter::People } else { Filter::Everyone },
            players: view.len(),
            count,
            selected,
            is_found: found.is_some(),
            first,
            rows: (first..=selected + reach.rows).map_while(row).collect(),
            card: row(selected)
                .map(|player| Card::of(player, &table, reach.chart_columns, standings)),
            season: standings.season(),
            is_league_busy: rankings.is_league_busy,
            table,
            tabs,
        }
    }

    pub(super) fn row(&self, index: usize) -> Option<&Row> {
        self.rows.get(index.checked_sub(self.first)?)
    }
}

/// The table that the player came from, or where they scored last. With no score anywhere, an
/// empty table gives way to the league.
fn first_table(came_from: Option<TableId>, me: &Name, rankings: &Rankings) -> TableId {
    let standings = &rankings.standings;
    let scored_at = |table: &TableId| standings.view(table).own_row(me)?.played_at;
    let scored = standings.tables().filter(|table| scored_at(table).is_some());
    let latest = scored.max_by_key(|table| scored_at(table)).cloned();
    came_from
        .filter(|table| latest.is_some() || standings.view(table).len() > 0)
        .or(latest)
        .unwrap_or(TableId::league(League::MODES[0]))
}

fn search(text: &str, view: &TableView<'_>) -> Option<Rank> {
    let number = text
        .strip_prefix('#')
        .and_then(|digits| digits.replace(',', "").trim().parse::<u128>().ok());
    match number {
        Some(rank) => Some(rank.min(view.len() as u128).max(1) as Rank),
        None => view.search(text),
    }
}
