//! Makes the duelist eat in time. Few snakes starve in the games that the networks learn from, so
//! this is not left to them.

use super::simulator::{SimulatedSnake, SimulatedState, Simulator};
use super::territory::Territory;

/// Added to the steps to a food that a rival gets to first, or that lies behind a body.
const DETOUR: i32 = 10;
/// The health that the duelist wants to have left when it gets to food.
const RESERVE: i32 = 20;
/// Times the square of what it is short of that, so that in the end hunger outweighs all else.
const SHORT_OF_RESERVE: i32 = -8;
/// Letting health fall below this costs points even if a meal follows. Else a meal at the end of
/// the search looks as good as one now, and is put off from turn to turn.
const LOW_HEALTH: i32 = 12;
const FOR_EACH_BELOW_LOW: i32 = -150;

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
    let short = (RESERVE - health_to_spare(simulator, state, state.me(), own)).clamp(0, 1000);
    SHORT_OF_RESERVE * short * short
        + FOR_EACH_BELOW_LOW * (LOW_HEALTH - i32::from(state.least_health)).max(0)
}
