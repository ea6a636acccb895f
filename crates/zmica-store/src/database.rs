//! Where a league is kept, and opening it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

#[cfg(feature = "server")]
use crate::postgres::{PostgresSession, PostgresUrl};
use crate::{Store, league_store, sqlite};

#[derive(Clone, Debug)]
pub enum Database {
    /// SQLite and the rivals' file, in a data folder.
    Folder(PathBuf),
    #[cfg(feature = "server")]
    Postgres(PostgresUrl),
}

/// What a store is opened for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Command,
    /// As `Command`, in a time that does not grow with the file.
    Import,
    Arcade,
    Server,
}

impl Access {
    /// How long a statement waits for another program's lock. Screens' questions wait behind it.
    pub(crate) fn patience(self) -> Duration {
        match self {
            Access::Command | Access::Import => Duration::from_secs(10),
            Access::Arcade | Access::Server => Duration::from_secs(2),
        }
    }
}

impl Database {
    /// No message quotes `url`, since it may hold a password.
    #[cfg(feature = "server")]
    pub fn at(url: &str) -> Result<Database> {
        PostgresUrl::parse(url).map(Database::Postgres)
    }

    #[cfg(not(feature = "server"))]
    pub fn at(_url: &str) -> Result<Database> {
        anyhow::bail!("this zmica was built without the `server` feature, which PostgreSQL needs")
    }

    pub(crate) fn folder(&self) -> Option<&Path> {
        match self {
            Database::Folder(folder) => Some(folder),
            #[cfg(feature = "server")]
            Database::Postgres(_) => None,
        }
    }

    /// Those on this machine that hold the league.
    pub fn files(&self) -> Vec<PathBuf> {
        let names = [sqlite::FILE_NAME, league_store::FILE_NAME];
        self.folder().iter().flat_map(|folder| names.map(|name| folder.join(name))).collect()
    }

    /// As [`Database::open_for`] a command.
    pub fn open(&self) -> Result<Store> {
        self.open_for(Access::Command)
    }

    /// Makes the tables if there are none, and upgrades older ones. A database that is damaged,
    /// foreign or newer is refused untouched.
    pub fn open_for(&self, access: Access) -> Result<Store> {
        match self {
            Database::Folder(folder) => sqlite::open(&folder.join(sqlite::FILE_NAME), access),
            #[cfg(feature = "server")]
            Database::Postgres(url) => PostgresSession::open(url, access),
        }
    }

    /// An empty one: in `folder`, or in the PostgreSQL that `ZMICA_TEST_DATABASE` names.
    #[cfg(any(test, feature = "testing"))]
    pub fn for_test(folder: &Path) -> Database {
        #[cfg(feature = "server")]
        if let Ok(url) = std::env::var("ZMICA_TEST_DATABASE") {
            return Database::Postgres(PostgresSession::new_schema(&url).unwrap());
        }
        Database::Folder(folder.to_owned())
    }
}
