//! A week or a month of the daily challenge.

use std::fmt;

use chrono::{Datelike, Days, NaiveDate, Weekday};

/// The days of one week, from Monday, or of one month.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Period {
    // Weeks sort before months, as their tabs do.
    is_month: bool,
    first: NaiveDate,
    last: NaiveDate,
}

impl Period {
    /// Four of five working days, so that an office can miss one a week.
    const BEST_DAYS_A_WEEK: usize = 4;
    const BEST_DAYS_A_MONTH: usize = 16;

    pub fn week_of(day: NaiveDate) -> Period {
        let week = day.week(Weekday::Mon);
        Period {
            is_month: false,
            first: week.checked_first_day().unwrap_or(day),
            last: week.checked_last_day().unwrap_or(day),
        }
    }

    pub fn month_of(day: NaiveDate) -> Period {
        let first = day - Days::new(day.day0().into());
        Period {
            is_month: true,
            first,
            last: first + Days::new(u64::from(day.num_days_in_month()) - 1),
        }
    }

    /// The week and the month that `day` counts in.
    pub fn around(day: NaiveDate) -> [Period; 2] {
        [Period::week_of(day), Period::month_of(day)]
    }

    pub fn first(self) -> NaiveDate {
        self.first
    }

    pub fn last(self) -> NaiveDate {
        self.last
    }

    pub fn is_week(self) -> bool {
        !self.is_month
    }

    /// `week` or `month`.
    pub fn word(self) -> &'static str {
        if self.is_week() { "week" } else { "month" }
    }

    pub fn is_closed(self, today: NaiveDate) -> bool {
        self.last < today
    }

    /// How many of a person's days count.
    pub(crate) fn best_days(self) -> usize {
        if self.is_week() { Period::BEST_DAYS_A_WEEK } else { Period::BEST_DAYS_A_MONTH }
    }

    /// How its points come about, in a sentence.
    pub fn rule(self) -> String {
        let days = self.best_days();
        format!("A day earns 1 point and 1 for each person you beat; your best {days} days count.")
    }
}

/// Such as `week of 2026-12-28` or `December 2026`.
impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_week() {
            true => write!(f, "week of {}", self.first),
            false => self.first.format("%B %Y").fmt(f),
        }
    }
}
