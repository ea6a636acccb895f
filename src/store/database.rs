//! Opening the database: its schema, its version, and what keeps it from being used.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior};

const FILE_NAME: &str = "scores.sqlite";
/// `ZMCA`.
const APPLICATION_ID: i32 = 0x5a4d_4341;
const BUSY_TIMEOUT: Duration = Duration::from_secs(10);

/// Each takes the database from the version that is its index to the next. Only ever append.
const MIGRATIONS: [&str; 1] = [include_str!("schema_1.sql")];

/// People's and pilots' games.
#[derive(Debug)]
pub(crate) struct Store {
    connection: Connection,
    path: PathBuf,
    is_read_only: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Revision {
    others: i64,
    own: u64,
}

impl Store {
    /// Opens the database in `folder`, or makes it. One that is damaged, foreign or newer is
    /// refused and not written to.
    pub(crate) fn open(folder: &Path) -> Result<Store> {
        let path = folder.join(FILE_NAME);
        let open = || {
            let is_read_only = fs::metadata(&path).is_ok_and(|file| file.permissions().readonly());
            let connection = if is_read_only {
                Connection::open_with_flags(&path, OpenFlags::SQLITE_OPEN_READ_ONLY)?
            } else {
                fs::create_dir_all(folder)?;
                Connection::open(&path)?
            };
            let is_read_only = connection.is_readonly(rusqlite::MAIN_DB)?;
            Store { connection, path: path.clone(), is_read_only }.checked()
        };
        open().with_context(|| format!("cannot use {}", path.display()))
    }

    /// A database that lasts as long as the program.
    pub(crate) fn in_memory() -> Result<Store> {
        Store {
            connection: Connection::open_in_memory()?,
            path: "memory".into(),
            is_read_only: false,
        }
        .checked()
    }

    /// As [`Store::in_memory`], holding what this one holds.
    pub(crate) fn copy_in_memory(&self) -> Result<Store> {
        let mut copy = Store::in_memory()?;
        rusqlite::backup::Backup::new(&self.connection, &mut copy.connection)?.step(-1)?;
        Ok(copy)
    }

    fn checked(mut self) -> Result<Store> {
        self.connection.busy_timeout(BUSY_TIMEOUT)?;
        let reading = self.connection.transaction()?;
        let current = version(&reading)?;
        let verdict: String = reading.pragma_query_value(None, "quick_check", |row| row.get(0))?;
        ensure!(verdict == "ok", "it is damaged");
        reading.finish()?;
        if current < MIGRATIONS.len() {
            let migrating =
                self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            // Another window may have got there first.
            for migration in &MIGRATIONS[version(&migrating)?..] {
                migrating.execute_batch(migration)?;
            }
            migrating.pragma_update(None, "application_id", APPLICATION_ID)?;
            migrating.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?;
            migrating.commit()?;
        }
        Ok(self)
    }

    pub(crate) fn ensure_writable(&self) -> Result<()> {
        ensure!(!self.is_read_only, "{} is read-only", self.path.display());
        Ok(())
    }

    /// A value that changes whenever this program or another has written.
    pub(crate) fn revision(&self) -> Result<Revision> {
        self.read(|db| {
            let others = db.pragma_query_value(None, "data_version", |row| row.get(0))?;
            Ok(Revision { others, own: db.total_changes() })
        })
    }

    pub(super) fn read<T>(&self, query: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        query(&self.connection).with_context(|| format!("cannot read {}", self.path.display()))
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
        write().with_context(|| format!("cannot write to {}", self.path.display()))
    }
}

fn version(db: &Connection) -> Result<usize> {
    let pragma = |name| db.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
    let (owner, version) = (pragma("application_id")?, pragma("user_version")? as usize);
    let known = MIGRATIONS.len();
    ensure!(
        version <= known,
        "a newer Zmica wrote it (version {version}; this one reads up to {known})"
    );
    let is_empty = || pragma("schema_version").is_ok_and(|changes| changes == 0);
    ensure!(owner == APPLICATION_ID || is_empty(), "it is another program's database");
    Ok(version)
}
