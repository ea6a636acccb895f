//! Loading the league and playing its seasons.

use std::path::Path;
use std::sync::mpsc::Receiver;

use super::Reporter;
use crate::app::{LeagueJob, Report};
use crate::store::LeagueFile;

pub(super) fn work(folder: &Path, jobs: Receiver<LeagueJob>, reporter: &Reporter) {
    let mut file = LeagueFile::new(folder);
    for job in jobs {
        let league = match job {
            LeagueJob::Refresh if !file.has_changed() => continue,
            LeagueJob::Load | LeagueJob::Refresh => file.load(),
            LeagueJob::PlaySeason => file.play_seasons(1),
        };
        reporter.send(match league {
            Ok(league) => Report::League(Box::new(league)),
            Err(error) => Report::LeagueFailed(format!("The league: {error:#}")),
        });
    }
}
