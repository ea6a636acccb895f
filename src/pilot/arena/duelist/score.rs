//! How good a position is for the duelist, where the search stops.

use super::simulator::{Simulator, Snake, State};
use super::territory::{Territory, divide};

const CELL: i32 = 10;
const RIM_CELL: i32 = -4;
const LENGTH: i32 = 80;
const FOOD: i32 = 20;
const STEP_TO_FOOD: i32 = -3;
const STARVING: i32 = -500;
const RIVAL: i32 = -500;

pub(super) fn score<const WORDS: usize>(simulator: &Simulator<WORDS>, state: &State<WORDS>) -> i32 {
    let [mine, theirs] = divide(simulator, state);
    let Some(rival) = state.rivals().max_by_key(|rival| rival.length) else { return 0 };
    let rivals = state.rivals().count() as i32;
    let worth = |snake: &Snake, territory: &Territory<WORDS>, sharers: i32| {
        let to_food = i32::from(territory.to_food.unwrap_or(20));
        let ground = CELL * territory.cells.count()
            + RIM_CELL * (territory.cells & simulator.grid.rim).count()
            + FOOD * (territory.cells & state.food).count();
        ground / sharers
            + LENGTH * i32::from(snake.length)
            + STEP_TO_FOOD * to_food
            + STARVING * i32::from(to_food > snake.health.into())
    };
    worth(state.me(), &mine, 1) - worth(rival, &theirs, rivals) + RIVAL * (rivals - 1)
}
