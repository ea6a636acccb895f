//! What is on disk: people's games in SQLite, and the rivals in a file of their own, so that harm
//! to one never reaches the other. `docs/storage.md` describes both.

mod database;
mod days;
mod games;
mod imports;
mod league_file;
mod league_format;
mod migrations;
mod people;
mod pruning;
mod recording;
mod rounds;
mod rows;
mod saved;
mod set_aside;
mod statistics;
#[cfg(test)]
mod tests;

pub(crate) use database::{Locked, Revision, Store};
pub(crate) use imports::Imported;
pub(crate) use league_file::LeagueFile;
pub(crate) use rows::Listing;
pub(crate) use statistics::PersonStats;
