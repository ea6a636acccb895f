//! The app's end of a pilot that thinks on another thread.

use std::collections::VecDeque;

use super::{PilotJob, Shared};
use crate::game::{Direction, Game};
use crate::pilot::PilotChoice;
use crate::pilot::{Forfeit, Mind};

/// The ticks that a pilot is asked to be ahead by, so that one slow plan does not show.
const TICKS_AHEAD: usize = 4;

/// Tells one hiring from every other, so that late answers are not taken for a new game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ticket(u64);

#[derive(Clone, Debug)]
pub(crate) struct Thought {
    pub(crate) direction: Direction,
    pub(crate) mind: Mind,
}

#[derive(Debug)]
pub(crate) struct Autopilot {
    pub(crate) driver: PilotChoice,
    ticket: Ticket,
    /// The game that it starts from, until it has been hired.
    start: Option<Box<Game>>,
    ahead: VecDeque<Result<Thought, Forfeit>>,
    latest: Option<Thought>,
    /// The steps that were asked for and not played yet.
    asked: usize,
    steps_a_tick: usize,
}

impl Autopilot {
    pub(super) fn new(driver: PilotChoice, game: &Game, cx: &mut Shared) -> Autopilot {
        let (ticket, start) = (Ticket(cx.random()), Some(Box::new(game.clone())));
        Autopilot {
            driver,
            ticket,
            start,
            ahead: VecDeque::new(),
            latest: None,
            asked: 0,
            steps_a_tick: 1,
        }
    }

    pub(super) fn ticket(&self) -> Ticket {
        self.ticket
    }

    /// What it makes of the position on the screen, or of the one before while it is still thinking.
    pub(crate) fn thought(&self) -> Option<&Thought> {
        self.ahead.front().and_then(|next| next.as_ref().ok()).or(self.latest.as_ref())
    }

    pub(super) fn set_steps_a_tick(&mut self, steps: usize) {
        self.steps_a_tick = steps;
    }

    pub(super) fn moves_ready(&self) -> usize {
        self.ahead.len()
    }

    /// Its next move, if it has come.
    pub(super) fn next(&mut self) -> Option<Result<Direction, Forfeit>> {
        let next = self.ahead.pop_front()?;
        self.asked = self.asked.saturating_sub(1);
        Some(next.map(|thought| self.latest.insert(thought).direction))
    }

    pub(super) fn receive(&mut self, thoughts: Vec<Result<Thought, Forfeit>>) {
        self.ahead.extend(thoughts);
    }

    pub(super) fn think_ahead(&mut self, cx: &mut Shared) {
        let ticket = self.ticket;
        if let Some(game) = self.start.take() {
            cx.ask(PilotJob::Hire { ticket, driver: self.driver.clone(), game });
        }
        let lead = TICKS_AHEAD * self.steps_a_tick;
        if self.asked <= lead {
            cx.ask(PilotJob::Think { ticket, steps: lead });
            self.asked += lead;
        }
    }
}
