//! What each cell of a board shows, whatever game is on it and whatever size it is drawn at.

use ratatui::style::{Color, Style};

use super::hazard::HazardLook;
use super::{Glide, Scale};
use crate::config::Colour;
use crate::widgets::styles::{Styles, color};
use zmica_core::game::{Board, Cell, Direction, ThingKind};

/// A game that can be drawn on a board.
pub(crate) trait Subject {
    fn picture(&self, scale: Scale, styles: &Styles) -> Picture;
}

pub(crate) struct Picture {
    pub(super) board: Board,
    /// The bare floor, and then each cell that has anything else. Only those are drawn one by one.
    tiles: Vec<(Cell, Tile)>,
    /// Of each cell's tile, in reading order.
    indices: Vec<u32>,
    /// Whether it is a moving part of a larger world. All of it is then sent anew on most steps, so
    /// its floor is plain, and so are its apples.
    pub(super) is_scrolling: bool,
    /// In reading order, or empty if there are none. They colour the floor under whatever is on them.
    pub(super) hazards: Vec<Option<HazardLook>>,
    /// `None` while the snakes stand still, or move in whole steps.
    pub(super) glide: Option<Glide>,
    pub(super) border_marks: Vec<BorderMark>,
    /// Whether a banner on the lower border would be in the player's way.
    pub(super) is_bottom_busy: bool,
}

