//! The tables of weeks and months, and their winners. They are added up from the tables of their
//! days and never stored, so a game that is voided or arrives late is right in all of them at once.

use std::cmp::Reverse;
use std::sync::OnceLock;

use chrono::NaiveDate;
use rustc_hash::FxHashMap;

use super::table_data::{TableData, TableHolder};
use super::{Period, Row, Standings, TableId};
use crate::ranking::Name;

/// An entry in the hall of fame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PeriodWinner {
    pub period: Period,
    /// The first row of its table.
    pub row: Row,
}

impl Standings {
    /// The weeks and months in which somebody has a ranked run, in the order that they close.
    pub(crate) fn periods(&self) -> impl DoubleEndedIterator<Item = Period> {
        let mut periods = Vec::from_iter(self.totals.keys().copied());
        periods.sort_by_key(|period| period.last());
        periods.into_iter()
    }

    /// The winner of every week and month that has closed, the latest first.
    pub fn hall_of_fame(&self, today: NaiveDate) -> impl Iterator<Item = PeriodWinner> {
        let closed = self.periods().rev().filter(move |period| period.is_closed(today));
        closed.filter_map(|period| {
            Some(PeriodWinner { period, row: self.view(&TableId::period(period)).row(1)? })
        })
    }

    /// The weeks and months that the person `name` has won, the latest first.
    pub fn trophies(&self, name: &Name, today: NaiveDate) -> Vec<Period> {
        let is_theirs = |&period: &Period| {
            self.view(&TableId::period(period)).own_row(name).is_some_and(|row| row.rank == 1)
        };
        self.hall_of_fame(today).map(|winner| winner.period).filter(is_theirs).collect()
    }

    /// To be called whenever `table` has changed.
    pub(super) fn forget_totals(&mut self, table: &TableId) {
        for period in table.date().into_iter().flat_map(Period::around) {
            self.totals.insert(period, OnceLock::new());
        }
    }

    pub(super) fn totals_of(&self, period: Period) -> Option<&TableData> {
        let days = self.tables.range(TableId::day(period.first())..=TableId::day(period.last()));
        let add_up = || added_up(days.map(|(_, day)| day), period.best_days());
        Some(self.totals.get(&period)?.get_or_init(add_up))
    }
}

/// A run without an apple earns nothing, and beats nobody. Equal points are parted by the apples of
/// the days that count, and then by who had them first.
fn added_up<'a>(days: impl Iterator<Item = &'a TableData>, best_days: usize) -> TableData {
    let (mut people, mut places) = (Vec::<Vec<(u32, TableHolder)>>::new(), FxHashMap::default());
    for day in days {
        let runs = Vec::from_iter(day.seated().map(|(run, _)| run).filter(|run| run.apples > 0));
        for (points, run) in (1..=runs.len() as u32).rev().zip(runs) {
            let place = *places.entry(run.holder).or_insert(people.len());
            people.resize(people.len().max(place + 1), Vec::new());
            people[place].push((points, run));
        }
    }
    let order =
        |&(points, run): &(u32, TableHolder)| (Reverse((points, run.apples)), run.played_at);
    let total = |mut days: Vec<(u32, TableHolder)>| {
        days.sort_by_key(order);
        days.into_iter().take(best_days).reduce(|(sum, total), (points, run)| {
            let (apples, played_at) =
                (total.apples + run.apples, total.played_at.max(run.played_at));
            (
                sum + points,
                TableHolder { apples, played_at, origin: total.origin.max(run.origin), ..total },
            )
        })
    };
    let mut totals = Vec::from_iter(people.into_iter().filter_map(total));
    totals.sort_by_key(order);
    let mut table = TableData::default();
    totals.into_iter().for_each(|(points, total)| _ = table.submit(total, points));
    table
}

#[cfg(test)]
pub(super) mod tests;
