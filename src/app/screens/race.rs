//! Two pilots side by side on the same seed. Races are not ranked.

use std::cmp::Reverse;
use std::time::Duration;

use super::{Behaviour, Nav};
use crate::app::fit::{SMALLEST_MENU, Scale};
use crate::app::pace::Pace;
use crate::app::{Autopilot, Command, Finale, Flight, GamePlan, Shared, Window};
use crate::config::Action;
use crate::game::{Size, Speed};
use crate::pilot::PilotChoice;

/// The frames that the result stays for.
const RESULT_FRAMES: u16 = 50;

#[derive(Debug)]
pub(crate) struct Race {
    pub(crate) lanes: [Flight; 2],
    pub(crate) wins: [u64; 2],
    pub(crate) pace: Pace,
    pub(crate) is_paused: bool,
    /// Set once both have finished.
    pub(crate) result: Option<Finale>,
    plan: GamePlan,
}

impl Race {
    /// The rows around the boards: three above each, the verdict and the footer.
    pub(crate) const SPARE_ROWS: u16 = 5;

    pub(crate) fn new(plan: GamePlan, drivers: [PilotChoice; 2], cx: &mut Shared) -> Race {
        let pace = plan.speed.unwrap_or(Speed::FASTEST).into();
        Race {
            lanes: line_up(&plan, drivers, cx),
            wins: [0; 2],
            pace,
            is_paused: false,
            result: None,
            plan,
        }
    }

    /// What each of the two boards may take.
    pub(crate) fn room(window: Window) -> Window {
        Window::new(
            window.columns.saturating_sub(2) / 2,
            window.rows.saturating_sub(Race::SPARE_ROWS),
        )
    }

    /// The lane with the higher score, or with the fewer steps to it.
    pub(crate) fn leader(&self) -> Option<usize> {
        let [left, right] = self
            .lanes
            .each_ref()
            .map(|lane| (lane.run.game.score(), Reverse(lane.run.game.steps())));
        (left != right).then_some(usize::from(right > left))
    }

    /// Neither may run ahead because the other thinks more slowly.
    fn fly(&mut self, steps: usize) {
        let racing = || self.lanes.iter().filter(|lane| lane.finale.is_none());
        let ready = racing().map(|lane| lane.pilot.moves_ready()).fold(steps, usize::min);
        for lane in &mut self.lanes {
            self.is_paused |= lane.fly(ready) && lane.forfeit.is_some();
            lane.pilot.set_steps_a_tick(steps);
        }
        if self.result.is_none() && self.lanes.iter().all(|lane| lane.finale.is_some()) {
            self.result = Some(Finale { frame: 0, frames: RESULT_FRAMES });
            self.leader().into_iter().for_each(|lane| self.wins[lane] += 1);
        }
    }

    fn restart(&mut self, drivers: [PilotChoice; 2], cx: &mut Shared) {
        self.plan.next_seed();
        (self.lanes, self.result, self.is_paused) = (line_up(&self.plan, drivers, cx), None, false);
    }

    fn drivers(&self) -> [PilotChoice; 2] {
        self.lanes.each_ref().map(|lane| lane.pilot.driver.clone())
    }
}

fn line_up(plan: &GamePlan, drivers: [PilotChoice; 2], cx: &mut Shared) -> [Flight; 2] {
    let room = Race::room(cx.window.at_least(SMALLEST_MENU)).minus(2, 2).cells();
    let largest = Size::DEFAULT;
    let fitting = Size::clamped(
        room.width().min(largest.width()) & !1,
        room.height().min(largest.height()) & !1,
    );
    let run = plan.start_fitting(fitting, cx);
    drivers.map(|driver| Flight::new(run.clone(), driver, cx))
}

impl Behaviour for Race {
    fn commands(&self, _cx: &Shared) -> Vec<Command> {
        let mut commands = vec![
            Command::pause(self.is_paused),
            Command::PACE,
            Command::new(&[Action::Pilot], "left pilot"),
        ];
        commands.extend(self.is_paused.then_some(Command::new(&[Action::Step], "step")));
        commands.extend([Command::new(&[Action::Restart], "next race"), Command::TITLE]);
        commands
    }

    fn act(&mut self, action: Action, cx: &mut Shared) -> Nav {
        match action {
            Action::Pause => self.is_paused = !self.is_paused,
            Action::Back => self.is_paused = true,
            Action::Step if self.is_paused => self.fly(1),
            Action::Restart => self.restart(self.drivers(), cx),
            Action::Streets => cx.shows_streets = !cx.shows_streets,
            Action::Pilot => {
                let [left, right] = self.drivers();
                self.wins = [0; 2];
                self.restart([cx.driver_after(&left), right], cx);
            }
            _ => self.pace.adjust(action),
        }
        Nav::Stay
    }

    fn tick_period(&self, _cx: &Shared) -> Option<Duration> {
        (!self.is_paused).then(|| self.result.map_or(self.pace.period(), |_| Finale::PERIOD))
    }

    fn tick(&mut self, cx: &mut Shared) -> Nav {
        self.lanes
            .iter_mut()
            .filter_map(|lane| lane.finale.as_mut())
            .for_each(|finale| _ = finale.advance(1));
        match self.result.as_mut().map(|result| result.advance(1)) {
            None => self.fly(self.pace.steps_a_tick()),
            Some(true) => self.restart(self.drivers(), cx),
            Some(false) => {}
        }
        Nav::Stay
    }

    fn pause(&mut self) {
        self.is_paused = true;
    }

    fn autopilots(&mut self) -> Vec<&mut Autopilot> {
        self.lanes.iter_mut().map(|lane| &mut lane.pilot).collect()
    }

    fn needs(&self, cx: &Shared) -> Window {
        let board = Scale::smallest(&cx.theme).framed(self.lanes[0].run.game.board().size());
        board.plus(board.columns + 2, Race::SPARE_ROWS).at_least(SMALLEST_MENU)
    }
}
