//! Looks ahead by alpha-beta search, a turn deeper each time, until the budget is spent.
//!
//! Snakes move at once, but the search lets the duelist choose first and a rival answer. What is
//! safe by that measure is safe whatever the rival does.

use super::budget::SearchBudget;
use super::choices::{MoveList, SnakeMove};
use super::first_turn;
use super::history::MoveHistory;
use super::network::Networks;
use super::score::{DECIDED, Scorer, WIN};
use super::simulator::{MOST_SNAKES, MOST_TURNS, Moves, SimulatedState, Simulator};
use super::table::{ChoiceFinding, FindingTable, LineKey};
use crate::game::Direction;
use crate::game::arena::Position;

/// With fewer turns left, a move that comes late is searched as deeply as the first.
const LEAST_DEPTH_TO_SHORTEN: i32 = 3;

/// The scores that still matter to whoever chooses. It is sure of `alpha` elsewhere, and the other
/// side can keep it to `beta`.
#[derive(Clone, Copy)]
pub(super) struct ScoreWindow {
    alpha: i32,
    beta: i32,
}

impl ScoreWindow {
    pub(super) const WHOLE: ScoreWindow = ScoreWindow { alpha: -WIN, beta: WIN };

    fn for_other_side(self) -> ScoreWindow {
        ScoreWindow { alpha: -self.beta, beta: -self.alpha }
    }
}

/// A point at which one side chooses.
#[derive(Clone, Copy)]
pub(super) struct Fork<'a, const WORDS: usize> {
    pub(super) state: &'a SimulatedState<WORDS>,
    /// The duelist's move, once it is its rivals who choose.
    pub(super) mine: Option<Direction>,
    pub(super) line: LineKey,
    /// How many more times a rival may do other than its usual move. `None` for any number.
    pub(super) surprises: Option<u8>,
    /// The score after the line's first turn, where that counts.
    pub(super) first_score: Option<i32>,
}

impl<'a, const WORDS: usize> Fork<'a, WORDS> {
    pub(super) fn first(state: &'a SimulatedState<WORDS>) -> Self {
        Fork { state, mine: None, line: LineKey::default(), surprises: None, first_score: None }
    }

    pub(super) fn after(self, way: Direction) -> Self {
        Fork { mine: Some(way), line: self.line.then(&[way; MOST_SNAKES]), ..self }
    }
}

pub(super) struct DuelSearch<'a, const WORDS: usize> {
    pub(super) simulator: Simulator<WORDS>,
    scorer: Scorer<WORDS>,
    networks: &'a Networks,
    pub(super) budget: SearchBudget<'a>,
    history: MoveHistory,
    pub(super) table: FindingTable,
    /// Of the search that is under way, in turns.
    pub(super) depth: i32,
}

impl<'a, const WORDS: usize> DuelSearch<'a, WORDS> {
    /// How much more work a position is than one on a board of one word.
    const COST: u32 = match WORDS {
        1 => 1,
        2..=3 => 3,
        4..=13 => 20,
        _ => 300,
    };

    pub(super) fn new(
        position: &Position,
        me: usize,
        networks: &'a Networks,
        budget: SearchBudget<'a>,
    ) -> (Self, SimulatedState<WORDS>) {
        let (simulator, state) = Simulator::new(position, me);
        let search = DuelSearch {
            scorer: Scorer::new(position, &simulator, &state),
            networks,
            history: MoveHistory::new(simulator.grid.size.area(), state.snakes().len()),
            table: FindingTable::new(budget.positions / Self::COST),
            simulator,
            budget,
            depth: 0,
        };
        (search, state)
    }

    /// The best of `ways`, which is not empty, and its score.
    pub(super) fn deepen(
        &mut self,
        state: &SimulatedState<WORDS>,
        ways: &mut [Direction],
    ) -> (Direction, i32) {
        let (list, mut score) = (MoveList::mine(&self.simulator, state), 0);
        for depth in 1..=MOST_TURNS as i32 {
            self.depth = depth;
            let mut window = ScoreWindow::WHOLE;
            for rank in 0..ways.len() {
                let tried = SnakeMove { snake: 0, way: ways[rank] };
                let Some(value) =
                    self.try_move(Fork::first(state), &list, tried, rank, depth, window)
                else {
                    return (ways[0], score);
                };
                // With the last best move first, any that overtakes it in an unfinished search is better.
                if value > window.alpha {
                    (score, window.alpha) = (value, value);
                    ways[..=rank].rotate_right(1);
                }
            }
            if score.abs() > DECIDED {
                break;
            }
        }
        (ways[0], score)
    }

