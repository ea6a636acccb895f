//! Opening the database, and what keeps it from being used.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use rusqlite::backup::{Backup, StepResult};
use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags, Transaction, TransactionBehavior};

use super::migrations::{migrate, version};
use super::set_aside::Findings;
use crate::os;

const FILE_NAME: &str = "scores.sqlite";
/// How long a command waits for another program's lock.
const PATIENCE: Duration = Duration::from_secs(10);
/// A file of up to so many pages, 1 MiB, is checked in no time.
const SMALL_FILE_PAGES: u32 = 256;

/// People's and pilots' games.
#[derive(Debug)]
pub(crate) struct Store {
    connection: Connection,
    /// Where the file is, or what messages call a database in memory.
    path: PathBuf,
    /// Of the file that is open. `None` in memory.
    file_number: Option<u64>,
    /// Why nothing can be written, if that is so.
    hindrance: Option<String>,
    opened: Instant,
    pub(super) findings: Findings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Revision {
    /// The other two start afresh with each connection.
    opened: Instant,
    others: i64,
    own: u64,
}

/// Another program holds the database. This passes, so it is worth another try.
#[derive(Debug, thiserror::Error)]
#[error("the database is locked by another program")]
pub(crate) struct Locked;

/// When opening reads the whole file to look for damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Check {
    Always,
    IfSmall,
}

impl Store {
    /// Opens the database in `folder`, or makes it. One that is damaged, foreign or newer is
    /// refused and not written to.
    pub(crate) fn open(folder: &Path) -> Result<Store> {
        Store::open_within(folder, PATIENCE)
    }

    /// As [`Store::open`]. Now and later, it waits for a lock no longer than `patience`.
    pub(crate) fn open_within(folder: &Path, patience: Duration) -> Result<Store> {
        Store::open_with(folder, patience, Check::Always)
    }

    /// As [`Store::open`], in a time that does not grow with the file. Damage to a large one is
    /// noticed only in the pages that are used.
    pub(crate) fn open_to_add(folder: &Path) -> Result<Store> {
        let store = Store::open_with(folder, PATIENCE, Check::IfSmall)?;
        store.ensure_writable()?;
        Ok(store)
    }

    fn open_with(folder: &Path, patience: Duration, check: Check) -> Result<Store> {
        let path = folder.join(FILE_NAME);
        let open = || -> Result<Store> {
            let mut store = Store::connect(folder, &path)?;
            store.connection.busy_timeout(patience)?;
            store.check(check)?;
            match migrate(&store.connection).map_err(said_once) {
                Ok(()) => Ok(store),
                Err(error) if error.is::<Locked>() => Err(error),
                // An older file that cannot be changed can still be read, through a copy.
                Err(error) => {
                    let failure = format!("cannot write to {}: {error:#}", path.display());
                    let hindrance = store.hindrance.take().or(Some(failure));
                    Ok(Store { hindrance, path: path.clone(), ..store.copy_in_memory()? })
                }
            }
        };
        open().map_err(said_once).with_context(|| format!("cannot use {}", path.display()))
    }

    fn connect(folder: &Path, path: &Path) -> Result<Store> {
        os::create_private_folder(folder)?;
        let mut read_only = None;
        if fs::metadata(path).is_ok_and(|file| file.permissions().readonly()) {
            read_only = Some(path);
        } else if os::is_read_only_folder(folder) {
            ensure!(path.exists(), "its folder is read-only");
            read_only = Some(folder);
        }
        let connection = match read_only {
            Some(_) => Connection::open_with_flags(no_uri(path), OpenFlags::SQLITE_OPEN_READ_ONLY)?,
            None => Connection::open(no_uri(path))?,
        };
        if connection.is_readonly(MAIN_DB)? {
            read_only = read_only.or(Some(path));
        }
        Ok(Store {
            connection,
            path: path.to_owned(),
            file_number: os::file_number(path),
            hindrance: read_only.map(|path| format!("{} is read-only", path.display())),
            opened: Instant::now(),
            findings: Findings::default(),
        })
    }

