//! What to do when every move loses to the right answer.
//!
//! A real rival has to move without knowing the duelist's move. So a move that loses at once to one
//! answer in three is better than one that loses later to any.

use super::choices::MoveList;
use super::score::{DECIDED, chance};
use super::search::{DuelSearch, Fork, ScoreWindow};
use super::simulator::{MOST_TURNS, SimulatedState};
use crate::game::Direction;

/// The one of `ways` that does best against the answers that are likely. The first of them holds
/// out longest, and stands if no other is found to be better.
pub(super) fn best_gamble<const WORDS: usize>(
    search: &mut DuelSearch<WORDS>,
    state: &SimulatedState<WORDS>,
    ways: &[Direction],
) -> Direction {
    let mut best = ways[0];
    // A shallower search would not see the loss.
    for depth in search.depth..=MOST_TURNS as i32 {
        search.depth = depth;
        let answers = MoveList::answers(&search.simulator, state, 1);
        let (mut hopes, mut is_all_decided) = ([0.0; 4], true);
        for &answer in answers.moves() {
            let mut chances = [0.0; 4];
            for (&way, chance_of_way) in ways.iter().zip(&mut chances) {
                let (fork, turn) = (Fork::first(state).after(way), answers.turn(way, answer));
                let Some(score) = search.play(fork, &turn, depth, ScoreWindow::WHOLE) else {
                    return best;
                };
                is_all_decided &= score.abs() > DECIDED;
                *chance_of_way = if score < -DECIDED { 0.0 } else { chance(score) };
            }
            // A rival shuns an answer that can turn out well for the duelist.
            let safety = 1.1 - chances.into_iter().fold(0.0, f32::max);
            for (hope, chance) in hopes.iter_mut().zip(chances) {
                *hope += safety * safety * chance;
            }
        }
        let likeliest =
            (1..ways.len()).fold(0, |best, at| if hopes[at] > hopes[best] { at } else { best });
        best = ways[likeliest];
        if is_all_decided {
            break;
        }
    }
    best
}
