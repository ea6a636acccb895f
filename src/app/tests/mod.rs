//! The whole app on the real services, without a terminal: events in, and the screen read as text.

mod arena;
mod bytes;
mod challenges;
mod daily;
mod fairness;
mod field;
mod game_over;
mod harness;
mod keys;
mod ladder;
mod late_replies;
mod league;
mod mouse;
mod people_first;
mod players;
mod playing;
mod random;
mod screens;
mod sharing;
mod steering;
mod twists;
mod viewer;
mod visitors;
