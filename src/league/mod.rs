//! The simulated rivals, their seasons, and the tables that people share with them.

mod ladder;
mod rivals;
mod standings;
mod table_id;
#[cfg(test)]
mod tests;

pub(crate) use ladder::{Ladder, PlayerKind, Row, Standing};
pub(crate) use rivals::{Before, Division, League};
pub(crate) use standings::{Best, Standings};
pub(crate) use table_id::TableId;
