//! The standings as text, JSON, CSV and a web page.

mod fields;
mod page;
mod text;

pub(crate) use fields::{json_line, write_csv};
pub(crate) use page::page;
pub(crate) use text::{CLOSE, forfeit_notes, legend, lines};
