//! What a visitor's screens may ask for, and how much of it. The screens offer nothing else, and
//! this makes sure of it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::Semaphore;

use super::{Allowance, Reporter};
use crate::app::{Effect, FieldJob, LobbyJob, PlayerJob, Report, Role, StoreJob};
use zmica_match::Steerer;

/// Of one core, for handling keys and drawing. A game at 80x24 takes a hundredth of it.
const SHARE: f64 = 0.1;
const BURST_SECONDS: f64 = 1.0;
/// What is done on other threads is charged as so much time on the loop.
const WRITE: Duration = Duration::from_millis(50);
const SMALL_JOB: Duration = Duration::from_millis(3);
/// More that wait for the database get no answer.
const MOST_QUESTIONS: usize = 32;

pub(super) struct VisitorGuard {
    pub(super) role: Role,
    seconds: Arc<Allowance>,
    /// Each question to the database holds a permit until it has been answered.
    questions: Arc<Semaphore>,
}

impl VisitorGuard {
    pub(super) fn new(role: Role) -> VisitorGuard {
        let seconds = Arc::new(Allowance::new(SHARE, BURST_SECONDS));
        VisitorGuard { role, seconds, questions: Arc::new(Semaphore::new(MOST_QUESTIONS)) }
    }

    pub(super) fn spend(&self, time: Duration) -> Duration {
        self.seconds.spend(time.as_secs_f64())
    }

    /// What may be done of `effect`.
    pub(super) fn admit(&self, effect: Effect, reporter: &Reporter) -> Option<Effect> {
        let cost = match &effect {
            Effect::Store(StoreJob::Refresh)
            | Effect::League(_)
            | Effect::Aside(_)
            | Effect::SaveFile { .. } => return None,
            Effect::Store(
                StoreJob::Record(_)
                | StoreJob::RecordSoFar(_)
                | StoreJob::Save(_)
                | StoreJob::RecordRound(_),
            ) => (self.role != Role::Guest).then_some(WRITE)?,
            Effect::Store(StoreJob::UnderWay(_)) => self.role.member().map(|_| SMALL_JOB)?,
            Effect::Files(_) | Effect::PilotMarks(..) | Effect::Think(..) => SMALL_JOB,
            Effect::Field(FieldJob::Enter { .. }) => WRITE,
            Effect::Field(_) => Duration::ZERO,
            Effect::SaveSetting(_) | Effect::Store(StoreJob::Write(..)) => WRITE / 5,
            Effect::LendBot(..) => WRITE,
            Effect::Player(_, PlayerJob::Hire { steerer: Steerer::Program(bot), .. }) => {
                bot.is_lent().then_some(WRITE)?
            }
            Effect::Player(_, PlayerJob::Hire { steerer, .. }) => {
                matches!(steerer, Steerer::SoloPilot(_) | Steerer::Pilot(_)).then_some(SMALL_JOB)?
            }
            Effect::Lobby(LobbyJob::Sit { .. }) => WRITE,
            Effect::Player(..)
            | Effect::Store(StoreJob::Query(_))
            | Effect::Rank(_)
            | Effect::Lobby(_)
            | Effect::Echo(_)
            | Effect::Copy(_) => Duration::ZERO,
        };
        self.spend(cost);
        match effect {
            Effect::Store(job) => self.limited(job, reporter).map(Effect::Store),
            other => Some(other),
        }
    }

    fn limited(&self, job: StoreJob, reporter: &Reporter) -> Option<StoreJob> {
        let StoreJob::Query(query) = job else { return Some(job) };
        let Ok(permit) = Arc::clone(&self.questions).try_acquire_owned() else {
            reporter.send(Report::Unanswered);
            return None;
        };
        let seconds = Arc::clone(&self.seconds);
        Some(StoreJob::Query(Box::new(move |store| {
            let (began, _permit) = (Instant::now(), permit);
            let reply = query(store);
            // A database that hangs is not the visitor's doing.
            seconds.spend(began.elapsed().min(WRITE).as_secs_f64());
            reply
        })))
    }
}
