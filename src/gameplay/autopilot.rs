//! A screen's end of a pilot that thinks on another thread.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::app::{Context, Effect, PlayerJob, PlayerPlace, Reply, Thoughts, Ticket};
use zmica_core::game::{Direction, Game};
use zmica_core::pilot::{Forfeit, Thought};
use zmica_match::Steerer;

/// The ticks that a pilot is asked to be ahead by, so that one slow plan does not show.
const TICKS_AHEAD: usize = 4;

/// Dropping it dismisses the pilot.
#[derive(Debug)]
pub(super) struct Autopilot {
    pub(super) choice: Steerer,
    ticket: Ticket,
    _employer: Arc<()>,
    ahead: VecDeque<Result<Thought, Forfeit>>,
    latest: Option<Thought>,
    /// The steps that were asked for and not played yet.
    asked: usize,
}

impl Autopilot {
    pub(super) fn hire(choice: Steerer, game: &Game, context: &mut Context) -> Autopilot {
        let (ticket, held) = (context.new_ticket(), Arc::new(()));
        let (place, employer) = (PlayerPlace::Alone(Box::new(game.clone())), Arc::downgrade(&held));
        context.ask(Effect::Player(
            ticket,
            PlayerJob::Hire { steerer: choice.clone(), place, employer },
        ));
        let ahead = VecDeque::new();
        let mut pilot =
            Autopilot { choice, ticket, _employer: held, ahead, latest: None, asked: 0 };
        pilot.think_ahead(1, context);
        pilot
    }

    /// What it makes of the position on the screen, or of the one before while it is still thinking.
    pub(super) fn thought(&self) -> Option<&Thought> {
        match self.ahead.front() {
            Some(Ok(next)) => Some(next),
            _ => self.latest.as_ref(),
        }
    }

    /// Its next move, if it has come, without taking it.
    pub(super) fn peek(&self) -> Option<Direction> {
        Some(self.ahead.front()?.as_ref().ok()?.direction)
    }

    pub(super) fn moves_ready(&self) -> usize {
        self.ahead.len()
    }

    /// Its next move, if it has come.
    pub(super) fn next(&mut self) -> Option<Result<&Thought, Forfeit>> {
        let next = self.ahead.pop_front()?;
        self.asked = self.asked.saturating_sub(1);
        Some(next.map(|thought| &*self.latest.insert(thought)))
    }

    pub(super) fn receive(&mut self, reply: &mut Reply) {
        if let Some(thoughts) = reply.take::<Thoughts>(self.ticket) {
            self.ahead.extend(thoughts);
        }
    }

    pub(super) fn think_ahead(&mut self, steps_a_tick: usize, context: &mut Context) {
        let lead = TICKS_AHEAD * steps_a_tick;
        if self.asked <= lead {
            context.ask(Effect::Player(self.ticket, PlayerJob::Think(lead)));
            self.asked += lead;
        }
    }
}
