//! A pilot's game as it plays out on a screen.

use super::{Autopilot, Finale, Run, Shared, Thought};
use crate::game::Step;
use crate::pilot::PilotChoice;
use crate::pilot::{Forfeit, has_stalled};

/// The samples that the chart keeps. When they are used up, each pair becomes one.
const MAX_SAMPLES: usize = 96;

/// A game, its pilot, and how it ended.
#[derive(Debug)]
pub(crate) struct Flight {
    pub(crate) run: Run,
    pub(crate) pilot: Autopilot,
    /// Set once the game is over, has stalled or was forfeited.
    pub(crate) finale: Option<Finale>,
    pub(crate) forfeit: Option<Forfeit>,
    /// The step count after every `apples_a_sample` apples.
    meals: Vec<u64>,
    apples_a_sample: u32,
}

impl Flight {
    pub(super) fn new(run: Run, driver: PilotChoice, cx: &mut Shared) -> Flight {
        Flight {
            pilot: Autopilot::new(driver, &run.game, cx),
            finale: run.game.outcome().map(|_| Finale::of(&run.game)),
            forfeit: None,
            meals: vec![run.game.steps()],
            apples_a_sample: 1,
            run,
        }
    }

    /// Plays up to `steps` of the moves that the pilot has ready. Tells whether that ended the game.
    pub(super) fn fly(&mut self, steps: usize) -> bool {
        self.pilot.set_steps_a_tick(steps);
        let name = self.pilot.driver.name();
        for _ in 0..steps {
            let Some(next) = self.finale.is_none().then(|| self.pilot.next()).flatten() else {
                break;
            };
            match next {
                Ok(direction) => self.run.step(direction, Some(&name)),
                Err(forfeit) => self.forfeit = Some(forfeit),
            }
            self.sample();
            let game = &self.run.game;
            if game.outcome().is_some() || has_stalled(game) || self.forfeit.is_some() {
                self.finale = Some(Finale::of(game));
                return true;
            }
        }
        false
    }

    fn sample(&mut self) {
        let game = &self.run.game;
        if game.last_step() == Step::Ate && game.apples().is_multiple_of(self.apples_a_sample) {
            self.meals.push(game.steps());
        }
        if self.meals.len() > MAX_SAMPLES {
            self.meals = self.meals.iter().copied().step_by(2).collect();
            self.apples_a_sample *= 2;
        }
    }

    /// The steps an apple over the game so far, in at most `bars` equal parts.
    pub(crate) fn steps_an_apple(&self, bars: usize) -> Vec<f64> {
        let samples = (self.meals.len() - 1).div_ceil(bars.max(1)).max(1);
        let marks: Vec<u64> = self.meals.iter().copied().step_by(samples).collect();
        let apples = samples as f64 * f64::from(self.apples_a_sample);
        marks.windows(2).map(|pair| (pair[1] - pair[0]) as f64 / apples).collect()
    }

    /// The moves that the pilot has ready are shown only while the game goes on.
    pub(crate) fn thought(&self) -> Option<&Thought> {
        self.pilot.thought().filter(|_| self.finale.is_none())
    }
}
