//! Which cells the duelist can reach before any rival, and the other way round.

use std::cmp::Ordering;

use super::cell_bits::CellBits;
use super::simulator::{SimulatedSnake, SimulatedState, Simulator};
use crate::game::Size;
use crate::game::arena::ArenaSnake;

pub(super) struct Territory<'a, const WORDS: usize> {
    pub(super) cells: CellBits<WORDS>,
    /// For each number of steps from 0, the cells that neither side has reached by then.
    unreached: &'a [CellBits<WORDS>],
}

impl<const WORDS: usize> Territory<'_, WORDS> {
    pub(super) fn within(&self, steps: usize) -> CellBits<WORDS> {
        self.cells - self.unreached[steps.min(self.unreached.len() - 1)]
    }

    /// The steps to the nearest of `goals` that it holds.
    #[inline]
    pub(super) fn steps_to(&self, goals: CellBits<WORDS>) -> Option<i32> {
        let goals = goals & self.cells;
        let steps = || self.unreached.partition_point(|&rest| (goals - rest).is_empty());
        (!goals.is_empty()).then(|| steps() as i32)
    }

    #[inline]
    pub(super) fn steps_to_furthest(&self) -> i32 {
        self.unreached.partition_point(|&rest| !(self.cells & rest).is_empty()) as i32
    }
}

/// The duelist's territory, and that of all its rivals together. Both spread from the heads, a
/// step a turn, while the tails draw back. A cell that both reach at once goes to the duelist if
/// its `length` is the greater, to the rivals if it is less, and else to neither.
#[inline(never)]
pub(super) fn divide<'a, const WORDS: usize>(
    simulator: &Simulator<WORDS>,
    state: &SimulatedState<WORDS>,
    length: Ordering,
    unreached: &'a mut Vec<CellBits<WORDS>>,
) -> [Territory<'a, WORDS>; 2] {
    let Simulator { grid, hazards, .. } = simulator;
    let mut floor = grid.all - (hazards.deadly - state.food);
    let is_deadly =
        |stack: i32| stack.saturating_mul(hazards.damage) >= ArenaSnake::FULL_HEALTH.into();
    if simulator.leaves_trails {
        simulator
            .new_trails(state)
            .filter(|&(_, stack)| is_deadly(stack))
            .for_each(|(cell, _)| floor.remove(cell));
    }
    let mut leaving = state.snakes();
    if simulator.always_grows || (simulator.leaves_trails && is_deadly(state.me().length)) {
        leaving = &[];
    }
    unreached.clear();
    unreached.push(floor);
    // The search spends most of its time here. Each arm is compiled for the constants that it has.
    let is_usual = WORDS == 1 && grid.size == Size::ARENA;
    let cells = match (leaving, grid.wraps) {
        (&[one, two], false) if is_usual => {
            spread(simulator, state, &[one, two], (Size::ARENA, false), length, unreached)
        }
        (_, wraps) if is_usual => {
            spread(simulator, state, leaving, (Size::ARENA, wraps), length, unreached)
        }
        (_, wraps) => spread(simulator, state, leaving, (grid.size, wraps), length, unreached),
    };
    let unreached = &unreached[..];
    cells.map(|cells| Territory { cells, unreached })
}

#[inline(always)]
fn spread<const WORDS: usize>(
    simulator: &Simulator<WORDS>,
    state: &SimulatedState<WORDS>,
    leaving: &[SimulatedSnake],
    (size, wraps): (Size, bool),
    length: Ordering,
    unreached: &mut Vec<CellBits<WORDS>>,
) -> [CellBits<WORDS>; 2] {
    let beside = |cells| {
        let [left, right, up, down] = simulator.grid.stepped_on(size, wraps, cells);
        left | right | up | down
    };
    let mut fronts =
        [CellBits::from_iter([state.me().head]), state.rivals().map(|rival| rival.head).collect()];
    if length.is_lt() {
        fronts.reverse();
    }
    let [mut longer, mut shorter] = fronts;
    let mut cells = [CellBits::EMPTY; 2];
    let mut rest = unreached[0];
    for turns in 1.. {
        let taken = leaving
            .iter()
            .fold(state.taken, |taken, snake| taken ^ simulator.cells_left(snake, turns));
        let free = rest - taken;
        (longer, shorter) = (beside(longer) & free, beside(shorter) & free);
        let (reached, contested) = (longer | shorter, longer & shorter);
        if reached.is_empty() {
            break;
        }
        shorter = shorter - contested;
        if length.is_eq() {
            longer = longer - contested;
        }
        cells = [cells[0] | longer, cells[1] | shorter];
        rest = rest - reached;
        unreached.push(rest);
    }
    if length.is_lt() {
        cells.reverse();
    }
    cells
}
