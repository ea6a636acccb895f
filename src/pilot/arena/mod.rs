//! Whoever steers a snake in the arena, other than a person.

mod battlesnake;
mod duelist;
mod gentle;
mod line;
mod seat;
#[cfg(test)]
mod tests;

pub(crate) use battlesnake::{Alone, HttpBot};
pub(crate) use seat::{ArenaPilot, Seat, Steerer};

use std::time::Duration;

use crate::game::Direction;
use crate::game::arena::{FoodRule, Position};
use crate::pilot::KillSwitch;
use crate::ranking::Name;

/// Plays one seat of one round. No call takes much longer than the view's time-out.
pub(crate) trait Contender: Send {
    /// Before the first turn. A program may take its time to load in here.
    fn begin(&mut self, _view: &ArenaView, _me: usize) {}

    /// `me` is a living snake of the view.
    fn answer(&mut self, view: &ArenaView, me: usize) -> Answer;

    /// After the last turn, whether its snake lived or not.
    fn end(&mut self, _view: &ArenaView, _me: usize) {}

    /// Ends a program from another thread, and with it a `begin` that waits for it to load.
    fn kill_switch(&self) -> Option<KillSwitch> {
        None
    }
}

/// What every player is shown at a turn, and no more: neither the seed nor the food to come.
#[derive(Clone, Debug)]
pub(crate) struct ArenaView {
    pub(crate) position: Position,
    /// One for each snake.
    pub(crate) players: Vec<PlayerView>,
    pub(crate) food: FoodRule,
    /// For one answer.
    pub(crate) timeout: Duration,
    /// Tells this round from others that a bot plays at the same time. It says nothing of the seed.
    pub(crate) round_id: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct PlayerView {
    pub(crate) name: Name,
    /// This and `shout` are of its last answer.
    pub(crate) latency: Duration,
    pub(crate) shout: String,
}

impl PlayerView {
    pub(crate) fn new(name: Name) -> PlayerView {
        PlayerView { name, latency: Duration::ZERO, shout: String::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Answer {
    /// After a miss the snake repeats its last move.
    pub(crate) direction: Result<Direction, Miss>,
    /// Safe to show.
    pub(crate) shout: String,
}

impl From<Direction> for Answer {
    fn from(direction: Direction) -> Answer {
        Answer { direction: Ok(direction), shout: String::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Miss {
    Late,
    /// With what was wrong, which is safe to show. Any further lines quote a program's errors.
    Bad(String),
}
