//! The whole app without a terminal: events in, effects run at once, and the screen read as text.

mod bench;
mod playing;
mod random;
mod screens;
mod steering;
