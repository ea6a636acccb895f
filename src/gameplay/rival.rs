//! A screen's end of a pilot or a bot that plays a seat of the arena on another thread.

use std::sync::Arc;
use std::time::Duration;

use super::Notebook;
use crate::app::{Context, Effect, Heard, PlayerJob, PlayerPlace, Reply, Ticket};
use zmica_core::game::Direction;
use zmica_core::pilot::arena::ArenaView;
use zmica_match::{BotFault, Steerer, TimeoutFlag};

/// Dropping it dismisses the contender.
#[derive(Debug)]
pub(crate) struct Rival {
    ticket: Ticket,
    _employer: Arc<()>,
    is_starting: bool,
    pub(crate) steerer: Steerer,
    /// What it was asked about last, and its answer once that has come.
    pub(crate) asked: Arc<ArenaView>,
    pub(crate) answer: Option<Result<Direction, BotFault>>,
    pub(crate) notebook: Notebook,
    /// What was wrong with each answer that it missed.
    pub(crate) misses: Notebook,
    pub(crate) latency: Duration,
    pub(crate) shout: String,
    pub(crate) late: u32,
    pub(crate) bad: u32,
    /// What was wrong with its latest bad answer.
    pub(crate) problem: Option<String>,
}

impl Rival {
    pub(crate) fn hire(
        steerer: Steerer,
        seat: usize,
        view: Arc<ArenaView>,
        context: &mut Context,
    ) -> Rival {
        let (ticket, held) = (context.new_ticket(), Arc::new(()));
        let (place, employer) = (PlayerPlace::Arena(view.clone(), seat), Arc::downgrade(&held));
        context.ask(Effect::Player(
            ticket,
            PlayerJob::Hire { steerer: steerer.clone(), place, employer },
        ));
        Rival {
            ticket,
            _employer: held,
            is_starting: true,
            steerer,
            asked: view,
            notebook: Notebook::default(),
            misses: Notebook::default(),
            answer: None,
            latency: Duration::ZERO,
            shout: String::new(),
            late: 0,
            bad: 0,
            problem: None,
        }
    }

    pub(crate) fn ask(&mut self, view: Arc<ArenaView>, context: &mut Context) {
        self.asked = view.clone();
        self.answer = None;
        context.ask(Effect::Player(self.ticket, PlayerJob::Ask(view)));
    }

    pub(crate) fn end(&self, view: Arc<ArenaView>, context: &mut Context) {
        context.ask(Effect::Player(self.ticket, PlayerJob::End(view)));
    }

    /// Of an answer to an earlier turn only the notes are kept.
    pub(crate) fn receive(&mut self, reply: &mut Reply) {
        match reply.take(self.ticket) {
            Some(Heard::Ready) => self.is_starting = false,
            Some(Heard::Answer { turn, answer, notes }) => {
                self.notebook.add(turn.into(), &notes);
                if turn == self.asked.position.turn {
                    self.answer = Some(answer.direction);
                    self.shout = answer.shout;
                    self.latency = answer.latency.unwrap_or_default();
                }
            }
            None => {}
        }
    }

    pub(crate) fn is_starting(&self) -> bool {
        self.is_starting
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.answer.is_none()
    }

    pub(super) fn next_move(&self) -> Option<Direction> {
        self.answer.clone()?.ok()
    }

    /// Its move, or `None` for an answer that is late or bad, which is counted.
    pub(super) fn take_move(&mut self) -> Option<Direction> {
        let answer = self.answer.take().unwrap_or(Err(BotFault::Late(self.asked.timeout)));
        let Err(fault) = answer else { return answer.ok() };
        let (turn, flag) = (self.asked.position.turn.into(), TimeoutFlag::Timeout);
        let reason = fault.explained(flag, "");
        self.misses.add(turn, &reason);
        if let BotFault::Late(_) = fault {
            self.late += 1;
        } else {
            self.bad += 1;
            // A program that has crashed has its last words only the first time.
            if !self.problem.as_ref().is_some_and(|known| known.starts_with(&reason)) {
                self.problem =
                    Some(fault.explained(flag, self.notebook.at(turn).unwrap_or_default()));
            }
        }
        None
    }
}
