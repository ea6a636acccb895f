//! A game in progress: a field, and the rules of its mode.

use std::fmt;
use std::time::Duration;

use super::field::{Field, Move};
use super::rules::{Rules, Verdict};
use super::{Board, Cell, Crash, Direction, Exit, Reading, Setup, Snake};

/// Apples in Classic; points in the league's modes; the length in [`Zmica`](super::Zmica).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub u32);

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The board is full, or the last room is left.
    Won,
    /// The snake ran into something.
    Died(Crash),
    /// A time attack ran its course.
    TimeUp,
}

/// What the latest step did, beyond moving the snake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Plain,
    Ate,
    /// The snake stands at the start of another board.
    NewRoom,
}

/// One game, from its start to its outcome.
#[derive(Clone, Debug)]
pub struct Game {
    setup: Setup,
    field: Field,
    rules: Box<dyn Rules>,
    step_limit: u64,
    steps: u64,
    last_meal: u64,
    last_step: Step,
    apples: u32,
    outcome: Option<Outcome>,
}

impl Game {
    /// The game before its first step.
    pub fn new(setup: Setup) -> Game {
        let (rules, field) = setup.mode().start(&setup);
        Game {
            step_limit: rules.step_limit().unwrap_or(u64::MAX),
            outcome: field.food.is_none().then_some(Outcome::Won),
            setup,
            field,
            rules,
            steps: 0,
            last_meal: 0,
            last_step: Step::Plain,
            apples: 0,
        }
    }

    /// A game with this snake and no food, which no play could set up in good time.
    #[cfg(test)]
    pub(crate) fn with_snake(board: Board, snake: Snake) -> Game {
        let mut game = Game::new(Setup::classic(board, 0));
        (game.field.snake, game.field.food) = (snake, None);
        game
    }

    /// Moves the snake one cell, in O(1) but for placing food. A game that is over stays as it is.
    #[inline]
    pub fn step(&mut self, direction: Direction) {
        if self.outcome.is_some() {
            return;
        }
        self.steps += 1;
        self.last_step = Step::Plain;
        match self.field.step(direction) {
            Ok(Move::Slid) => {}
            Ok(Move::Ate) => self.digest(),
            Err(crash) => self.outcome = Some(Outcome::Died(crash)),
        }
        if self.steps >= self.step_limit {
            self.outcome.get_or_insert(Outcome::TimeUp);
        }
    }

    fn digest(&mut self) {
        self.last_meal = self.steps;
        self.apples += u32::from(!self.exit().is_some_and(|exit| exit.open));
        self.last_step = Step::Ate;
        match self.rules.after_eating(&mut self.field, self.steps) {
            Verdict::GoOn => {}
            Verdict::NewRoom => self.last_step = Step::NewRoom,
            Verdict::Won => self.outcome = Some(Outcome::Won),
        }
    }

    /// The board that the snake is on now.
    pub fn board(&self) -> &Board {
        &self.field.board
    }

    /// The snake.
    pub fn snake(&self) -> &Snake {
        &self.field.snake
    }

    /// The cell to head for. There is always one while the game goes on.
    pub fn food(&self) -> Option<Cell> {
        self.field.food
    }

    /// The score so far.
    pub fn score(&self) -> Score {
        self.rules.score(self.apples)
    }

    /// The steps taken, a fatal one included.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// How the game ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(crate) fn apples(&self) -> u32 {
        self.apples
    }

    /// The least that the score would be after so many more apples.
    pub(crate) fn score_with_more_apples(&self, apples: u32) -> Score {
        self.rules.score_with_more(self.apples, apples)
    }

    /// The steps since the snake last ate.
    pub(crate) fn hunger(&self) -> u64 {
        self.steps - self.last_meal
    }

    pub(crate) fn last_step(&self) -> Step {
        self.last_step
    }

    /// Whether the snake would live through a step in `direction`.
    pub(crate) fn survives(&self, direction: Direction) -> bool {
        self.field.survives(direction)
    }

    /// The time between steps, in the modes that fix it.
    pub(crate) fn fixed_step_time(&self) -> Option<Duration> {
        self.rules.step_time()
    }

    pub(crate) fn has_time_limit(&self) -> bool {
        self.rules.step_limit().is_some()
    }

    pub(crate) fn exit(&self) -> Option<Exit> {
        self.rules.exit()
    }

    /// What the mode shows beside the score.
    pub(crate) fn readings(&self) -> Vec<Reading> {
        self.rules.readings(self.apples, self.steps)
    }
}
