//! What the champion's search counts as cheap and dear, in steps.

#[derive(Clone, Copy, Debug)]
pub(super) struct Weights {
    /// A step alongside the newest part of the body.
    pub(super) step: f32,
    /// Added for a step with open space beside it.
    pub(super) open: f32,
    /// How much a wall counts as the newest part of the body.
    pub(super) wall: f32,
    /// Below 1, an old part of the body counts for more than its age says.
    pub(super) fading: f32,
    /// For each step that a hole stays shut, times its share of the free cells.
    pub(super) hole: f32,
    /// A hole that stays shut for long delays later apples too.
    pub(super) aging: f32,
    /// How much the bare twin counts as a hole, once the body lies on the other.
    pub(super) twin: f32,
    /// For each step still to go, while routes compete for a place in the beam.
    pub(super) to_go: f32,
    /// For each step that the next apple will be away on average.
    pub(super) next_apple: f32,
}

impl Weights {
    pub(super) fn at(_side: f32, _fill: f32) -> Weights {
        Weights {
            step: 0.25,
            open: 2.4,
            wall: 0.9,
            fading: 1.0,
            hole: 0.4,
            aging: 0.25,
            twin: 1.0,
            to_go: 1.0,
            next_apple: 1.6,
        }
    }
}
pub(super) fn width(_area: usize) -> usize {
    128
}
pub(super) fn finalists() -> usize {
    12
}
pub(super) fn detour() -> f32 {
    4.0
}
pub(super) fn hole_limit() -> usize {
    64
}
