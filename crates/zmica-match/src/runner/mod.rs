//! The one way to play many games without a screen.
//!
//! Each thread takes a game from a [`Schedule`], plays it, and hands back what was [`Played`]. It
//! has a runtime of its own on which it waits for that game's bots, so a pilot that thinks for long
//! makes no other game's bot late.

mod game;
mod live;
mod played;

pub use live::{Beat, LiveGame, LiveGames};
pub use played::{Contest, Fixture, Played, Side, ThinkingTime};
pub use zmica_core::playable::{LiveBoard, SeatEnding, SeatResult};
pub(crate) use zmica_core::replay::RoundResult;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore, watch};
use tokio::task::JoinSet;

use crate::{Seat, SeatPlayer, lock, os};

/// The files that one thread may have open: its runtime's, and those of a game's programs.
const FILES_A_THREAD: usize = 40;
const FILES_A_PROGRAM: usize = 10;
/// The programs of one thread that may be leaving while nobody waits for them.
const MOST_LINGERING: usize = 16;

/// Says which games to play, and hears how they went.
pub trait Schedule: Send {
    /// `None` if no game may begin now. It is asked again after each game, until none is under way.
    fn next(&mut self) -> Option<Fixture>;

    /// An error ends the run.
    fn record(&mut self, game: Played) -> Result<()>;
}

#[derive(Debug)]
pub struct Runner {
    /// The games that think at one time.
    pub threads: usize,
    /// The further games that may be under way, while their bots sleep or wait to be seen.
    pub spare_threads: usize,
    /// For one answer in the arena.
    pub arena_timeout: Duration,
    /// A bot's time for one game. With one, games are played for marks: time is CPU time, and in
    /// the arena a fault is a forfeit.
    pub budget: Option<Duration>,
    pub keeps_moves: bool,
    /// Whether a program plays game after game. All games must then have the same one seat.
    pub keeps_programs: bool,
    pub live: Arc<LiveGames>,
    pub stop: StopSwitch,
}

impl Default for Runner {
    fn default() -> Runner {
        Runner {
            threads: thread::available_parallelism().map_or(1, usize::from),
            spare_threads: 0,
            arena_timeout: Duration::from_millis(500),
            budget: None,
            keeps_moves: false,
            keeps_programs: false,
            live: Arc::new(LiveGames::new(1, false)),
            stop: StopSwitch::default(),
        }
    }
}

/// Ends a run from another thread. The games that it cuts short are no results.
#[derive(Clone, Debug, Default)]
pub struct StopSwitch(watch::Sender<bool>);

impl StopSwitch {
    pub fn press(&self) {
        self.0.send_replace(true);
    }

    pub fn is_pressed(&self) -> bool {
        *self.0.borrow()
    }
}

/// A game's claim on one of the runner's cores, which it gives up when it is only waiting.
#[derive(Clone, Debug, Default)]
pub struct CoreLoan(Arc<Mutex<Option<OwnedSemaphorePermit>>>);

impl CoreLoan {
    pub(crate) fn give_back(&self) {
        *lock(&self.0) = None;
    }
}

type StartPlayer<'a> = &'a (dyn Fn(&Seat, CoreLoan) -> SeatPlayer + Sync);

impl Runner {
    /// Returns when the schedule has no more games or the run is stopped, and all programs have left.
    pub fn run(&self, schedule: &Mutex<impl Schedule>, after_game: impl Fn() + Sync) -> Result<()> {
        self.run_with(schedule, &after_game, &|seat, core| {
            SeatPlayer::start(&seat.steerer, self.budget, core)
        })
    }

