//! Loading the league and playing its seasons.

use std::path::Path;

use tokio::sync::watch;

use super::Reporter;
use super::worker::Service;
use crate::framework::{LeagueJob, Rankings};
use crate::store::{Database, LeagueStore};

pub(super) struct LeagueWorker {
    file: LeagueStore,
    has_loaded: bool,
    rankings: watch::Sender<Rankings>,
}

impl Service for LeagueWorker {}

impl LeagueWorker {
    pub(super) fn new(folder: &Path, rankings: watch::Sender<Rankings>) -> LeagueWorker {
        LeagueWorker {
            file: LeagueStore::new(&Database::Folder(folder.to_owned())),
            has_loaded: false,
            rankings,
        }
    }

    pub(super) fn run(&mut self, job: LeagueJob, reporter: &Reporter) {
        let league = match job {
            LeagueJob::Refresh if self.has_loaded && !self.file.has_changed() => return,
            LeagueJob::Refresh => self.file.load(),
            LeagueJob::EndSeason(now) => {
                self.rankings.send_modify(|rankings| rankings.is_league_busy = true);
                self.file.play_seasons(1, now, || ())
            }
        };
        self.has_loaded = true;
        self.rankings.send_modify(|rankings| {
            rankings.is_league_busy = false;
            match league {
                Ok(league) => rankings.standings.set_league(league),
                Err(error) => reporter.fail(&error.context("The league")),
            }
        });
    }
}
