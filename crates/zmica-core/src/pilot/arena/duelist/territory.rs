//! Which cells the duelist can reach before any rival, and the other way round.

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
/// step a turn, while the tails draw back. A cell that both reach at once goes to the longer. If
/// they are as long, it goes to neither in a duel, and to the rival in a crowd.
#[inline(never)]
pub(super) fn divide<'a, const WORDS: usize>(
    simulator: &Simulator<WORDS>,
    state: &SimulatedState<WORDS>,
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

    let me = state.me();
    let my_head = CellBits::from_iter([me.head]);
    let heads = |compared: fn(&i32, &i32) -> bool| {
        let meant = state.rivals().filter(|rival| compared(&rival.length, &me.length));
        meant.map(|rival| rival.head).collect::<CellBits<WORDS>>()
    };
    let cells = if state.is_crowd() {
        let sides = SideHeads { heads: [heads(i32::ge), my_head, heads(i32::lt)], is_tied: false };
        let [ahead, mine, behind] = spread(simulator, state, leaving, sides, unreached);
        [mine, ahead | behind]
    } else {
        let rival = state.rivals().next();
        let lead = me.length - rival.map_or(0, |rival| rival.length);
        let longer_first = |[mine, theirs]: [CellBits<WORDS>; 2]| {
            if lead < 0 { [theirs, mine] } else { [mine, theirs] }
        };
        let heads = longer_first([my_head, rival.map(|rival| rival.head).into_iter().collect()]);
        let sides = SideHeads { heads, is_tied: lead == 0 };
        longer_first(spread(simulator, state, leaving, sides, unreached))
    };
    let unreached = &unreached[..];
    cells.map(|cells| Territory { cells, unreached })
}

/// A cell that two sides reach at once goes to the earlier, unless there are two and they are tied.
struct SideHeads<const WORDS: usize, const SIDES: usize> {
    heads: [CellBits<WORDS>; SIDES],
    is_tied: bool,
}

/// The search spends much of its time here. Each arm is compiled for the constants that it has.
#[inline(always)]
fn spread<const WORDS: usize, const SIDES: usize>(
    simulator: &Simulator<WORDS>,
    state: &SimulatedState<WORDS>,
    leaving: &[SimulatedSnake],
    sides: SideHeads<WORDS, SIDES>,
    unreached: &mut Vec<CellBits<WORDS>>,
) -> [CellBits<WORDS>; SIDES] {
    let grid = &simulator.grid;
    let is_usual = WORDS == 1 && grid.size == Size::ARENA;
    match (leaving, grid.wraps) {
        (&[one, two], false) if is_usual && SIDES == 2 => {
            spread_on(simulator, state, &[one, two], (Size::ARENA, false), sides, unreached)
        }
        (_, false) if is_usual => {
            spread_on(simulator, state, leaving, (Size::ARENA, false), sides, unreached)
        }
        (_, true) if is_usual => {
            spread_on(simulator, state, leaving, (Size::ARENA, true), sides, unreached)
        }
        (_, wraps) => spread_on(simulator, state, leaving, (grid.size, wraps), sides, unreached),
    }
}

#[inline(always)]
fn spread_on<const WORDS: usize, const SIDES: usize>(
    simulator: &Simulator<WORDS>,
    state: &SimulatedState<WORDS>,
    leaving: &[SimulatedSnake],
    (size, wraps): (Size, bool),
    SideHeads { heads: mut fronts, is_tied }: SideHeads<WORDS, SIDES>,
    unreached: &mut Vec<CellBits<WORDS>>,
) -> [CellBits<WORDS>; SIDES] {
    let mut cells = [CellBits::EMPTY; SIDES];
    let mut rest = unreached[0];
    for turns in 1.. {
        let taken = leaving
            .iter()
            .fold(state.taken, |taken, snake| taken ^ simulator.cells_left(snake, turns));
        let (mut reached, mut contested) = (CellBits::EMPTY, CellBits::EMPTY);
        for front in &mut fronts {
            let [left, right, up, down] = simulator.grid.stepped_on(size, wraps, *front);
            let next = (left | right | up | down) & (rest - taken);
            (*front, contested, reached) = (next - reached, next & reached, next | reached);
        }
        if reached.is_empty() {
            break;
        }
        if is_tied {
            fronts[0] = fronts[0] - contested;
        }
        for (cells, &front) in cells.iter_mut().zip(&fronts) {
            *cells = *cells | front;
        }
        rest = rest - reached;
        unreached.push(rest);
    }
    cells
}