/// A glyph on the border, one step from `cell`.
pub(super) struct BorderMark {
    pub(super) cell: Cell,
    pub(super) way: Direction,
    pub(super) glyph: &'static str,
    pub(super) style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TileKind {
    Floor,
    Wall,
    Hazard(HazardLook),
    ShutExit,
    OpenExit,
    Food,
    /// Of a snake in the field, which are food too.
    Remains,
    /// With its digit.
    Thing(&'static ThingKind, Option<u8>),
    Spark,
    Street([Option<Direction>; 2]),
    Route,
    Ghost,
    /// With the way to the head.
    Body(Direction),
    /// The last cell of the body, which the snake glides out of unless it is about to grow.
    Tail {
        to_head: Direction,
        is_leaving: bool,
    },
    Head {
        facing: Direction,
        is_alive: bool,
    },
    /// The free cell that a head is gliding into, that way.
    Ahead(Direction),
    Crash {
        is_lit: bool,
    },
}

/// The sides on which a snake or a route goes on, one bit each in the order of [`Direction::ALL`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Links(pub(super) u8);

impl Links {
    pub(super) fn add(&mut self, way: Direction) {
        self.0 |= 1 << way as u8;
    }

    pub(super) fn has(self, way: Direction) -> bool {
        self.0 & 1 << way as u8 != 0
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Tile {
    pub(super) kind: TileKind,
    pub(super) links: Links,
    pub(super) ink: Color,
    /// What tells a snake from the others where colour does not.
    pub(super) letter: Option<char>,
}

impl Tile {
    pub(super) fn new(kind: TileKind, colour: Colour) -> Tile {
        Tile { kind, links: Links::default(), ink: color(colour), letter: None }
    }

    pub(super) fn is_snake(&self) -> bool {
        matches!(self.kind, TileKind::Body(_) | TileKind::Tail { .. } | TileKind::Head { .. })
    }
}

/// How one snake is drawn.
pub(super) struct SnakeLook<F> {
    pub(super) facing: Direction,
    pub(super) is_alive: bool,
    /// Whether its tail stays where it is in the next step.
    pub(super) is_growing: bool,
    pub(super) letter: Option<char>,
    /// The colour of the cell that is so many behind the head.
    pub(super) colour_at: F,
}

impl Picture {
    /// The floor and the walls. Whatever is added later covers what was there.
    pub(super) fn new(board: &Board, styles: &Styles) -> Picture {
        let mut tiles = Vec::with_capacity(64);
        tiles.push((Cell::new(0, 0), Tile::new(TileKind::Floor, styles.palette.floor)));
        let mut picture = Picture {
            board: board.clone(),
            tiles,
            indices: vec![0; board.size().area()],
            is_scrolling: false,
            hazards: Vec::new(),
            glide: None,
            border_marks: Vec::new(),
            is_bottom_busy: false,
        };
        for cell in board.walls() {
            picture.set(cell, Tile::new(TileKind::Wall, styles.palette.wall));
        }
        picture
    }

    /// All but the bare floor.
    pub(super) fn tiles(&self) -> impl Iterator<Item = (Cell, &Tile)> {
        self.tiles[1..].iter().map(|(cell, tile)| (*cell, tile))
    }

    pub(super) fn floor_at(&self, cell: Cell, styles: &Styles) -> Colour {
        let is_plain = self.is_scrolling || (cell.x + cell.y).is_multiple_of(2);
        if is_plain { styles.palette.floor } else { styles.palette.chequer }
    }

    /// The floor, or the hazard that covers it. `cell` is on the board.
    pub(super) fn ground_at(&self, cell: Cell, styles: &Styles) -> Colour {
        let hazard = self.hazards.get(self.board.size().index(cell)).copied().flatten();
        hazard.map_or_else(|| self.floor_at(cell, styles), |look| look.ground(&styles.palette))
    }

    /// A floor of one colour is chequered with dots.
    pub(super) fn floor_dots(&self, styles: &Styles) -> impl Iterator<Item = Cell> {
        let is_dotted = !self.is_scrolling && styles.palette.floor == styles.palette.chequer;
        let cells = is_dotted.then(|| self.board.size().cells()).into_iter().flatten();
        cells.filter(|cell| (cell.x + cell.y).is_multiple_of(2))
    }

    /// `None` off the board.
    #[inline]
    pub(super) fn tile(&self, cell: Cell) -> Option<&Tile> {
        let size = self.board.size();
        (cell.x < size.width() && cell.y < size.height())
            .then(|| &self.tiles[self.indices[size.index(cell)] as usize].1)
    }

    pub(super) fn beside(&self, cell: Cell, way: Direction) -> Option<&Tile> {
        self.tile(self.board.beyond(cell, way)?)
    }

    pub(super) fn set(&mut self, cell: Cell, tile: Tile) {
        match &mut self.indices[self.board.size().index(cell)] {
            bare @ 0 => {
                *bare = self.tiles.len() as u32;
                self.tiles.push((cell, tile));
            }
            index => self.tiles[*index as usize].1 = tile,
        }
    }

    /// For what lies on the floor. A route or a ghost may belong to a board that has just been
    /// left, so a wall or a cell off the board is passed over.
    pub(super) fn set_on_floor(&mut self, cell: Cell, tile: Tile) {
        if !self.board.is_wall(cell) {
            self.set(cell, tile);
        }
    }

    /// `cells` start at the head.
    pub(super) fn add_snake(
        &mut self,
        cells: impl Iterator<Item = Cell>,
        look: SnakeLook<impl Fn(usize) -> Colour>,
    ) {
        let SnakeLook { facing, is_alive, is_growing, letter, colour_at } = look;
        let chain = chain(&self.board, cells);
        let Some(head) = chain.first() else { return };
        let glides = self.glide.is_some() && is_alive;
        let ahead = self.board.beyond(head.cell, facing).filter(|_| glides);
        let is_leaving = glides && !is_growing;
        // From the tail, so that a head that has bitten its own body lies on top.
        for (index, link) in chain.iter().enumerate().rev() {
            let kind = match link.back {
                None if index == 0 => TileKind::Head { facing, is_alive },
                // The part before it has passed through a portal.
                None => TileKind::Body(facing),
                Some(to_head) if index + 1 == chain.len() => TileKind::Tail { to_head, is_leaving },
                Some(to_head) => TileKind::Body(to_head),
            };
            self.set(
                link.cell,
                Tile { links: link.links, letter, ..Tile::new(kind, colour_at(index)) },
            );
        }
        let is_free = |tile: &Tile| {
            matches!(
                tile.kind,
                TileKind::Floor
                    | TileKind::Hazard(_)
                    | TileKind::Spark
                    | TileKind::Street(_)
                    | TileKind::Route
                    | TileKind::Ghost
            )
        };
        if let Some(cell) = ahead.filter(|&cell| self.tile(cell).is_some_and(is_free)) {
            self.set(cell, Tile::new(TileKind::Ahead(facing), colour_at(0)));
        }
    }

    /// Where a route crosses itself, its earlier part shows.
    pub(super) fn add_route(&mut self, cells: impl Iterator<Item = Cell>, colour: Colour) {
        for link in chain(&self.board, cells).into_iter().rev() {
            self.set_on_floor(
                link.cell,
                Tile { links: link.links, ..Tile::new(TileKind::Route, colour) },
            );
        }
    }
}

/// One of a chain of cells.
struct ChainLink {
    cell: Cell,
    links: Links,
    /// The way to the cell before it.
    back: Option<Direction>,
}

fn chain(board: &Board, cells: impl Iterator<Item = Cell>) -> Vec<ChainLink> {
    let mut chain: Vec<ChainLink> = Vec::new();
    for cell in cells {
        let mut link = ChainLink { cell, links: Links::default(), back: None };
        if let Some(before) = chain.last_mut()
            && let Some(back) = board.direction(cell, before.cell)
        {
            before.links.add(back.opposite());
            link.links.add(back);
            link.back = Some(back);
        }
        chain.push(link);
    }
    chain
}
