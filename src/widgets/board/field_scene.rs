//! A player's sight of the field, with names beside the heads.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use super::picture::{Links, Picture, Subject, Tile, TileKind};
use super::{BoardView, Scale};
use crate::widgets::{QuickLine, Styles};
use zmica_core::field::{FieldPlayer, FieldSight, Patch, SnakeId};
use zmica_core::game::{Board, Cell, Direction, Edges, Size};

/// A name stays where it is while its head is so near. That is easier to read, and fewer bytes.
const NEAR_A_HEAD: Margin = Margin::new(5, 3);

/// What the last frame had.
#[derive(Default)]
pub(crate) struct DrawnScene {
    names: Vec<(SnakeId, Rect)>,
    /// See [`BoardView::render_changes`].
    pub(crate) cover: Option<Vec<Rect>>,
}

/// In an area that is too small for the whole sight it shows the middle.
pub(crate) struct FieldScene<'a> {
    pub(crate) sight: &'a FieldSight,
    /// The one whose sight it is.
    pub(crate) own: SnakeId,
    /// Where their head was when it was caught, in the world.
    pub(crate) crash: Option<Cell>,
    /// Whether that is somebody else, whose name is then shown too.
    pub(crate) is_watched: bool,
    pub(crate) scale: Scale,
    pub(crate) has_border: bool,
    pub(crate) styles: &'a Styles,
}

impl FieldScene<'_> {
    /// Tells where it has drawn.
    pub(crate) fn render_changes(
        self,
        area: Rect,
        buffer: &mut Buffer,
        drawn: &mut DrawnScene,
    ) -> Vec<Rect> {
        let inside = if self.has_border { area.inner(Margin::new(1, 1)) } else { area };
        let (room, whole) = (self.scale.board_in(inside.into()), FieldSight::SIZE);
        let size =
            Size::clamped(room.width().min(whole.width()), room.height().min(whole.height()));
        let corner =
            Cell::new((whole.width() - size.width()) / 2, (whole.height() - size.height()) / 2);
        let shown = ShownSight { scene: &self, corner, size };
        let (before, mut names) = (std::mem::take(&mut drawn.names), Vec::new());
        for player in &self.sight.players {
            let last = before.iter().find(|(id, _)| *id == player.id).map(|&(_, place)| place);
            if let Some((name, place)) = shown.place_name(player, inside, last, &drawn.names) {
                names.push((QuickLine(name), place));
                drawn.names.push((player.id, place));
            }
        }
        // The floor is drawn under the old names and the new.
        if let Some(cover) = &mut drawn.cover {
            cover.extend(before.iter().chain(&drawn.names).map(|&(_, place)| place));
        }
        let board = BoardView::new(shown, self.scale, self.styles);
        let board = if self.has_border { board } else { board.without_border() };
        let parts = board.render_changes(area, buffer, &mut drawn.cover);
        names.into_iter().for_each(|(name, place)| name.render(place, buffer));
        parts
    }
}

/// The part of a sight that there is room for.
#[derive(Clone, Copy)]
struct ShownSight<'a> {
    scene: &'a FieldScene<'a>,
    corner: Cell,
    size: Size,
}

