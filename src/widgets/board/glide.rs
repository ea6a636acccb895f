//! How far a snake has come between two steps.

use std::time::Duration;

/// In parts of a step. It is for drawing only: the game knows whole steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Glide(pub(crate) u16);

impl Glide {
    /// More would take a step past 400 bytes in a large window.
    pub(crate) const PARTS: u16 = 2;
    /// Quicker steps look smooth as they are.
    pub(crate) const SHORTEST_STEP: Duration = Duration::from_millis(50);

    /// The pixels that this comes to in a cell of `side`.
    pub(super) fn pixels(self, side: u16) -> u16 {
        self.0 * side / Glide::PARTS
    }
}
