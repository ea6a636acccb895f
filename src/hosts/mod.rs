//! What the arcade runs on. A host brings keys in and takes frames out, and nothing else.

mod ansi;
#[cfg_attr(windows, allow(dead_code, reason = "a Windows console sends no bytes"))]
mod decoder;
mod frames;
#[cfg(feature = "server")]
pub(crate) mod pilot;
mod plain_letters;
#[cfg(feature = "server")]
pub(crate) mod server;
#[cfg(feature = "server")]
pub(crate) mod ssh;
pub(crate) mod terminal;
mod typed;
#[cfg(feature = "server")]
pub(crate) mod web;

pub(crate) use ansi::AnsiEncoder;
use decoder::Decoder;
pub(crate) use frames::{CellEncoder, Frames};
use typed::Typed;