    fn check(&self, check: Check) -> Result<()> {
        // Version 1 has a constraint on a word, which would make one bad row a damaged file.
        self.connection.pragma_update(None, "ignore_check_constraints", true)?;
        let reading = self.connection.unchecked_transaction()?;
        version(&reading)?;
        let pages: u32 = reading.pragma_query_value(None, "page_count", |row| row.get(0))?;
        if check == Check::Always || pages <= SMALL_FILE_PAGES {
            let verdict: String =
                reading.pragma_query_value(None, "quick_check", |row| row.get(0))?;
            ensure!(verdict == "ok", "it is damaged");
        }
        Ok(reading.finish()?)
    }

    /// A database that lasts as long as the program.
    pub(crate) fn in_memory() -> Result<Store> {
        Store::around(Connection::open_in_memory()?)
    }

    /// As [`Store::in_memory`], holding what this one holds.
    pub(crate) fn copy_in_memory(&self) -> Result<Store> {
        let mut copy = Connection::open_in_memory()?;
        self.copy_to(&mut copy)?;
        Store::around(copy)
    }

    fn around(connection: Connection) -> Result<Store> {
        migrate(&connection)?;
        Ok(Store {
            connection,
            path: "memory".into(),
            file_number: None,
            hindrance: None,
            opened: Instant::now(),
            findings: Findings::default(),
        })
    }

    fn copy_to(&self, target: &mut Connection) -> Result<()> {
        let result = Backup::new(&self.connection, target)?.step(-1)?;
        ensure!(result == StepResult::Done, Locked);
        Ok(())
    }

    /// Whether the file has been deleted or replaced since it was opened.
    pub(crate) fn has_lost_its_file(&self) -> bool {
        self.file_number.is_some() && os::file_number(&self.path) != self.file_number
    }

    /// Makes a deleted file again, from the one that is still open. It has to be opened afresh.
    pub(crate) fn put_back(&self) -> Result<()> {
        let put_back = || {
            if !self.path.exists() {
                self.path.parent().map(os::create_private_folder).transpose()?;
                self.copy_to(&mut Connection::open(no_uri(&self.path))?)?;
            }
            Ok(())
        };
        put_back().map_err(said_once).with_context(|| self.cannot("write to"))
    }

    pub(crate) fn ensure_writable(&self) -> Result<()> {
        match &self.hindrance {
            Some(hindrance) => bail!("{hindrance}"),
            None => Ok(()),
        }
    }

    /// A value that changes whenever this program or another has written, and from store to store.
    pub(crate) fn revision(&self) -> Result<Revision> {
        self.read(|db| {
            let others = db.pragma_query_value(None, "data_version", |row| row.get(0))?;
            Ok(Revision { opened: self.opened, others, own: db.total_changes() })
        })
    }

    pub(super) fn read<T>(&self, query: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        query(&self.connection).map_err(said_once).with_context(|| self.cannot("read"))
    }

    /// Makes all of `change`, or none of it.
    pub(super) fn write<T>(&self, change: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        self.ensure_writable()?;
        let write = || -> Result<T> {
            let transaction =
                Transaction::new_unchecked(&self.connection, TransactionBehavior::Immediate)?;
            // A newer Zmica may have migrated the file since it was opened.
            version(&transaction)?;
            let result = change(&transaction)?;
            transaction.commit()?;
            Ok(result)
        };
        write().map_err(said_once).with_context(|| self.cannot("write to"))
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    fn cannot(&self, verb: &str) -> String {
        format!("cannot {verb} {}", self.path.display())
    }
}

/// SQLite takes a path that starts with `file:` for a URI.
fn no_uri(path: &Path) -> PathBuf {
    Path::new(".").join(path)
}

/// SQLite's errors have a cause that repeats them in other words.
fn said_once(error: Error) -> Error {
    let Some(failure) = error.downcast_ref::<rusqlite::Error>() else { return error };
    match failure.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy) => Locked.into(),
        _ => anyhow!("{failure}"),
    }
}
