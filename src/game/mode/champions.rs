//! Champions League: a time attack, with the same apples for everyone on the same day.

use std::time::Duration;

use super::{About, Field, Reading, Rules, Score, Setup, Verdict};
use super::{BoardRule, SeedRule, SpeedRule, TableRule};
use crate::game::{Dice, Size};
use crate::text::thousands;

const MAX_POINTS: u32 = 1_112_670_384;
const PAR_APPLES: u32 = 90;
const STEPS: u64 = 1200;
const STEP_MILLIS: u64 = 100;
/// Keeps a day's apples apart from those of the Classic game whose seed is the day's number.
const SEED_SALT: u64 = 0x5a4d_4943_415f_434c;

pub(super) const ABOUT: About = About {
    id: "champions",
    title: "Champions League",
    pitch: "Two minutes, and the same apples for everyone today.",
    scoring: || {
        let (steps, max) = (thousands(STEPS), thousands(MAX_POINTS));
        format!(
            "You have {steps} steps. Points are {max} x apples / {PAR_APPLES}, so par is \
             {PAR_APPLES} apples. A death keeps your points."
        )
    },
    victory: super::board_full,
    board: BoardRule::Fixed(Size::DEFAULT),
    seed: SeedRule::Daily,
    speed: SpeedRule::Fixed,
    table: TableRule::League { max_points: Score(MAX_POINTS) },
    start,
};

#[derive(Clone, Debug)]
struct Champions {
    dice: Dice,
}

fn start(setup: &Setup) -> (Box<dyn Rules>, Field) {
    let mut rules = Champions { dice: Dice::new(setup.seed() ^ SEED_SALT) };
    let mut field = Field::new(setup.board().clone());
    rules.serve(&mut field);
    (Box::new(rules), field)
}

impl Champions {
    /// Draws exactly once an apple, so the k-th apple does not depend on how anyone has played.
    /// If the snake lies on it, it moves on to the next free cell in reading order.
    fn serve(&mut self, field: &mut Field) {
        let size = field.board.size();
        let first = self.dice.below(size.area());
        let mut cells = (first..size.area()).chain(0..first).map(|index| size.cell(index));
        field.food = cells.find(|&cell| !field.snake.covers(cell));
    }
}

impl Rules for Champions {
    fn after_eating(&mut self, field: &mut Field, _steps: u64) -> Verdict {
        self.serve(field);
        Verdict::unless_full(field)
    }

    fn score(&self, apples: u32) -> Score {
        let share = u64::from(MAX_POINTS) * u64::from(apples.min(PAR_APPLES));
        Score((share / u64::from(PAR_APPLES)) as u32)
    }

    fn step_limit(&self) -> Option<u64> {
        Some(STEPS)
    }

    fn step_time(&self) -> Option<Duration> {
        Some(Duration::from_millis(STEP_MILLIS))
    }

    fn readings(&self, apples: u32, steps: u64) -> Vec<Reading> {
        let seconds = (STEPS.saturating_sub(steps) * STEP_MILLIS).div_ceil(1000);
        vec![
            Reading { label: "Time", value: format!("{}:{:02}", seconds / 60, seconds % 60) },
            Reading { label: "Apples", value: format!("{apples}/{PAR_APPLES}") },
        ]
    }
}
