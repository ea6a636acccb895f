//! Zmica is a terminal snake arcade. As a library it offers its engine and its pilots.

mod cli;

mod config;

mod replay;
pub mod sim;

pub mod pilot;
mod ranking;

pub mod game;

mod os;
mod text;

pub use cli::run;
pub use game::{Cell, Direction, Score, Zmica};
