//! Apples grow back, and what snakes leave rots.

use super::extent::SMALLEST;
use super::{FieldWorld, Patch};
use crate::game::Cell;

/// In the smallest world, and in what is added to it: both make about six apples for each snake.
const CELLS_AN_APPLE: [usize; 2] = [100, 150];
/// On each step one apple may grow for so many snakes, and one besides.
const SNAKES_A_NEW_APPLE: usize = 4;
const STEPS_TO_ROT: u32 = 150;

impl FieldWorld {
    pub(super) fn grow_apples(&mut self) {
        let added = self.size.area().saturating_sub(SMALLEST.area());
        let wanted = SMALLEST.area() / CELLS_AN_APPLE[0] + added / CELLS_AN_APPLE[1];
        let lacking = wanted.saturating_sub(self.apples);
        for _ in 0..lacking.min(1 + self.snakes.len() / SNAKES_A_NEW_APPLE) {
            let cell = self.random_cell();
            if self.ground.get(cell) == Patch::Bare {
                *self.ground.get_mut(cell) = Patch::Apple;
                self.apples += 1;
            }
        }
    }

    pub(super) fn leave_remains(&mut self, cell: Cell) {
        if self.ground.get(cell) == Patch::Bare {
            let rots_at = self.steps.wrapping_add(STEPS_TO_ROT);
            *self.ground.get_mut(cell) = Patch::Remains { rots_at };
            self.remains.push_back((rots_at, cell));
        }
    }

    pub(super) fn rot_remains(&mut self) {
        let now = self.steps;
        while let Some((rots_at, cell)) = self.remains.pop_front_if(|(rots_at, _)| *rots_at == now)
        {
            if self.ground.get(cell) == (Patch::Remains { rots_at }) {
                *self.ground.get_mut(cell) = Patch::Bare;
            }
        }
    }
}
