//! The threads that run effects, so that nothing slow happens on the loop.

pub(crate) mod files;
mod league;
mod pilots;

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Result, anyhow};
use tokio::sync::mpsc::UnboundedSender;

use crate::app::{Effect, FileJob, LeagueJob, Report};
use crate::config::ConfigPaths;
use crate::pilot::end_all_bots;
use pilots::Cockpits;

/// How long the end of the program waits for a season. It is saved whole or not at all.
const LEAGUE_PATIENCE: Duration = Duration::from_secs(2);

/// A worker's way back to the loop.
#[derive(Clone, Debug)]
pub(crate) struct Reporter(pub(crate) UnboundedSender<Report>);

impl Reporter {
    fn send(&self, report: Report) {
        let _loop_has_ended = self.0.send(report);
    }
}

/// Where the workers find the user's files.
#[derive(Clone, Debug)]
pub(crate) struct Folders {
    pub(crate) data: PathBuf,
    pub(crate) config: ConfigPaths,
}

/// The threads start with the first effect.
pub(crate) struct Workers {
    folders: Folders,
    threads: Option<Threads>,
}

impl Workers {
    pub(crate) fn start(folders: Folders) -> Workers {
        Workers { folders, threads: None }
    }

    pub(crate) fn run(&mut self, effect: Effect, reporter: &Reporter) {
        let start = || Threads::start(self.folders.clone(), reporter.0.clone());
        self.threads.get_or_insert_with(start).run(effect);
    }

    pub(crate) fn finish(self) -> Result<()> {
        self.threads.map_or(Ok(()), Threads::finish)
    }
}

struct Threads {
    files: (Sender<FileJob>, JoinHandle<Result<()>>),
    /// The receiver is cut off when the thread ends.
    league: (Sender<LeagueJob>, Receiver<()>),
    cockpits: Cockpits,
}

impl Threads {
    pub(super) fn start(folders: Folders, reports: UnboundedSender<Report>) -> Threads {
        let reporter = Reporter(reports);
        let ((league, league_jobs), (alive, has_ended)) = (mpsc::channel(), mpsc::channel());
        let (data, to_loop) = (folders.data.clone(), reporter.clone());
        thread::spawn(move || {
            let _alive: Sender<()> = alive;
            league::work(&data, league_jobs, &to_loop);
        });
        let ((files, file_jobs), to_loop) = (mpsc::channel(), reporter.clone());
        let thread = thread::spawn(move || files::work(folders, file_jobs, to_loop));
        Threads {
            files: (files, thread),
            league: (league, has_ended),
            cockpits: Cockpits::new(reporter),
        }
    }

    pub(super) fn run(&mut self, effect: Effect) {
        match effect {
            Effect::File(job) => _ = self.files.0.send(job),
            Effect::League(job) => _ = self.league.0.send(job),
            Effect::Pilot(job) => self.cockpits.run(job),
        }
    }

    /// Ends the bots, and waits until every game is on the disk. Fails if one could not be put there.
    pub(super) fn finish(self) -> Result<()> {
        let Threads { files: (files, thread), league: (league, has_ended), cockpits } = self;
        drop((files, league, cockpits));
        end_all_bots();
        let saved = thread.join().map_err(|_| anyhow!("the scores could not be saved"))?;
        let _done_or_too_slow = has_ended.recv_timeout(LEAGUE_PATIENCE);
        saved
    }
}
