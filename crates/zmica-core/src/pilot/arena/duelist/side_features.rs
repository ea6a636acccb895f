//! The features that a network is told twice: of the duelist, and of its rival.

use super::cell_bits::CellBits;
use super::features::{Leaf, flag, nearness, up_to};
use super::hunger::health_to_spare;
use super::simulator::SimulatedSnake;
use super::territory::Territory;

#[derive(Clone, Copy)]
pub(super) struct Side<'a, const WORDS: usize> {
    snake: &'a SimulatedSnake,
    other: &'a SimulatedSnake,
    own: &'a Territory<'a, WORDS>,
    /// How much of it lies in the territory.
    pub(super) food: i32,
    /// The cells of the territory that a path could use.
    pub(super) room: i32,
}

impl<'a, const WORDS: usize> Side<'a, WORDS> {
    #[inline(always)]
    pub(super) fn new(
        leaf: &Leaf<WORDS>,
        snake: &'a SimulatedSnake,
        other: &'a SimulatedSnake,
        own: &'a Territory<WORDS>,
    ) -> Self {
        let dark = leaf.simulator.grid.dark;
        // A path takes the two colours in turn, so the cells of one beyond the other's are wasted.
        let room = 2 * (own.cells & dark).count().min((own.cells - dark).count());
        Side { snake, other, own, food: (own.cells & leaf.state.food).count().min(8), room }
    }
}

#[inline(always)]
pub(super) fn describe_side<const WORDS: usize>(
    leaf: &Leaf<WORDS>,
    side: &Side<WORDS>,
    mut put: impl FnMut(&'static str, f32),
) {
    let (Leaf { simulator, state, .. }, Side { snake, other, own, food, room }) = (leaf, *side);
    let (grid, hazards) = (&simulator.grid, &simulator.hazards);

    // How large the territory is.
    let cells = own.cells.count();
    put("room", 3.0 * leaf.share(cells));
    put("small-room", up_to(12, room));
    put("room-for-length", (room as f32 / snake.length as f32).min(2.0) - 1.0);
    put("room-of-one-colour", up_to(6, cells - room));
    put("free-room", up_to(40, (own.cells - state.taken).count()));
    put("room-on-rim", 6.0 * leaf.share((own.cells & hazards.rim).count()));
    let harmful = if hazards.count > 0 { (own.cells & hazards.harmful).count() } else { 0 };
    put("room-in-hazards", 4.0 * leaf.share(harmful));

    // Its shape.
    let [left, right, up, down] = grid.stepped(own.cells);
    let wide = own.cells & (left | right) & (up | down);
    let passable = wide | (left & right) | (up & down);
    put("moves", up_to(3, own.within(1).count()));
    put("room-in-3-steps", up_to(16, own.within(3).count()));
    put("room-in-5-steps", up_to(30, own.within(5).count()));
    put("room-in-8-steps", up_to(50, own.within(8).count()));
    put("furthest-room", up_to(20, own.steps_to_furthest()));
    put("open-room", up_to(30, (own.cells & left & right & up & down).count()));
    put("narrow-room", up_to(12, (own.cells - wide).count()));
    put("dead-ends", up_to(6, (own.cells - passable - own.within(1)).count()));

    // What the tails leave to it.
    let around = left | right | up | down;
    let opening = |snake, turns: u32| {
        up_to(turns as i32 / 2 + 1, (around & simulator.cells_left(snake, turns)).count())
    };
    let (tail, other_tail) = (simulator.body(snake)[0], simulator.body(other)[0]);
    let to_tail = own.steps_to(state.taken);
    let whole_body = simulator.cells_left(snake, snake.length as u32);
    put("tail-near", nearness(to_tail));
    put("tail-room", up_to(16, (own.cells & state.taken).count()));
    put("own-tail", flag(own.cells.contains(tail)));
    put("own-body", up_to(20, (own.cells & whole_body).count()));
    put("to-own-tail", up_to(12, grid.distance(snake.head, tail) as i32));
    put("to-other-tail", up_to(12, grid.distance(snake.head, other_tail) as i32));
    put("own-opens-in-4", opening(snake, 4));
    put("own-opens-in-12", opening(snake, 12));
    put("other-opens-in-4", opening(other, 4));
    put("other-opens-in-12", opening(other, 12));
    let to_spare = if to_tail.is_some() { 10 } else { room - turns_shut_in(leaf, side) };
    put("turns-to-spare", up_to(10, to_spare));

    put("food", food as f32 / 3.0);
    put("food-near", nearness(own.steps_to(state.food)));
    put("health", up_to(100, snake.health.into()));
    put("health-to-spare", up_to(25, health_to_spare(simulator, state, snake, own)));
    put("growing", flag(snake.folded() > 0));
    put("odd-length", flag(snake.length % 2 == 1));

    // Where the head is.
    let (place, width, height) = (grid.place(snake.head), grid.size.width(), grid.size.height());
    let from_edge = |at: u32, side: u32| if grid.wraps { 0 } else { at.min(side - 1 - at) as i32 };
    let (across, down) = (from_edge(place.x, width), from_edge(place.y, height));
    put("hazard-depth", up_to(3, hazards.depth(snake.head)));
    put("off-the-edge", up_to(2, across.min(down)));
    put("central", 4.0 * (across + down) as f32 / (width + height) as f32 - 1.0);
}

/// The turns until a tail opens a way out of the territory.
fn turns_shut_in<const WORDS: usize>(leaf: &Leaf<WORDS>, side: &Side<WORDS>) -> i32 {
    let Leaf { simulator, state, .. } = *leaf;
    if simulator.always_grows {
        return 0;
    }
    let around = simulator.grid.beside(side.own.cells | CellBits::from_iter([side.snake.head]));
    let opens = |snake: &SimulatedSnake| {
        let from_tail = simulator.body(snake).iter().position(|&cell| around.contains(cell))?;
        Some(from_tail as i32 + snake.folded() as i32)
    };
    state.snakes().iter().filter_map(opens).min().unwrap_or(side.snake.length)
}
