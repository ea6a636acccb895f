//! Looks ahead by alpha-beta search, a turn deeper each time, until the budget is spent.
//!
//! Snakes move at once, but the search lets the duelist choose first and its rivals answer, all
//! against it. What is safe by that measure is safe whatever they do.

use std::cmp::Reverse;

use super::MoveVerdict;
use super::cell_bits::CellBits;
use super::score::score;
use super::simulator::{MOST_SNAKES, MOST_TURNS, Moves, SimulatedState, Simulator};
use crate::game::Direction;
use crate::game::arena::Position;

/// Beyond any score of a round that goes on.
const WIN: i32 = 100_000_000;
/// A draw is taken only to escape a loss.
const DRAW: i32 = -WIN / 2;
/// Each rival whose every move is tried triples the work of a turn.
const MOST_RIVALS_TRIED: usize = 2;

/// The best move for the seat `me` that can be found in `budget` positions, and its outcome. With
/// `only`, no other first move is tried.
pub(super) fn best_move<const WORDS: usize>(
    position: &Position,
    me: usize,
    only: Option<Direction>,
    budget: u32,
) -> (Direction, MoveVerdict) {
    let (simulator, state) = Simulator::<WORDS>::new(position, me);
    let merits = vec![[0; 4]; simulator.grid.area() * state.snakes().len()];
    let mut search = DuelSearch {
        simulator,
        positions_left: budget,
        depth: 0,
        is_tried: [false; MOST_SNAKES],
        merits,
        only,
        best: position.snakes[me].heading,
    };
    let value = search.deepen(&state);
    let verdict = match value {
        _ if (DRAW..=DRAW + MOST_TURNS as i32).contains(&value) => {
            MoveVerdict::Draws { turns: value.abs_diff(DRAW) }
        }
        _ if value.abs() < WIN - MOST_TURNS as i32 => MoveVerdict::Open { score: value / 6 },
        ..0 => MoveVerdict::Loses { turns: value.abs_diff(-WIN) },
        _ => MoveVerdict::Wins { turns: value.abs_diff(WIN) },
    };
    (search.best, verdict)
}

/// The scores that still matter. The duelist is sure of `alpha` elsewhere, its rivals of `beta`.
#[derive(Clone, Copy)]
struct ScoreWindow {
    alpha: i32,
    beta: i32,
}

/// A turn for which moves are being chosen.
struct Turn<'a, const WORDS: usize> {
    state: &'a SimulatedState<WORDS>,
    open: CellBits<WORDS>,
    /// Counted from 1.
    number: usize,
    moves: Moves,
}

struct DuelSearch<const WORDS: usize> {
    simulator: Simulator<WORDS>,
    positions_left: u32,
    /// In turns.
    depth: usize,
    /// For each snake, whether all its moves are tried, or just one.
    is_tried: [bool; MOST_SNAKES],
    /// For each snake on each cell, how well each move has done so far. Trying the best move
    /// first is what lets alpha-beta skip the others.
    merits: Vec<[u32; 4]>,
    only: Option<Direction>,
    best: Direction,
}

impl<const WORDS: usize> DuelSearch<WORDS> {
    fn deepen(&mut self, state: &SimulatedState<WORDS>) -> i32 {
        let distance = |index: usize| {
            self.simulator.grid.distance(state.me().head, state.snakes()[index].head) as usize
        };
        let mut nearest: Vec<(usize, usize)> =
            (1..state.snakes().len()).map(|index| (distance(index), index)).collect();
        nearest.sort_unstable();
        let mut known = 0;
        for depth in 1..=MOST_TURNS {
            self.depth = depth;
            for (rank, &(distance, index)) in nearest.iter().enumerate() {
                let could_meet = distance <= 2 * depth;
                self.is_tried[index] =
                    rank == 0 || distance <= 2 || (could_meet && rank < MOST_RIVALS_TRIED);
            }
            match self.my_choice(state, 1, ScoreWindow { alpha: -WIN, beta: WIN }) {
                Some(value) if value.abs() < WIN - MOST_TURNS as i32 => known = value,
                value => return value.unwrap_or(known),
            }
        }
        known
    }

