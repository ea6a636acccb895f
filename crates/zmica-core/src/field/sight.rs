//! The part of the field that one player sees. It has one size, for every window and for pilots.

use super::torus::{between, offset_of, shifted};
use super::{FieldPicture, FieldPlayer, Patch, SnakeId};
use crate::game::{Cell, Direction, Size};

#[derive(Clone, Debug)]
pub struct FieldSight {
    /// The world's cell in its top left corner.
    corner: Cell,
    world: Size,
    /// In reading order.
    patches: Vec<Patch>,
    /// Of the patches that are not bare.
    things: Vec<u16>,
    /// Those of whom any part is in sight.
    pub players: Vec<FieldPlayer>,
}

impl FieldSight {
    pub const SIZE: Size = Size::fixed(29, 22);
    const MIDDLE: (i32, i32) =
        (FieldSight::SIZE.width() as i32 / 2, FieldSight::SIZE.height() as i32 / 2);

    pub(super) fn around(focus: Cell, picture: &FieldPicture) -> FieldSight {
        let (world, width) = (picture.size, FieldSight::SIZE.width() as usize);
        let corner = shifted(focus, (-FieldSight::MIDDLE.0, -FieldSight::MIDDLE.1), world);
        let mut patches = Vec::with_capacity(FieldSight::SIZE.area());
        for down in 0..FieldSight::SIZE.height() {
            let (mut from, mut lacking) = (shifted(corner, (0, down as i32), world), width);
            while lacking > 0 {
                let run = picture.ground.row_from(from);
                let taken = run.len().min(lacking).min((world.width() - from.x) as usize);
                patches.extend_from_slice(&run[..taken]);
                (from.x, lacking) = ((from.x + taken as u32) % world.width(), lacking - taken);
            }
        }
        let (mut things, mut players) = (Vec::with_capacity(64), Vec::<FieldPlayer>::new());
        for (index, patch) in (0..).zip(&patches).filter(|(_, patch)| !matches!(patch, Patch::Bare))
        {
            things.push(index);
            let new = patch.snake().filter(|&id| players.iter().all(|known| known.id != id));
            players.extend(new.and_then(|id| picture.player(id)).cloned());
        }
        FieldSight { corner, world, patches, things, players }
    }

    /// All but the bare ground, with its place in the sight.
    pub fn things(&self) -> impl Iterator<Item = (Cell, Patch)> {
        let indices = self.things.iter().map(|&index| usize::from(index));
        indices.map(|index| (FieldSight::SIZE.cell(index), self.patches[index]))
    }

    /// What is at a place in the sight. Outside it there seems to be nothing.
    pub fn patch(&self, place: Cell) -> Patch {
        let is_inside = place.x < FieldSight::SIZE.width() && place.y < FieldSight::SIZE.height();
        if is_inside { self.patches[FieldSight::SIZE.index(place)] } else { Patch::Bare }
    }

    /// What is next to a place in the sight.
    pub fn beside(&self, place: Cell, way: Direction) -> Patch {
        let (right, down) = offset_of(way, 1);
        self.patch(Cell::new(place.x.wrapping_add_signed(right), place.y.wrapping_add_signed(down)))
    }

    /// Where a cell of the world is in the sight, if it is.
    pub fn place_of(&self, cell: Cell) -> Option<Cell> {
        let (right, down) = between(self.corner, cell, self.world);
        let place = Cell::new(right.try_into().ok()?, down.try_into().ok()?);
        (place.x < FieldSight::SIZE.width() && place.y < FieldSight::SIZE.height()).then_some(place)
    }

    pub fn player(&self, id: SnakeId) -> Option<&FieldPlayer> {
        self.players.iter().find(|player| player.id == id)
    }
}
