//! What a network is told of a position: numbers of about 1 or less, each with its name.

use super::cell_bits::CellBits;
use super::hunger::health_to_spare;
use super::simulator::{SimulatedSnake, SimulatedState, Simulator};
use super::territory::Territory;

/// How many there are of the whole position, and of each of the two sides.
const OF_POSITION: usize = 22;
const OF_SIDE: usize = 23;
pub const FEATURES: usize = OF_POSITION + 2 * OF_SIDE;

/// A position where the search stops. Of several rivals, the nearest stands for all.
pub(super) struct Leaf<'a, const WORDS: usize> {
    pub(super) simulator: &'a Simulator<WORDS>,
    pub(super) state: &'a SimulatedState<WORDS>,
    pub(super) rival: &'a SimulatedSnake,
    /// The duelist's, and its rivals'.
    pub(super) territories: &'a [Territory<'a, WORDS>; 2],
    /// From 0 just after the safe area has shrunk, up to 1 when it shrinks again.
    pub(super) shrinking: f32,
}

impl<const WORDS: usize> Leaf<'_, WORDS> {
    /// Hands `put` each feature: whose it is, its name and its value.
    #[inline(always)]
    pub(super) fn describe(&self, mut put: impl FnMut(&'static str, &'static str, f32)) {
        let Leaf { simulator, state, rival, territories: [mine, theirs], .. } = *self;
        let (grid, me) = (&simulator.grid, state.me());
        let food =
            [mine, theirs].map(|own| (own.cells & state.food).cells().take(8).count() as i32);
        let lead = me.length - rival.length;
        let [across, down] = grid.gaps(me.head, rival.head).map(|gap| gap as i32);
        let lengths = || state.rivals().map(|rival| rival.length);
        let (rivals, longest) = (lengths().count() as i32, lengths().max().unwrap_or(0));
        let others =
            lengths().map(|length| (me.length - length).signum()).sum::<i32>() - lead.signum();

        let mut put_here = |name, value| put("", name, value);
        put_here("is-longer", up_to(1, lead));
        put_here("is-as-long", flag(lead == 0));
        put_here("small-lead", up_to(3, lead));
        put_here("lead", 2.0 * up_to(16, lead));
        put_here("lead-after-food", up_to(2, lead + food[0] - food[1]));
        put_here("board-filled", 3.0 * self.share(me.length + lengths().sum::<i32>()));
        put_here("length", up_to(30, me.length));
        put_here("heads-near", nearness(Some(across + down - 1)));
        put_here("heads-aslant", up_to(4, across.min(down)));
        put_here("heads-on-one-colour", flag((across + down) % 2 == 0));
        put_here("wraps", flag(grid.wraps));
        put_here("trails", flag(simulator.leaves_trails));
        put_here("hazards", self.share(simulator.hazards.count));
        put_here("shrinking", self.shrinking);
        put_here("third-snake", flag(rivals > 1));
        put_here("further-snakes", up_to(3, (rivals - 2).max(0)));
        put_here("others-shorter", up_to(2, others));
        put_here("lead-on-longest", if rivals > 1 { up_to(5, me.length - longest) } else { 0.0 });
        let my_room = self.describe_side(me, mine, food[0], |name, value| put("my-", name, value));
        let their_room =
            self.describe_side(rival, theirs, food[1], |name, value| put("their-", name, value));

        let border =
            (grid.beside(mine.cells) - mine.cells - state.taken - simulator.hazards.deadly).count();
        put("", "room-lead", up_to(8, my_room - their_room));
        put("", "border", up_to(10, border));
        put("", "walled-off", flag(border == 0));
        put("", "room-lead-walled-off", flag(border == 0) * up_to(4, my_room - their_room));
    }

    /// Returns the cells of the territory that a path could use.
    #[inline(always)]
    fn describe_side(
        &self,
        snake: &SimulatedSnake,
        own: &Territory<WORDS>,
        food: i32,
        mut put: impl FnMut(&'static str, f32),
    ) -> i32 {
        let Leaf { simulator, state, .. } = *self;
        let (grid, hazards) = (&simulator.grid, &simulator.hazards);
        let cells = own.cells.count();
        // A path takes the two colours in turn, so the cells of one beyond the other's are wasted.
        let wasted = (2 * (own.cells & grid.dark).count() - cells).abs();
        let harmful = if hazards.count > 0 { (own.cells & hazards.harmful).count() } else { 0 };
        let [left, right, up, down] = grid.stepped(own.cells);
        let wide = own.cells & (left | right) & (up | down);
        let passable = wide | (left & right) | (up & down);
        let (to_food, to_tail) = (own.steps_to(state.food), own.steps_to(state.taken));
        let spare = health_to_spare(simulator, state, snake, own);
        let place = grid.place(snake.head);
        let from_edge =
            |at: u32, side: u32| if grid.wraps { 0 } else { at.min(side - 1 - at) as i32 };
        let edges = [from_edge(place.x, grid.size.width()), from_edge(place.y, grid.size.height())];

        put("room", 3.0 * self.share(cells));
        put("small-room", up_to(12, cells - wasted));
        put("room-for-length", ((cells - wasted) as f32 / snake.length as f32).min(2.0) - 1.0);
        put("room-of-one-colour", up_to(6, wasted));
        put("room-on-rim", 6.0 * self.share((own.cells & hazards.rim).count()));
        put("room-in-hazards", 4.0 * self.share(harmful));
        put("narrow-room", up_to(12, (own.cells - wide).count()));
        put("near-room", up_to(16, own.within(3).count()));
        put("moves", up_to(3, own.within(1).count()));
        put("dead-ends", up_to(6, (own.cells - passable - own.within(1)).count()));
        put("tail-near", nearness(to_tail));
        put("tail-room", up_to(16, (own.cells & state.taken).count()));
        put(
            "turns-to-spare",
            if to_tail.is_some() {
                1.0
            } else {
                up_to(10, cells - wasted - self.turns_shut_in(snake, own))
            },
        );
        put("food", food as f32 / 3.0);
        put("food-near", nearness(to_food));
        put("health", up_to(100, snake.health.into()));
        put("health-to-spare", up_to(25, spare));
        put("hazard-depth", up_to(3, hazards.depth(snake.head)));
        put("off-the-edge", up_to(2, edges[0].min(edges[1])));
        put(
            "central",
            4.0 * (edges[0] + edges[1]) as f32 / (grid.size.width() + grid.size.height()) as f32
                - 1.0,
        );
        put("growing", flag(snake.folded() > 0));
        put("odd-length", flag(snake.length % 2 == 1));
        put("own-tail", flag(own.cells.contains(simulator.body(snake)[0])));
        cells - wasted
    }

    /// The turns until a tail opens a way out of a territory.
    fn turns_shut_in(&self, snake: &SimulatedSnake, own: &Territory<WORDS>) -> i32 {
        let Leaf { simulator, state, .. } = *self;
        if simulator.always_grows {
            return 0;
        }
        let around = simulator.grid.beside(own.cells | CellBits::from_iter([snake.head]));
        let opens = |other: &SimulatedSnake| {
            let from_tail = simulator.body(other).iter().position(|&cell| around.contains(cell))?;
            Some(from_tail as i32 + other.folded() as i32)
        };
        state.snakes().iter().filter_map(opens).min().unwrap_or(snake.length)
    }

    /// Of the board.
    fn share(&self, cells: i32) -> f32 {
        cells as f32 * (1.0 / self.simulator.grid.size.area() as f32)
    }
}

/// From -1 to 1. It grows no more beyond `limit`.
#[inline(always)]
fn up_to(limit: i32, value: i32) -> f32 {
    value.clamp(-limit, limit) as f32 * (1.0 / limit as f32)
}

/// 1 at no distance, and 0 out of reach.
#[inline(always)]
fn nearness(steps: Option<i32>) -> f32 {
    steps.map_or(0.0, |steps| 4.0 / (4 + steps) as f32)
}

#[inline(always)]
fn flag(is_so: bool) -> f32 {
    u8::from(is_so).into()
}
