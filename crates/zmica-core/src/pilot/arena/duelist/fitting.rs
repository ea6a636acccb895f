//! What the program that fits the networks needs of the duelist: `examples/fit_duelist`.

pub use super::features::FEATURES;
pub use super::network::{HIDDEN, Network, NetworkKind, Networks, WeightRow};
pub use super::score::{FOR_LAST_DUEL, FOR_SECOND_PLACE};

use super::budget::SearchBudget;
use super::network::FITTED_WORDS;
use super::score::{Scorer, chance};
use super::simulator::Simulator;
use super::{Wanted, think};
use crate::game::arena::{ArenaSnake, Position};
use crate::game::{Board, Cell, Direction, Size};

/// The move that these networks find for `me` in so many positions, and its chance to win.
pub fn search_with(
    networks: &Networks,
    position: &Position,
    me: usize,
    positions: u32,
) -> (Direction, f32) {
    let thought = think(position, me, networks, SearchBudget::of(positions), Wanted::MoveAndScore);
    (thought.way, chance(thought.score))
}

/// The network that scores a position for `me`, and what it is told. `None` for a snake alone, and
/// on a board larger than 19x19.
pub fn features(position: &Position, me: usize) -> Option<(NetworkKind, [f32; FEATURES])> {
    if position.board.size().area() > FITTED_WORDS * super::WORD_BITS {
        return None;
    }
    let (simulator, state) = Simulator::<FITTED_WORDS>::new(position, me);
    let mut scorer = Scorer::new(position, &simulator, &state);
    scorer.look(&simulator, &state, |kind, leaf| (kind, leaf.features()))
}

pub fn feature_names() -> [String; FEATURES] {
    let snakes = [0, 1, 2].map(|x| ArenaSnake::new([Cell::new(x, 0)]));
    let position = Position::new(Board::open(Size::ARENA), snakes.into(), Vec::new());
    let (simulator, state) = Simulator::<1>::new(&position, 0);
    let mut names = Vec::new();
    Scorer::new(&position, &simulator, &state).look(&simulator, &state, |_, leaf| {
        leaf.describe(|side, name, _| names.push(format!("{side}{name}")));
    });
    names.try_into().expect("`FEATURES` counts them")
}
