//! The pilot that searches ahead and fights for space. `docs/developing/duelist.md` explains how it thinks.

mod cell_bits;
mod grid;
mod score;
mod search;
mod simulator;
mod territory;
#[cfg(test)]
mod tests;
mod verdict;

pub use verdict::MoveVerdict;

use cell_bits::WORD_BITS;
use search::best_move;

use super::{ArenaView, Contender};
use crate::game::Direction;
use crate::game::arena::Position;

pub(super) struct Duelist {
    /// The positions that it may look at for a move in a duel on a small board.
    budget: u32,
}

impl Default for Duelist {
    fn default() -> Duelist {
        Duelist { budget: 12_000 }
    }
}

impl Contender for Duelist {
    fn answer(&mut self, view: &ArenaView, me: usize) -> Direction {
        search(&view.position, me, None, self.budget).0
    }
}

/// What the duelist makes of each move of the living snake `me`, in the order of
/// [`Direction::ALL`]. The same position always gets the same verdicts.
pub fn judge_moves(position: &Position, me: usize) -> [(Direction, MoveVerdict); 4] {
    Direction::ALL.map(|way| search(position, me, Some(way), Duelist::default().budget))
}

fn search(
    position: &Position,
    me: usize,
    only: Option<Direction>,
    budget: u32,
) -> (Direction, MoveVerdict) {
    match position.board.size().area().div_ceil(WORD_BITS) {
        ..=1 => best_move::<1>(position, me, only, budget),
        2..=3 => best_move::<3>(position, me, only, budget / 3),
        4..=13 => best_move::<13>(position, me, only, budget / 20),
        _ => best_move::<79>(position, me, only, budget / 300),
    }
}
