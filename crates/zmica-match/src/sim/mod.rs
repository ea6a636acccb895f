//! Many games without a screen, to measure pilots.
//!
//! ```
//! use zmica_core::game::Board;
//! use zmica_core::pilot;
//! use zmica_match::sim::Comparison;
//!
//! let mut comparison = Comparison::new(Board::open("8x8".parse()?), 1..=20);
//! let idiot = comparison.add("greedy", || pilot::built_in("greedy").unwrap()).mean_score();
//! let better = comparison.add("cautious", || pilot::built_in("cautious").unwrap()).mean_score();
//! assert!(better > idiot);
//! println!("{comparison}");
//! # Ok::<(), zmica_core::game::SizeError>(())
//! ```

mod arena_table;
mod batch;
mod game_fields;
mod learning_curve;
mod sequential_test;
mod solo_table;
mod summary;

pub use batch::Batch;
pub use game_fields::GameLine;
pub use learning_curve::LearningCurve;
pub use sequential_test::{Decision, SequentialTest};
pub(crate) use solo_table::estimate;
pub use summary::{Sample, Summary};

use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;

use crate::Steerer;
use crate::runner::{Contest, Played, Runner};
use zmica_core::game::{Board, Setup};
use zmica_core::pilot::Pilot;
use zmica_core::text::counted;

/// Players that have played the same games. It prints as the table of `zmica sim`.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// With the first seed.
    contest: Contest,
    games: u64,
    columns: Vec<(String, Summary)>,
}

impl Comparison {
    /// A comparison of no pilots yet. Each will play one game on `board` for each of `seeds`.
    pub fn new(board: Board, seeds: RangeInclusive<u64>) -> Comparison {
        let (first, last) = (*seeds.start(), *seeds.end());
        let games = if seeds.is_empty() { 0 } else { (last - first).saturating_add(1) };
        Comparison::of(Contest::Solo(Setup::classic(board, first)), games)
    }

    pub fn of(contest: Contest, games: u64) -> Comparison {
        Comparison { contest, games, columns: Vec::new() }
    }

    /// Plays the games on all cores, each with a new pilot from `make`, and adds a column.
    ///
    /// # Panics
    ///
    /// If a pilot does, or the system has no files or threads left to give.
    pub fn add(&mut self, name: &str, make: impl Fn() -> Box<dyn Pilot> + Sync) -> &Summary {
        let seats = vec![Steerer::Person.into()];
        let batch =
            Batch { contest: self.contest.clone(), games: self.games, seats, swaps_seats: false };
        let (runner, mut summary) = (Runner::default(), Summary::default());
        let add = |game: &Played| {
            summary.add(game, 0);
            Ok(())
        };
        let ran = runner.run_with(&batch.schedule(&runner, add), &|| {}, &|_, _| make().into());
        ran.expect("only the system can fail a pilot's games");
        &self.columns.push_mut((name.to_owned(), summary)).1
    }

    /// Counts a game of a [`Batch`]. Its first adds a column for each seat.
    pub fn count(&mut self, game: &Played) {
        let seats = &game.fixture.seats;
        if game.fixture.number == 0 {
            self.columns
                .extend(seats.iter().map(|seat| (seat.name.to_string(), Summary::default())));
        }
        let first = self.columns.len() - seats.len();
        for (seat, entrant) in game.fixture.entrants.iter().enumerate() {
            self.columns[first + entrant].1.add(game, seat);
        }
    }
}

impl Display for Comparison {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (games, seeds) = self.columns.first().map_or((0, 0), |(_, summary)| {
            (summary.games(), summary.last_seed.map_or(0, |last| last - self.contest.seed() + 1))
        });
        write!(f, "{} {}", counted(games, "game"), self.contest.describe(seeds))?;
        if self.contest.is_solo() { self.write_solo_table(f) } else { self.write_arena_table(f) }
    }
}
