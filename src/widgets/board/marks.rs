//! What is finer than a pixel, as glyphs over the pixels: eyes, the lines between coils, a plan.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::letters::{arrow, thin_arrow};
use super::picture::{Picture, Tile, TileKind};
use super::pixels::{ROUNDED_FROM, glided_in};
use crate::widgets::styles::{Styles, color};
use zmica_core::game::Cell;
use zmica_core::game::Direction::{self, Down, Left, Right, Up};

/// The line that joins each set of links.
const LINES: [&str; 16] =
    ["·", "╴", "╶", "─", "╵", "╯", "╰", "┴", "╷", "╮", "╭", "┬", "│", "┤", "├", "┼"];

pub(super) struct Marks<'a> {
    pub(super) picture: &'a Picture,
    /// Of a cell, in pixels. At least 2.
    pub(super) side: u16,
    pub(super) area: Rect,
    pub(super) styles: &'a Styles,
    pub(super) buffer: &'a mut Buffer,
}

impl Marks<'_> {
    pub(super) fn draw(&mut self) {
        let picture = self.picture;
        let is_bare =
            |&cell: &Cell| picture.tile(cell).is_some_and(|it| it.kind == TileKind::Floor);
        for cell in picture.floor_dots(self.styles).filter(is_bare) {
            let Position { x, y } = self.middle(cell);
            self.write(x, y, "·", self.styles.floor_dot());
        }
        for (cell, tile) in picture.tiles() {
            self.draw_tile(cell, tile);
            if tile.is_snake() {
                self.draw_seams(cell, tile);
            }
        }
    }

    fn columns(&self, cell: Cell) -> Range<u16> {
        let left = cell.x as u16 * self.side;
        left..left + self.side
    }

    /// The rows that lie wholly in `cell`. There is always one.
    fn rows(&self, cell: Cell) -> Range<u16> {
        let top = cell.y as u16 * self.side;
        top.div_ceil(2)..(top + self.side) / 2
    }

    fn middle(&self, cell: Cell) -> Position {
        let (columns, rows) = (self.columns(cell), self.rows(cell));
        Position::new((columns.start + columns.end - 1) / 2, (rows.start + rows.end - 1) / 2)
    }

    /// Writes only where both pixels have one colour, which becomes the glyph's background.
    fn write(&mut self, x: u16, y: u16, glyph: &str, style: Style) {
        let position = Position::new(self.area.x + x, self.area.y + y);
        if self.area.contains(position) && self.buffer[position].symbol() == " " {
            self.buffer[position].set_symbol(glyph).set_style(style);
        }
    }

    /// Writes over whatever pixels are there.
    fn label(&mut self, Position { x, y }: Position, text: &str, tile: &Tile) {
        let position = Position::new(self.area.x + x, self.area.y + y);
        if self.area.contains(position) {
            let style = Style::new().fg(tile.ink).bg(color(self.styles.palette.floor));
            self.buffer[position].set_symbol(text).set_style(style.bold().not_reversed());
        }
    }

    fn fill(&mut self, cell: Cell, glyph: &str, style: Style) {
        for y in self.rows(cell) {
            for x in self.columns(cell) {
                self.write(x, y, glyph, style);
            }
        }
    }

    fn draw_tile(&mut self, cell: Cell, tile: &Tile) {
        let (theme, palette) = (&self.styles.theme, &self.styles.palette);
        let is_mono = theme.palette.is_none();
        let ink = Style::new().fg(tile.ink);
        let faint = if is_mono { ink.dim() } else { ink };
        let on_ink = Style::new().fg(color(palette.floor)).bold();
        let (columns, rows) = (self.columns(cell), self.rows(cell));
        let Position { x, y } = self.middle(cell);
        match tile.kind {
            TileKind::Wall if is_mono => self.fill(cell, "▓", ink),
            TileKind::Ghost if is_mono => self.fill(cell, "░", faint),
            TileKind::Hazard(look) if is_mono => self.fill(cell, look.shade(), ink),
            TileKind::Hazard(look) => self.write(x, y, look.letter(), ink),
            TileKind::ShutExit => self.fill(cell, "▒", ink),
            TileKind::OpenExit => self.fill(cell, "◊", on_ink),
            TileKind::Crash { is_lit } => self.fill(cell, "×", if is_lit { on_ink } else { ink }),
            TileKind::Food if self.side <= 2 && self.picture.is_scrolling => {
                self.write(x, y, "●", ink)
            }
            TileKind::Remains if self.side < ROUNDED_FROM => self.write(x, y, "•", ink),
            TileKind::Food if self.side <= 3 => self.draw_apple(columns.start, y, ink),
            TileKind::Thing(kind, digit) if self.side <= 3 => {
                // A glyph alone is too faint for something to head for.
                let style = if is_mono || kind.is_harmful { ink } else { ink.reversed() };
                self.write(columns.start, y, kind.glyph.encode_utf8(&mut [0; 4]), style.bold());
                if let Some(digit) = digit {
                    self.write(columns.start + 1, y, &digit.to_string(), style.bold());
                }
            }
            TileKind::Thing(_, Some(digit)) => {
                self.label(Position::new(columns.end - 1, rows.end - 1), &digit.to_string(), tile);
            }
            TileKind::Spark => self.write(x, y, "+", ink),
            TileKind::Street(ways) => {
                for (x, way) in (x..).zip(ways) {
                    self.write(x, y, thin_arrow(way), faint);
                }
            }
            TileKind::Route => self.draw_route(cell, tile, Position { x, y }, faint),
            // Letters stay where they were laid, so that a step does not repaint the body.
            TileKind::Body(_) | TileKind::Tail { is_leaving: false, .. }
                if self.picture.is_scrolling || (cell.x + cell.y).is_multiple_of(2) =>
            {
                if let Some(letter) = tile.letter {
                    self.write(
                        x,
                        y,
                        letter.encode_utf8(&mut [0; 4]),
                        Style::new().fg(color(palette.spine)),
                    );
                }
            }
            // Before its first move a snake of the arena has no body to carry its letter.
            TileKind::Head { facing, .. }
                if let (Some(letter), 0) = (tile.letter, tile.links.0) =>
            {
                let style = Style::new().fg(color(palette.spine)).bold();
                self.write(x, y, letter.encode_utf8(&mut [0; 4]), style);
                self.write(x + 1, y, arrow(facing), style);
            }
            TileKind::Head { facing, is_alive } => self.draw_eyes(cell, tile, facing, is_alive),
            _ => {}
        }
    }

    /// The theme's glyph, or else a shine and a leaf.
    fn draw_apple(&mut self, x: u16, y: u16, ink: Style) {
        let styles = self.styles;
        if let Some(glyph) = styles.theme.apple {
            return self.write(x, y, glyph.encode_utf8(&mut [0; 4]), ink);
        }
        let (glyph, style) =
            if styles.has_drawn_apple() { ("°", styles.strong) } else { ("●", ink) };
        self.write(x, y, glyph, style);
        self.write(x + self.side - 1, y, "´", styles.good.bold());
    }

    fn draw_route(&mut self, cell: Cell, tile: &Tile, middle: Position, style: Style) {
        self.write(middle.x, middle.y, LINES[usize::from(tile.links.0)], style);
        for x in self.columns(cell) {
            if tile.links.has(if x < middle.x { Left } else { Right }) {
                self.write(x, middle.y, "─", style);
            }
        }
        for y in self.rows(cell) {
            if tile.links.has(if y < middle.y { Up } else { Down }) {
                self.write(middle.x, y, "│", style);
            }
        }
    }

    /// They move with a gliding head, but never leave the cell that it is in.
    fn draw_eyes(&mut self, cell: Cell, tile: &Tile, facing: Direction, is_alive: bool) {
        let (side, columns, rows) = (self.side, self.columns(cell), self.rows(cell));
        let from_neck = match self.picture.glide {
            Some(glide) => side / 2 - 1 + glided_in(self.picture, cell, tile, glide.pixels(side)),
            None => side / 2,
        };
        let from_neck = from_neck.min(side - 1);
        let along = if matches!(facing, Right | Down) { from_neck } else { side - 1 - from_neck };
        let eye = match side {
            _ if !is_alive => "×",
            ..=3 => "•",
            _ => "●",
        };
        let style = Style::new().fg(color(self.styles.palette.spine));
        if matches!(facing, Up | Down) {
            let y = ((cell.y as u16 * side + along) / 2).clamp(rows.start, rows.end - 1);
            let inset = u16::from(side >= 4);
            self.write(columns.start + inset, y, eye, style);
            self.write(columns.end - 1 - inset, y, eye, style);
        } else if rows.len() == 1 {
            self.write(
                columns.start + along,
                rows.start,
                if is_alive { ":" } else { eye },
                style.bold(),
            );
        } else {
            self.write(columns.start + along, rows.start, eye, style);
            self.write(columns.start + along, rows.end - 1, eye, style);
        }
    }

    /// A line on the right and below, where this part of a snake touches one that it is not joined to.
    fn draw_seams(&mut self, cell: Cell, tile: &Tile) {
        let picture = self.picture;
        let is_seam = |way: Direction, beside: Cell| {
            !tile.links.has(way) && picture.tile(beside).is_some_and(Tile::is_snake)
        };
        let line = Style::new().fg(color(self.styles.palette.spine));
        let (top, columns) = (cell.y as u16 * self.side, self.columns(cell));
        let bottom = top + self.side;
        if is_seam(Right, Cell::new(cell.x + 1, cell.y)) {
            for y in top / 2..bottom.div_ceil(2) {
                self.write(columns.end - 1, y, "▕", line);
            }
        }
        if !is_seam(Down, Cell::new(cell.x, cell.y + 1)) {
            return;
        }
        for x in columns {
            match bottom % 2 {
                0 => self.underline(x, bottom / 2 - 1, line),
                _ => self.write(x, bottom / 2, "─", line),
            }
        }
    }

    /// An underline has the colour of the text, so it cannot go under half a block.
    fn underline(&mut self, x: u16, y: u16, line: Style) {
        let position = Position::new(self.area.x + x, self.area.y + y);
        if self.area.contains(position) && !matches!(self.buffer[position].symbol(), "▀" | "▄")
        {
            self.buffer[position].set_style(line.underlined());
        }
    }
}

/// Where a cell is half a character, a thing is a small glyph in that half. The colour of the other
/// half becomes its background.
pub(super) fn draw_in_halves(picture: &Picture, area: Rect, buffer: &mut Buffer) {
    for (cell, tile) in picture.tiles() {
        let position = Position::new(area.x + cell.x as u16, area.y + cell.y as u16 / 2);
        if let TileKind::Thing(kind, _) = tile.kind
            && area.contains(position)
        {
            let (drawn, half) = (&mut buffer[position], cell.y as usize % 2);
            if drawn.symbol() == ["▄", "▀"][half] {
                drawn.bg = drawn.fg;
            }
            drawn.set_char(kind.halves[half]).set_style(Style::new().fg(tile.ink).bold());
        }
    }
}
