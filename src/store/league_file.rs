//! The league's file. It is only ever replaced whole, so a reader needs no lock.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use chrono::{DateTime, Utc};

use super::league_format::{self, FormatError, Header, Reader};
use crate::league::League;
use crate::os;

#[derive(Debug)]
pub(crate) struct LeagueFile {
    path: PathBuf,
    /// The league that was last read or written.
    known: Option<Header>,
}

impl LeagueFile {
    pub(crate) fn new(folder: &Path) -> LeagueFile {
        LeagueFile { path: folder.join("league.bin"), known: None }
    }

    /// Short enough to type, and to survive a JSON reader that rounds.
    pub(crate) fn random_seed() -> Result<u64> {
        Ok(os::random()? >> 32)
    }

    pub(crate) fn exists(&self) -> bool {
        self.path.exists()
    }

    /// The saved league. If there is none, one is made and saved.
    pub(crate) fn load(&mut self) -> Result<League> {
        if let Some(league) = self.read()? {
            return Ok(league);
        }
        let _lock = self.lock()?;
        self.read()?.map_or_else(|| self.write(first_league()?), Ok)
    }

    /// Whether another window has saved a league other than the one that this one knows.
    pub(crate) fn has_changed(&self) -> bool {
        self.header().is_ok_and(|header| Some(header) != self.known)
    }

    /// Plays and saves all of the seasons, or none.
    pub(crate) fn play_seasons(
        &mut self,
        count: u32,
        now: DateTime<Utc>,
        after_each: impl Fn(),
    ) -> Result<League> {
        let _lock = self.lock()?;
        let mut league = self.read()?.map_or_else(first_league, Ok)?;
        league.play_seasons(count, now, after_each);
        self.write(league)
    }

    /// Replaces the league, even a damaged one, but not one from a newer version.
    pub(crate) fn replace(&mut self, league: League) -> Result<League> {
        let _lock = self.lock()?;
        match self.header() {
            Err(newer @ FormatError::Newer(_)) => Err(newer).context(self.cannot("replace")),
            _ => self.write(league),
        }
    }

    fn header(&self) -> Result<Header, FormatError> {
        Reader::new(File::open(&self.path)?).header()
    }

    fn read(&mut self) -> Result<Option<League>> {
        // Even a league that cannot be read is known, so that it is not tried again and again.
        self.known = self.header().ok();
        let file = match File::open(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            file => file.context(self.cannot("read"))?,
        };
        Reader::new(file).league().map(Some).context(self.cannot("read"))
    }

    fn write(&mut self, league: League) -> Result<League> {
        os::replace_file(&self.path, |file| league_format::write(&league, file))?;
        self.known = Some(Header::of(&league));
        Ok(league)
    }

    /// Writers take turns. The system lets go of the lock however its holder ends.
    fn lock(&self) -> Result<File> {
        let lock = || {
            self.path.parent().map(os::create_private_folder).transpose()?;
            let file = File::create(self.path.with_extension("lock"))?;
            file.lock().map(|()| file)
        };
        lock().context(self.cannot("write"))
    }

    fn cannot(&self, verb: &str) -> String {
        format!("cannot {verb} {}", self.path.display())
    }
}

fn first_league() -> Result<League> {
    Ok(League::new(League::DEFAULT_PLAYERS, LeagueFile::random_seed()?))
}
