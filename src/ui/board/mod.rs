//! The board: a [`Scene`] becomes tiles, and the tiles become glyphs or pixels.

mod glyphs;
mod pixels;
mod tiles;

pub(super) use tiles::Scene;

use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::symbols::border;
use ratatui::widgets::Block;

use super::Canvas;
use super::look::color;
use crate::app::fit::Scale;
use crate::game::{Board, Cell, Direction, Edges, Outcome};
use tiles::{Kind, Tile};

const SOLID: border::Set = border_of(["▄", "▄", "▀", "▀", "█", "█", "▄", "▀"]);
const OPEN: border::Set = border_of(["┌", "┐", "└", "┘", "╎", "╎", "╌", "╌"]);
const ASCII_SOLID: border::Set = border_of(["*"; 8]);
const ASCII_OPEN: border::Set = border_of([".", ".", ":", ":", ":", ":", ".", "."]);

const fn border_of(glyphs: [&'static str; 8]) -> border::Set<'static> {
    let [top_left, top_right, bottom_left, bottom_right, left, right, top, bottom] = glyphs;
    border::Set {
        top_left,
        top_right,
        bottom_left,
        bottom_right,
        vertical_left: left,
        vertical_right: right,
        horizontal_top: top,
        horizontal_bottom: bottom,
    }
}

/// Draws a board and its border. `area` is the size that [`Scale::framed`] gives.
pub(super) fn framed(canvas: &mut Canvas<'_>, area: Rect, scene: &Scene<'_>, scale: Scale) {
    let (look, game) = (canvas.look, scene.game);
    let glyphs = match (game.board().edges(), look.theme.is_ascii) {
        (Edges::Solid, false) => SOLID,
        (Edges::Wrap, false) => OPEN,
        (Edges::Solid, true) => ASCII_SOLID,
        (Edges::Wrap, true) => ASCII_OPEN,
    };
    canvas.put(
        area,
        Block::bordered()
            .border_set(glyphs)
            .border_style(Style::new().fg(color(look.palette.wall))),
    );
    let inside = area.inner(Margin::new(1, 1));
    bare(canvas, inside, scene, scale);

    let mut mark = |cell: Cell, way: Direction, glyph: &str, style: Style| {
        let next_to = border_beside(game.board(), cell, way, inside, scale);
        for position in next_to.into_iter().flat_map(Rect::positions) {
            canvas.buffer.cell_mut(position).map(|cell| cell.set_symbol(glyph).set_style(style));
        }
    };
    if let Some(exit) = game.exit().filter(|exit| exit.open) {
        Direction::ALL
            .into_iter()
            .for_each(|way| mark(exit.cell, way, glyphs::arrow(way), look.good.bold()));
    }
    if let Some(Outcome::Died(crash)) = game.outcome() {
        mark(
            game.snake().head(),
            crash.direction,
            glyphs::crash(look.theme),
            scene.blinking(look.danger),
        );
    }
}

/// Draws a board without a border. `area` is the size that [`Scale::bare`] gives.
pub(super) fn bare(canvas: &mut Canvas<'_>, area: Rect, scene: &Scene<'_>, scale: Scale) {
    let (size, tiles) = (scene.game.board().size(), scene.tiles(canvas.look));
    // Most of a board is floor, and one pass over the area paints that quickest.
    let floor = color(canvas.look.palette.floor);
    for position in area.intersection(canvas.buffer.area).positions() {
        canvas.buffer[position].bg = floor;
    }
    let shows = |(_, tile): &(Cell, &Tile)| tile.kind != Kind::Floor || scale == Scale::Half;
    for (cell, tile) in size.cells().zip(&tiles).filter(shows) {
        let place = place_of(cell, area, scale);
        if place.intersection(canvas.buffer.area) != place {
            continue;
        }
        match scale {
            Scale::Square | Scale::Narrow => glyphs::paint(canvas, place, tile),
            Scale::Zoomed => pixels::paint_zoomed(canvas, place, tile),
            Scale::Half if cell.y % 2 == 0 => {
                let below = tiles.get(size.index(cell) + size.width() as usize);
                pixels::paint_halves(canvas, place.as_position(), tile, below);
            }
            Scale::Half => {}
        }
    }
}

/// The characters that show `cell`, on a board whose inside is `area`.
pub(super) fn place_of(cell: Cell, area: Rect, scale: Scale) -> Rect {
    let (x, y) = (cell.x as u16, cell.y as u16);
    let (x, y, width, height) = match scale {
        Scale::Zoomed => (4 * x, 2 * y, 4, 2),
        Scale::Square => (2 * x, y, 2, 1),
        Scale::Half => (x, y / 2, 1, 1),
        Scale::Narrow => (x, y, 1, 1),
    };
    Rect::new(area.x + x, area.y + y, width, height)
}

/// The piece of a solid border that lies one step from `cell`, if one does.
fn border_beside(
    board: &Board,
    cell: Cell,
    way: Direction,
    inside: Rect,
    scale: Scale,
) -> Option<Rect> {
    let place = place_of(cell, inside, scale);
    let Position { x, y } = inside.as_position();
    board.beyond(cell, way).is_none().then(|| match way {
        Direction::Left => Rect { x: x.saturating_sub(1), width: 1, ..place },
        Direction::Right => Rect { x: inside.right(), width: 1, ..place },
        Direction::Up => Rect { y: y.saturating_sub(1), height: 1, ..place },
        Direction::Down => Rect { y: inside.bottom(), height: 1, ..place },
    })
}
