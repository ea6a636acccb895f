//! How a ladder's games are played: who meets whom, on what terms, and what the results say of
//! each bot. `docs/bots/ladder.md` has the rules. The server brings the bots and keeps the results.

mod matchmaker;
mod rating;
mod shelf;
#[cfg(test)]
mod tests;
mod trial;
mod verdict;

pub use matchmaker::{Contestant, Matchmaker};
pub use rating::{FIRST_RATING, FIRST_RATING_ERROR, LadderRatings, Meetings};
pub use shelf::BotShelf;
pub use trial::{TRIAL_GAMES, trial};
pub use verdict::{MachineState, log_of, places};

use std::time::Duration;

use anyhow::Result;

use crate::runner::{Contest, Fixture, Runner};
use crate::{Seat, Steerer};
use zmica_core::game::arena::{ArenaSetup, FoodRule, RuleSet};
use zmica_core::game::{Edges, Size};

/// Of CPU time, as in a tournament's duels.
const MOVE_TIME: Duration = Duration::from_millis(500);
const GAME_TIME: Duration = Duration::from_secs(60);

/// One that plays so many games at once, and one more while a bot sleeps.
pub fn runner(threads: usize) -> Runner {
    Runner {
        threads,
        spare_threads: 1,
        arena_timeout: MOVE_TIME,
        budget: Some(GAME_TIME),
        keeps_moves: true,
        ..Runner::default()
    }
}

/// The game that `zmica arena --seed` plays when it is given no other flag.
pub fn fixture(number: u64, seed: u64, steerers: Vec<Steerer>) -> Result<Fixture> {
    let (rules, snakes) = (RuleSet::standard(Edges::Solid), steerers.len());
    let setup = ArenaSetup::new(Size::ARENA, rules, snakes, FoodRule::BATTLESNAKE, seed)?;
    let seats = steerers.into_iter().map(Seat::from).collect();
    Ok(Fixture { number, contest: Contest::Arena(setup), seats, entrants: (0..snakes).collect() })
}

/// The command that plays a game again on an author's machine, with these as its `--player`s.
pub fn command_at_home(seed: u64, players: &[String]) -> String {
    let flag = |player: &String| format!(" --player {}", shell_words::quote(player));
    format!("zmica arena --seed {seed}{}", String::from_iter(players.iter().map(flag)))
}
