//! Tiles as square pixels, two to a character.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};

use super::glyphs::{self, LIGHT};
use super::tiles::{Kind, Tile};
use crate::game::Direction::{Down, Right};
use crate::widgets::styles::{Styles, color};

/// Four rows of four pixels, one hexadecimal digit a row, the leftmost pixel highest.
type Sprite = u16;

/// `place` is four columns by two rows.
pub(super) fn paint_zoomed(buffer: &mut Buffer, styles: &Styles, place: Rect, tile: &Tile) {
    let (theme, palette) = (&styles.theme, &styles.palette);
    let link = |way, sprite: Sprite| if tile.links.has(way) { sprite } else { 0 };
    let sprite: Sprite = match tile.kind {
        // A gap on the right and below parts the snake from its own coils.
        Kind::Body(_) | Kind::Head(_) => 0xeee0 | link(Right, 0x1110) | link(Down, 0x000e),
        Kind::Wall | Kind::OpenExit => 0xffff,
        Kind::Crash if tile.is_lit => 0xffff,
        Kind::Crash => 0x9669,
        Kind::ShutExit => 0xa5a5,
        Kind::Food => 0x6ff6,
        Kind::Ghost => 0xeee0,
        Kind::Floor | Kind::Spark | Kind::Street(_) | Kind::Route => 0,
    };
    let style = Style::new().fg(tile.ink).bg(color(palette.floor));
    for position in place.positions() {
        let upper_bit = 15 - 8 * (position.y - place.y) - (position.x - place.x);
        let (upper, lower) = (sprite >> upper_bit & 1, sprite >> (upper_bit - 4) & 1);
        buffer[position]
            .set_symbol([" ", "▄", "▀", "█"][usize::from(2 * upper + lower)])
            .set_style(style);
    }
    let mut write = |x: u16, y: u16, glyph: &str, style: Style| {
        buffer[(place.x + x, place.y + y)].set_symbol(glyph).set_style(style);
    };
    let marking = style.reversed();
    match tile.kind {
        Kind::Head(way) => write(1, 0, glyphs::arrow(way), marking),
        Kind::Crash if tile.is_lit => {
            (1..3).for_each(|x| write(x, 0, glyphs::crash(theme), marking))
        }
        Kind::Spark => write(1, 0, "+", style),
        Kind::Street(ways) => {
            (1..).zip(ways).for_each(|(x, way)| write(x, 0, glyphs::thin_arrow(way), style))
        }
        Kind::Route => {
            write(1, 0, LIGHT[usize::from(tile.links.0)], style);
            let arms = [
                (0, 0, Right.opposite(), "─"),
                (2, 0, Right, "─"),
                (3, 0, Right, "─"),
                (1, 1, Down, "│"),
            ];
            arms.into_iter()
                .filter(|arm| tile.links.has(arm.2))
                .for_each(|(x, y, _, line)| write(x, y, line, style));
        }
        _ => {}
    }
}

/// One character for a tile and the one below it, which a board of odd height lacks at its end.
pub(super) fn paint_halves(
    buffer: &mut Buffer,
    styles: &Styles,
    position: Position,
    upper: &Tile,
    lower: Option<&Tile>,
) {
    let palette = &styles.palette;
    let ink = |tile: &Tile| match tile.kind {
        Kind::Street(_) | Kind::Spark => color(palette.floor),
        Kind::Route => color(palette.ghost),
        Kind::Crash if !tile.is_lit => color(palette.text),
        _ => tile.ink,
    };
    halves(
        &mut buffer[position],
        ink(upper),
        lower.map_or(color(palette.wall), ink),
        color(palette.floor),
    );
}

/// The floor is always the background, so that a theme may leave it to the terminal.
fn halves(cell: &mut Cell, upper: Color, lower: Color, floor: Color) {
    match (upper == floor, lower == floor) {
        (true, true) => cell.set_symbol(" ").set_bg(floor),
        (true, false) => cell.set_symbol("▄").set_fg(lower).set_bg(floor),
        _ if upper == lower => cell.set_symbol("█").set_fg(upper).set_bg(floor),
        _ => cell.set_symbol("▀").set_fg(upper).set_bg(lower),
    };
}
