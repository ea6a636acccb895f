//! The board: a [`Scene`] becomes tiles, and the tiles become glyphs or pixels.

mod end_animation;
mod glyphs;
mod miniature;
mod pixels;
mod scale;
mod tiles;

pub(crate) use end_animation::EndAnimation;
pub(crate) use miniature::Miniature;
pub(crate) use scale::Scale;
pub(crate) use tiles::Scene;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::symbols::border;
use ratatui::text::Span;
use ratatui::widgets::{Block, Widget};

use super::styles::{Styles, color};
use crate::game::{Board, Cell, Direction, Edges, Outcome};
use tiles::Kind;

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

/// A game's board. Its area is the size that [`Scale::framed`] gives, or [`Scale::bare`] without
/// the border. In a smaller one it shows its top left part.
pub(crate) struct BoardView<'a> {
    scene: Scene<'a>,
    scale: Scale,
    styles: &'a Styles,
    has_border: bool,
    banner: Option<Span<'a>>,
}

impl<'a> BoardView<'a> {
    pub(crate) fn new(scene: Scene<'a>, scale: Scale, styles: &'a Styles) -> BoardView<'a> {
        BoardView { scene, scale, styles, has_border: true, banner: None }
    }

    pub(crate) fn without_border(self) -> BoardView<'a> {
        BoardView { has_border: false, ..self }
    }

    /// A few words on the border, where they hide nothing.
    pub(crate) fn banner(self, banner: Option<Span<'a>>) -> BoardView<'a> {
        BoardView { banner, ..self }
    }

    fn render_cells(&self, area: Rect, buffer: &mut Buffer) {
        let size = self.scene.game.board().size();
        let tiles = self.scene.tiles(self.styles);
        buffer.set_style(area, Style::new().bg(color(self.styles.palette.floor)));
        for (cell, tile) in size.cells().zip(&tiles) {
            let place = self.scale.place_of(cell, area);
            if place.intersection(area) != place {
                continue;
            }
            match self.scale {
                Scale::Half if cell.y % 2 == 0 => {
                    let below = tiles.get(size.index(cell) + size.width() as usize);
                    pixels::paint_halves(buffer, self.styles, place.as_position(), tile, below);
                }
                Scale::Half => {}
                _ if tile.kind == Kind::Floor => {}
                Scale::Square | Scale::Narrow => glyphs::paint(buffer, self.styles, place, tile),
                Scale::Zoomed => pixels::paint_zoomed(buffer, self.styles, place, tile),
            }
        }
    }

    /// The border, with arrows at an open exit and a cross where the snake hit it.
    fn render_border(&self, area: Rect, buffer: &mut Buffer) {
        let (styles, game) = (self.styles, self.scene.game);
        let glyphs = match (game.board().edges(), styles.theme.is_ascii) {
            (Edges::Solid, false) => SOLID,
            (Edges::Wrap, false) => OPEN,
            (Edges::Solid, true) => ASCII_SOLID,
            (Edges::Wrap, true) => ASCII_OPEN,
        };
        let wall = Style::new().fg(color(styles.palette.wall));
        Block::bordered().border_set(glyphs).border_style(wall).render(area, buffer);

        let inside = area.inner(Margin::new(1, 1));
        let mut mark = |cell: Cell, way: Direction, glyph: &str, style: Style| {
            let Some(piece) = border_beside(game.board(), cell, way, inside, self.scale) else {
                return;
            };
            for position in piece.intersection(area).positions() {
                buffer[position].set_symbol(glyph).set_style(style);
            }
        };
        if let Some(exit) = game.exit().filter(|exit| exit.open) {
            for way in Direction::ALL {
                mark(exit.cell, way, glyphs::arrow(way), styles.good.bold());
            }
        }
        if let Some(Outcome::Died(crash)) = game.outcome() {
            let style = self.scene.blinking(styles.danger);
            mark(game.snake().head(), crash.direction, glyphs::crash(&styles.theme), style);
        }
    }

    /// On the lower border, unless the head is there. It may be wider than a small board.
    fn render_banner(&self, banner: &Span<'_>, area: Rect, buffer: &mut Buffer) {
        let game = self.scene.game;
        let is_head_low = game.snake().head().y + 1 == game.board().size().height();
        let y = if is_head_low { area.y } else { area.bottom().saturating_sub(1) };
        let text = Span::styled(format!(" {banner} "), banner.style.bold().reversed());
        let width = text.width() as u16;
        let x = (area.x + area.width / 2).saturating_sub(width / 2);
        text.render(Rect::new(x, y, width, 1).clamp(buffer.area), buffer);
    }
}

impl Widget for BoardView<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        if !self.has_border {
            return self.render_cells(area, buffer);
        }
        self.render_cells(area.inner(Margin::new(1, 1)), buffer);
        self.render_border(area, buffer);
        if let Some(banner) = &self.banner {
            self.render_banner(banner, area, buffer);
        }
    }
}

/// The piece of a solid border that lies one step from `cell`, if one does.
fn border_beside(
    board: &Board,
    cell: Cell,
    way: Direction,
    inside: Rect,
    scale: Scale,
) -> Option<Rect> {
    let place = scale.place_of(cell, inside);
    let Position { x, y } = inside.as_position();
    board.beyond(cell, way).is_none().then(|| match way {
        Direction::Left => Rect { x: x.saturating_sub(1), width: 1, ..place },
        Direction::Right => Rect { x: inside.right(), width: 1, ..place },
        Direction::Up => Rect { y: y.saturating_sub(1), height: 1, ..place },
        Direction::Down => Rect { y: inside.bottom(), height: 1, ..place },
    })
}