    /// The value of the best move at a fork, for whoever chooses there. This and the next three
    /// give `None` once the budget is spent.
    fn choose(&mut self, fork: Fork<WORDS>, depth: i32, mut window: ScoreWindow) -> Option<i32> {
        let known = self.table.get(fork.line);
        if let Some(value) = known.and_then(|known| known.settles(depth, window.alpha, window.beta))
        {
            return Some(value);
        }
        let snakes = fork.state.snakes();
        let mut list = match fork.mine {
            None => MoveList::mine(&self.simulator, fork.state),
            Some(_) => MoveList::answers(&self.simulator, fork.state, depth),
        };
        if fork.mine.is_some() && fork.surprises == Some(0) {
            list.keep_only_usual();
        }
        self.history.sort(snakes, list.moves_mut(), known.map(|known| known.best));
        let first_alpha = window.alpha;
        let (mut value, mut best) = (-WIN, list.moves()[0]);
        for (rank, &tried) in list.moves().iter().enumerate() {
            let found = self.try_move(fork, &list, tried, rank, depth, window)?;
            if found > value {
                (value, best) = (found, tried);
                window.alpha = window.alpha.max(value);
                if value >= window.beta {
                    break;
                }
            }
        }
        let (may_be_higher, may_be_lower) = (value >= window.beta, value <= first_alpha);
        if !may_be_lower {
            self.history.credit(snakes, best);
        }
        self.table.put(ChoiceFinding {
            line: fork.line,
            value,
            may_be_higher,
            may_be_lower,
            depth: depth as i8,
            best,
        });
        Some(value)
    }

    /// The first move is most likely the best. Of each later one it is only asked whether it is
    /// better, and less deeply; only if it is does it get the whole search.
    #[inline(always)]
    fn try_move(
        &mut self,
        fork: Fork<WORDS>,
        list: &MoveList,
        tried: SnakeMove,
        rank: usize,
        depth: i32,
        window: ScoreWindow,
    ) -> Option<i32> {
        if rank > 0 && depth > 1 {
            let narrow = ScoreWindow { alpha: window.alpha, beta: window.alpha + 1 };
            let less = i32::from(depth >= LEAST_DEPTH_TO_SHORTEN && window.alpha > -DECIDED);
            let value = self.follow(fork, list, tried, depth - less, narrow)?;
            if value <= window.alpha || (less == 0 && value >= window.beta) {
                return Some(value);
            }
        }
        self.follow(fork, list, tried, depth, window)
    }

    #[inline(always)]
    fn follow(
        &mut self,
        fork: Fork<WORDS>,
        list: &MoveList,
        tried: SnakeMove,
        depth: i32,
        window: ScoreWindow,
    ) -> Option<i32> {
        let value = match fork.mine {
            None => self.choose(fork.after(tried.way), depth, window.for_other_side()),
            Some(mine) => {
                let surprises = fork.surprises.map(|left| left - u8::from(!list.is_usual(tried)));
                let (fork, turn) = (Fork { surprises, ..fork }, list.turn(mine, tried));
                self.play(fork, &turn, depth, window.for_other_side())
            }
        };
        value.map(|value| -value)
    }

    /// The value for the duelist of a turn whose moves are all chosen.
    pub(super) fn play(
        &mut self,
        fork: Fork<WORDS>,
        moves: &Moves,
        depth: i32,
        window: ScoreWindow,
    ) -> Option<i32> {
        // The search of one turn is always finished, or the move could be a plain blunder.
        if self.depth > 1 {
            self.budget.spend(Self::COST)?;
        }
        let state = &self.simulator.play(fork.state, moves);
        if let Some(score) = self.scorer.ending(state) {
            return Some(score);
        }
        let depth = depth - 1;
        let mut estimate = || self.scorer.estimate(self.networks, &self.simulator, state);
        if depth == 0 {
            let last = estimate();
            return Some(fork.first_score.map_or(last, |first| first_turn::blend(first, last)));
        }
        let first_score = first_turn::counts(state).then(estimate).or(fork.first_score);
        let (line, surprises) = (fork.line.then(moves), fork.surprises);
        self.choose(Fork { state, mine: None, line, surprises, first_score }, depth, window)
    }
}
