//! What to do when every move loses to the right answer.
//!
//! A real rival has to move without knowing the duelist's move. So a move that loses at once to one
//! answer in three is better than one that loses later to any. In a crowd a rival also has others
//! to mind, so a loss that takes it far out of its way may never come.

use super::choices::MoveList;
use super::score::{DECIDED, chance};
use super::search::{DuelSearch, Fork, ScoreWindow};
use super::simulator::{MOST_TURNS, SimulatedState};
use crate::game::Direction;

/// How often a crowd's rivals may do other than their usual moves, in one search after another.
const SURPRISES: [Option<u8>; 4] = [Some(0), Some(1), Some(2), None];
/// Such rivals take longer to close a trap.
const EXTRA_TURNS: i32 = 2;

/// For each of the ways, a sum of its chances against each answer.
type Hopes = [f32; 4];

/// The one of `ways` that does best against the answers that are likely. The first of them holds
/// out longest, and stands if no other is found to be better.
pub(super) fn best_gamble<const WORDS: usize>(
    search: &mut DuelSearch<WORDS>,
    state: &SimulatedState<WORDS>,
    ways: &[Direction],
) -> Direction {
    let (first, mut hopes) = (Fork::first(state), Hopes::default());
    if state.is_crowd() {
        search.depth = (search.depth + EXTRA_TURNS).min(MOST_TURNS as i32);
        for surprises in SURPRISES {
            search.table.clear();
            let Some((found, _)) = weigh(search, Fork { surprises, ..first }, ways) else { break };
            hopes = std::array::from_fn(|at| hopes[at] + found[at]);
        }
    } else {
        // A shallower search would not see the loss.
        for depth in search.depth..=MOST_TURNS as i32 {
            search.depth = depth;
            let Some((found, is_all_decided)) = weigh(search, first, ways) else { break };
            hopes = found;
            if is_all_decided {
                break;
            }
        }
    }
    ways[(1..ways.len()).fold(0, |best, at| if hopes[at] > hopes[best] { at } else { best })]
}

/// Searches each of `ways` against each answer, and also tells whether all end in a win or a loss.
/// `None` once the budget is spent.
fn weigh<const WORDS: usize>(
    search: &mut DuelSearch<WORDS>,
    first: Fork<WORDS>,
    ways: &[Direction],
) -> Option<(Hopes, bool)> {
    let answers = MoveList::answers(&search.simulator, first.state, 1);
    let (mut hopes, mut is_all_decided) = (Hopes::default(), true);
    for &answer in answers.moves() {
        let mut chances = [0.0; 4];
        for (&way, chance_of_way) in ways.iter().zip(&mut chances) {
            let turn = answers.turn(way, answer);
            let score = search.play(first.after(way), &turn, search.depth, ScoreWindow::WHOLE)?;
            is_all_decided &= score.abs() > DECIDED;
            *chance_of_way = if score < -DECIDED { 0.0 } else { chance(score) };
        }
        // A rival shuns an answer that can turn out well for the duelist. In a crowd its own end
        // is no win for the duelist, but it shuns that as much.
        let ends_it = |&way: &Direction| {
            let after = search.simulator.play(first.state, &answers.turn(way, answer));
            !after.snakes()[usize::from(answer.snake)].is_alive()
        };
        let danger = match first.state.is_crowd() && ways.iter().any(ends_it) {
            true => 1.0,
            false => chances.into_iter().fold(0.0, f32::max),
        };
        let safety = 1.1 - danger;
        for (hope, chance) in hopes.iter_mut().zip(chances) {
            *hope += safety * safety * chance;
        }
    }
    Some((hopes, is_all_decided))
}
