//! What each cell of the board shows, whatever size it is drawn at.

use ratatui::style::{Color, Style};

use super::EndAnimation;
use crate::config::Colour;
use crate::game::{Board, Cell, Direction, Game, Outcome, Step};
use crate::pilot::Mind;
use crate::widgets::styles::{Styles, color, cycling};

/// The cells of one stripe of the snake.
const STRIPE: usize = 3;

/// A game, and what is drawn with it.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub(crate) game: &'a Game,
    pub(crate) facing: Direction,
    pub(crate) ending: EndAnimation,
    pub(crate) mind: Option<&'a Mind>,
    pub(crate) shows_streets: bool,
    pub(crate) ghost: Option<&'a Game>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Floor,
    Wall,
    ShutExit,
    OpenExit,
    Food,
    Spark,
    Street([Option<Direction>; 2]),
    Route,
    Ghost,
    /// With the way to the head.
    Body(Direction),
    Head(Direction),
    Crash,
}

/// The sides on which a snake or a route goes on, in the order of [`Direction::ALL`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Links(pub(super) u8);

impl Links {
    fn to(way: Option<Direction>) -> Links {
        Links(way.map_or(0, |way| 1 << way as u8))
    }

    pub(super) fn has(self, way: Direction) -> bool {
        self.0 & Links::to(Some(way)).0 != 0
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Tile {
    pub(super) kind: Kind,
    pub(super) links: Links,
    pub(super) ink: Color,
    /// Whether it stands out in a theme without colour.
    pub(super) is_lit: bool,
}

fn tile(kind: Kind, colour: Colour) -> Tile {
    Tile { kind, links: Links::default(), ink: color(colour), is_lit: false }
}

impl<'a> Scene<'a> {
    pub(crate) fn of(game: &'a Game) -> Scene<'a> {
        let facing = game.snake().heading();
        Scene {
            game,
            facing,
            ending: EndAnimation::STILL,
            mind: None,
            shows_streets: false,
            ghost: None,
        }
    }

    /// Whether what blinks at the end of a game is lit now. It stays lit afterwards.
    fn is_lit(&self) -> bool {
        self.ending.is_over() || self.ending.frame % 4 < 2
    }

    pub(super) fn blinking(&self, style: Style) -> Style {
        if self.is_lit() { style.reversed() } else { style }
    }

    /// In reading order. Each layer covers the ones before it.
    pub(super) fn tiles(&self, styles: &Styles) -> Vec<Tile> {
        let (game, board, palette) = (self.game, self.game.board(), &styles.palette);
        let mut tiles = vec![tile(Kind::Floor, palette.floor); board.size().area()];
        if let Some(streets) =
            self.mind.and_then(|mind| mind.streets.as_ref()).filter(|_| self.shows_streets)
        {
            tiles
                .iter_mut()
                .zip(&**streets)
                .for_each(|(old, &ways)| *old = tile(Kind::Street(ways), palette.ghost));
        }
        let mut set = |cell: Cell, new: Tile| {
            // A route or a ghost may belong to a board that has just been left.
            if cell.x < board.size().width() && cell.y < board.size().height() {
                tiles[board.size().index(cell)] = new;
            }
        };
        for cell in self.ghost.into_iter().flat_map(|ghost| ghost.snake().cells()) {
            set(cell, tile(Kind::Ghost, palette.ghost));
        }
        let route = self.mind.map_or(&[][..], |mind| mind.route.cells());
        for (cell, links, _) in
            linked(board, [game.snake().head()].iter().chain(route).copied()).rev()
        {
            set(cell, Tile { links, ..tile(Kind::Route, palette.route) });
        }
        self.sparks().for_each(|cell| set(cell, tile(Kind::Spark, palette.accent)));
        board.walls().for_each(|cell| set(cell, tile(Kind::Wall, palette.wall)));
        match (game.exit(), game.food()) {
            (Some(exit), _) if exit.open => set(exit.cell, tile(Kind::OpenExit, palette.good)),
            (exit, food) => {
                exit.inspect(|exit| set(exit.cell, tile(Kind::ShutExit, palette.accent)));
                food.inspect(|&food| set(food, tile(Kind::Food, palette.food)));
            }
        }
        for (index, (cell, links, to_head)) in linked(board, game.snake().cells()).enumerate() {
            set(cell, Tile { links, ..self.segment(index, to_head, styles) });
        }
        if let Some(Outcome::Died(crash)) = game.outcome()
            && let Some(cell) = board.beyond(game.snake().head(), crash.direction)
        {
            set(cell, Tile { is_lit: self.is_lit(), ..tile(Kind::Crash, palette.danger) });
        }
        tiles
    }

    /// The cells diagonally next to a head that has just eaten.
    fn sparks(&self) -> impl Iterator<Item = Cell> {
        let head = self.game.snake().head();
        let corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)].into_iter();
        let corners = corners.filter(|_| self.game.last_step() == Step::Ate);
        corners.map(move |(x, y)| {
            Cell::new(head.x.wrapping_add_signed(x), head.y.wrapping_add_signed(y))
        })
    }

    /// The piece of the snake that is `index` cells behind the head.
    fn segment(&self, index: usize, to_head: Option<Direction>, styles: &Styles) -> Tile {
        let (game, palette, EndAnimation { frame, frames }) =
            (self.game, &styles.palette, self.ending);
        let facing = if let Some(Outcome::Died(crash)) = game.outcome() {
            crash.direction
        } else {
            self.facing
        };
        let mut segment = tile(to_head.map_or(Kind::Head(facing), Kind::Body), palette.head);
        // A stripe stays where it was laid, so a step repaints the two ends and nothing between.
        let laid_on_step = game.steps() as usize + game.snake().length() - index;
        let has_faded = index * usize::from(frames) <= game.snake().length() * usize::from(frame);
        match game.outcome() {
            Some(Outcome::Won) => {
                let band = (index + 3 * usize::from(frames - frame)) / (2 * STRIPE);
                (segment.ink, segment.is_lit) =
                    (cycling(&palette.party, band), band.is_multiple_of(2));
            }
            _ if index == 0 && game.apples() > 0 && game.hunger() < 2 => {
                (segment.ink, segment.is_lit) = (color(palette.accent), true);
            }
            _ if index == 0 => {}
            Some(Outcome::Died(_)) if has_faded => segment.ink = color(palette.dim),
            _ => segment.ink = cycling(&palette.snake, laid_on_step / STRIPE),
        }
        segment
    }
}

/// Each of a chain of cells with its links, and the way to the cell before it.
fn linked(
    board: &Board,
    cells: impl Iterator<Item = Cell>,
) -> impl DoubleEndedIterator<Item = (Cell, Links, Option<Direction>)> {
    let mut chain: Vec<(Cell, Links, Option<Direction>)> = Vec::new();
    for cell in cells {
        let back = chain.last_mut().and_then(|(before, links, _)| {
            let back = board.direction(cell, *before);
            links.0 |= Links::to(back.map(Direction::opposite)).0;
            back
        });
        chain.push((cell, Links::to(back), back));
    }
    chain.into_iter()
}
