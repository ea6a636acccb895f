//! Any moment of a recording, quickly, in either direction.

use crate::game::Game;
use crate::playable::Playable;

/// Each bookmark holds a snake, so their number bounds the memory.
const MAX_BOOKMARKS: usize = 64;
const MIN_SPACING: usize = 1024;

/// A recording, and its game as it stood after some number of steps.
#[derive(Clone, Debug)]
pub struct Timeline<G: Playable = Game> {
    replay: G::Record,
    game: G,
    position: usize,
    /// The game at every multiple of `spacing` that has been reached so far.
    bookmarks: Vec<G>,
    spacing: usize,
}

impl<G: Playable> Timeline<G> {
    /// Stands before the first step.
    pub fn new(replay: G::Record) -> Timeline<G> {
        let game = G::start(&replay);
        let spacing = G::turns_in(&replay).div_ceil(MAX_BOOKMARKS).max(MIN_SPACING);
        Timeline { replay, bookmarks: vec![game.clone()], game, position: 0, spacing }
    }

    pub fn replay(&self) -> &G::Record {
        &self.replay
    }

    /// The game after [`Timeline::position`] steps.
    pub fn game(&self) -> &G {
        &self.game
    }

    pub fn position(&self) -> usize {
        self.position
    }

    /// The steps of the whole replay.
    pub fn len(&self) -> usize {
        G::turns_in(&self.replay)
    }

    /// Goes to the moment after `step` steps, or to the end if there are fewer.
    pub fn seek(&mut self, step: usize) {
        let target = step.min(self.len());
        let nearest = (target / self.spacing).min(self.bookmarks.len() - 1);
        if target < self.position || nearest * self.spacing > self.position + 1 {
            self.game = self.bookmarks[nearest].clone();
            self.position = nearest * self.spacing;
        }
        while self.position < target {
            self.game.replay_turn(&self.replay, self.position);
            self.position += 1;
            if self.position == self.bookmarks.len() * self.spacing {
                self.bookmarks.push(self.game.clone());
            }
        }
    }
}
