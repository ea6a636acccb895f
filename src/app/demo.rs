//! A pilot that plays for ever and ranks nothing.

use std::time::Duration;

use super::{Finale, Flight, GamePlan, Shared};
use crate::game::Size;
use crate::pilot::PilotChoice;

#[derive(Debug)]
pub(crate) struct Demo {
    pub(crate) flight: Flight,
    plan: GamePlan,
    fitting: Size,
}

impl Demo {
    pub(super) fn new(plan: GamePlan, fitting: Size, driver: PilotChoice, cx: &mut Shared) -> Demo {
        Demo { flight: Flight::new(plan.start_fitting(fitting, cx), driver, cx), plan, fitting }
    }

    pub(super) fn tick(&mut self, cx: &mut Shared) {
        match self.flight.finale.as_mut().map(|finale| finale.advance(1)) {
            None => _ = self.flight.fly(1),
            Some(true) => self.restart(cx),
            Some(false) => {}
        }
    }

    pub(super) fn tick_period(&self, step_time: Duration) -> Duration {
        self.flight.finale.map_or(step_time, |_| Finale::PERIOD)
    }

    /// Starts again if another size of board fits now.
    pub(super) fn refit(&mut self, fitting: Size, cx: &mut Shared) {
        if std::mem::replace(&mut self.fitting, fitting) != fitting {
            self.restart(cx);
        }
    }

    fn restart(&mut self, cx: &mut Shared) {
        self.plan.next_seed();
        *self = Demo::new(self.plan.clone(), self.fitting, self.flight.pilot.driver.clone(), cx);
    }
}
