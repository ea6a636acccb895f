//! What is on disk: people's games in SQLite, and the rivals in a file of their own, so that harm
//! to one never reaches the other. `docs/storage.md` describes both.

mod database;
mod games;
mod league_file;
mod league_format;
mod statistics;
#[cfg(test)]
mod tests;

pub(crate) use database::{Revision, Store};
pub(crate) use games::{Imported, Listing};
pub(crate) use league_file::LeagueFile;
pub(crate) use statistics::PersonStats;
