//! The features that only a position with three snakes or more has.

use super::cell_bits::CellBits;
use super::features::{Leaf, nearness, up_to};
use super::grid::BitGrid;
use super::simulator::MOST_SNAKES;

pub(super) const OF_CROWD: usize = 24;

/// A rival, as the duelist sees it.
#[derive(Clone, Copy, Default)]
struct RivalFacts {
    head: u16,
    /// From the duelist's head.
    steps: i32,
    /// The duelist's, in length.
    lead: i32,
    health: i32,
    way_out: i32,
}

#[inline(always)]
pub(super) fn describe_crowd<const WORDS: usize>(
    leaf: &Leaf<WORDS>,
    mut put: impl FnMut(&'static str, f32),
) {
    let Leaf { simulator, state, territories: [mine, _], .. } = *leaf;
    let (grid, me, open) = (&simulator.grid, state.me(), simulator.open_cells(state));

    let (mut rivals, mut count) = ([RivalFacts::default(); MOST_SNAKES], 0);
    for (steps, index) in state.rivals_by_distance(grid) {
        let rival = &state.snakes()[index];
        rivals[count] = RivalFacts {
            head: rival.head,
            steps,
            lead: me.length - rival.length,
            health: rival.health.into(),
            way_out: way_out(grid, open, rival.head),
        };
        count += 1;
    }
    let rivals = &rivals[..count];
    let (nearest, second, third, others) = (rivals[0], rivals[1], rivals.get(2), &rivals[1..]);

    let leads = || rivals.iter().map(|rival| rival.lead);
    put("third-snake", 1.0);
    put("further-snakes", up_to(3, others.len() as i32 - 1));
    put("others-shorter", up_to(2, others.iter().map(|other| other.lead.signum()).sum()));
    put("lead-on-longest", up_to(5, leads().min().unwrap_or(0)));
    put("lead-on-shortest", up_to(5, leads().max().unwrap_or(0)));
    put("lead-on-all", up_to(24, leads().sum()));

    put("second-near", nearness(Some(second.steps - 1)));
    put("longer-than-second", up_to(1, second.lead));
    put("lead-on-second", up_to(4, second.lead));
    put("third-near", nearness(third.map(|third| third.steps - 1)));
    put("lead-on-third", up_to(3, third.map_or(0, |third| third.lead)));

    // Two rivals can close in from both sides, unless they are busy with each other.
    let apart = grid.distance(nearest.head, second.head) as i32;
    put("rivals-near-each-other", nearness(Some(apart - 1)));
    put("between-rivals", 1.0 - up_to(8, nearest.steps + second.steps - apart));

    // The steps to those with whom it would not survive a head-on.
    let threats = || rivals.iter().filter(|rival| rival.lead <= 0).map(|rival| rival.steps);
    let on_my_colour = threats().find(|steps| steps % 2 == 0);
    put("threat-near", nearness(threats().next().map(|steps| steps - 1)));
    put("threats-near", threats().map(|steps| up_to(6, (7 - steps).max(0))).sum());
    put("threat-on-my-colour", nearness(on_my_colour.map(|steps| steps - 1)));

    // The rivals' territories are counted as one, which hides that one of them is in trouble.
    let least_way_out = others.iter().map(|other| other.way_out).min().unwrap_or(0);
    let least_health = rivals.iter().map(|rival| rival.health).min().unwrap_or(0);
    put("my-way-out", up_to(14, way_out(grid, open, me.head)));
    put("nearest-way-out", up_to(14, nearest.way_out));
    put("others-way-out", up_to(14, least_way_out));
    put("rivals-least-health", up_to(40, least_health));

    // Food outside the territory may yet be had, and new food goes to whoever has the free room.
    let to_food = state.food.cells().map(|food| grid.distance(me.head, food) as i32).min();
    let (free, my_free) = ((grid.all - state.taken).count(), (mine.cells - state.taken).count());
    put("any-food-near", nearness(to_food));
    put("any-food", up_to(6, state.food.count()));
    put("share-of-free-room", 2.0 * my_free as f32 / (free + 1) as f32);
    put("is-short", 1.0 - up_to(8, me.length - 3));
}

/// How many of the `open` cells a head can reach in three steps, whoever else can.
#[inline(always)]
fn way_out<const WORDS: usize>(grid: &BitGrid<WORDS>, open: CellBits<WORDS>, head: u16) -> i32 {
    let mut reached = CellBits::from_iter([head]);
    for _ in 0..3 {
        reached = (reached | grid.beside(reached)) & open;
    }
    reached.count()
}
