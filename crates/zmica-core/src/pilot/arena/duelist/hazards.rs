//! The hazards of the position that a search starts from.

use super::cell_bits::CellBits;
use super::grid::BitGrid;
use crate::game::arena::{ArenaSnake, Position};

pub(super) struct HazardGrid<const WORDS: usize> {
    /// The health that one hazard takes.
    pub(super) damage: i32,
    /// For each cell, the hazards on it.
    stacks: Vec<i32>,
    /// The cells that take some health.
    pub(super) harmful: CellBits<WORDS>,
    pub(super) count: i32,
    /// Those of them that take all.
    pub(super) deadly: CellBits<WORDS>,
    /// The harmless cells beside an edge or a hazard.
    pub(super) rim: CellBits<WORDS>,
    /// For each cell, the steps to a harmless one.
    depths: Vec<u8>,
}

impl<const WORDS: usize> HazardGrid<WORDS> {
    pub(super) fn new(position: &Position, grid: &BitGrid<WORDS>) -> Self {
        let full = i32::from(ArenaSnake::FULL_HEALTH);
        let damage = position.hazard_rule.damage.clamp(-full, full);
        let mut stacks = vec![0; grid.size.area()];
        let (mut harmful, mut deadly) = (CellBits::EMPTY, CellBits::EMPTY);
        for (cell, stack) in position.hazards.iter() {
            let (cell, stack) = (grid.number(cell), stack.min(u16::MAX.into()) as i32);
            stacks[usize::from(cell)] = stack;
            if damage > 0 {
                harmful.insert(cell);
            }
            if damage * stack >= full - 1 {
                deadly.insert(cell);
            }
        }

        let mut depths = vec![0; grid.size.area()];
        let mut deeper = harmful - deadly;
        let mut shallower = grid.all - harmful;
        // Any deeper is further than a snake gets.
        for _ in 0..(full - 1) / (1 + damage.max(0)) + 2 {
            if deeper.is_empty() {
                break;
            }
            deeper.cells().for_each(|cell| depths[usize::from(cell)] += 1);
            shallower = grid.beside(shallower) & deeper;
            deeper = deeper - shallower;
        }
        let rim = (grid.rim | grid.beside(harmful)) - harmful;
        HazardGrid {
            damage,
            stacks,
            harmful,
            count: (harmful - deadly).count(),
            deadly,
            rim,
            depths,
        }
    }

    pub(super) fn stack(&self, cell: u16) -> i32 {
        self.stacks[usize::from(cell)]
    }

    pub(super) fn depth(&self, cell: u16) -> i32 {
        self.depths[usize::from(cell)].into()
    }

    /// About the health that a walk of `steps` from `head` to the food on `food` takes.
    pub(super) fn cost_of_walk(&self, head: u16, food: u16, steps: i32) -> i32 {
        let crossed = (self.depth(head) - 1).max(0) + (self.depth(food) - 1).max(0);
        steps + self.damage * crossed.min(steps - 1).max(0)
    }
}
