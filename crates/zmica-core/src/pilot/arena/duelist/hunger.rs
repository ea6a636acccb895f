//! Makes the duelist eat in time. Few snakes starve in the games that the networks learn from, so
//! this is not left to them.

use super::simulator::{SimulatedSnake, SimulatedState, Simulator};
use super::territory::Territory;

/// Added to the steps to a food that a rival gets to first, or that lies behind a body.
const DETOUR: i32 = 10;
/// The health that the duelist wants to have left when it gets to food. It is much, because a rival
/// can shut it off from food for a long time.
const RESERVE: i32 = 35;
/// For a snake alone, which lasts longest if it eats late, and among hazards, where health is
/// there to be spent and the networks have seen many run out of it.
const SMALL_RESERVE: i32 = 15;
/// The reserves are for a board whose sides add up to this. Food is further on a larger one, so
/// they grow with it, up to the second number.
const SPAN: i32 = 22;
const LARGEST_SPAN: i32 = 40;
/// Times the square of what it is short of that, so that in the end hunger outweighs all else.
const SHORT_OF_RESERVE: i32 = -5;
/// Letting health fall below the reserve costs points even if a meal follows. Else a meal at the
/// end of the search looks as good as one now, and is put off from turn to turn.
const FOR_EACH_BELOW_RESERVE: i32 = -80;

/// About the health that `snake` has left when it gets to food.
#[inline(always)]
pub(super) fn health_to_spare<const WORDS: usize>(
    simulator: &Simulator<WORDS>,
    state: &SimulatedState<WORDS>,
    snake: &SimulatedSnake,
    own: &Territory<WORDS>,
) -> i32 {
    let Simulator { grid, hazards, .. } = simulator;
    let walk = |food: u16, steps: i32| hazards.cost_of_walk(snake.head, food, steps);
    let steps = |food: u16| grid.distance(snake.head, food) as i32;
    let cost = match own.steps_to(state.food) {
        Some(nearest) if hazards.count == 0 => Some(nearest),
        Some(nearest) => {
            (own.cells & state.food).cells().map(|food| walk(food, steps(food).max(nearest))).min()
        }
        None => state.food.cells().map(|food| walk(food, steps(food)) + DETOUR).min(),
    };
    i32::from(snake.health) - cost.unwrap_or_else(|| walk(snake.head, 2 * DETOUR))
}

/// Points to add to the score. They are 0 while the duelist is well fed.
#[inline(always)]
pub(super) fn worry<const WORDS: usize>(
    simulator: &Simulator<WORDS>,
    state: &SimulatedState<WORDS>,
    own: &Territory<WORDS>,
) -> i32 {
    let is_small_enough = state.rivals().next().is_none() || simulator.hazards.count > 0;
    let reserve = if is_small_enough { SMALL_RESERVE } else { RESERVE };
    let size = simulator.grid.size;
    let span = ((size.width() + size.height()) as i32).clamp(SPAN, LARGEST_SPAN);
    // In parts of `span`, so that no step towards food is lost to rounding.
    let short_of = |health: i32| (reserve * span - health.max(-400) * SPAN).max(0);
    let short = short_of(health_to_spare(simulator, state, state.me(), own));
    SHORT_OF_RESERVE * short * short / (span * span)
        + FOR_EACH_BELOW_RESERVE * short_of(state.least_health.into()) / span
}
