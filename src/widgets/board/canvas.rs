//! Square pixels, two to a character.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::widgets::Widget;

/// `None` is the terminal's own background, and [`Color::Reset`] the colour of its text.
pub(super) type Pixel = Option<Color>;

pub(super) struct Canvas {
    width: u16,
    pixels: Vec<Pixel>,
}

impl Canvas {
    /// As large as `area`.
    pub(super) fn filled(area: Rect, pixel: Pixel) -> Canvas {
        Canvas { width: area.width, pixels: vec![pixel; 2 * area.area() as usize] }
    }

    fn index(&self, x: u16, y: u16) -> usize {
        usize::from(y) * usize::from(self.width) + usize::from(x)
    }

    /// A pixel outside the canvas is passed over.
    pub(super) fn set(&mut self, x: u16, y: u16, pixel: Pixel) {
        let index = self.index(x, y);
        if x < self.width && index < self.pixels.len() {
            self.pixels[index] = pixel;
        }
    }
}

impl Widget for Canvas {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        for position in area.positions() {
            let (x, y) = (position.x - area.x, 2 * (position.y - area.y));
            let [upper, lower] = [y, y + 1].map(|y| self.pixels[self.index(x, y)]);
            paint(&mut buffer[position], upper, lower);
        }
    }
}

/// One colour is a space on a background, because rows of `█` show seams in some terminals.
fn paint(cell: &mut Cell, upper: Pixel, lower: Pixel) {
    let style = |ink: Pixel, ground: Pixel| {
        Style::new().fg(ink.unwrap_or_default()).bg(ground.unwrap_or_default())
    };
    match (upper, lower) {
        (Some(Color::Reset), Some(Color::Reset)) => {
            cell.set_symbol(" ").set_style(style(None, None).reversed())
        }
        _ if upper == lower => cell.set_symbol(" ").set_style(style(None, upper)),
        (Some(Color::Reset), _) | (_, None) => cell.set_symbol("▀").set_style(style(upper, lower)),
        _ => cell.set_symbol("▄").set_style(style(lower, upper)),
    };
}
