//! Getting games onto the disk, through locks, full disks and folders that vanish.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow};

use crate::replay::{Replay, Round};
use crate::store::{Database, Locked, Store};

/// How long one try waits for a lock. Every screen's questions wait behind it.
const PATIENCE: Duration = Duration::from_secs(2);

/// The store on disk, or else one in memory that stands in for it, so that the game can be played.
pub(super) struct Keeper {
    folder: PathBuf,
    /// `None` until it is first needed.
    store: Option<Store>,
    disk: Disk,
    /// Games that are not on the disk yet, oldest first.
    unwritten: VecDeque<Unwritten>,
    /// What the player has yet to be told.
    notices: Vec<Error>,
}

/// How the last try to open the file went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Disk {
    Open,
    Locked,
    /// Damaged, newer, read-only or out of reach.
    Unusable,
}

pub(super) enum Unwritten {
    Finished(Box<Replay>),
    ToContinue(Box<Replay>),
    Round(Box<Round>),
}

impl Unwritten {
    fn write_to(&self, store: &Store) -> Result<()> {
        match self {
            Unwritten::Finished(game) => store.record(game),
            Unwritten::ToContinue(game) => store.save(game),
            Unwritten::Round(round) => store.record_round(round),
        }
    }
}

impl Keeper {
    pub(super) fn new(folder: &Path) -> Keeper {
        Keeper {
            folder: folder.to_owned(),
            store: None,
            disk: Disk::Open,
            unwritten: VecDeque::new(),
            notices: Vec::new(),
        }
    }

    /// Where questions are answered.
    pub(super) fn store(&mut self) -> Result<&Store> {
        if self.store.as_ref().is_none_or(Store::has_lost_its_file) {
            self.open()?;
        }
        self.store.as_ref().context("the store is not open")
    }

    /// Writes `game`, or holds on to it until it can be written.
    pub(super) fn keep(&mut self, game: Unwritten) -> Result<()> {
        if let Some(stand_in) = self.store.as_ref().filter(|_| self.disk != Disk::Open) {
            game.write_to(stand_in)?;
        }
        self.unwritten.push_back(game);
        match self.catch_up() {
            // The player has been told of the stand-in.
            Err(_) if self.disk != Disk::Open => Ok(()),
            result => result.context("The score is not saved yet, and will be tried again"),
        }
    }

    /// Tries the disk again, and writes what waits for it.
    pub(super) fn catch_up(&mut self) -> Result<()> {
        if self.disk != Disk::Open || self.store.as_ref().is_none_or(Store::has_lost_its_file) {
            self.open()?;
        }
        match (self.disk, &self.store) {
            (Disk::Open, Some(store)) => {
                while let Some(game) = self.unwritten.front() {
                    game.write_to(store)?;
                    self.unwritten.pop_front();
                }
                Ok(())
            }
            (Disk::Locked, _) => Err(Locked.into()),
            _ => Err(anyhow!("the database in {} cannot be used", self.folder.display())),
        }
    }

    /// As [`Keeper::catch_up`], but it is no failure if the player knew that nothing would be saved.
    pub(super) fn finish(&mut self) -> Result<()> {
        if self.unwritten.is_empty() {
            return Ok(());
        }
        let was_told = self.disk == Disk::Unusable && self.notices.is_empty();
        match self.catch_up() {
            Err(_) if was_told && self.disk == Disk::Unusable => Ok(()),
            result => result,
        }
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.disk != Disk::Open || !self.unwritten.is_empty()
    }

    pub(super) fn is_locked_out(&self) -> bool {
        self.disk == Disk::Locked
    }

    pub(super) fn take_notices(&mut self) -> Vec<Error> {
        self.notices.extend(self.store.as_ref().and_then(Store::take_first_warning));
        std::mem::take(&mut self.notices)
    }

    /// Fails only if there can be no stand-in either.
    fn open(&mut self) -> Result<()> {
        let put_back = match &self.store {
            Some(store) if store.has_lost_its_file() => store.put_back(),
            _ => Ok(()),
        };
        let store = match put_back
            .and_then(|()| Database::Folder(self.folder.clone()).open_within(PATIENCE))
        {
            Ok(store) => store,
            Err(error) => return self.stand_in(None, error),
        };
        if let Err(error) = store.ensure_writable() {
            return self.stand_in(Some(store), error);
        }
        self.store = Some(store);
        self.disk = Disk::Open;
        Ok(())
    }

    /// Goes on in memory with all that can be read, unless that has been done for this fault.
    fn stand_in(&mut self, readable: Option<Store>, error: Error) -> Result<()> {
        let (disk, outlook) = if error.is::<Locked>() {
            (Disk::Locked, "You can play; scores will be saved once it is free.")
        } else {
            (
                Disk::Unusable,
                "It is left untouched; you can play, but new scores will not be saved.",
            )
        };
        if disk == self.disk {
            return Ok(());
        }
        let copy = readable.as_ref().or(self.store.as_ref()).map(Store::copy_in_memory);
        let stand_in = copy.and_then(Result::ok).map_or_else(Store::in_memory, Ok)?;
        for game in &self.unwritten {
            game.write_to(&stand_in)?;
        }
        self.store = Some(stand_in);
        self.disk = disk;
        self.notices.push(anyhow!("{error:#}. {outlook}"));
        Ok(())
    }
}
