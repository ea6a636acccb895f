//! The pilot that searches ahead and fights for space. `docs/developing/duelist.md` explains how it thinks.

mod budget;
mod by_rule;
mod cell_bits;
mod choices;
mod crowd_features;
mod features;
mod first_turn;
pub mod fitting;
mod gamble;
mod grid;
mod hazards;
mod history;
mod hunger;
mod network;
mod score;
mod search;
mod side_features;
mod simulator;
mod table;
mod territory;
#[cfg(test)]
mod tests;
mod verdict;

pub use verdict::{MoveVerdict, judge_moves};

use budget::SearchBudget;
use cell_bits::WORD_BITS;
use choices::MoveList;
use network::{FITTED, Networks};
use score::{DECIDED, WIN};
use search::DuelSearch;

use super::gentle::cautious_move;
use super::{ArenaView, Contender};
use crate::game::Direction;
use crate::game::arena::{ArenaSetup, Position};

/// What the duelist may look at for a move on a small board, where it has no clock.
const POSITIONS: u32 = 6000;

pub(super) struct Duelist;

impl Contender for Duelist {
    fn answer(&mut self, view: &ArenaView, me: usize) -> Direction {
        think(&view.position, me, &FITTED, SearchBudget::of(POSITIONS), Wanted::Move).way
    }

    fn answer_in_time(
        &mut self,
        view: &ArenaView,
        me: usize,
        is_time_up: &dyn Fn() -> bool,
    ) -> Direction {
        think(&view.position, me, &FITTED, SearchBudget::until(is_time_up), Wanted::Move).way
    }
}

/// Judges a position as the duelist does, but looks only one turn ahead, and in one turn of four
/// does just what `cautious` would. So a person can trap it.
pub(super) struct Apprentice;

impl Contender for Apprentice {
    fn answer(&mut self, view: &ArenaView, me: usize) -> Direction {
        match view.position.turn % 4 {
            3 => cautious_move(&view.position, me),
            _ => think(&view.position, me, &FITTED, SearchBudget::of(0), Wanted::Move).way,
        }
    }
}

/// What a search is for.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    /// An only move needs no search.
    Move,
    MoveAndScore,
    ScoreOf(Direction),
}

struct DuelThought {
    way: Direction,
    score: i32,
}

fn think(
    position: &Position,
    me: usize,
    networks: &Networks,
    budget: SearchBudget,
    wanted: Wanted,
) -> DuelThought {
    let size = position.board.size();
    let think_on_board = match size.area().div_ceil(WORD_BITS) {
        // Only a request or a file can show a board larger than the arena's.
        _ if size.width().max(size.height()) > *ArenaSetup::SIDES.end() => {
            return think_unaided(position, me, wanted);
        }
        ..=1 => think_in::<1>,
        2..=3 => think_in::<3>,
        4..=13 => think_in::<13>,
        _ => think_in::<79>,
    };
    think_on_board(position, me, networks, budget, wanted)
}

/// Without a search, it knows only of the moves that hit a wall or a body.
fn think_unaided(position: &Position, me: usize, wanted: Wanted) -> DuelThought {
    let way = if let Wanted::ScoreOf(way) = wanted { way } else { cautious_move(position, me) };
    let is_free = |to| {
        position.living().all(|(_, snake)| !snake.body.iter().rev().skip(1).any(|&part| part == to))
    };
    let is_safe = position.board.neighbour(position.snakes[me].head(), way).is_some_and(is_free);
    DuelThought { way, score: if is_safe { 0 } else { 1 - WIN } }
}

fn think_in<const WORDS: usize>(
    position: &Position,
    me: usize,
    networks: &Networks,
    budget: SearchBudget,
    wanted: Wanted,
) -> DuelThought {
    let (mut search, state) = DuelSearch::<WORDS>::new(position, me, networks, budget);
    let mut ways: Vec<Direction> = match wanted {
        Wanted::ScoreOf(way) => vec![way],
        _ => {
            MoveList::mine(&search.simulator, &state).moves().iter().map(|mine| mine.way).collect()
        }
    };
    let (mut way, score) = match ways[..] {
        [only] if wanted == Wanted::Move => (only, 0),
        _ => search.deepen(&state, &mut ways),
    };
    if score < -DECIDED && ways.len() > 1 {
        way = gamble::best_gamble(&mut search, &state, &ways);
    }
    DuelThought { way, score }
}