    pub(crate) fn run_with(
        &self,
        schedule: &Mutex<impl Schedule>,
        after_game: &(dyn Fn() + Sync),
        start: StartPlayer,
    ) -> Result<()> {
        // A game must never be lost for want of files, so fewer are played at once.
        let files = os::open_files_limit().unwrap_or(usize::MAX);
        let threads = (self.threads + self.spare_threads).min(files / FILES_A_THREAD).max(1);
        let spare_files = (files / threads).saturating_sub(FILES_A_THREAD);
        let run = SharedRun {
            runner: self,
            schedule,
            after_game,
            start,
            cores: Arc::new(Semaphore::new(self.threads)),
            under_way: AtomicUsize::new(0),
            game_ended: Notify::new(),
            most_lingering: (spare_files / FILES_A_PROGRAM).min(MOST_LINGERING),
        };
        let work = || {
            let ended = catch_unwind(AssertUnwindSafe(|| {
                let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
                runtime.context("cannot start a thread")?.block_on(run.work())
            }));
            if !matches!(ended, Ok(Ok(()))) {
                self.stop.press();
            }
            ended.unwrap_or_else(|panic| resume_unwind(panic))
        };
        thread::scope(|scope| {
            // If the system refuses some threads, the others play their games.
            let others = (1..threads).map(|_| thread::Builder::new().spawn_scoped(scope, work));
            let others = Vec::from_iter(others.map_while(Result::ok));
            let own = work();
            let joined = others.into_iter().map(|other| other.join());
            joined
                .map(|ended| ended.unwrap_or_else(|panic| resume_unwind(panic)))
                .fold(own, Result::and)
        })
    }
}

/// What the threads of one run share.
struct SharedRun<'a, S> {
    runner: &'a Runner,
    schedule: &'a Mutex<S>,
    after_game: &'a (dyn Fn() + Sync),
    start: StartPlayer<'a>,
    cores: Arc<Semaphore>,
    /// It changes only while the schedule is locked.
    under_way: AtomicUsize,
    game_ended: Notify,
    most_lingering: usize,
}

impl<S: Schedule> SharedRun<'_, S> {
    async fn work(&self) -> Result<()> {
        let (mut players, mut leaving) = (Vec::new(), JoinSet::new());
        let mut stop = self.runner.stop.0.subscribe();
        let ended = tokio::select! {
            biased;
            ended = self.play_on(&mut players, &mut leaving) => ended,
            _ = stop.wait_for(|&is_pressed| is_pressed) => Ok(()),
        };
        if ended.is_err() {
            self.runner.stop.press();
        }
        leaving.extend(players.into_iter().map(SeatPlayer::leave));
        leaving.join_all().await;
        ended
    }

    async fn play_on(
        &self,
        players: &mut Vec<SeatPlayer>,
        leaving: &mut JoinSet<()>,
    ) -> Result<()> {
        while let Some((fixture, core)) = self.next().await {
            if players.is_empty() {
                players.extend(fixture.seats.iter().map(|seat| (self.start)(seat, core.clone())));
            }
            let played = game::play(self.runner, fixture, players, &core).await;
            core.give_back();
            if !(self.runner.keeps_programs && players[0].play_on(&played.sides[0], played.turns)) {
                self.dismiss(players, leaving).await;
            }
            let mut schedule = lock(self.schedule);
            self.under_way.fetch_sub(1, Ordering::Relaxed);
            if !self.runner.stop.is_pressed() {
                schedule.record(played).inspect_err(|_| self.runner.stop.press())?;
                (self.after_game)();
            }
            self.game_ended.notify_waiters();
        }
        Ok(())
    }

    /// Waits for a core and a game. `None` when there will be no more.
    async fn next(&self) -> Option<(Fixture, CoreLoan)> {
        while !self.runner.stop.is_pressed() {
            let permit = Arc::clone(&self.cores).acquire_owned().await.ok()?;
            let game_ended = self.game_ended.notified();
            {
                let mut schedule = lock(self.schedule);
                if let Some(fixture) = schedule.next() {
                    self.under_way.fetch_add(1, Ordering::Relaxed);
                    return Some((fixture, CoreLoan(Arc::new(Mutex::new(Some(permit))))));
                } else if self.under_way.load(Ordering::Relaxed) == 0 {
                    return None;
                }
            }
            drop(permit);
            game_ended.await;
        }
        None
    }

    /// A program is waited for, so that its next run finds what it has saved, unless it is known to
    /// stay until it is killed.
    async fn dismiss(&self, players: &mut Vec<SeatPlayer>, leaving: &mut JoinSet<()>) {
        let is_awaited = players.iter().all(SeatPlayer::leaves_in_time);
        let programs = players.drain(..).filter(SeatPlayer::is_waited_for);
        let ours = Vec::from_iter(programs.map(|program| leaving.spawn(program.leave())));
        while leaving.len() > self.most_lingering
            || is_awaited && ours.iter().any(|program| !program.is_finished())
        {
            leaving.join_next().await;
        }
    }
}
