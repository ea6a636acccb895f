//! The widgets that screens are drawn with, beside ratatui's own. None of them knows a screen.

mod arena_panel;
mod ascii;
pub(crate) mod big_text;
mod blank;
mod board;
pub(crate) mod charts;
mod click_targets;
mod facts;
mod footer;
mod game_layout;
mod neighbours;
mod page;
mod panel;
mod popup;
mod quick_line;
mod scrolling;
mod seat_colours;
mod styles;
mod tab_row;
mod text_field;
mod window;

pub(crate) use arena_panel::{SeatFacts, arena_panel, ending};
pub(crate) use ascii::AsciiOnly;
pub(crate) use blank::Blank;
pub(crate) use board::{
    ArenaScene, BoardView, DrawnScene, EndAnimation, FieldScene, Glide, Miniature, Scale, Scene,
};
pub(crate) use click_targets::ClickTargets;
pub(crate) use facts::{Fact, LeftAndRight};
pub(crate) use footer::{Buttons, Footer, Hint, key_label};
pub(crate) use game_layout::GameLayout;
pub(crate) use neighbours::Neighbours;
pub(crate) use page::{Explanation, Page, Placeholder};
pub(crate) use panel::Panel;
pub(crate) use popup::{Notice, Popup};
pub(crate) use quick_line::QuickLine;
pub(crate) use scrolling::{ScrollTable, Selection, right};
pub(crate) use styles::Styles;
pub(crate) use tab_row::TabRow;
pub(crate) use text_field::TextField;
pub(crate) use window::Window;
