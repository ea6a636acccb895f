//! The rules of Zmica and all that follows from them. Nothing here touches a clock, a file, a socket
//! or a thread.
//!
//! To write a pilot, implement [`pilot::Pilot`] and let it steer a [`game::Game`].

pub mod field;
pub mod game;
pub mod hindsight;
pub mod league;
pub mod pilot;
pub mod playable;
pub mod ranking;
pub mod replay;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
pub mod text;

pub use game::{Cell, Direction, Score, Zmica};
