//! Recording games, answering questions about them, and keeping the tables in step with them.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use tokio::sync::watch;

use super::Reporter;
use super::keeper::{Keeper, Unwritten};
use super::worker::Service;
use crate::framework::{Rankings, StoreJob};
use crate::league::TableId;
use crate::replay::{Replay, Steering};
use crate::store::{Locked, Revision};

/// The time between tries at a database that is locked.
const RETRY_PAUSE: Duration = Duration::from_millis(500);

pub(super) struct StoreWorker {
    keeper: Keeper,
    /// Of the store, when the tables were last filled from it.
    revision: Option<Revision>,
    /// Whether something has failed for a lock, and is still to be done.
    has_met_lock: bool,
    rankings: watch::Sender<Rankings>,
}

impl Service for StoreWorker {
    fn retry_after(&self) -> Option<Duration> {
        (self.has_met_lock || self.keeper.is_locked_out()).then_some(RETRY_PAUSE)
    }

    fn retry(&mut self) {
        let written = self.keeper.catch_up();
        // Screens load again, since the lock may have cost them their answers.
        if written.is_ok() {
            self.revision = None;
        }
        let results = [written, self.publish()];
        self.has_met_lock = results.iter().any(is_lock);
    }
}

impl StoreWorker {
    pub(super) fn new(folder: &Path, rankings: watch::Sender<Rankings>) -> StoreWorker {
        StoreWorker { keeper: Keeper::new(folder), revision: None, has_met_lock: false, rankings }
    }

    pub(super) fn run(&mut self, job: StoreJob, reporter: &Reporter) {
        let results = [self.try_run(job, reporter), self.publish()];
        self.has_met_lock |= results.iter().any(is_lock);
        for notice in self.keeper.take_notices() {
            reporter.fail(&notice);
        }
        // The second failure would only repeat the first.
        if let Some(error) = results.into_iter().find_map(Result::err) {
            reporter.fail(&error);
        }
    }

    /// One more try at the games that are not written yet.
    pub(super) fn finish(&mut self) -> Result<()> {
        self.keeper.finish()
    }

    fn try_run(&mut self, job: StoreJob, reporter: &Reporter) -> Result<()> {
        match job {
            StoreJob::Refresh => Ok(()),
            StoreJob::Query(query) => {
                if self.revision.is_none() {
                    self.publish()?;
                }
                reporter.reply(Ok(query(self.keeper.store()?)?));
                Ok(())
            }
            StoreJob::Record(game) if !self.is_worth_keeping(&game) => Ok(()),
            StoreJob::Record(game) => self.keeper.keep(Unwritten::Finished(game)),
            StoreJob::Save(game) => self.keeper.keep(Unwritten::ToContinue(game)),
            StoreJob::RecordRound(round) => self.keeper.keep(Unwritten::Round(round)),
        }
    }

    /// A pilot's game is worth the disk only if it is a best.
    fn is_worth_keeping(&self, game: &Replay) -> bool {
        let best =
            self.rankings.borrow().standings.view(&TableId::of(&game.setup)).own_row(&game.name);
        let is_best =
            game.is_ranked() && game.score > best.map(|row| row.score).unwrap_or_default();
        game.steering != Steering::Bot || is_best
    }

    /// Brings the tables up to date, which tells every session, unless nothing has changed.
    fn publish(&mut self) -> Result<()> {
        self.keeper.store()?;
        let is_unsaved = self.keeper.is_unsaved();
        // First and by itself, because what keeps a game unsaved may keep the store from being read.
        self.rankings.send_if_modified(|rankings| {
            std::mem::replace(&mut rankings.is_unsaved, is_unsaved) != is_unsaved
        });
        let store = self.keeper.store()?;
        let revision = Some(store.revision()?);
        if revision != self.revision {
            let mut bests = Vec::new();
            store.each_ranked_game(0, |game| bests.push(game))?;
            self.revision = revision;
            self.rankings.send_modify(|rankings| {
                rankings.standings = rankings.standings.rivals_alone();
                bests.iter().for_each(|best| rankings.standings.add(best));
            });
        }
        Ok(())
    }
}

fn is_lock(result: &Result<()>) -> bool {
    result.as_ref().is_err_and(|error| error.is::<Locked>())
}
