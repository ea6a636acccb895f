//! The shapes of tiles, in pixels.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::Scale;
use super::canvas::{Canvas, Pixel};
use super::picture::{Picture, Tile, TileKind};
use crate::config::Colour;
use crate::widgets::styles::{Styles, color};
use zmica_core::game::{Cell, Direction};

/// From this side on, a cell has pixels to spare for an apple's shape and the snake's round corners.
pub(super) const ROUNDED_FROM: u16 = 4;

/// `#` is the fruit, `/` its leaf and `o` its shine. The larger is stretched to fit.
const SMALL_APPLE: &[&str] = &[" #/ ", "####", "####", " ## "];
const LARGE_APPLE: &[&str] = &["   // ", " #/## ", "#o####", "######", "######", " #### "];

/// Draws `picture` with cells of `side` pixels, and of its bare floor only what is in `floor`.
pub(super) fn paint(
    picture: &Picture,
    side: u16,
    area: Rect,
    floor: &[Rect],
    styles: &Styles,
    buffer: &mut Buffer,
) {
    let floors = [styles.palette.floor, styles.palette.chequer].map(|floor| Some(color(floor)));
    let (canvas, glided) = (Canvas { area, floors }, picture.glide.map_or(0, |it| it.pixels(side)));
    let pixel = |x: u16, y: u16, shows_things: bool| -> Pixel {
        let cell = Cell::new((x / side).into(), (y / side).into());
        // A board of an odd height in pixels leaves half a row, which becomes its lower wall.
        let Some(tile) = picture.tile(cell) else { return Some(color(styles.palette.wall)) };
        let floor = if shows_things {
            picture.ground_at(cell, styles)
        } else {
            picture.floor_at(cell, styles)
        };
        let floor = (floor != Colour::Terminal).then(|| color(floor));
        if !shows_things || tile.kind == TileKind::Floor {
            return floor;
        }
        let glided = glided_in(picture, cell, tile, glided);
        Shape { picture, cell, tile, side, glided, styles }.ink_at(x % side, y % side).or(floor)
    };
    for &place in floor {
        canvas.fill_with_stripes(place, side, |x, y| pixel(x, y, false), buffer);
    }
    for (cell, _) in picture.tiles() {
        canvas.paint(Scale::Pixels(side).place_of(cell, area), |x, y| pixel(x, y, true), buffer);
    }
}

/// A head that faces an apple or an obstacle stays within its cell.
pub(super) fn glided_in(picture: &Picture, cell: Cell, tile: &Tile, glided: u16) -> u16 {
    let TileKind::Head { facing, .. } = tile.kind else { return glided };
    let ahead = picture.beside(cell, facing);
    if ahead.is_some_and(|ahead| ahead.kind == TileKind::Ahead(facing)) { glided } else { 0 }
}

struct Shape<'a> {
    picture: &'a Picture,
    cell: Cell,
    tile: &'a Tile,
    side: u16,
    /// The pixels that the snake is past its last step.
    glided: u16,
    styles: &'a Styles,
}

impl Shape<'_> {
    /// `None` where the floor shows.
    fn ink_at(&self, x: u16, y: u16) -> Option<Color> {
        let (side, palette) = (self.side, &self.styles.palette);
        let has_colour = self.styles.theme.palette.is_some();
        let is_covered = match self.tile.kind {
            TileKind::Food if side >= ROUNDED_FROM => return self.apple_at(x, y),
            TileKind::Food if side == 2 && self.picture.is_scrolling => false,
            TileKind::Remains => {
                side >= ROUNDED_FROM && [x, y].iter().all(|at| (1..side - 1).contains(at))
            }
            TileKind::Food if self.styles.has_drawn_apple() => true,
            TileKind::Thing(kind, _) if side >= ROUNDED_FROM => {
                let [x, y] = [x, y].map(|at| usize::from(at * 4 / side));
                kind.pixels[y].as_bytes()[x] == b'#'
            }
            TileKind::Thing(..) | TileKind::Hazard(_) => false,
            TileKind::Route if side == 1 => return Some(color(palette.ghost)),
            TileKind::Food | TileKind::ShutExit => side == 1,
            TileKind::Floor | TileKind::Spark | TileKind::Street(_) | TileKind::Route => false,
            TileKind::Wall | TileKind::Ghost => has_colour,
            TileKind::OpenExit => true,
            TileKind::Crash { is_lit } => is_lit,
            TileKind::Head { .. } if self.glided > 0 => !self.is_outer_corner(x, y),
            TileKind::Head { facing, .. } => self.is_in_head(facing.opposite(), side, x, y),
            TileKind::Ahead(facing) => self.is_in_head(facing.opposite(), self.glided, x, y),
            TileKind::Tail { to_head, is_leaving: true } => {
                self.gap(to_head, x, y) < side - self.glided
            }
            TileKind::Tail { .. } => true,
            TileKind::Body(_) => !self.is_outer_corner(x, y),
        };
        is_covered.then_some(self.tile.ink)
    }

    /// The pixels between this one and the cell's edge on the side `way`.
    fn gap(&self, way: Direction, x: u16, y: u16) -> u16 {
        match way {
            Direction::Left => x,
            Direction::Right => self.side - 1 - x,
            Direction::Up => y,
            Direction::Down => self.side - 1 - y,
        }
    }

    /// Whether a pixel belongs to the head, which reaches `depth` pixels into the cell
    /// from the side `from`.
    fn is_in_head(&self, from: Direction, depth: u16, x: u16, y: u16) -> bool {
        let is_flank = |way: Direction| {
            way != from
                && way != from.opposite()
                && !self.tile.links.has(way)
                && self.gap(way, x, y) == 0
        };
        let is_rounded = self.side >= ROUNDED_FROM && Direction::ALL.into_iter().any(is_flank);
        self.gap(from, x, y) + u16::from(is_rounded) < depth
    }

    /// The corner on the outside of a bend.
    fn is_outer_corner(&self, x: u16, y: u16) -> bool {
        let goes_on = |way: Direction| match self.tile.kind {
            TileKind::Head { facing, .. } if facing == way => true,
            _ => self.tile.links.has(way),
        };
        // Against another coil the missing pixel would look like a hole.
        let is_open = |&way: &Direction| {
            self.gap(way, x, y) == 0
                && !goes_on(way)
                && !self.picture.beside(self.cell, way).is_some_and(Tile::is_snake)
        };
        let open_edges = Direction::ALL.into_iter().filter(is_open);
        self.side >= ROUNDED_FROM && open_edges.count() == 2
    }

    fn apple_at(&self, x: u16, y: u16) -> Option<Color> {
        let palette = &self.styles.palette;
        let rows = if self.side == ROUNDED_FROM { SMALL_APPLE } else { LARGE_APPLE };
        let [x, y] = [x, y].map(|at| usize::from(at) * rows.len() / usize::from(self.side));
        match rows[y].as_bytes()[x] {
            b'#' => Some(self.tile.ink),
            b'/' => Some(color(palette.good)),
            b'o' => Some(color(palette.text)),
            _ => None,
        }
    }
}
