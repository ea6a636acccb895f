//! What a network is told of a position: numbers of about 1 or less, each with its name.

use super::crowd_features::{OF_CROWD, describe_crowd};
use super::side_features::{Side, describe_side};
use super::simulator::{SimulatedSnake, SimulatedState, Simulator};
use super::territory::Territory;

/// How many there are of the whole position, and of each of the two sides.
const OF_POSITION: usize = 22;
const OF_SIDE: usize = 35;
/// Those of a crowd come last, so that a duel can leave them out.
pub(super) const OF_DUEL: usize = OF_POSITION + 2 * OF_SIDE;
pub const FEATURES: usize = OF_DUEL + OF_CROWD;

/// A position where the search stops. Of several rivals, the nearest is `rival`.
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
    #[inline(always)]
    pub(super) fn features(&self) -> [f32; FEATURES] {
        let (mut features, mut count) = ([0.0; FEATURES], 0);
        self.describe(|_, _, value| {
            features[count] = value;
            count += 1;
        });
        features
    }

    /// Hands `put` each feature: whose it is, its name and its value.
    #[inline(always)]
    pub(super) fn describe(&self, mut put: impl FnMut(&'static str, &'static str, f32)) {
        let Leaf { simulator, state, rival, territories: [mine, theirs], .. } = *self;
        let (grid, me) = (&simulator.grid, state.me());
        let my_side = Side::new(self, me, rival, mine);
        let their_side = Side::new(self, rival, me, theirs);
        describe_side(self, &my_side, |name, value| put("my-", name, value));
        describe_side(self, &their_side, |name, value| put("their-", name, value));

        let mut put = |name, value| put("", name, value);
        let lead = me.length - rival.length;
        let rivals_length = state.rivals().map(|rival| rival.length).sum::<i32>();
        put("is-longer", up_to(1, lead));
        put("is-as-long", flag(lead == 0));
        put("small-lead", up_to(3, lead));
        put("lead", 2.0 * up_to(16, lead));
        put("lead-after-food", up_to(2, lead + my_side.food - their_side.food));
        put("board-filled", 3.0 * self.share(me.length + rivals_length));
        put("length", up_to(30, me.length));

        let [across, down] = grid.gaps(me.head, rival.head).map(|gap| gap as i32);
        // Only heads on one colour of the chequer can ever meet.
        let (on_one_colour, can_meet) = (flag((across + down) % 2 == 0), flag(across + down == 2));
        put("heads-near", nearness(Some(across + down - 1)));
        put("heads-aslant", up_to(4, across.min(down)));
        put("heads-on-one-colour", on_one_colour);
        put("longer-on-one-colour", on_one_colour * up_to(1, lead));
        put("heads-can-meet", can_meet);
        put("longer-and-can-meet", can_meet * up_to(1, lead));

        let room_lead = my_side.room - their_side.room;
        let border =
            (grid.beside(mine.cells) - mine.cells - state.taken - simulator.hazards.deadly).count();
        put("room-lead", up_to(8, room_lead));
        put("room-share", 2.0 * room_lead as f32 / (my_side.room + their_side.room + 2) as f32);
        put("border", up_to(10, border));
        put("walled-off", flag(border == 0));
        put("room-lead-walled-off", flag(border == 0) * up_to(4, room_lead));

        put("wraps", flag(grid.wraps));
        put("trails", flag(simulator.leaves_trails));
        put("hazards", self.share(simulator.hazards.count));
        put("shrinking", self.shrinking);

        if state.is_crowd() {
            describe_crowd(self, put);
        }
    }

    /// Of the board.
    pub(super) fn share(&self, cells: i32) -> f32 {
        cells as f32 * (1.0 / self.simulator.grid.size.area() as f32)
    }
}

/// From -1 to 1. It grows no more beyond `limit`.
#[inline(always)]
pub(super) fn up_to(limit: i32, value: i32) -> f32 {
    value.clamp(-limit, limit) as f32 * (1.0 / limit as f32)
}

/// 1 at no distance, and 0 out of reach.
#[inline(always)]
pub(super) fn nearness(steps: Option<i32>) -> f32 {
    steps.map_or(0.0, |steps| 4.0 / (4 + steps) as f32)
}

#[inline(always)]
pub(super) fn flag(is_so: bool) -> f32 {
    u8::from(is_so).into()
}
