//! In a crowd, a line of play is also scored by its first turn.
//!
//! The search takes the nearest rival to do its worst and the others to be predictable. Neither
//! holds for long, so where a line ends says less than in a duel. Judged by that alone, the duelist
//! shies from rivals that have other things to do, and puts off its meals.

use super::score::POINTS;
use super::simulator::SimulatedState;

/// In fifths of the score.
const SHARE: i32 = 3;
/// So that a first turn that only looks hopeless does not hide a way out.
const LEAST: i32 = -5 * POINTS;

/// Whether a line has just had the turn that counts.
pub(super) fn counts<const WORDS: usize>(state: &SimulatedState<WORDS>) -> bool {
    state.turns == 1 && state.began_as_crowd()
}

/// The score of a line, from that after its first turn and that at its end. Like them, it is even.
pub(super) fn blend(first: i32, last: i32) -> i32 {
    ((SHARE * first.max(LEAST) + (5 - SHARE) * last) / 5) & !1
}
