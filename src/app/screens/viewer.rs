//! A replay, with a pause, steps both ways and seeking.

use std::time::Duration;

use super::{Behaviour, Nav, Play};
use crate::app::fit::Stage;
use crate::app::pace::Pace;
use crate::app::{Command, GamePlan, Run, Shared, Window};
use crate::config::Action;
use crate::league::TableId;
use crate::replay::Timeline;

/// Left and right move by one of so many parts of the game, and the page keys by five.
const PARTS: usize = 50;

#[derive(Debug)]
pub(crate) struct Viewer {
    pub(crate) timeline: Timeline,
    pub(crate) table: TableId,
    pub(crate) pace: Pace,
    pub(crate) is_paused: bool,
}

impl Viewer {
    pub(crate) fn new(timeline: Timeline) -> Viewer {
        let replay = timeline.replay();
        Viewer {
            pace: replay.speed.into(),
            table: TableId::of(&replay.setup),
            is_paused: timeline.len() == 0,
            timeline,
        }
    }

    fn is_at_end(&self) -> bool {
        self.timeline.position() == self.timeline.len()
    }

    fn shift(&mut self, steps: isize) {
        self.timeline.seek(self.timeline.position().saturating_add_signed(steps));
        self.is_paused |= self.is_at_end();
    }

    fn take_over(&mut self, cx: &mut Shared) -> Nav {
        // From the end of a game that is over, the last step is taken back.
        if self.timeline.game().outcome().is_some() {
            self.shift(-1);
        }
        let plan = GamePlan::like(&self.timeline.replay().setup);
        Nav::start(Play::taking_over(Run::branching_from(&self.timeline, cx), plan, cx))
    }
}

impl Behaviour for Viewer {
    fn commands(&self, _cx: &Shared) -> Vec<Command> {
        vec![
            Command::BACK,
            Command::pause(self.is_paused),
            Command::new(&[Action::Left, Action::Right], "seek"),
            Command::new(&[Action::StepBack, Action::Step], "step"),
            Command::PACE,
            Command::new(&[Action::Autopilot], "take over"),
            Command::new(&[Action::PageUp, Action::PageDown], "seek far"),
            Command::new(&[Action::First, Action::Last], "start, end"),
        ]
    }

    fn act(&mut self, action: Action, cx: &mut Shared) -> Nav {
        let part = self.timeline.len().div_ceil(PARTS) as isize;
        match action {
            Action::Back => return Nav::Pop,
            Action::Autopilot => return self.take_over(cx),
            Action::Pause if !self.is_at_end() => self.is_paused = !self.is_paused,
            Action::Pause | Action::Restart => {
                self.is_paused = false;
                self.shift(isize::MIN);
            }
            Action::Step | Action::StepBack => {
                self.is_paused = true;
                self.shift(if action == Action::Step { 1 } else { -1 });
            }
            Action::Left => self.shift(-part),
            Action::Right => self.shift(part),
            Action::PageUp => self.shift(-5 * part),
            Action::PageDown => self.shift(5 * part),
            Action::First => self.shift(isize::MIN),
            Action::Last => self.shift(isize::MAX),
            _ => self.pace.adjust(action),
        }
        Nav::Stay
    }

    fn tick_period(&self, _cx: &Shared) -> Option<Duration> {
        (!self.is_paused).then(|| self.pace.period())
    }

    fn tick(&mut self, _cx: &mut Shared) -> Nav {
        self.shift(self.pace.steps_a_tick() as isize);
        Nav::Stay
    }

    fn pause(&mut self) {
        self.is_paused = true;
    }

    /// The progress bar takes a row.
    fn needs(&self, cx: &Shared) -> Window {
        Stage::needs(self.timeline.game().board().size(), &cx.theme).plus(0, 1)
    }

    fn table(&self) -> Option<TableId> {
        Some(self.table.clone())
    }
}
