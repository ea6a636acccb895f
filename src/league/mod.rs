//! The simulated rivals, their seasons, and the tables that people share with them.

mod division;
mod rivals;
mod standings;
mod table_data;
mod table_id;
mod table_view;
#[cfg(test)]
mod tests;

pub(crate) use division::Division;
pub(crate) use rivals::{Before, League, RivalTable};
pub(crate) use standings::{Best, Standings};
pub(crate) use table_id::{Entrants, TableId};
pub(crate) use table_view::{PlayerKind, Row, Standing, TableView};
