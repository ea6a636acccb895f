//! Who plays, and how games are run without a screen.
//!
//! A [`Steerer`] says who plays, and a [`SeatPlayer`] is one of them at play. The [`runner`] plays
//! what a schedule gives it: a [`sim::Batch`] of seeds, or a [`tournament`].

mod battlesnake;
pub mod confine;
mod fault;
pub mod feedback;
pub mod fields;
pub mod hand_ins;
pub mod http;
pub mod ladder;
mod os;
mod player;
mod position_test;
mod program;
pub mod runner;
mod seat;
pub mod sim;
mod stopwatch;
#[cfg(test)]
mod tests;
pub mod tournament;

pub(crate) use battlesnake::write_request;
pub use battlesnake::{HttpBot, OfficialGame, is_url, read_request};
pub use fault::{BotFault, TimeoutFlag};
pub use player::{SeatPlayer, Sight, TimedAnswer};
pub use position_test::PositionTest;
pub use program::{BotCommand, end_all_bots};
pub use seat::{Seat, Steerer};

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Bots must be ended, and results printed, even after a panic on another thread.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
