//! The time limits of one bot in one game.

use std::pin::pin;
use std::time::Duration;

use tokio::time::{Instant, timeout, timeout_at};

use crate::BotFault;
use crate::os::{FamilyMember, family};
use crate::runner::CoreLoan;

/// Behind each limit on CPU time stands this many times as much for thinking and sleeping together.
pub(crate) const WALL_FACTOR: u32 = 3;
/// No first answer is waited for any longer than this, unless its limit is longer.
const LONGEST_FIRST_SLEEP: Duration = Duration::from_secs(30);
/// Time is counted in parts of this length, so that a stop by Ctrl-Z costs a bot only one.
const TICK: Duration = Duration::from_millis(20);
/// A bot that has slept for so long leaves its core to another game.
const NAP: Duration = Duration::from_millis(100);

/// With a budget, a program on Linux is charged its CPU time and the time that it sleeps while it
/// owes an answer. So time in which it waits for a core is free, and a busy machine changes
/// nothing. All others are charged the time on the wall clock.
#[derive(Debug)]
pub(crate) struct Stopwatch {
    /// For all answers but the first.
    pub(crate) budget: Option<Duration>,
    process: Option<u32>,
    core: CoreLoan,
    next_look: Instant,
    /// The process's CPU time at the latest look, and at its first answer.
    cpu: Duration,
    cpu_to_load: Option<Duration>,
    /// Since the first answer: all waiting, or for a process its sleeping.
    waited: Duration,
}

impl Stopwatch {
    pub(crate) fn new(budget: Option<Duration>, process: Option<u32>, core: CoreLoan) -> Stopwatch {
        Stopwatch {
            budget,
            process: process.filter(|_| budget.is_some() && cfg!(target_os = "linux")),
            core,
            next_look: Instant::now() + TICK,
            cpu: Duration::ZERO,
            cpu_to_load: None,
            waited: Duration::ZERO,
        }
    }

    /// Waits for a first answer, which is not charged to the budget.
    pub(crate) async fn load<T>(
        &mut self,
        limit: Duration,
        answer: impl Future<Output = Result<T, BotFault>>,
    ) -> Result<T, BotFault> {
        let budget = self.budget.take();
        let patience = (limit * WALL_FACTOR).min(limit.max(LONGEST_FIRST_SLEEP));
        let answer = self.wait(limit, patience, answer).await;
        self.look();
        (self.budget, self.cpu_to_load, self.waited) = (budget, Some(self.cpu), Duration::ZERO);
        answer.map_err(|fault| match fault {
            BotFault::Late(_) => BotFault::NeverAnswered(limit),
            other => other,
        })
    }

    pub(crate) async fn within<T>(
        &mut self,
        limit: Duration,
        answer: impl Future<Output = Result<T, BotFault>>,
    ) -> Result<T, BotFault> {
        self.wait(limit, limit * WALL_FACTOR, answer).await
    }

    /// Since the first answer, where that is what is charged.
    pub(crate) fn cpu_time(&mut self) -> Option<Duration> {
        self.look();
        self.process.map(|_| self.thinking())
    }

    fn thinking(&self) -> Duration {
        self.cpu - self.cpu_to_load.unwrap_or(self.cpu)
    }

    /// Tells whether the process is asleep.
    fn look(&mut self) -> bool {
        let Some(family) = self.process.map(family) else { return false };
        let cpu = family.iter().map(FamilyMember::cpu_time).sum();
        (self.cpu, self.next_look) = (self.cpu.max(cpu), Instant::now() + TICK);
        !family.iter().any(FamilyMember::is_runnable)
    }

    async fn wait<T>(
        &mut self,
        limit: Duration,
        patience: Duration,
        answer: impl Future<Output = Result<T, BotFault>>,
    ) -> Result<T, BotFault> {
        let mut answer = pin!(answer);
        let (waited_before, mut cpu_before) = (self.waited, None);
        loop {
            let (spent, is_late);
            if self.process.is_some() {
                // Looking at every move would take longer than a quick bot does.
                if let Ok(answer) = timeout_at(self.next_look, &mut answer).await {
                    return answer;
                }
                if self.look() {
                    // It may be asleep because it has just answered.
                    if let Ok(answer) = timeout(Duration::from_millis(1), &mut answer).await {
                        return answer;
                    }
                    self.waited += TICK;
                }
                let cpu = self.cpu - *cpu_before.get_or_insert(self.cpu);
                is_late = cpu >= limit || cpu + self.waited - waited_before >= patience;
                spent = self.thinking().max((self.thinking() + self.waited) / WALL_FACTOR);
                if self.waited >= NAP {
                    self.core.give_back();
                }
            } else {
                let (began, left) = (Instant::now(), limit - (self.waited - waited_before));
                let came = timeout_at(began + left.min(TICK), &mut answer).await;
                self.waited += began.elapsed().min(2 * TICK);
                (spent, is_late) = (self.waited, self.waited - waited_before >= limit);
                match came {
                    Ok(answer) if self.budget.is_none_or(|budget| spent < budget) => return answer,
                    _ if self.waited - waited_before >= 10 * NAP => self.core.give_back(),
                    _ => {}
                }
            }
            match self.budget {
                Some(budget) if spent >= budget => return Err(BotFault::OverBudget(budget)),
                _ if is_late => return Err(BotFault::Late(limit)),
                _ => {}
            }
        }
    }
}
