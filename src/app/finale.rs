//! The short animation at the end of a game.

use std::time::Duration;

use crate::game::{Game, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Finale {
    pub(crate) frame: u16,
    pub(crate) frames: u16,
}

impl Finale {
    pub(super) const PERIOD: Duration = Duration::from_millis(60);
    /// What stays on the screen afterwards.
    pub(crate) const STILL: Finale = Finale { frame: 1, frames: 1 };

    pub(super) fn of(game: &Game) -> Finale {
        Finale { frame: 0, frames: if game.outcome() == Some(Outcome::Won) { 45 } else { 12 } }
    }

    /// Moves on by `frames`, and tells whether it is over.
    pub(super) fn advance(&mut self, frames: u16) -> bool {
        self.frame = self.frames.min(self.frame + frames);
        self.is_over()
    }

    pub(crate) fn is_over(self) -> bool {
        self.frame == self.frames
    }
}
