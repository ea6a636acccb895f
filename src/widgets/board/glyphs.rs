//! Tiles as one or two characters.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

use super::tiles::{Kind, Links, Tile};
use crate::config::Theme;
use crate::game::Direction;
use crate::widgets::styles::{Styles, color};

/// The line that joins each set of [`Links`].
type Lines = [&'static str; 16];
const HEAVY: Lines =
    ["•", "╸", "╺", "━", "╹", "┛", "┗", "┻", "╻", "┓", "┏", "┳", "┃", "┫", "┣", "╋"];
pub(super) const LIGHT: Lines =
    ["·", "╴", "╶", "─", "╵", "╯", "╰", "┴", "╷", "╮", "╭", "┬", "│", "┤", "├", "┼"];

pub(super) fn arrow(way: Direction) -> &'static str {
    ["◄", "►", "▲", "▼"][way as usize]
}

pub(super) fn thin_arrow(way: Option<Direction>) -> &'static str {
    way.map_or(" ", |way| ["←", "→", "↑", "↓"][way as usize])
}

pub(super) fn crash(theme: &Theme) -> &'static str {
    if theme.is_ascii { "!" } else { "×" }
}

/// `place` is one or two columns wide.
pub(super) fn paint(buffer: &mut Buffer, styles: &Styles, place: Rect, tile: &Tile) {
    let (theme, palette) = (&styles.theme, &styles.palette);
    let glyphs = match tile.kind {
        _ if theme.is_ascii => ascii(tile),
        // With two columns, the arrow goes in the one that is in front.
        Kind::Head(Direction::Right) if place.width == 2 => {
            [HEAVY[usize::from(tile.links.0 | 0b10)], arrow(Direction::Right)]
        }
        Kind::Food if theme.has_blocks() => ["•", " "],
        _ => unicode(tile),
    };
    let on_floor = Style::new().fg(tile.ink).bg(color(palette.floor));
    let style = match tile.kind {
        Kind::Body(_) | Kind::Head(_) if theme.has_blocks() => {
            Style::new().fg(color(palette.spine)).bg(tile.ink)
        }
        Kind::Food if theme.has_blocks() => Style::new().fg(color(palette.floor)).bg(tile.ink),
        _ if tile.is_lit => on_floor.add_modifier(Modifier::REVERSED | Modifier::BOLD),
        Kind::Head(_) | Kind::Food | Kind::OpenExit if !theme.has_blocks() => on_floor.bold(),
        Kind::Street(_) | Kind::Route | Kind::Ghost if theme.palette.is_none() => on_floor.dim(),
        _ => on_floor,
    };
    for (position, glyph) in place.positions().zip(glyphs) {
        buffer[position].set_symbol(glyph).set_style(style);
    }
}

fn joined(lines: &Lines, links: Links) -> [&'static str; 2] {
    [lines[usize::from(links.0)], if links.has(Direction::Right) { lines[0b11] } else { " " }]
}

fn unicode(tile: &Tile) -> [&'static str; 2] {
    match tile.kind {
        Kind::Floor => [" "; 2],
        Kind::Wall => ["█"; 2],
        Kind::ShutExit => ["▒"; 2],
        Kind::OpenExit => ["◊"; 2],
        Kind::Food => ["●", " "],
        Kind::Spark => ["+", " "],
        Kind::Street(ways) => ways.map(thin_arrow),
        Kind::Route => joined(&LIGHT, tile.links),
        Kind::Ghost => ["░"; 2],
        Kind::Body(_) => joined(&HEAVY, tile.links),
        Kind::Head(way) => [arrow(way), joined(&HEAVY, tile.links)[1]],
        Kind::Crash => ["×"; 2],
    }
}

/// The second character of the snake points the way that it moves.
fn ascii(tile: &Tile) -> [&'static str; 2] {
    match tile.kind {
        Kind::Wall => ["*"; 2],
        Kind::ShutExit => ["="; 2],
        Kind::OpenExit => ["E"; 2],
        Kind::Food => ["$", " "],
        Kind::Route => [".", " "],
        Kind::Ghost => ["o", " "],
        Kind::Body(way) => ["X", arrow(way)],
        Kind::Head(way) => ["H", arrow(way)],
        Kind::Crash => ["!"; 2],
        Kind::Floor | Kind::Spark | Kind::Street(_) => unicode(tile),
    }
}
