//! Whoever steers a snake in the arena, other than a person.

mod duelist;
mod gentle;
mod roster;
#[cfg(test)]
mod tests;

pub use duelist::{MoveVerdict, fitting, judge_moves};
pub use roster::ArenaPilot;

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::game::Direction;
use crate::game::arena::{FoodRule, Position};
use crate::ranking::Name;

/// A pilot in one seat of one round.
pub trait Contender: Send {
    /// `me` is a living snake of the view.
    fn answer(&mut self, view: &ArenaView, me: usize) -> Direction;

    /// A pilot that can make use of time thinks until `is_time_up`. The others answer as ever.
    fn answer_in_time(
        &mut self,
        view: &ArenaView,
        me: usize,
        _is_time_up: &dyn Fn() -> bool,
    ) -> Direction {
        self.answer(view, me)
    }
}

/// What every player is shown at a turn, and no more: neither the seed nor the food to come.
#[derive(Clone, Debug)]
pub struct ArenaView {
    pub position: Position,
    /// One for each snake.
    pub players: Vec<PlayerView>,
    pub food: FoodRule,
    /// For one answer.
    pub timeout: Duration,
    /// Tells this round from others that a bot plays at the same time. It says nothing of the seed.
    pub round_id: u64,
}

impl ArenaView {
    /// Battlesnake's.
    pub const USUAL_TIMEOUT: Duration = Duration::from_millis(500);
}

#[derive(Clone, Debug)]
pub struct PlayerView {
    pub name: Name,
    /// This and `shout` are of its last answer.
    pub latency: Duration,
    pub shout: String,
    /// Of a Battlesnake server.
    pub looks: Option<Arc<Looks>>,
}

/// How a bot asks to be drawn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Looks {
    pub color: String,
    pub head: String,
    pub tail: String,
}

impl PlayerView {
    pub fn new(name: Name) -> PlayerView {
        PlayerView { name, latency: Duration::ZERO, shout: String::new(), looks: None }
    }
}
