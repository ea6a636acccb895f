//! One snake's time in the field.

use std::sync::Arc;
use std::time::Duration;

use chrono::{DateTime, Utc};

use super::{FIELD_STEP, FieldName, FieldWorld, SnakeFacts};
use crate::game::{Board, Cell, Mode, Score, Setup, Size, Speed};
use crate::ranking::Name;
use crate::replay::{Ending, GameId, Replay, Steering};

#[derive(Clone, Debug)]
pub struct Life {
    pub id: GameId,
    pub steps: u32,
    /// Its greatest length, which is its score.
    pub longest: u32,
    pub(crate) eaten: u32,
    /// The snakes that have run into it.
    pub catches: u32,
    pub end: Option<LifeEnd>,
}

#[derive(Clone, Debug)]
pub enum LifeEnd {
    /// With the head on that cell.
    CaughtBy(Arc<FieldName>, Cell),
    /// Its player stayed away for longer than the grace.
    Abandoned,
}

impl Life {
    pub(super) fn new(id: GameId) -> Life {
        Life { id, steps: 0, longest: FieldWorld::FIRST_LENGTH, eaten: 0, catches: 0, end: None }
    }

    pub(super) fn go_on(&mut self, snake: &SnakeFacts) {
        self.steps += 1;
        self.longest = self.longest.max(snake.length);
        self.eaten = snake.eaten;
    }

    pub fn duration(&self) -> Duration {
        FIELD_STEP * self.steps
    }

    /// It says no more than which table a life is ranked in.
    pub fn setup() -> Setup {
        Setup::new(Mode::FIELD, Board::open(Size::DEFAULT), 0)
    }

    /// As a game for the tables. It has no turns, since everybody else's would belong to them.
    pub fn record(&self, name: Name, now: DateTime<Utc>) -> Replay {
        Replay {
            id: self.id,
            setup: Life::setup().with_seed(self.id.0),
            turns: None,
            name,
            steering: Steering::Person,
            ranked: true,
            speed: Speed::DEFAULT,
            played_at: now,
            duration: self.duration(),
            pauses: 0,
            rules: Mode::FIELD.rules(),
            score: Score(self.longest),
            apples: self.eaten,
            ending: match self.end {
                Some(LifeEnd::CaughtBy(..)) => Ending::Caught,
                Some(LifeEnd::Abandoned) | None => Ending::Unfinished,
            },
        }
    }
}
