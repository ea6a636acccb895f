//! The part of a table that the leaderboard has on hand: the rows around the selected one.

use chrono::NaiveDate;

use super::card::Card;
use super::podium::STEPS;
use crate::app::Rankings;
use zmica_core::game::Mode;
use zmica_core::league::{
    Entrants, League, Period, PlayerKind, Row, Standings, TableId, TableView,
};
use zmica_core::ranking::{Name, Rank};

/// Whose rows are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Filter {
    Everyone,
    People,
    /// The games that people have played elsewhere and sent. Only the tables that have one are tabs.
    Offline,
}

/// Which row is to be selected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Cursor {
    /// That of whoever is playing.
    Me,
    /// This player's, wherever new scores have moved it.
    Player(String, PlayerKind),
    Index(usize),
    /// That of the first name that starts so, or of a `#rank`.
    Search(String),
}

#[derive(Clone, Debug)]
pub(super) struct WantedRows {
    /// `None` until a table has been chosen.
    pub(super) table: Option<TableId>,
    /// The table of the screen that the leaderboard was opened from.
    pub(super) came_from: Option<TableId>,
    /// A table that has a tab even while it is empty.
    pub(super) home: TableId,
    /// The day that the Today tab shows. The tabs of a week and a month are those that it is in.
    pub(super) day: NaiveDate,
    pub(super) filter: Filter,
    pub(super) cursor: Cursor,
}

#[derive(Debug)]
pub(super) struct Excerpt {
    /// The open one of `tabs`.
    pub(super) tab: TableId,
    /// Whether it is open only for want of a reason to open another. The scores may bring one.
    pub(super) is_stopgap: bool,
    pub(super) tabs: Vec<TableId>,
    /// The days that have a run, oldest first.
    pub(super) days: Vec<NaiveDate>,
    /// A search that finds a hidden row shows everyone again.
    pub(super) filter: Filter,
    /// What the filter leaves of `tab`.
    pub(super) table: TableId,
    pub(super) count: usize,
    pub(super) selected: usize,
    /// Whether the cursor found its row.
    pub(super) is_found: bool,
    /// The index of the first of `rows`.
    first: usize,
    rows: Vec<Row>,
    /// Those on the podium.
    pub(super) leaders: Vec<Row>,
    pub(super) card: Option<Card>,
    pub(super) season: Option<u64>,
    /// How many the league has.
    pub(super) rivals: usize,
    /// Whether Enter plays a game for the table while it is empty.
    pub(super) is_home: bool,
    pub(super) is_league_busy: bool,
    /// Whether anybody has sent a game.
    pub(super) has_offline: bool,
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
        wanted: WantedRows,
        fallback: usize,
        me: &Name,
        reach: Reach,
        rankings: &Rankings,
    ) -> Excerpt {
        let standings = &rankings.standings;
        let chosen = wanted.table.or_else(|| first_table(wanted.came_from, me, standings));
        let is_stopgap = chosen.is_none();
        let tab = chosen.unwrap_or_else(|| match wanted.filter {
            Filter::Everyone => TableId::league(League::MODES[0]),
            Filter::People | Filter::Offline => {
                liveliest_table(wanted.day, standings).unwrap_or(wanted.home.clone())
            }
        });
        let mut tabs: Vec<TableId> = standings.tables().cloned().collect();
        tabs.extend([wanted.home.clone(), TableId::day(wanted.day), tab.clone()]);
        tabs.extend(Period::around(wanted.day).map(TableId::period));
        tabs.sort();
        tabs.dedup();
        let offline = Vec::from_iter(standings.offline_tables());
        let (has_offline, mut tab) = (!offline.is_empty(), tab);
        if wanted.filter == Filter::Offline && has_offline {
            tab = if offline.contains(&tab) { tab } else { offline[0].clone() };
            tabs = offline;
        }

        let finds = |table: &TableId| index_of(&wanted.cursor, me, &standings.view(table));
        let is_hidden = matches!(wanted.cursor, Cursor::Search(_))
            && wanted.filter == Filter::People
            && finds(&tab.people_only()).is_none()
            && finds(&tab).is_some();
        let filter = if is_hidden { Filter::Everyone } else { wanted.filter };
        let table = match filter {
            Filter::Everyone => tab.clone(),
            Filter::People => tab.people_only(),
            Filter::Offline => tab.among(Entrants::Offline),
        };
        let view = standings.view(&table);
        let found = finds(&table);
        let selected = found.unwrap_or(fallback).min(view.len().saturating_sub(1));
        let first = selected.saturating_sub(reach.rows);
        let row = |index: usize| view.row(index + 1);
        Excerpt {
            is_home: tab == wanted.home,
            rivals: standings.view(&TableId::league(Mode::DAILY)).rivals(),
            tab,
            is_stopgap,
            has_offline,
            tabs,
            days: standings.days().collect(),
            filter,
            count: view.len(),
            selected,
            is_found: found.is_some(),
            first,
            rows: (first..=selected + reach.rows).map_while(row).collect(),
            leaders: (0..STEPS).map_while(row).collect(),
            card: row(selected)
                .map(|player| Card::of(player, &table, reach.chart_columns, standings)),
            season: standings.season(),
            is_league_busy: rankings.is_league_busy,
            table,
        }
    }

    pub(super) fn row(&self, index: usize) -> Option<&Row> {
        self.rows.get(index.checked_sub(self.first)?)
    }
}

/// The table that the player came from, or where they scored last. With no score anywhere, an
/// empty table is not worth opening.
fn first_table(came_from: Option<TableId>, me: &Name, standings: &Standings) -> Option<TableId> {
    let scored_at = |table: &TableId| standings.view(table).own_row(me)?.played_at;
    let scored = standings.tables().filter(|table| scored_at(table).is_some());
    let latest = scored.max_by_key(|table| scored_at(table)).cloned();
    came_from.filter(|table| latest.is_some() || standings.view(table).len() > 0).or(latest)
}

/// Today's table if anybody is in it, or else the one with the most people.
fn liveliest_table(today: NaiveDate, standings: &Standings) -> Option<TableId> {
    let people = |table: &TableId| standings.view(&table.people_only()).len();
    let largest = || standings.tables().max_by_key(|table| people(table)).cloned();
    [Some(TableId::day(today)), largest()].into_iter().flatten().find(|table| people(table) > 0)
}

fn index_of(cursor: &Cursor, me: &Name, view: &TableView<'_>) -> Option<usize> {
    let own = || view.own_row(me).map(|row| row.rank);
    let rank = match cursor {
        Cursor::Index(index) => return Some(*index),
        Cursor::Me => own(),
        Cursor::Player(name, kind) => {
            view.standing_of(name, *kind).map(|found| found.row.rank).or_else(own)
        }
        Cursor::Search(text) => search(text, view),
    };
    rank.map(|rank| rank - 1)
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
