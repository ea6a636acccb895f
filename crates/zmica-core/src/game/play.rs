//! A game in progress: a field, and the rules of its mode and its twists.

use std::time::Duration;

use super::playfield::{Playfield, SafeMove};
use super::rules::{GameProgress, Rules, StepVerdict};
use super::twist::{Happening, TwistRules};
use super::{
    Board, Cell, Crash, Dice, Direction, Exit, Reading, Score, Setup, Snake, Speed, Split, Thing,
};

/// Keeps the twists' chance apart from the apples'.
const TWISTS_SALT: u64 = 0x5a4d_4943_415f_5457;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
pub enum Step {
    Plain,
    Ate,
    /// The snake stands at the start of another board.
    NewRoom,
}

/// One game, from its start to its outcome.
#[derive(Clone, Debug)]
pub struct Game {
    setup: Setup,
    field: Playfield,
    rules: Box<dyn Rules>,
    twists: Vec<Box<dyn TwistRules>>,
    twists_dice: Dice,
    step_limit: u64,
    steps: u64,
    /// The step on which the snake last got further than ever before.
    last_gain: u64,
    /// The cells that it has lost and not grown back.
    lost_length: usize,
    /// The step and the time of the latest meal, since when all steps have been equally long.
    last_meal: (u64, Duration),
    last_step: Step,
    apples: u32,
    outcome: Option<Outcome>,
}

impl Game {
    /// The game before its first step.
    pub fn new(setup: Setup) -> Game {
        let (rules, field) = setup.mode().start(&setup);
        let mut game = Game {
            step_limit: rules.step_limit().unwrap_or(u64::MAX),
            outcome: field.foods.is_empty().then_some(Outcome::Won),
            twists: setup.variant().twists.iter().map(|twist| twist.start()).collect(),
            twists_dice: Dice::new(setup.seed() ^ TWISTS_SALT),
            setup,
            field,
            rules,
            steps: 0,
            last_gain: 0,
            lost_length: 0,
            last_meal: (0, Duration::ZERO),
            last_step: Step::Plain,
            apples: 0,
        };
        game.twist();
        game
    }

    /// A game with this snake and no food, which no play could set up in good time.
    #[cfg(any(test, feature = "testing"))]
    pub fn with_snake(board: Board, snake: Snake) -> Game {
        let mut game = Game::new(Setup::classic(board, 0));
        (game.field.snake, game.field.foods) = (snake, Vec::new());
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
        match self.field.step(self.field.forced.unwrap_or(direction)) {
            Ok(SafeMove::Slid) => {}
            Ok(SafeMove::Ate) => self.digest(),
            Err(_) if self.is_forgiving() => {}
            Err(crash) => self.outcome = Some(Outcome::Died(crash)),
        }
        if !self.twists.is_empty() && self.outcome.is_none() {
            self.twist();
        }
        if self.steps >= self.step_limit {
            self.outcome.get_or_insert(Outcome::TimeUp);
        }
    }

    fn digest(&mut self) {
        let time = self.time().unwrap_or_default();
        self.last_meal = (self.steps, time);
        match self.lost_length.checked_sub(1) {
            Some(still_lost) => self.lost_length = still_lost,
            None => self.last_gain = self.steps,
        }
        self.apples += u32::from(!self.exit().is_some_and(|exit| exit.open));
        self.last_step = Step::Ate;
        let so_far = GameProgress { steps: self.steps, apples: self.apples, time };
        match self.rules.after_eating(&mut self.field, so_far) {
            StepVerdict::GoOn => {}
            StepVerdict::NewRoom => self.last_step = Step::NewRoom,
            StepVerdict::Won => self.outcome = Some(Outcome::Won),
        }
    }

    fn twist(&mut self) {
        let (meal, length) =
            ((self.last_step == Step::Ate).then_some(self.apples), self.snake().length());
        let what = Happening { meal, taken: self.field.taken.take() };
        for twist in &mut self.twists {
            twist.after_step(&mut self.field, what, &mut self.twists_dice);
        }
        self.lost_length += length - self.snake().length();
    }

