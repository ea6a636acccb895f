//! The sizes that a board can be drawn at.

use ratatui::layout::Rect;

use crate::config::Theme;
use crate::widgets::Window;
use zmica_core::game::{Cell, Size};

/// How large a cell is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scale {
    /// A square with a side of so many pixels. A pixel is one column wide and half a row high.
    Pixels(u16),
    /// So many characters side by side.
    Letters(u16),
}

impl Scale {
    /// The scales of `theme`, largest first. With larger cells a gliding step would pass 400 bytes.
    pub(super) fn all(theme: &Theme) -> &'static [Scale] {
        use Scale::{Letters, Pixels};
        match theme.palette {
            _ if theme.is_ascii => &[Letters(2), Letters(1)],
            // Without colour things differ by their glyphs, so no character may span two cells.
            None => &[Pixels(4), Pixels(2), Letters(1)],
            Some(_) => &[Pixels(4), Pixels(3), Pixels(2), Pixels(1)],
        }
    }

    /// The largest at which a board and its border fit in `room`.
    pub(crate) fn largest(size: Size, room: Window, theme: &Theme) -> Option<Scale> {
        Scale::all(theme).iter().copied().find(|scale| room.holds(scale.framed(size)))
    }

    /// As [`Scale::largest`], or the smallest if none fits.
    pub(crate) fn best(size: Size, room: Window, theme: &Theme) -> Scale {
        Scale::largest(size, room, theme).unwrap_or(Scale::smallest(theme))
    }

    pub(crate) fn smallest(theme: &Theme) -> Scale {
        let all = Scale::all(theme);
        all[all.len() - 1]
    }

    /// A cell's width in columns, and its height in half rows.
    pub(super) fn cell(self) -> (u16, u16) {
        match self {
            Scale::Pixels(side) => (side, side),
            Scale::Letters(columns) => (columns, 2),
        }
    }

    /// The characters that a board takes without its border.
    pub(crate) fn bare(self, size: Size) -> Window {
        let (columns, half_rows) = self.cell();
        Window::new(columns * size.width() as u16, (half_rows * size.height() as u16).div_ceil(2))
    }

    /// The largest board that fits in `room` without a border.
    pub(crate) fn board_in(self, room: Window) -> Size {
        let (columns, half_rows) = self.cell();
        Size::clamped(
            (room.columns / columns).into(),
            2 * u32::from(room.rows) / u32::from(half_rows),
        )
    }

    pub(crate) fn framed(self, size: Size) -> Window {
        self.bare(size).plus(2, 2)
    }

    /// The characters that show any part of `cell`, on a board whose inside is `area`.
    pub(crate) fn place_of(self, cell: Cell, area: Rect) -> Rect {
        let (columns, half_rows) = self.cell();
        let top = half_rows * cell.y as u16;
        let rows = (top + half_rows).div_ceil(2) - top / 2;
        Rect::new(area.x + columns * cell.x as u16, area.y + top / 2, columns, rows)
    }
}
