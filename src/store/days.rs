//! The days on which a person has played.

use std::collections::BTreeSet;
use std::iter::successors;

use chrono::{DateTime, NaiveDate, Utc};

/// In UTC, like the daily challenge.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct DaysPlayed(BTreeSet<NaiveDate>);

impl DaysPlayed {
    pub(super) fn add(&mut self, time: DateTime<Utc>) {
        self.0.insert(time.date_naive());
    }

    pub(crate) fn contains(&self, day: NaiveDate) -> bool {
        self.0.contains(&day)
    }

    /// The days in a row up to `today`, or up to the day before while today is still to be played.
    pub(crate) fn streak(&self, today: NaiveDate) -> u32 {
        let last = if self.contains(today) { Some(today) } else { today.pred_opt() };
        successors(last, NaiveDate::pred_opt).take_while(|&day| self.contains(day)).count() as u32
    }
}
