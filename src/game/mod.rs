//! The one game engine: boards, the snake, food, modes, twists and levels.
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
mod score;
mod setup;
mod snake;
mod speed;
#[cfg(test)]
mod tests;
mod thing;
mod twist;
mod variant;

pub use board::{Board, Edges};
pub use exercise::Zmica;
pub use field::{Crash, Obstacle};
pub use geometry::{Cell, Direction, Size, SizeError};
pub use play::{Game, Outcome};
pub use score::Score;
pub use setup::Setup;
pub use snake::Snake;

pub(crate) use dice::Dice;
pub(crate) use exercise::Exercise;
pub(crate) use level::{Level, LevelError};
pub(crate) use mode::{BoardRule, Mode, SeedRule, SpeedRule, TableRule};
pub(crate) use play::Step;
pub(crate) use rules::{Exit, Reading, Split};
pub(crate) use setup::RULES_VERSION;
pub(crate) use speed::Speed;
pub(crate) use thing::{Thing, ThingKind, Tint};
pub(crate) use twist::{BUG, POISON, PORTAL, Twist};
pub(crate) use variant::{AppleCount, Twists, Variant};
