//! Square pixels, two to a character.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};

/// `None` is the terminal's own background, and [`Color::Reset`] the colour of its text.
pub(super) type Pixel = Option<Color>;

/// Pixels are counted from the top left corner of its area.
pub(super) struct Canvas {
    pub(super) area: Rect,
    pub(super) floors: [Pixel; 2],
}

impl Canvas {
    /// Paints the characters of `place`.
    pub(super) fn paint(
        &self,
        place: Rect,
        pixel: impl Fn(u16, u16) -> Pixel,
        buffer: &mut Buffer,
    ) {
        for position in place.intersection(self.area).positions() {
            let (x, y) = (position.x - self.area.x, 2 * (position.y - self.area.y));
            self.paint_at(x, y, &pixel, &mut buffer[position]);
        }
    }

    /// Paints `place`, where each row has two looks that take turns every `width` columns.
    pub(super) fn fill_with_stripes(
        &self,
        place: Rect,
        width: u16,
        pixel: impl Fn(u16, u16) -> Pixel,
        buffer: &mut Buffer,
    ) {
        let (place, mut looks) = (place.intersection(self.area), [Cell::EMPTY; 2]);
        for row in place.rows().filter(|row| !row.is_empty()) {
            let (x, y) = (row.x - self.area.x, 2 * (row.y - self.area.y));
            for (from, look) in (0..row.width).step_by(width.into()).zip(&mut looks) {
                self.paint_at(x + from, y, &pixel, look);
            }
            let first = buffer.index_of(row.x, row.y);
            let stripes =
                buffer.content[first..first + usize::from(row.width)].chunks_mut(width.into());
            for (stripe, look) in stripes.zip(looks.iter().cycle()) {
                stripe.iter_mut().for_each(|cell| *cell = look.clone());
            }
        }
    }

    fn paint_at(&self, x: u16, y: u16, pixel: impl Fn(u16, u16) -> Pixel, cell: &mut Cell) {
        let (upper, lower) = (pixel(x, y), pixel(x, y + 1));
        paint(cell, upper, lower, self.floors.contains(&lower));
    }
}

/// One colour is a space on a background, because rows of `█` show seams in some terminals. The floor
/// is always the background, which shows as a stray line where a font's half block falls short.
#[inline]
fn paint(cell: &mut Cell, upper: Pixel, lower: Pixel, is_over_floor: bool) {
    *cell = Cell::EMPTY;
    let (ink, ground) = match (upper, lower) {
        (Some(Color::Reset), Some(Color::Reset)) => {
            cell.modifier = Modifier::REVERSED;
            (None, None)
        }
        _ if upper == lower => (None, upper),
        _ if upper == Some(Color::Reset) || lower.is_none() || is_over_floor && upper.is_some() => {
            cell.set_symbol("▀");
            (upper, lower)
        }
        _ => {
            cell.set_symbol("▄");
            (lower, upper)
        }
    };
    (cell.fg, cell.bg) = (ink.unwrap_or_default(), ground.unwrap_or_default());
}
