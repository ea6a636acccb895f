//! Any moment of a replay, quickly, in either direction.

use super::Replay;
use crate::game::Game;

/// Each bookmark holds a snake, so their number bounds the memory.
const MAX_BOOKMARKS: usize = 64;
const MIN_SPACING: usize = 1024;

/// A replay, and its game as it stood after some number of steps.
#[derive(Clone, Debug)]
pub(crate) struct Timeline {
    replay: Replay,
    game: Game,
    position: usize,
    /// The game at every multiple of `spacing` that has been reached so far.
    bookmarks: Vec<Game>,
    spacing: usize,
}

impl Timeline {
    /// Stands before the first step.
    pub(crate) fn new(replay: Replay) -> Timeline {
        let game = Game::new(replay.setup.clone());
        let spacing = replay.steps().len().div_ceil(MAX_BOOKMARKS).max(MIN_SPACING);
        Timeline { replay, bookmarks: vec![game.clone()], game, position: 0, spacing }
    }

    pub(crate) fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The game after [`Timeline::position`] steps.
    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn position(&self) -> usize {
        self.position
    }

    /// The steps of the whole replay.
    pub(crate) fn len(&self) -> usize {
        self.replay.steps().len()
    }

    /// Goes to the moment after `step` steps, or to the end if there are fewer.
    pub(crate) fn seek(&mut self, step: usize) {
        let target = step.min(self.len());
        let nearest = (target / self.spacing).min(self.bookmarks.len() - 1);
        if target < self.position || nearest * self.spacing > self.position + 1 {
            self.game = self.bookmarks[nearest].clone();
            self.position = nearest * self.spacing;
        }
        for &turn in &self.replay.steps()[self.position..target] {
            self.game.step(turn);
            self.position += 1;
            if self.position == self.bookmarks.len() * self.spacing {
                self.bookmarks.push(self.game.clone());
            }
        }
    }
}