impl ShownSight<'_> {
    fn cell_of(&self, place: Cell) -> Option<Cell> {
        let (x, y) = (place.x.checked_sub(self.corner.x)?, place.y.checked_sub(self.corner.y)?);
        (x < self.size.width() && y < self.size.height()).then_some(Cell::new(x, y))
    }

    fn snake_tile(&self, place: Cell, id: SnakeId, way: Direction) -> Tile {
        let FieldScene { sight, own, styles, .. } = *self.scene;
        let snake = sight.player(id).and_then(|player| player.snake);
        let is_head = snake.is_some_and(|snake| sight.place_of(snake.head) == Some(place));
        let colour = match snake {
            Some(snake) if is_head && snake.boost_steps > 0 => styles.palette.text,
            Some(snake) if !is_head && snake.is_safe() => styles.palette.dim,
            _ if is_head && id == own => styles.palette.head,
            _ => styles.field_colour(id, own),
        };
        let mut links = Links::default();
        for side in Direction::ALL {
            let comes_here = matches!(sight.beside(place, side),
                Patch::Body { snake, way, .. } if snake == id && way == side.opposite());
            if comes_here || side == way && !is_head {
                links.add(side);
            }
        }
        let kind = match snake.filter(|_| is_head) {
            Some(snake) => TileKind::Head { facing: snake.heading, is_alive: true },
            None => TileKind::Body(way),
        };
        // Without colour, the player's snake has to differ from the rest by its glyphs.
        let is_lettered = id != own && (styles.theme.palette.is_none() || styles.theme.is_ascii);
        Tile { links, letter: is_lettered.then_some('O'), ..Tile::new(kind, colour) }
    }

    /// Where it was, or else beside the head, and only on bare ground, so that it hides nothing.
    fn place_name<'a>(
        &self,
        player: &'a FieldPlayer,
        inside: Rect,
        last: Option<Rect>,
        others: &[(SnakeId, Rect)],
    ) -> Option<(Line<'a>, Rect)> {
        let FieldScene { sight, own, is_watched, scale, styles, .. } = *self.scene;
        let snake = player.snake?;
        let (name, style) = match player.id == own && !is_watched {
            true if snake.is_safe() => ("you", styles.accent),
            true => return None,
            false if player.name.is_pilot => (&*player.name.shown, styles.dim),
            false => (&*player.name.shown, styles.strong),
        };
        let head = self.cell_of(sight.place_of(snake.head)?)?;
        let (head, width) = (scale.place_of(head, inside), name.width() as u16);
        let (middle, above) =
            ((head.x + head.width / 2).saturating_sub(width / 2), head.y.wrapping_sub(1));
        let places = [
            (middle, above),
            (middle, head.bottom()),
            (head.right() + 1, head.y),
            (head.x.wrapping_sub(width + 1), head.y),
        ];
        let (columns, half_rows) = scale.cell();
        let is_bare = |place: &Rect| {
            let halves = [0, 1].map(|half| (2 * (place.y - inside.y) + half) / half_rows);
            let cells = (place.x - inside.x) / columns..=(place.right() - 1 - inside.x) / columns;
            cells.flat_map(|x| halves.map(|y| (u32::from(x), u32::from(y)))).all(|(x, y)| {
                sight.patch(Cell::new(self.corner.x + x, self.corner.y + y)) == Patch::Bare
            })
        };
        let is_inside = |place: &Rect| !place.is_empty() && inside.intersection(*place) == *place;
        let is_free = |place: &Rect| others.iter().all(|(_, other)| !other.intersects(*place));
        let last =
            last.filter(|last| last.width == width && last.intersects(head.outer(NEAR_A_HEAD)));
        let places = last.into_iter().chain(places.map(|(x, y)| Rect::new(x, y, width, 1)));
        Some((Line::styled(name, style), places.filter(is_inside).filter(is_free).find(is_bare)?))
    }
}

impl Subject for ShownSight<'_> {
    fn picture(&self, _: Scale, styles: &Styles) -> Picture {
        let mut picture = Picture::new(&Board::with_edges(self.size, Edges::Wrap), styles);
        picture.is_scrolling = true;
        for (place, patch) in self.scene.sight.things() {
            let Some(cell) = self.cell_of(place) else { continue };
            let tile = match patch {
                Patch::Body { snake, way, .. } => self.snake_tile(place, snake, way),
                Patch::Apple => Tile::new(TileKind::Food, styles.palette.food),
                Patch::Remains { .. } | Patch::Bare => {
                    Tile::new(TileKind::Remains, styles.palette.accent)
                }
            };
            picture.set(cell, tile);
        }
        let crash = self.scene.crash.and_then(|cell| self.scene.sight.place_of(cell));
        if let Some(cell) = crash.and_then(|place| self.cell_of(place)) {
            picture.set(cell, Tile::new(TileKind::Crash { is_lit: true }, styles.palette.danger));
        }
        picture
    }
}
