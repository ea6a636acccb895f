//! Where the parts of the field's screen go. A larger window has larger cells, never more of them.

use ratatui::layout::Rect;

use crate::config::Theme;
use crate::widgets::{Scale, Window};
use zmica_core::field::FieldSight;

/// With the line and the gap that part it from the field.
const PANEL: Window = Window::new(22, 22);
/// In a lower window, such as 80x24 less tmux's line, the field and the map lose up to so many rows.
const ROWS_TO_SPARE: u16 = 3;
/// Under the field, in a window that is tall and narrow, the leaders and the map stand side by side.
const LOW_PANEL: Window = Window::new(43, 11);

pub(super) struct FieldLayout {
    pub(super) scale: Scale,
    pub(super) has_border: bool,
    /// In a small window it has only the middle of the sight.
    pub(super) field: Rect,
    pub(super) news: Rect,
    /// One row, if the panel is not beside the field.
    pub(super) figures: Rect,
    /// These are empty if there is no room for them.
    pub(super) divider: Rect,
    pub(super) leaders: Rect,
    pub(super) map: Rect,
}

impl FieldLayout {
    pub(super) fn new(area: Rect, theme: &Theme) -> FieldLayout {
        let room = Window::from(area).minus(0, 1);
        let usual = if theme.is_ascii { Scale::Letters(2) } else { Scale::Pixels(2) };
        let bare = usual.bare(FieldSight::SIZE);
        if !room.holds(bare.plus(PANEL.columns, 0).minus(0, ROWS_TO_SPARE)) {
            return FieldLayout::stacked(area, usual, bare);
        }
        let framed = Scale::largest(FieldSight::SIZE, room.minus(PANEL.columns, 0), theme)
            .filter(|scale| scale.bare(FieldSight::SIZE).holds(bare));
        let size = framed.map_or(Window::new(bare.columns, bare.rows.min(room.rows)), |scale| {
            scale.framed(FieldSight::SIZE)
        });
        let whole = size.plus(PANEL.columns, 1).centred_in(area);
        let field = Rect { width: size.columns, height: size.rows, ..whole };
        let panel_rows = PANEL.rows.min(field.height);
        let (x, y) = (field.right() + 2, field.y + (field.height - panel_rows) / 2);
        let rows = |from: u16, height: u16| Rect::new(x, y + from, PANEL.columns - 2, height);
        FieldLayout {
            scale: framed.unwrap_or(usual),
            has_border: framed.is_some(),
            field,
            news: Rect::new(field.x + 1, field.bottom(), whole.width - 1, 1),
            figures: rows(0, 3),
            divider: Rect { x: field.right(), width: framed.is_none().into(), ..field },
            leaders: rows(4, 10),
            map: rows(14, panel_rows - 14),
        }
    }

    fn stacked(area: Rect, scale: Scale, bare: Window) -> FieldLayout {
        let spare = area.height.saturating_sub(2);
        let field = Window::new(bare.columns.min(area.width & !1), bare.rows.min(spare));
        let low = if spare >= field.rows + LOW_PANEL.rows { LOW_PANEL.rows - 1 } else { 0 };
        let rows = field.rows + 2 + if low > 0 { LOW_PANEL.rows } else { 0 };
        let whole = Window::new(field.columns, rows).centred_in(area);
        let row = |from: u16, height: u16| Rect { y: whole.y + from, height, ..whole };
        let below = row(field.rows + 3, low);
        let below = if low > 0 {
            Window::new(LOW_PANEL.columns, low).centred_in(below)
        } else {
            Rect::ZERO
        };
        FieldLayout {
            scale,
            has_border: false,
            field: row(1, field.rows),
            news: row(field.rows + 1, 1),
            figures: row(0, 1),
            divider: Rect::ZERO,
            leaders: Rect { width: 20, ..below },
            map: Rect { x: below.x + 23, width: 20, height: low.min(8), ..below },
        }
    }
}
