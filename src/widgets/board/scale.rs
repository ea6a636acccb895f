//! The sizes that a board can be drawn at.

use ratatui::layout::Rect;

use crate::config::Theme;
use crate::game::{Cell, Size};
use crate::widgets::Window;

/// How large a cell is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scale {
    /// Four columns of two rows.
    Zoomed,
    /// Two columns of one row.
    Square,
    /// Half a character.
    Half,
    /// One character.
    Narrow,
}

impl Scale {
    /// The scales of `theme`, largest first.
    fn all(theme: &Theme) -> &'static [Scale] {
        match theme.has_blocks() {
            true => &[Scale::Zoomed, Scale::Square, Scale::Half],
            false => &[Scale::Square, Scale::Narrow],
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
        if theme.has_blocks() { Scale::Half } else { Scale::Narrow }
    }

    /// The characters that a board takes without its border.
    pub(crate) fn bare(self, size: Size) -> Window {
        let (width, height) = (size.width() as u16, size.height() as u16);
        match self {
            Scale::Zoomed => Window::new(4 * width, 2 * height),
            Scale::Square => Window::new(2 * width, height),
            Scale::Half => Window::new(width, height.div_ceil(2)),
            Scale::Narrow => Window::new(width, height),
        }
    }

    /// The characters that show `cell`, on a board whose inside is `area`.
    pub(crate) fn place_of(self, cell: Cell, area: Rect) -> Rect {
        let (x, y) = (cell.x as u16, cell.y as u16);
        let (x, y, width, height) = match self {
            Scale::Zoomed => (4 * x, 2 * y, 4, 2),
            Scale::Square => (2 * x, y, 2, 1),
            Scale::Half => (x, y / 2, 1, 1),
            Scale::Narrow => (x, y, 1, 1),
        };
        Rect::new(area.x + x, area.y + y, width, height)
    }

    pub(crate) fn framed(self, size: Size) -> Window {
        self.bare(size).plus(2, 2)
    }
}
