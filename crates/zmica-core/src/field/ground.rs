//! What lies on each cell. A clone shares every square that has not changed since, so a picture of
//! the world costs what the step before it touched.

use std::sync::Arc;

use super::SnakeId;
use crate::game::{Cell, Direction};

/// Of a square.
const SIDE: usize = 16;
const SQUARES: usize = 128;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Patch {
    #[default]
    Bare,
    Apple,
    /// What a snake has left. It rots on that step.
    Remains {
        rots_at: u32,
    },
    /// A snake may cross itself, and then lies here in several layers. `way` is where the top one
    /// went next, or for a head the way that it came.
    Body {
        snake: SnakeId,
        way: Direction,
        layers: u16,
    },
}

impl Patch {
    pub fn snake(self) -> Option<SnakeId> {
        match self {
            Patch::Body { snake, .. } => Some(snake),
            _ => None,
        }
    }

    pub fn is_food(self) -> bool {
        matches!(self, Patch::Apple | Patch::Remains { .. })
    }
}

type Square = [[Patch; SIDE]; SIDE];

/// Rows of squares, as far as the largest world reaches.
#[derive(Clone, Debug)]
pub(super) struct Ground(Vec<Arc<Vec<Arc<Square>>>>);

impl Default for Ground {
    fn default() -> Ground {
        let bare = Arc::<Square>::default();
        let row = Arc::new(vec![bare; SQUARES]);
        Ground(vec![row; SQUARES])
    }
}

impl Ground {
    /// Of the largest world.
    pub(super) const SIDE: usize = SQUARES * SIDE;

    /// The cell's patch, and those to its right as far as its square goes.
    pub(super) fn row_from(&self, cell: Cell) -> &[Patch] {
        let (x, y) = (cell.x as usize, cell.y as usize);
        &self.0[y / SIDE][x / SIDE][y % SIDE][x % SIDE..]
    }

    pub(super) fn get(&self, cell: Cell) -> Patch {
        self.row_from(cell)[0]
    }

    pub(super) fn get_mut(&mut self, cell: Cell) -> &mut Patch {
        let (x, y) = (cell.x as usize, cell.y as usize);
        let squares = Arc::make_mut(&mut self.0[y / SIDE]);
        &mut Arc::make_mut(&mut squares[x / SIDE])[y % SIDE][x % SIDE]
    }
}
