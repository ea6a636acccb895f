//! A user's own program at play. `docs/bots/README.md` describes what it is told and may answer.

mod command;
mod process;
mod protocol;
#[cfg(all(test, unix))]
mod tests;

pub use command::BotCommand;
pub use process::end_all_bots;
pub(crate) use protocol::question;

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use futures_util::FutureExt;

use crate::runner::{CoreLoan, Side};
use crate::stopwatch::Stopwatch;
use crate::{BotFault, Sight, TimedAnswer};
use process::BotProcess;
use zmica_core::game::Direction;

/// The least time for the first answer, which includes starting a JVM or a large import. In the
/// arena everyone else waits for it, so it is shorter there.
const LOADING_TIME: Duration = Duration::from_secs(30);
const ARENA_LOADING_TIME: Duration = Duration::from_secs(10);

pub(crate) struct Program {
    command: BotCommand,
    process: BotProcess,
    pub(crate) stopwatch: Stopwatch,
    /// Only an answer shows that a program has loaded, so the first is asked for in `begin`.
    first_answer: Option<Result<Direction, BotFault>>,
    /// Lines carry no turn number, so it is not asked again until its late line has come.
    owes_line: bool,
    /// The fault after which it is asked no more.
    failure: Option<BotFault>,
}

impl Program {
    pub(crate) fn start(
        command: &BotCommand,
        budget: Option<Duration>,
        core: CoreLoan,
    ) -> Result<Program, BotFault> {
        let process = command.run().map_err(|error| command.failure_to_start(&error))?;
        Ok(Program {
            command: command.clone(),
            stopwatch: Stopwatch::new(budget, process.id(), core),
            process,
            first_answer: None,
            owes_line: false,
            failure: None,
        })
    }

    pub(crate) async fn begin(&mut self, sight: Sight<'_>) {
        let loading = if let Sight::Solo(_) = sight { LOADING_TIME } else { ARENA_LOADING_TIME };
        let loading = loading.min(self.stopwatch.budget.unwrap_or(loading));
        let limit = loading.max(sight.timeout(self.command.timeout));
        self.process.send(question(sight));
        let answer = self.stopwatch.load(limit, self.process.next_line()).await;
        let answer = answer.map_err(|fault| self.command.blame_for_start(fault));
        self.first_answer = Some(self.judge(answer, sight).await);
    }

    pub(crate) async fn answer(&mut self, sight: Sight<'_>) -> TimedAnswer {
        if let Some(direction) = self.first_answer.take().or_else(|| self.failure.clone().map(Err))
        {
            return TimedAnswer { direction, shout: String::new(), latency: None };
        }
        let (asked, limit) = (Instant::now(), sight.timeout(self.command.timeout));
        let plays_on_after_nonsense = self.plays_on_after_nonsense(sight);
        let Program { process, owes_line, .. } = self;
        let exchange = async {
            if *owes_line {
                discard(process.next_line().await)?;
            }
            while plays_on_after_nonsense && let Some(unasked) = process.next_line().now_or_never()
            {
                discard(unasked)?;
            }
            process.send(question(sight));
            *owes_line = true;
            let line = process.next_line().await;
            *owes_line = false;
            line
        };
        let answer = self.stopwatch.within(limit, exchange).await;
        TimedAnswer::since(asked, self.judge(answer, sight).await)
    }

    fn plays_on_after_nonsense(&self, sight: Sight<'_>) -> bool {
        matches!(sight, Sight::Arena(..)) && self.stopwatch.budget.is_none()
    }

    /// In the arena a late answer or nonsense costs one move. Any other fault ends the program.
    async fn judge(
        &mut self,
        answer: Result<Direction, BotFault>,
        sight: Sight<'_>,
    ) -> Result<Direction, BotFault> {
        match (&answer, sight) {
            (Ok(_), _) | (Err(BotFault::Late(_)), Sight::Arena(..)) => {}
            (Err(BotFault::Nonsense(_)), Sight::Arena(view, _))
                if self.plays_on_after_nonsense(sight) =>
            {
                // It may be a note, with the move still to come. That must not pass for the next.
                let rest = async {
                    while let Err(BotFault::Nonsense(_)) = self.process.next_line().await {}
                };
                let _no_move_followed = tokio::time::timeout(view.timeout, rest).await;
            }
            (Err(fault), _) => self.failure = Some(fault.clone()),
        }
        match answer {
            Err(BotFault::Nonsense(_)) if self.command.is_lent() => {
                Err(BotFault::Nonsense("…".into()))
            }
            answer => answer,
        }
    }

    pub(crate) async fn take_notes(&mut self) -> String {
        // The runtime has to look at the pipes once, to know of what came just before the answer.
        tokio::task::yield_now().await;
        let notes = self.process.take_error_output().await;
        if self.command.is_lent() { String::new() } else { notes }
    }

    /// False if the program has failed.
    pub(crate) fn tell_ending(&mut self, side: &Side, steps: u64) -> bool {
        self.process.send(protocol::ending(side, steps));
        self.failure.is_none()
    }

    pub(crate) fn leaves_in_time(&self) -> bool {
        self.failure.is_none() && !self.command.overstays.load(Ordering::Relaxed)
    }

    pub(crate) async fn leave(self) {
        if !self.process.see_off().await && self.failure.is_none() {
            self.command.overstays.store(true, Ordering::Relaxed);
        }
    }
}

/// For a line that answers no question. It fails if the program has.
fn discard(line: Result<Direction, BotFault>) -> Result<(), BotFault> {
    match line {
        Ok(_) | Err(BotFault::Nonsense(_)) => Ok(()),
        Err(fault) => Err(fault),
    }
}
