//! The scores, the settings, and the lists of levels and themes.

use std::collections::VecDeque;
use std::sync::mpsc::Receiver;

use anyhow::{Context, Result};

use super::Reporter;
use crate::app::{FileJob, Records, Report, SavedGame, WantedReplay};
use crate::config::{ConfigPaths, levels, settings_file, themes};
use crate::replay::{Replay, Timeline};
use crate::services::Folders;
use crate::store::Store;

/// Runs `jobs` until there are no more. Fails if a game could not be written even then.
pub(super) fn work(folders: Folders, jobs: Receiver<FileJob>, reporter: Reporter) -> Result<()> {
    let (store, is_temporary) = open(&folders, &reporter)?;
    let mut clerk = Clerk { is_temporary, ..Clerk::new(store, folders.config, reporter) };
    jobs.into_iter().for_each(|job| clerk.run(job));
    clerk.write_games().context("a score could not be saved")
}

/// The store on disk, or else one in memory, so that the game can still be played.
fn open(folders: &Folders, reporter: &Reporter) -> Result<(Store, bool)> {
    let (stand_in, error) = match Store::open(&folders.data) {
        Ok(store) => match store.ensure_writable() {
            Ok(()) => return Ok((store, false)),
            Err(error) => (store.copy_in_memory()?, error),
        },
        Err(error) => (Store::in_memory()?, error),
    };
    reporter.send(Report::Failed(format!(
        "{error:#}. It is left untouched; you can play, but new scores will not be saved."
    )));
    Ok((stand_in, true))
}

pub(crate) struct Clerk {
    store: Store,
    is_temporary: bool,
    /// What [`Store::revision`] said when the records were last reported.
    revision: Option<i64>,
    /// Games that are tried again with each new one and at the end, and whether each is to be saved.
    unwritten: VecDeque<(Replay, bool)>,
    config: ConfigPaths,
    reporter: Reporter,
}

impl Clerk {
    pub(crate) fn new(store: Store, config: ConfigPaths, reporter: Reporter) -> Clerk {
        Clerk {
            store,
            is_temporary: false,
            revision: None,
            unwritten: VecDeque::new(),
            config,
            reporter,
        }
    }

    pub(crate) fn run(&mut self, job: FileJob) {
        if let Err(error) = self.try_run(job) {
            self.reporter.send(Report::Failed(format!("{error:#}")));
        }
    }

    fn try_run(&mut self, job: FileJob) -> Result<()> {
        let report = match job {
            FileJob::Refresh if self.revision == Some(self.store.revision()?) => None,
            FileJob::Refresh => Some(self.records()?),
            FileJob::Record(game) => return self.record(*game, false),
            FileJob::Save(game) => return self.record(*game, true),
            FileJob::TakeSaved(id) => {
                if self.store.take_saved(id)?.is_none() {
                    self.reporter.send(Report::AlreadyContinued(id));
                }
                Some(self.records()?)
            }
            FileJob::ListRecent => Some(Report::Recent(self.store.recent()?)),
            FileJob::Statistics => Some(Report::Statistics(self.store.statistics()?)),
            FileJob::OpenReplay(wanted) => {
                let replay = match wanted {
                    WantedReplay::Listed(number) => self.store.replay(number)?,
                    WantedReplay::Best(table, name) => self.store.best_replay(&table, &name)?,
                };
                let replay = replay.context("That game is no longer kept.")?.verified()?;
                Some(Report::Replay(Box::new(Timeline::new(replay))))
            }
            FileJob::Ghost(day) => self.store.best_of_day(day)?.map(Box::new).map(Report::Ghost),
            FileJob::ListLevels => Some(Report::Levels(levels::list(&self.config.levels()))),
            FileJob::ListThemes => Some(Report::Themes(themes::list(&self.config.themes()))),
            FileJob::SaveSetting(setting) => return settings_file::save(&self.config, &setting),
        };
        report.into_iter().for_each(|report| self.reporter.send(report));
        Ok(())
    }

    fn record(&mut self, game: Replay, is_to_be_saved: bool) -> Result<()> {
        self.unwritten.push_back((game, is_to_be_saved));
        let written =
            self.write_games().context("The score is not saved yet, and will be tried again");
        let records = self.records()?;
        self.reporter.send(records);
        written
    }

    fn write_games(&mut self) -> Result<()> {
        while let Some((game, is_to_be_saved)) = self.unwritten.front() {
            if *is_to_be_saved { self.store.save(game) } else { self.store.record(game) }?;
            self.unwritten.pop_front();
        }
        Ok(())
    }

    fn records(&mut self) -> Result<Report> {
        self.revision = Some(self.store.revision()?);
        Ok(Report::Records(Box::new(Records {
            bests: self.store.bests()?,
            last_name: self.store.last_name()?,
            saved: self.store.saved()?.map(|replay| SavedGame { game: replay.play_out(), replay }),
            is_unsaved: self.is_temporary || !self.unwritten.is_empty(),
        })))
    }
}
