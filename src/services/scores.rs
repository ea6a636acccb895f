//! Recording games, answering questions about them, and keeping the tables in step with them.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use tokio::sync::watch;

use super::Reporter;
use crate::framework::{Rankings, StoreJob};
use crate::league::TableId;
use crate::replay::{Replay, Steering};
use crate::store::{Revision, Store};

pub(super) struct StoreWorker {
    folder: PathBuf,
    /// `None` until the first job.
    store: Option<Store>,
    /// Whether the store only stands in for one that cannot be written.
    is_temporary: bool,
    /// Of the store, when the tables were last filled from it.
    revision: Option<Revision>,
    /// Games that are tried again with each new one, and at the end.
    unwritten: VecDeque<Unwritten>,
    rankings: watch::Sender<Rankings>,
}

enum Unwritten {
    Finished(Box<Replay>),
    ToContinue(Box<Replay>),
}

impl StoreWorker {
    pub(super) fn new(folder: &Path, rankings: watch::Sender<Rankings>) -> StoreWorker {
        StoreWorker {
            folder: folder.to_owned(),
            store: None,
            is_temporary: false,
            revision: None,
            unwritten: VecDeque::new(),
            rankings,
        }
    }

    pub(super) fn run(&mut self, job: StoreJob, reporter: &Reporter) {
        for result in [self.try_run(job, reporter), self.publish()] {
            if let Err(error) = result {
                reporter.fail(&error);
            }
        }
    }

    /// The last try at the games that are not written yet.
    pub(super) fn finish(&mut self) -> Result<()> {
        self.write_games().context("a score could not be saved")
    }

    fn try_run(&mut self, job: StoreJob, reporter: &Reporter) -> Result<()> {
        if self.store.is_none() {
            self.store = Some(self.open(reporter)?);
            self.publish()?;
        }
        match job {
            StoreJob::Refresh => return Ok(()),
            StoreJob::Query(query) => {
                reporter.reply(query(self.store.as_ref().context("the store is not open")?));
                return Ok(());
            }
            StoreJob::Record(game) if !self.is_worth_keeping(&game) => return Ok(()),
            StoreJob::Record(game) => self.unwritten.push_back(Unwritten::Finished(game)),
            StoreJob::Save(game) => self.unwritten.push_back(Unwritten::ToContinue(game)),
        }
        self.write_games().context("The score is not saved yet, and will be tried again")
    }

    /// The store on disk, or else one in memory, so that the game can still be played.
    fn open(&mut self, reporter: &Reporter) -> Result<Store> {
        let (stand_in, error) = match Store::open(&self.folder) {
            Ok(store) => match store.ensure_writable() {
                Ok(()) => return Ok(store),
                Err(error) => (store.copy_in_memory()?, error),
            },
            Err(error) => (Store::in_memory()?, error),
        };
        self.is_temporary = true;
        reporter.fail(&anyhow!(
            "{error:#}. It is left untouched; you can play, but new scores will not be saved."
        ));
        Ok(stand_in)
    }

    /// A pilot's game is worth the disk only if it is a best.
    fn is_worth_keeping(&self, game: &Replay) -> bool {
        let best =
            self.rankings.borrow().standings.view(&TableId::of(&game.setup)).own_row(&game.name);
        let is_best =
            game.is_ranked() && game.score > best.map(|row| row.score).unwrap_or_default();
        game.steering != Steering::Bot || is_best
    }

    fn write_games(&mut self) -> Result<()> {
        while let (Some(store), Some(game)) = (&self.store, self.unwritten.front()) {
            match game {
                Unwritten::Finished(game) => store.record(game)?,
                Unwritten::ToContinue(game) => store.save(game)?,
            }
            self.unwritten.pop_front();
        }
        Ok(())
    }

    /// Brings the tables up to date, which tells every session, unless nothing has changed.
    fn publish(&mut self) -> Result<()> {
        let Some(store) = &self.store else { return Ok(()) };
        let revision = Some(store.revision()?);
        let is_unsaved = self.is_temporary || !self.unwritten.is_empty();
        if revision != self.revision || is_unsaved != self.rankings.borrow().is_unsaved {
            let bests = store.bests()?;
            self.revision = revision;
            self.rankings.send_modify(|rankings| {
                rankings.standings.set_bests(bests);
                rankings.is_unsaved = is_unsaved;
            });
        }
        Ok(())
    }
}
