//! Scores for what no network has been fitted to: a snake alone, and a board larger than 19x19.

use super::features::Leaf;
use super::simulator::{SimulatedSnake, SimulatedState, Simulator};
use super::territory::Territory;

/// For a snake that can reach no tail, and has less room than its length.
const SHUT_IN: i32 = -4000;
const CELL_WHILE_SHUT_IN: i32 = 50;

// Among rivals.
/// Room beyond a snake's needs counts for little, or it would hold the centre and never eat.
const WHOLE_BOARD: i32 = 300;
const NEEDED_CELL: i32 = 12;
const CELLS_NEEDED: i32 = 40;
const CELLS_NEEDED_FOR_A_PART: i32 = 3;
const STEP_TO_FOOD: i32 = -20;
/// For a snake whose territory has no food. No food counts as further.
const MOST_STEPS_TO_FOOD: i32 = 30;
const PART_OF_LEAD: i32 = 450;
/// On top of that, for the first few. The longer snake wins head-on, and can push the other about.
const PART_OF_SMALL_LEAD: i32 = 200;
const SMALL_LEAD: i32 = 4;
const RIVAL: i32 = -700;

// Alone, where a snake lasts longest if it stays short.
const CAN_FOLLOW_TAIL: i32 = 2000;
const CELL: i32 = 10;
const PART_GROWN: i32 = -200;

pub(super) fn on_large_board<const WORDS: usize>(leaf: &Leaf<WORDS>) -> i32 {
    let Leaf { simulator, state, rival, territories: [mine, theirs], .. } = *leaf;
    let rivals = state.rivals().count() as i32;
    let worth = |snake: &SimulatedSnake, own: &Territory<WORDS>, sharers: i32| {
        let cells = own.cells.count();
        let harmless = (own.cells - simulator.hazards.harmful).count();
        let to_food = own.steps_to(state.food).filter(|_| !simulator.always_grows);
        let is_shut_in = cells < snake.length && own.steps_to(state.taken).is_none();
        let room = (cells + harmless) / (2 * sharers);
        let needed = CELLS_NEEDED + CELLS_NEEDED_FOR_A_PART * state.me().length.max(rival.length);
        WHOLE_BOARD * room / simulator.grid.size.area() as i32
            + NEEDED_CELL * room.min(needed)
            + STEP_TO_FOOD * to_food.unwrap_or(MOST_STEPS_TO_FOOD).min(MOST_STEPS_TO_FOOD)
            + i32::from(is_shut_in) * (SHUT_IN - CELL_WHILE_SHUT_IN * (snake.length - cells))
    };
    let lead = state.me().length - state.rivals().map(|rival| rival.length).max().unwrap_or(0);
    worth(state.me(), mine, 1) - worth(rival, theirs, rivals)
        + PART_OF_LEAD * lead
        + PART_OF_SMALL_LEAD * lead.clamp(-SMALL_LEAD, SMALL_LEAD)
        + RIVAL * (rivals - 1)
}

/// `grown` is counted from the first position of the search.
pub(super) fn alone<const WORDS: usize>(
    simulator: &Simulator<WORDS>,
    state: &SimulatedState<WORDS>,
    own: &Territory<WORDS>,
    grown: i32,
) -> i32 {
    let (cells, length) = (own.cells.count(), state.me().length);
    let room = if simulator.always_grows { cells } else { cells.min(2 * length) - 2 * length };
    CAN_FOLLOW_TAIL * i32::from(own.steps_to(state.taken).is_some())
        + CELL * room
        + PART_GROWN * grown
}
