//! Cells that cost a snake health.

use std::collections::BTreeMap;

use crate::game::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HazardRule {
    /// The health that a head loses for each hazard on its cell. Negative damage heals.
    pub damage: i32,
    /// The turns between two shrinkings of the safe area, where it shrinks.
    pub shrink_every: u32,
}

impl HazardRule {
    pub const BATTLESNAKE: HazardRule = HazardRule { damage: 14, shrink_every: 25 };
}

/// A cell can hold a stack of several.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hazards(BTreeMap<Cell, u32>);

impl Hazards {
    pub(crate) fn on(&self, cell: Cell) -> u32 {
        self.0.get(&cell).copied().unwrap_or(0)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each cell that has any, with their number.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, u32)> + '_ {
        self.0.iter().map(|(&cell, &stack)| (cell, stack))
    }

    /// Each cell once for each of its hazards, as bots are told them.
    pub fn listed(&self) -> impl Iterator<Item = Cell> + '_ {
        self.iter().flat_map(|(cell, stack)| std::iter::repeat_n(cell, stack as usize))
    }

    /// `count` is not 0.
    pub(super) fn add(&mut self, cell: Cell, count: u32) {
        *self.0.entry(cell).or_default() += count;
    }

    /// Takes one off each stack.
    pub(super) fn fade(&mut self) {
        self.0.retain(|_, stack| {
            *stack -= 1;
            *stack > 0
        });
    }
}

impl FromIterator<Cell> for Hazards {
    fn from_iter<T: IntoIterator<Item = Cell>>(cells: T) -> Hazards {
        let mut hazards = Hazards::default();
        cells.into_iter().for_each(|cell| hazards.add(cell, 1));
        hazards
    }
}
