//! Ratings on the pilots' scale. They are fitted to all results at once, so they depend neither on
//! the order of the games nor on which server played them, and no error adds up over time.

use crate::tournament::rating::{ExpectedRating, RatingFit};

/// Where a member's first bot is expected.
pub const FIRST_RATING: i64 = 1500;
/// How far a new version may lie from where it is expected.
pub const FIRST_RATING_ERROR: i64 = 400;
/// A pilot's, which holds it in place.
const NO_ERROR: f64 = 0.001;

/// How often `one` has outlasted `other`, in games of so many snakes.
#[derive(Clone, Copy, Debug)]
pub struct Meetings {
    pub one: usize,
    pub other: usize,
    pub snakes: usize,
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

#[derive(Debug)]
pub struct LadderRatings(RatingFit);

impl LadderRatings {
    /// `expected` has a rating for each version, and whether it is a pilot's.
    pub fn of(
        expected: impl IntoIterator<Item = (f64, bool)>,
        meetings: impl IntoIterator<Item = Meetings>,
    ) -> LadderRatings {
        let expectation = |(rating, is_pilot)| ExpectedRating {
            rating,
            error: if is_pilot { NO_ERROR } else { FIRST_RATING_ERROR as f64 },
        };
        let weighed = |Meetings { one, other, snakes, won, drawn, lost }| {
            // A snake's results against the others of one game share its luck. Among equals their
            // sum varies (snakes + 1) / 3 times as much as that of so many duels.
            let weight = 3.0 / (snakes + 1) as f64;
            let [won, drawn, lost] = [won, drawn, lost].map(|count| weight * f64::from(count));
            (one, other, won + drawn + lost, won + drawn / 2.0)
        };
        let expected = expected.into_iter().map(expectation).collect();
        LadderRatings(RatingFit::around(expected, meetings.into_iter().map(weighed)))
    }

    pub fn rating(&self, version: usize) -> f64 {
        self.0.rating(version)
    }

    /// A standard error, with the doubt about the ratings of its opponents in it. It costs nearly as
    /// much as a step of the whole fit.
    pub fn error(&self, version: usize) -> f64 {
        self.0.own_error(version)
    }
}
