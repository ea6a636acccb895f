//! Autopilots: anything that looks at a game and chooses a direction.

pub mod arena;
mod cautious;
mod champion;
mod greedy;
mod grid;
mod marks;
mod mind;
mod naming;
mod plan;
mod position;
mod roster;
#[cfg(test)]
mod tests;
mod walks;

pub use roster::built_in;

pub use marks::PilotMark;
pub use mind::{Mind, Outlook, Route, Thought};
pub use naming::{bot_name, is_script, name_of_program, tell_apart};
pub use roster::{PilotKind, is_reserved};

use crate::game::{Board, Cell, Direction, Game, Snake, Thing, Variant};

/// The longest side of a board that `zmica sim` plays. Past it one game takes hours.
pub const MAX_SIM_SIDE: u32 = 256;

/// Steers a snake, one step at a time. A new pilot is made for each game.
pub trait Pilot: Send {
    /// The direction of the next step. It is played as it is, even a reversal.
    fn steer(&mut self, view: &View<'_>) -> Result<Direction, Forfeit>;

    /// What lay behind the latest choice, for the watch screen.
    fn mind(&self) -> Mind {
        Mind::default()
    }
}

/// A pilot gave the game up, for the reason inside.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Forfeit(pub String);

/// What a player sees of a game, and no more: neither the seed nor the food to come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct View<'a> {
    /// The board, with its walls and edges.
    pub board: &'a Board,
    /// The snake.
    pub snake: &'a Snake,
    /// The cell to head for: the nearest apple, or a room's open exit.
    pub food: Cell,
    /// Every apple, or the exit.
    pub foods: &'a [Cell],
    /// Whether `food` is an exit, after which the snake needs no way on.
    pub food_is_exit: bool,
    /// The steps taken so far.
    pub step: u64,
    /// The steps since the snake last ate.
    pub hunger: u64,
    /// Whether the board is a room, which is to be left and not filled.
    has_exit: bool,
    pub things: &'a [Thing],
    pub variant: Variant,
    /// Whether the next step is out of the pilot's hands.
    pub is_dizzy: bool,
}

impl<'a> View<'a> {
    /// The view of `game`, unless it is over.
    #[inline(always)]
    pub fn of(game: &'a Game) -> Option<View<'a>> {
        Some(View {
            board: game.board(),
            snake: game.snake(),
            food: game.food().filter(|_| game.outcome().is_none())?,
            food_is_exit: game.exit().is_some_and(|exit| exit.open),
            step: game.steps(),
            hunger: game.hunger(),
            foods: game.foods(),
            has_exit: game.exit().is_some(),
            things: game.things(),
            variant: game.setup().variant(),
            is_dizzy: game.forced().is_some(),
        })
    }

    fn harmful_cells(&self) -> impl Iterator<Item = Cell> {
        self.things.iter().filter(|thing| thing.kind.is_harmful).map(|thing| thing.cell)
    }
}

/// The steps that a pilot may take on `board` without eating.
pub fn stall_limit(board: &Board) -> u64 {
    10 * board.size().area() as u64
}

/// Whether the pilot of a running game has gone so long without eating that it never will.
#[inline]
pub fn has_stalled(game: &Game) -> bool {
    game.outcome().is_none() && game.hunger() >= stall_limit(game.board())
}
