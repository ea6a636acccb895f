//! The way back onto the streets, for a snake that someone else has been steering.

use super::streets::Streets;
use crate::pilot::View;
use crate::pilot::grid::Spot;
use crate::pilot::position::Position;

/// The tries that the search gets, beyond the length of the walk.
const BUDGET: usize = 10_000;

/// A walk along `streets` as long as the snake, after which all of it obeys them. It goes round
/// the apples, so the snake does not grow and no new apple can appear in its way.
pub(super) fn walk_onto(streets: &Streets, view: &View<'_>) -> Option<Vec<Spot>> {
    let steps = view.snake.length();
    let is_food = |spot: Spot| view.foods.contains(&streets.size.cell(spot));
    let exits = |from: Spot, _step| {
        let lanes = streets.after(streets.lane_at(from)).into_iter();
        lanes.filter_map(|lane| streets.spot_of(lane)).filter(move |&to| !is_food(to))
    };
    let walk = Position::of(view).longest_walk(steps, steps + BUDGET, exits);
    (walk.len() == steps).then_some(walk)
}
