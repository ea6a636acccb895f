//! The theme's empty background.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::Widget;

use super::Styles;

pub(crate) struct Blank<'a>(pub(crate) &'a Styles);

impl Widget for Blank<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Style { fg, bg, .. } = self.0.text;
        let colours = (fg.unwrap_or_default(), bg.unwrap_or_default());
        for row in area.intersection(buffer.area).rows().filter(|row| !row.is_empty()) {
            let first = buffer.index_of(row.x, row.y);
            for cell in &mut buffer.content[first..first + usize::from(row.width)] {
                // `Cell::reset` is not inlined, and takes three times as long.
                *cell = Cell::EMPTY;
                (cell.fg, cell.bg) = colours;
            }
        }
    }
}
