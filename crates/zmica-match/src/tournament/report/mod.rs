//! The standings as text, JSON, CSV and a web page.

mod fields;
mod page;
mod text;

pub use fields::{fields, write_csv};
pub use page::page;
pub(crate) use text::CLOSE;
pub use text::{forfeit_notes, legend, lines};