    /// The value of the duelist's best move. This and the next two give `None` once the budget
    /// is spent.
    fn my_choice(
        &mut self,
        state: &SimulatedState<WORDS>,
        number: usize,
        mut window: ScoreWindow,
    ) -> Option<i32> {
        let open = self.simulator.open_cells(state);
        let mut turn = Turn { state, open, number, moves: [Direction::Up; MOST_SNAKES] };
        let (mut ways, count) = match self.only.filter(|_| number == 1) {
            Some(way) => ([way; 4], 1),
            None => self.ways(&turn, 0),
        };
        if number == 1 {
            // With the last best move first, any that overtakes it in an unfinished search is better.
            ways[..count].sort_by_key(|&way| way != self.best);
        }
        let (mut best, mut best_way) = (i32::MIN, ways[0]);
        for &way in &ways[..count] {
            turn.moves[0] = way;
            let value = self.rival_choice(&mut turn, 1, window)?;
            if value > best {
                (best, best_way) = (value, way);
                if number == 1 {
                    self.best = way;
                }
            }
            window.alpha = window.alpha.max(value);
            if window.alpha >= window.beta {
                break;
            }
        }
        self.credit(&turn, 0, best_way);
        Some(best)
    }

    /// The value of the worst that the rivals from `index` on can do to the duelist.
    fn rival_choice(
        &mut self,
        turn: &mut Turn<WORDS>,
        index: usize,
        mut window: ScoreWindow,
    ) -> Option<i32> {
        let Some(rival) = turn.state.snakes().get(index) else {
            return self.outcome(turn, window);
        };
        if !rival.is_alive() {
            return self.rival_choice(turn, index + 1, window);
        }
        let (ways, count) = self.ways(turn, index);
        let count = if self.is_tried[index] { count } else { 1 };
        let (mut worst, mut worst_way) = (i32::MAX, ways[0]);
        for &way in &ways[..count] {
            turn.moves[index] = way;
            let value = self.rival_choice(turn, index + 1, window)?;
            if value < worst {
                (worst, worst_way) = (value, way);
            }
            window.beta = window.beta.min(value);
            if window.alpha >= window.beta {
                break;
            }
        }
        self.credit(turn, index, worst_way);
        Some(worst)
    }

    /// The value of a turn whose moves are all chosen.
    fn outcome(&mut self, turn: &Turn<WORDS>, window: ScoreWindow) -> Option<i32> {
        // The search of one turn is always finished, or the move could be a plain blunder.
        if self.depth > 1 {
            self.positions_left = self.positions_left.checked_sub(1)?;
        }
        let state = self.simulator.play(turn.state, &turn.moves);
        // Sooner is better for a win, and later for a loss.
        let win = WIN - turn.number as i32;
        let has_rivals = state.rivals().next().is_some();
        match (state.me().is_alive(), has_rivals) {
            (true, false) => Some(win),
            (false, true) => Some(-win),
            (false, false) => Some(DRAW + turn.number as i32),
            (true, true) if turn.number == self.depth => Some(score(&self.simulator, &state)),
            (true, true) => self.my_choice(&state, turn.number + 1, window),
        }
    }

    /// A snake's moves from the most promising down, and how many of them to try: those that hit
    /// no wall or body, or one if they all do.
    fn ways(&self, turn: &Turn<WORDS>, index: usize) -> ([Direction; 4], usize) {
        let head = turn.state.snakes()[index].head;
        let (mut ways, mut count) = (Direction::ALL, 0);
        for way in Direction::ALL {
            if self.simulator.grid.neighbour(head, way).is_some_and(|to| turn.open.contains(to)) {
                ways[count] = way;
                count += 1;
            }
        }
        let merits = &self.merits[Self::merits_index(turn, index)];
        ways[..count].sort_by_key(|&way| Reverse(merits[way as usize]));
        (ways, count.max(1))
    }

    fn credit(&mut self, turn: &Turn<WORDS>, index: usize, way: Direction) {
        let merits = &mut self.merits[Self::merits_index(turn, index)];
        // Older successes fade.
        *merits = merits.map(|merit| merit - merit / 4);
        merits[way as usize] += 256;
    }

    fn merits_index(turn: &Turn<WORDS>, index: usize) -> usize {
        let snakes = turn.state.snakes();
        usize::from(snakes[index].head) * snakes.len() + index
    }
}
