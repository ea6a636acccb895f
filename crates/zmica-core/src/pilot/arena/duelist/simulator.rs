//! The arena's turn again, on a position that is cheap to copy. Nothing comes by chance in it: no
//! new food, and no shrinking.

use super::cell_bits::CellBits;
use super::grid::BitGrid;
use super::hazards::HazardGrid;
use crate::game::Direction;
use crate::game::arena::{ArenaSetup, ArenaSnake, Position};

pub(super) const MOST_SNAKES: usize = *ArenaSetup::SNAKES.end();
/// How many turns a [`Simulator`] can play on from its first position.
pub(super) const MOST_TURNS: usize = 64;
const FULL_HEALTH: i32 = ArenaSnake::FULL_HEALTH as i32;

/// One for each snake of a [`SimulatedState`].
pub(super) type Moves = [Direction; MOST_SNAKES];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SimulatedSnake {
    pub(super) length: i32,
    /// Its body is `tail..end` of the simulator's paths.
    tail: u32,
    end: u32,
    pub(super) head: u16,
    /// Zero once it is out.
    pub(super) health: u8,
}

impl SimulatedSnake {
    pub(super) fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// The parts that lie under its tail. The tail waits a turn for each.
    pub(super) fn folded(&self) -> u32 {
        self.length as u32 - (self.end - self.tail)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct SimulatedState<const WORDS: usize> {
    snakes: [SimulatedSnake; MOST_SNAKES],
    count: u8,
    /// Played since the first position.
    pub(super) turns: u8,
    /// The least health that the duelist has had in them.
    pub(super) least_health: u8,
    /// The cells of the living snakes.
    pub(super) taken: CellBits<WORDS>,
    pub(super) food: CellBits<WORDS>,
}

impl<const WORDS: usize> SimulatedState<WORDS> {
    /// Those that lived in the first position: the duelist, and then from the nearest to it.
    pub(super) fn snakes(&self) -> &[SimulatedSnake] {
        &self.snakes[..self.count.into()]
    }

    pub(super) fn me(&self) -> &SimulatedSnake {
        &self.snakes[0]
    }

    /// The living ones.
    pub(super) fn rivals(&self) -> impl Iterator<Item = &SimulatedSnake> {
        self.snakes()[1..].iter().filter(|snake| snake.is_alive())
    }

    /// Whether two rivals or more live.
    pub(super) fn is_crowd(&self) -> bool {
        self.rivals().nth(1).is_some()
    }

    /// Whether the first position was one.
    pub(super) fn began_as_crowd(&self) -> bool {
        self.count > 2
    }

    /// Each living rival's steps from the duelist and its place in `snakes`, the nearest first.
    #[inline(always)]
    pub(super) fn rivals_by_distance(
        &self,
        grid: &BitGrid<WORDS>,
    ) -> impl Iterator<Item = (i32, usize)> {
        let (mut rivals, mut count) = ([(0, 0); MOST_SNAKES], 0);
        for (index, rival) in self.snakes().iter().enumerate().skip(1) {
            rivals[count] = (grid.distance(self.me().head, rival.head) as i32, index);
            count += usize::from(rival.is_alive());
        }
        rivals[..count].sort_unstable();
        rivals.into_iter().take(count)
    }
}

pub(super) struct Simulator<const WORDS: usize> {
    pub(super) grid: BitGrid<WORDS>,
    pub(super) hazards: HazardGrid<WORDS>,
    pub(super) always_grows: bool,
    pub(super) leaves_trails: bool,
    /// For each snake, the cells that it has crossed and room for those to come. A body is a
    /// stretch of this, so no turn copies one. Playing on from a state spoils only the states
    /// that were played from it before, which a depth-first search has finished with.
    paths: Vec<u16>,
    /// For each place in `paths`, the cells that occur an odd number of times before it. Two of
    /// these give the cells of any stretch.
    crossed: Vec<CellBits<WORDS>>,
    /// Where each snake's path begins.
    starts: [u32; MOST_SNAKES],
    /// For each cell of `paths` that a tail has left, the turn in which its trail is gone.
    trail_ends: Vec<i32>,
}

impl<const WORDS: usize> Simulator<WORDS> {
    pub(super) fn new(position: &Position, me: usize) -> (Self, SimulatedState<WORDS>) {
        let grid = BitGrid::new(&position.board);
        let mut living: Vec<(usize, &ArenaSnake)> = position.living().collect();
        let my_head = position.snakes[me].head();
        living.sort_by_key(|(seat, snake)| {
            (*seat != me, position.board.distance(my_head, snake.head()))
        });
        let parts = living.iter().flat_map(|(_, snake)| &snake.body);
        let mut state = SimulatedState {
            snakes: [SimulatedSnake::default(); MOST_SNAKES],
            // Any others lie still.
            count: living.len().min(MOST_SNAKES) as u8,
            turns: 0,
            least_health: ArenaSnake::FULL_HEALTH,
            taken: parts.map(|&part| grid.number(part)).collect(),
            food: position.food.iter().map(|&food| grid.number(food)).collect(),
        };
        let mut paths = Vec::new();
        for (simulated, (_, snake)) in state.snakes.iter_mut().zip(living) {
            let mut body: Vec<u16> = snake.body.iter().map(|&part| grid.number(part)).collect();
            body.dedup();
            *simulated = SimulatedSnake {
                head: body[0],
                length: snake.length() as i32,
                tail: paths.len() as u32,
                end: (paths.len() + body.len()) as u32,
                health: snake.health,
            };
            paths.extend(body.iter().rev());
            paths.extend([0; MOST_TURNS + 1]);
        }
        let mut crossed = vec![CellBits::EMPTY; paths.len()];
        for snake in state.snakes() {
            for at in snake.tail as usize..snake.end as usize {
                crossed[at + 1] = crossed[at] ^ CellBits::from_iter([paths[at]]);
            }
        }
        let simulator = Simulator {
            hazards: HazardGrid::new(position, &grid),
            grid,
            always_grows: position.rules.always_grows(),
            leaves_trails: position.map.leaves_trails(),
            starts: state.snakes.map(|snake| snake.tail),
            trail_ends: vec![0; paths.len()],
            paths,
            crossed,
        };
        (simulator, state)
    }

    /// From the tail, each cell once. It is empty once the snake is out.
    pub(super) fn body(&self, snake: &SimulatedSnake) -> &[u16] {
        &self.paths[snake.tail as usize..snake.end as usize]
    }

    /// The cells that `snake` leaves in the next `turns`, unless it eats.
    #[inline(always)]
    pub(super) fn cells_left(&self, snake: &SimulatedSnake, turns: u32) -> CellBits<WORDS> {
        let new_tail = snake.end.min(snake.tail + turns.saturating_sub(snake.folded()));
        self.crossed[snake.tail as usize] ^ self.crossed[new_tail as usize]
    }

    /// The cells on which a head meets no body in the next turn, and no lasting deadly hazard.
    pub(super) fn open_cells(&self, state: &SimulatedState<WORDS>) -> CellBits<WORDS> {
        let free = self.grid.all - state.taken;
        let open = state.snakes().iter().fold(free, |open, snake| open | self.cells_left(snake, 1));
        if self.leaves_trails { open } else { open - (self.hazards.deadly - state.food) }
    }

    /// The trails that have been left since the first position: each cell, with the hazards that
    /// it holds in the next turn.
    pub(super) fn new_trails(
        &self,
        state: &SimulatedState<WORDS>,
    ) -> impl Iterator<Item = (u16, i32)> {
        let turn = i32::from(state.turns) + 1;
        let left =
            state.snakes().iter().zip(self.starts).flat_map(|(snake, start)| start..snake.tail);
        left.map(move |at| (self.paths[at as usize], (self.trail_ends[at as usize] - turn).max(0)))
    }

    /// The health that hazards take in the next turn from a head on `cell`, if it has no food.
    pub(super) fn damage_on(&self, state: &SimulatedState<WORDS>, cell: u16) -> i32 {
        let mut stack = self.hazards.stack(cell);
        if self.leaves_trails {
            stack = (stack - i32::from(state.turns)).max(0);
            stack += self
                .new_trails(state)
                .filter(|&(at, _)| at == cell)
                .map(|(_, new)| new)
                .sum::<i32>();
        }
        stack.saturating_mul(self.hazards.damage)
    }

    /// What [`Position::resolve`] does.
    pub(super) fn play(
        &mut self,
        before: &SimulatedState<WORDS>,
        moves: &Moves,
    ) -> SimulatedState<WORDS> {
        let mut state = *before;
        state.turns += 1;
        let snakes = &mut state.snakes[..before.count.into()];
        for (snake, &way) in snakes.iter_mut().zip(moves).filter(|(snake, _)| snake.is_alive()) {
            if snake.folded() == 0 {
                state.taken.remove(self.paths[snake.tail as usize]);
                snake.tail += 1;
            }
            match self.grid.neighbour(snake.head, way) {
                Some(to) if before.food.contains(to) => {
                    state.food.remove(to);
                    (snake.head, snake.health) = (to, ArenaSnake::FULL_HEALTH);
                    snake.length += 1;
                }
                Some(to) => {
                    let left =
                        i32::from(snake.health - 1).saturating_sub(self.damage_on(before, to));
                    (snake.head, snake.health) = (to, left.clamp(0, FULL_HEALTH) as u8);
                }
                None => snake.health = 0,
            }
            if !snake.is_alive() {
                self.lift(snake, &mut state.taken);
            }
        }

        // The new heads are not on the board yet, so `taken` is what they must not run into.
        let mut has_crashed = [false; MOST_SNAKES];
        for (index, snake) in snakes.iter().enumerate().filter(|(_, snake)| snake.is_alive()) {
            has_crashed[index] = state.taken.contains(snake.head);
            for (other_index, other) in snakes[..index].iter().enumerate() {
                if other.head == snake.head && other.is_alive() {
                    has_crashed[index] |= other.length >= snake.length;
                    has_crashed[other_index] |= snake.length >= other.length;
                }
            }
        }

        for (snake, has_crashed) in snakes.iter_mut().zip(has_crashed) {
            if has_crashed {
                snake.health = 0;
                self.lift(snake, &mut state.taken);
            } else if snake.is_alive() {
                let (at, head) = (snake.end as usize, CellBits::from_iter([snake.head]));
                (self.paths[at], self.crossed[at + 1]) = (snake.head, self.crossed[at] ^ head);
                snake.end += 1;
                state.taken = state.taken | head;
                if self.always_grows {
                    snake.health = ArenaSnake::FULL_HEALTH;
                    snake.length += i32::from(snake.folded() == 0);
                }
            }
        }

        state.least_health = state.least_health.min(state.me().health);
        if self.always_grows {
            state.food = CellBits::EMPTY;
        }
        if self.leaves_trails {
            self.lay_trails(before, &state);
        }
        state
    }

    /// Takes a snake that is out off the board.
    fn lift(&self, snake: &mut SimulatedSnake, taken: &mut CellBits<WORDS>) {
        for &cell in self.body(snake) {
            taken.remove(cell);
        }
        snake.end = snake.tail;
    }

    fn lay_trails(&mut self, before: &SimulatedState<WORDS>, state: &SimulatedState<WORDS>) {
        for (was, _) in
            before.snakes().iter().zip(state.snakes()).filter(|(was, is)| was.tail < is.tail)
        {
            let at = was.tail as usize;
            let stack = if state.taken.contains(self.paths[at]) { 0 } else { was.length };
            self.trail_ends[at] = i32::from(state.turns) + 1 + stack;
        }
    }
}
