//! The board alone, for ever.

use std::time::Duration;

use super::{Behaviour, Nav};
use crate::app::fit::Scale;
use crate::app::{Autopilot, Command, Demo, GamePlan, Ground, Shared, Window};
use crate::config::{Action, Key};
use crate::game::Speed;

#[derive(Debug)]
pub(crate) struct Screensaver {
    pub(crate) demo: Demo,
    speed: Speed,
    fills_window: bool,
}

impl Screensaver {
    pub(crate) fn new(plan: GamePlan, cx: &mut Shared) -> Screensaver {
        let (speed, fills_window) =
            (plan.speed.unwrap_or(Speed::FASTEST), matches!(plan.ground, Ground::Fit(_)));
        Screensaver {
            demo: Demo::new(plan, cx.window.cells(), cx.driver.clone(), cx),
            speed,
            fills_window,
        }
    }
}

impl Behaviour for Screensaver {
    fn commands(&self, _cx: &Shared) -> Vec<Command> {
        Vec::new()
    }

    fn act(&mut self, _action: Action, _cx: &mut Shared) -> Nav {
        Nav::Quit
    }

    fn is_capturing(&self) -> bool {
        true
    }

    fn capture(&mut self, _key: Key, _cx: &mut Shared) -> Nav {
        Nav::Quit
    }

    fn tick_period(&self, _cx: &Shared) -> Option<Duration> {
        Some(self.demo.tick_period(self.speed.step_time()))
    }

    fn tick(&mut self, cx: &mut Shared) -> Nav {
        self.demo.tick(cx);
        Nav::Stay
    }

    fn resize(&mut self, cx: &mut Shared) {
        if self.fills_window {
            self.demo.refit(cx.window.cells(), cx);
        }
    }

    fn autopilots(&mut self) -> Vec<&mut Autopilot> {
        vec![&mut self.demo.flight.pilot]
    }

    fn needs(&self, cx: &Shared) -> Window {
        Scale::smallest(&cx.theme).bare(self.demo.flight.run.game.board().size())
    }
}