    fn is_forgiving(&self) -> bool {
        self.twists.iter().any(|twist| twist.forgives())
    }

    /// The board that the snake is on now.
    pub fn board(&self) -> &Board {
        &self.field.board
    }

    /// The snake.
    pub fn snake(&self) -> &Snake {
        &self.field.snake
    }

    /// The cell to head for: of several apples, the nearest. There is always one while the game
    /// goes on.
    #[inline]
    pub fn food(&self) -> Option<Cell> {
        let (board, head) = (self.board(), self.snake().head());
        self.foods().iter().copied().min_by_key(|&food| board.distance(head, food))
    }

    pub fn foods(&self) -> &[Cell] {
        &self.field.foods
    }

    pub fn things(&self) -> &[Thing] {
        &self.field.things
    }

    /// The score so far.
    pub fn score(&self) -> Score {
        self.with_points(self.rules.score(self.apples))
    }

    /// The steps taken, a fatal one included.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// How the game ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn apples(&self) -> u32 {
        self.apples
    }

    /// The least that the score would be after so many more apples.
    pub fn score_with_more_apples(&self, apples: u32) -> Score {
        self.with_points(self.rules.score_with_more(self.apples, apples))
    }

    fn with_points(&self, score: Score) -> Score {
        Score(self.twists.iter().fold(score.0, |score, twist| score + twist.points()))
    }

    /// What its table ranks it by.
    pub fn merit(&self) -> Score {
        self.time()
            .filter(|_| self.outcome == Some(Outcome::Won))
            .map_or(self.score(), Score::of_time)
    }

    /// The steps so far times their lengths, in a timed mode.
    pub fn time(&self) -> Option<Duration> {
        let (steps, time) = self.last_meal;
        let since = u32::try_from(self.steps - steps).unwrap_or(u32::MAX);
        Some(time + self.step_time(self.setup.speed()?) * since)
    }

    pub fn splits(&self) -> &[Split] {
        self.rules.splits()
    }

    /// The steps since the snake last ate, other than to grow back what it had lost.
    pub fn hunger(&self) -> u64 {
        self.steps - self.last_gain
    }

    pub fn last_step(&self) -> Step {
        self.last_step
    }

    /// Whether the snake would live through a step in `direction`.
    pub fn survives(&self, direction: Direction) -> bool {
        self.is_forgiving() || self.can_move(self.forced().unwrap_or(direction))
    }

    pub fn can_move(&self, direction: Direction) -> bool {
        self.field.survives(direction)
    }

    /// The way of the next step, if that is out of the player's hands.
    #[inline]
    pub fn forced(&self) -> Option<Direction> {
        self.field.forced
    }

    /// The length of the next step for a player who has chosen `speed`.
    pub fn step_time(&self, speed: Speed) -> Duration {
        let chosen = self.setup.speed().unwrap_or(speed).step_time();
        self.twisted_time(self.rules.step_time().unwrap_or(chosen))
    }

    /// What the twists make of a step that would take `usual`.
    pub fn twisted_time(&self, usual: Duration) -> Duration {
        self.twists.iter().fold(usual, |time, twist| twist.step_time(time, self.apples))
    }

    /// The time between steps, in the modes that fix it.
    pub fn fixed_step_time(&self) -> Option<Duration> {
        self.rules.step_time()
    }

    pub fn has_time_limit(&self) -> bool {
        self.rules.step_limit().is_some()
    }

    #[inline]
    pub fn exit(&self) -> Option<Exit> {
        self.rules.exit()
    }

    /// What the mode and the twists show beside the score.
    pub fn readings(&self) -> Vec<Reading> {
        let of_twists =
            self.twists.iter().flat_map(|twist| twist.readings(&self.field, self.apples));
        self.rules.readings(self.apples, self.steps).into_iter().chain(of_twists).collect()
    }
}
