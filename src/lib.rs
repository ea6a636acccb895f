//! Zmica is a terminal snake arcade. As a library it offers its engine and its pilots.
//!
//! - [`Zmica`] is the programming exercise: an N x N game with a `Display`.
//! - [`game`] is the arcade's engine.
//! - [`pilot`] has the trait to implement for an autopilot of your own.
//! - [`sim`] plays many games to compare pilots.

// Without the server, much that is there for visitors has no caller.
#![cfg_attr(not(feature = "server"), allow(dead_code, unused_imports))]

// One group for each row of `docs/architecture.md`. A module imports only from groups below it.
mod cli;

mod local;
#[cfg(feature = "server")]
mod server;

mod session;

mod services;

mod app;

mod screens;

mod live;

mod framework;

mod widgets;

mod config;
mod store;

mod tournament;

mod league;
mod replay;
pub mod sim;

pub mod pilot;
mod ranking;

pub mod game;

mod os;
#[cfg(test)]
mod testing;
mod text;

pub use cli::run;
pub use game::{Cell, Direction, Score, Zmica};
