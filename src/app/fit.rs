//! What fits in a window. Both the app and the drawing need to know.

use std::fmt;

use crate::config::Theme;
use crate::game::Size;

/// The side panel and the gap before it.
pub(crate) const PANEL_COLUMNS: u16 = 28;
const PANEL_ROWS: u16 = 18;
/// What the overlays of a game need.
const SMALLEST_GAME: Window = Window::new(44, 15);
/// What the screens without a game need.
pub(crate) const SMALLEST_MENU: Window = Window::new(64, 20);

/// A size in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub(crate) columns: u16,
    pub(crate) rows: u16,
}

impl Window {
    pub(crate) const fn new(columns: u16, rows: u16) -> Window {
        Window { columns, rows }
    }

    pub(crate) fn holds(self, other: Window) -> bool {
        self.columns >= other.columns && self.rows >= other.rows
    }

    pub(crate) fn plus(self, columns: u16, rows: u16) -> Window {
        Window::new(self.columns.saturating_add(columns), self.rows.saturating_add(rows))
    }

    pub(crate) fn minus(self, columns: u16, rows: u16) -> Window {
        Window::new(self.columns.saturating_sub(columns), self.rows.saturating_sub(rows))
    }

    pub(super) fn at_least(self, other: Window) -> Window {
        Window::new(self.columns.max(other.columns), self.rows.max(other.rows))
    }

    /// The largest board of square cells that fills this, with no border.
    pub(super) fn cells(self) -> Size {
        Size::clamped((self.columns / 2).into(), self.rows.into())
    }
}

impl fmt::Display for Window {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}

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

    pub(crate) fn framed(self, size: Size) -> Window {
        self.bare(size).plus(2, 2)
    }
}

/// How a game is laid out above the footer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stage {
    pub(crate) scale: Scale,
    /// Without the panel there is a status line.
    pub(crate) has_panel: bool,
}

impl Stage {
    pub(crate) fn new(size: Size, window: Window, theme: &Theme) -> Stage {
        let beside_panel = Scale::largest(size, window.minus(PANEL_COLUMNS, 1), theme)
            .filter(|&scale| scale != Scale::smallest(theme) && window.rows > PANEL_ROWS);
        let alone =
            || Scale::largest(size, window.minus(0, 2), theme).unwrap_or(Scale::smallest(theme));
        Stage { scale: beside_panel.unwrap_or_else(alone), has_panel: beside_panel.is_some() }
    }

    /// The smallest window in which a board can be played.
    pub(super) fn needs(size: Size, theme: &Theme) -> Window {
        Scale::smallest(theme).framed(size).plus(0, 2).at_least(SMALLEST_GAME)
    }

    /// The board that `--board fit` means.
    pub(super) fn filling(window: Window) -> Size {
        let window = window.at_least(SMALLEST_GAME);
        let has_panel = window.holds(SMALLEST_MENU);
        if has_panel { window.minus(PANEL_COLUMNS + 2, 3) } else { window.minus(2, 4) }.cells()
    }
}

/// Whether the leaderboard has its card beside the table, and not below it.
pub(crate) fn is_wide(window: Window) -> bool {
    window.columns >= 120
}

/// The rows of the leaderboard that show at once.
pub(crate) fn leaderboard_rows(window: Window) -> u16 {
    window.rows.saturating_sub(if is_wide(window) { 5 } else { 14 }).max(1)
}
