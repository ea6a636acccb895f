//! Where a league is kept.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::{Store, sqlite};

#[derive(Clone, Debug)]
pub(crate) enum Database {
    /// SQLite and the rivals' file, in a data folder.
    Folder(PathBuf),
}

impl Database {
    /// Makes the tables if there are none. A database that is foreign or newer is refused untouched.
    pub(crate) fn open(&self) -> Result<Store> {
        self.open_within(sqlite::PATIENCE)
    }

    /// As [`Database::open`]. Now and later, it waits for a file's lock no longer than `patience`.
    pub(crate) fn open_within(&self, patience: Duration) -> Result<Store> {
        match self {
            Database::Folder(folder) => Store::open_within(folder, patience),
        }
    }

    #[cfg(test)]
    pub(crate) fn for_test(folder: &std::path::Path) -> Database {
        Database::Folder(folder.to_owned())
    }
}
