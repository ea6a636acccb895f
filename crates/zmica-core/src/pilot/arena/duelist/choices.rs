//! The moves that the search tries.
//!
//! Rivals are no team. In each turn one of them may go out of its way to harm the duelist, and the
//! others go about their own business.

use super::cell_bits::CellBits;
use super::simulator::{MOST_SNAKES, Moves, SimulatedState, Simulator};
use crate::game::Direction;

/// Further rivals are tried only if their heads are two steps from the duelist's.
const MOST_RIVALS_TRIED: usize = 2;

/// One move of one snake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SnakeMove {
    pub(super) snake: u8,
    pub(super) way: Direction,
}

#[derive(Clone, Copy)]
pub(super) struct MoveList {
    moves: [SnakeMove; 4 * MOST_SNAKES],
    count: usize,
    /// What each snake does if the chosen move is not its own.
    usual: Moves,
}

impl MoveList {
    const EMPTY: MoveList = MoveList {
        moves: [SnakeMove { snake: 0, way: Direction::Up }; 4 * MOST_SNAKES],
        count: 0,
        usual: [Direction::Up; MOST_SNAKES],
    };

    /// The duelist's moves that hit no wall or body, or one if they all do.
    #[inline(always)]
    pub(super) fn mine<const WORDS: usize>(
        simulator: &Simulator<WORDS>,
        state: &SimulatedState<WORDS>,
    ) -> MoveList {
        let mut list = MoveList::EMPTY;
        list.add(simulator, state, simulator.open_cells(state), 0, None);
        list.count = list.count.max(1);
        list
    }

    /// The answers of the nearest rival, and of those that could meet the duelist in `depth` turns.
    #[inline(always)]
    pub(super) fn answers<const WORDS: usize>(
        simulator: &Simulator<WORDS>,
        state: &SimulatedState<WORDS>,
        depth: i32,
    ) -> MoveList {
        let (mut list, open) = (MoveList::EMPTY, simulator.open_cells(state));
        if state.snakes().len() == 2 {
            list.add(simulator, state, open, 1, None);
        } else {
            for (rank, (distance, index)) in state.rivals_by_distance(&simulator.grid).enumerate() {
                list.usual[index] = usual_move(simulator, state, open, index);
                if rank == 0 || distance <= 2 || (rank < MOST_RIVALS_TRIED && distance <= 2 * depth)
                {
                    // The turn in which all make their usual moves is listed once.
                    let listed = (list.count > 0).then_some(list.usual[index]);
                    list.add(simulator, state, open, index, listed);
                }
            }
        }
        list.count = list.count.max(1);
        list
    }

    #[inline(always)]
    fn add<const WORDS: usize>(
        &mut self,
        simulator: &Simulator<WORDS>,
        state: &SimulatedState<WORDS>,
        open: CellBits<WORDS>,
        index: usize,
        except: Option<Direction>,
    ) {
        let snake = &state.snakes()[index];
        for way in Direction::ALL {
            let is_open =
                simulator.grid.neighbour(snake.head, way).is_some_and(|to| open.contains(to));
            self.moves[self.count] = SnakeMove { snake: index as u8, way };
            self.count += usize::from(is_open && Some(way) != except && snake.is_alive());
        }
    }

    pub(super) fn moves(&self) -> &[SnakeMove] {
        &self.moves[..self.count]
    }

    pub(super) fn moves_mut(&mut self) -> &mut [SnakeMove] {
        &mut self.moves[..self.count]
    }

    pub(super) fn is_usual(&self, answer: SnakeMove) -> bool {
        self.usual[usize::from(answer.snake)] == answer.way
    }

    /// Leaves one answer: the turn in which all rivals make their usual moves.
    pub(super) fn keep_only_usual(&mut self) {
        (self.moves[0], self.count) = (SnakeMove { snake: 1, way: self.usual[1] }, 1);
    }

    /// The whole turn.
    pub(super) fn turn(&self, mine: Direction, answer: SnakeMove) -> Moves {
        let mut moves = self.usual;
        moves[usize::from(answer.snake)] = answer.way;
        moves[0] = mine;
        moves
    }
}

/// A guess at what a rival does for its own sake: it keeps out of dead ends, hazards and the way
/// of longer snakes, and likes food and open ground.
fn usual_move<const WORDS: usize>(
    simulator: &Simulator<WORDS>,
    state: &SimulatedState<WORDS>,
    open: CellBits<WORDS>,
    index: usize,
) -> Direction {
    let (grid, snake) = (&simulator.grid, &state.snakes()[index]);
    let others = state.snakes().iter().enumerate().filter(|&(other, _)| other != index);
    let feared = others.filter(|(_, other)| other.is_alive() && other.length >= snake.length);
    let feared = grid.beside(feared.map(|(_, other)| other.head).collect());
    let beside_food = grid.beside(state.food);
    let merit = |&way: &Direction| {
        let to = grid.neighbour(snake.head, way).filter(|&to| open.contains(to))?;
        let onward =
            Direction::ALL.map(|way| grid.neighbour(to, way).is_some_and(|on| open.contains(on)));
        let onward = onward.into_iter().filter(|&is_open| is_open).count();
        let is_fed = state.food.contains(to);
        let is_harmless = is_fed || !simulator.hazards.harmful.contains(to);
        Some((
            onward > 0,
            !feared.contains(to),
            is_harmless,
            is_fed,
            beside_food.contains(to),
            onward,
        ))
    };
    Direction::ALL.into_iter().max_by_key(merit).unwrap_or(Direction::Up)
}
