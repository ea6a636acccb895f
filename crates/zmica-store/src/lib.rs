//! What is kept: people and their games, and apart from them the rivals, so that harm to one never
//! reaches the other. It is in SQLite and a file, or in PostgreSQL. `docs/hosting/storage.md`
//! describes both.
//!
//! A table is in `schema_3.sql`. Its row, its questions and its changes are together in one file.

mod accounts;
mod announcements;
mod backup;
mod bests;
mod calendar;
mod challenges;
mod columns;
mod database;
mod delivery;
pub mod files;
mod games;
mod handle;
mod head_to_head;
mod imports;
mod keys;
mod ladder;
mod league_format;
mod league_store;
mod link_codes;
mod owner;
mod players;
#[cfg(feature = "server")]
mod postgres;
mod pruning;
pub mod random;
mod recording;
mod rounds;
mod saved;
mod schema;
mod sending;
mod set_aside;
mod spool;
mod sql;
mod sqlite;
mod statistics;
#[cfg(test)]
mod tests;
mod upgrades;
mod visits;

pub use accounts::{Account, GUEST, KeyFingerprint, Refusal, check_visitors_name};
pub use announcements::QueuedPost;
pub use backup::{LeagueCounts, Occupied, Replacing, WholeLeague};
pub use challenges::{Challenge, ChallengeScore};
pub use database::{Access, Database};
pub use delivery::{Authors, Delivery, PlayedGame, Receipt};
pub use games::Listing;
pub use handle::{Revision, Roster, Store, StoreReader};
pub use head_to_head::{HeadToHead, ResultCounts};
pub use imports::Imported;
pub use keys::ListedKey;
pub use ladder::BotLogs;
pub use ladder::{
    BotPair, BotProfile, BotSource, BotVersion, FinishedSeat, HandedIn, LadderBot, LadderGame,
    LadderSeat, NewBot, RatingPoint, VersionId,
};
pub use league_store::LeagueStore;
pub use link_codes::LinkCode;
pub use players::{PersonId, Whose};
pub use spool::Spool;
pub use sql::{Fault, Locked, Rejected, Unreachable};
pub use statistics::PersonStats;
