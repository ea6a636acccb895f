//! Tiles as one or two letters, for ASCII and for the smallest size without colour.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::Widget;

use super::Scale;
use super::picture::{Picture, Tile, TileKind};
use crate::widgets::Blank;
use crate::widgets::styles::{Styles, color};
use zmica_core::game::{Cell, Direction};

pub(super) fn arrow(way: Direction) -> &'static str {
    ["◄", "►", "▲", "▼"][way as usize]
}

pub(super) fn thin_arrow(way: Option<Direction>) -> &'static str {
    way.map_or(" ", |way| ["←", "→", "↑", "↓"][way as usize])
}

pub(super) fn paint(
    picture: &Picture,
    scale: Scale,
    area: Rect,
    styles: &Styles,
    buffer: &mut Buffer,
) {
    Blank(styles).render(area, buffer);
    let place_of = |cell: Cell| scale.place_of(cell, area).intersection(area);
    for cell in picture.board.size().cells() {
        let floor =
            Style::new().fg(color(styles.palette.floor)).bg(color(picture.ground_at(cell, styles)));
        place_of(cell).positions().for_each(|at| _ = buffer[at].set_style(floor));
    }
    let is_bare = |tile: &Tile| matches!(tile.kind, TileKind::Floor | TileKind::Ahead(_));
    for cell in picture.floor_dots(styles).filter(|&cell| picture.tile(cell).is_some_and(is_bare)) {
        if let Some(first) = place_of(cell).positions().next() {
            buffer[first].set_symbol(".").set_style(styles.floor_dot());
        }
    }
    for (cell, tile) in picture.tiles().filter(|(_, tile)| !is_bare(tile)) {
        paint_tile(buffer, styles, place_of(cell), tile);
    }
}

/// `place` is one or two columns wide. The snake's second letter points the way that it moves.
fn paint_tile(buffer: &mut Buffer, styles: &Styles, place: Rect, tile: &Tile) {
    let ink = Style::new().fg(tile.ink);
    let faint = if styles.theme.palette.is_none() { ink.dim() } else { ink };
    let thing: [String; 2];
    let (letters, style) = match tile.kind {
        TileKind::Floor | TileKind::Ahead(_) => ([" "; 2], ink),
        TileKind::Wall => (["*"; 2], ink),
        TileKind::Hazard(look) => ([look.letter(); 2], ink),
        TileKind::ShutExit => (["="; 2], ink),
        TileKind::OpenExit => (["E"; 2], ink.bold()),
        TileKind::Food => (["$", " "], ink.bold()),
        TileKind::Thing(kind, digit) => {
            thing =
                [kind.letter.to_string(), digit.map_or(" ".to_owned(), |digit| digit.to_string())];
            (thing.each_ref().map(String::as_str), ink.bold())
        }
        TileKind::Spark | TileKind::Remains => (["+", " "], ink),
        TileKind::Street(ways) => (ways.map(thin_arrow), faint),
        TileKind::Route => (["+", " "], faint),
        TileKind::Ghost => (["o", " "], faint),
        TileKind::Body(to_head) | TileKind::Tail { to_head, .. } => (["X", arrow(to_head)], ink),
        TileKind::Head { facing, .. } => (["H", arrow(facing)], ink.bold()),
        TileKind::Crash { is_lit: true } => (["!"; 2], ink.bold().reversed()),
        TileKind::Crash { is_lit: false } => (["!"; 2], ink),
    };
    // Among several snakes each has its own letter, in capitals for the head.
    let own = tile.letter.map(|letter| match tile.kind {
        TileKind::Head { .. } => letter.to_string(),
        _ => letter.to_ascii_lowercase().to_string(),
    });
    let letters = [own.as_deref().unwrap_or(letters[0]), letters[1]];
    for (position, letter) in place.positions().zip(letters) {
        buffer[position].set_symbol(letter).set_style(style);
    }
}
