//! The one game engine: boards, the snake, food, modes and levels.
//!
//! A [`Game`] is a function of its [`Setup`] and the turns applied to it. Nothing here reads a
//! clock, a file or a terminal.
//!
//! ```
//! use zmica::game::{Board, Direction, Game, Setup};
//!
//! let mut game = Game::new(Setup::classic(Board::open("10x10".parse()?), 7));
//! game.step(Direction::Up);
//! assert!(game.outcome().is_some(), "there is a wall above the start");
//! # Ok::<(), zmica::game::SizeError>(())
//! ```

pub(crate) mod arena;
mod board;
mod cell_set;
mod dice;
mod exercise;
mod field;
mod geometry;
mod level;
mod mode;
mod play;
mod rules;
mod setup;
mod snake;
mod speed;
#[cfg(test)]
mod tests;

pub use board::{Board, Edges};
pub use exercise::Zmica;
pub use field::{Crash, Obstacle};
pub use geometry::{Cell, Direction, Size, SizeError};
pub use play::{Game, Outcome, Score};
pub use setup::Setup;
pub use snake::Snake;

pub(crate) use dice::Dice;
pub(crate) use exercise::Exercise;
pub(crate) use level::{Level, LevelError};
pub(crate) use mode::{BoardRule, Mode, SeedRule, SpeedRule, TableRule};
pub(crate) use play::Step;
pub(crate) use rules::{Exit, Reading};
pub(crate) use setup::RULES_VERSION;
pub(crate) use speed::Speed;
