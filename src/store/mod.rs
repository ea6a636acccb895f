//! What is kept: people and their games, and apart from them the rivals, so that harm to one never
//! reaches the other. It is in SQLite and a file, or in PostgreSQL. `docs/storage.md` describes both.

mod accounts;
mod database;
mod days;
mod games;
mod handle;
mod imports;
mod league_file;
mod league_format;
mod league_store;
mod link_codes;
mod look_alikes;
mod migrations;
mod people;
#[cfg(feature = "server")]
mod postgres;
mod pruning;
mod recording;
mod rounds;
mod rows;
mod saved;
mod set_aside;
mod sql;
mod sqlite;
mod statistics;
#[cfg(test)]
mod tests;

pub(crate) use accounts::{
    Account, AccountId, GUEST, KeyFingerprint, Refusal, check_visitors_name,
};
pub(crate) use database::Database;
pub(crate) use handle::{Fault, Revision, Roster, Store};
pub(crate) use imports::Imported;
pub(crate) use league_store::LeagueStore;
pub(crate) use link_codes::LinkCode;
pub(crate) use rows::{Listing, Whose};
pub(crate) use sqlite::Locked;
pub(crate) use statistics::PersonStats;
