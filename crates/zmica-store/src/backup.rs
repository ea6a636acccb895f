//! Copying a whole league: into a backup, out of one, or from one database to another. It goes by
//! the schema, so it carries every table, also one that is new. A backup is a SQLite database.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::files::Draft;
use crate::handle::Transaction;
use crate::league_format::LeagueReader;
use crate::schema::{self, ColumnShape, TableShape};
use crate::sql::{Damaged, Datum, Insertion, Param, Sql, params};
use crate::sqlite::{self, Sqlite};
use crate::{Access, Database, Store, StoreReader, league_store, upgrades};

/// What a backup has beside the store's tables. PostgreSQL keeps its rivals in the same way.
const BACKUPS_TABLES: &str = "CREATE TABLE rivals (bytes BLOB); INSERT INTO rivals VALUES (NULL);
    CREATE TABLE host_key (bytes BLOB)";
/// A draft is thrown away if anything fails.
const DRAFTS_SETTINGS: &str =
    "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -65536";
const ROWS_AT_ONCE: usize = 2000;
/// Of the blobs in them, since a bot's source is large.
const BYTES_AT_ONCE: usize = 16 << 20;

/// What a copy may take the place of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replacing {
    Nothing,
    Rivals,
    Anything,
}

/// The target of a copy holds more than may be replaced.
#[derive(Debug, thiserror::Error)]
#[error("{0} already holds a league")]
pub struct Occupied(String);

/// What a copy has carried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LeagueCounts {
    pub games: usize,
    pub accounts: usize,
    pub rivals: usize,
}

/// A store together with its rivals.
#[derive(Debug)]
pub struct WholeLeague {
    store: Store,
    /// Unless they are in the table `rivals`.
    rivals_file: Option<PathBuf>,
}

impl WholeLeague {
    /// The league in `database`. Where there is none, none is made.
    pub fn of(database: &Database) -> Result<WholeLeague> {
        if let Some(folder) = database.folder() {
            let has_league = database.files().iter().any(|file| file.exists());
            ensure!(has_league, "there is no league in {}", folder.display());
        }
        WholeLeague::open(database)
    }

    fn open(database: &Database) -> Result<WholeLeague> {
        let rivals_file = database.folder().map(|folder| folder.join(league_store::FILE_NAME));
        Ok(WholeLeague { store: database.open_for(Access::Command)?, rivals_file })
    }

    /// The league in a backup, which is checked from end to end and never changed.
    pub fn in_backup(file: &Path) -> Result<WholeLeague> {
        let label = file.display().to_string();
        let open = || -> Result<Store> {
            fs::File::open(file)?;
            let db = Sqlite::read_only(file)?;
            db.check(u32::MAX)?;
            let is_latest = db.version()? == upgrades::VERSION;
            let store = Store::new(db, &label, None);
            let is_backup = store.has("sqlite_schema WHERE name = 'host_key'", params! {})?;
            ensure!(is_backup, "`zmica backup` did not write it");
            if is_latest { Ok(store) } else { store.copy_in_memory() }
        };
        let store = open().with_context(|| format!("cannot restore {label}"))?;
        Ok(WholeLeague { store, rivals_file: None })
    }

    /// That of a backup, if its server had one.
    pub fn host_key(&self) -> Result<Option<Vec<u8>>> {
        self.store.value("SELECT bytes FROM host_key", params! {})
    }

    /// Fills the empty `draft` with a backup. Messages call it `label`.
    pub fn back_up(
        &self,
        draft: &Draft,
        label: &str,
        host_key: Option<Vec<u8>>,
    ) -> Result<LeagueCounts> {
        let backup = WholeLeague { store: store_in(draft, label)?, rivals_file: None };
        backup.store.write(|tx| {
            tx.db.run_script(BACKUPS_TABLES).with_context(|| tx.fault())?;
            tx.execute("INSERT INTO host_key VALUES (:host_key)", params! { host_key })
        })?;
        backup.fill_from(self, Replacing::Nothing)
    }

    /// Puts all of this league into `target`, or leaves that as it was.
    pub fn copy_to(&self, target: &Database, replacing: Replacing) -> Result<LeagueCounts> {
        let rivals_file = target.folder().map(|folder| folder.join(league_store::FILE_NAME));
        if let Some(file) = rivals_file.as_ref().filter(|file| file.exists()) {
            ensure!(replacing != Replacing::Nothing, Occupied(file.display().to_string()));
        }
        let copied = WholeLeague::open(target).and_then(|target| target.fill_from(self, replacing));
        match (copied, target.folder()) {
            (Err(error), Some(folder)) if error.is::<Damaged>() => {
                let path = folder.join(sqlite::FILE_NAME);
                let label = path.display().to_string();
                ensure!(replacing == Replacing::Anything, error.context(Occupied(label)));
                let draft = Draft::of(&path)?.private()?;
                let counts = WholeLeague { store: store_in(&draft, &label)?, rivals_file }
                    .fill_from(self, replacing)?;
                // SQLite would apply what the old file left behind to the new one.
                for ending in ["sqlite-journal", "sqlite-wal", "sqlite-shm"] {
                    remove_if_there(&path.with_extension(ending))?;
                }
                draft.commit().map(|()| counts)
            }
            (copied, _) => copied,
        }
    }

    fn fill_from(&self, source: &WholeLeague, replacing: Replacing) -> Result<LeagueCounts> {
        let (tables, mut rivals_draft) = (schema::tables()?, None);
        let fill = |tx: &Transaction<'_>| {
            tx.db.take_time()?;
            let has_rivals = self.rivals_file.is_none()
                && tx.has("rivals WHERE bytes IS NOT NULL", params! {})?;
            let is_in_use = tx.has("players", params! {})? || tx.has("rounds", params! {})?;
            let is_free = !is_in_use && (!has_rivals || replacing == Replacing::Rivals);
            ensure!(is_free || replacing == Replacing::Anything, Occupied(tx.label.clone()));
            let (roster, bytes) = (tx.league()?.roster, source.rivals()?);
            let league = bytes.as_deref().map(|bytes| LeagueReader::new(bytes).league());
            let league = league.transpose().context("cannot read the rivals")?;
            tables.iter().try_for_each(|table| copy_table(&source.store, tx, table))?;
            tx.execute("UPDATE league SET roster = :roster + 1", params! { roster })?;
            tx.db.after_filling().with_context(|| tx.fault())?;
            match (&self.rivals_file, bytes) {
                (None, bytes) => {
                    tx.execute("UPDATE rivals SET bytes = :bytes", params! { bytes })?
                }
                (Some(file), Some(bytes)) => {
                    rivals_draft.insert(Draft::of(file)?).write(|file| file.write_all(&bytes))?
                }
                (Some(_), None) => {}
            }
            Ok(LeagueCounts {
                games: tx.count("games", params! {})?,
                accounts: tx.count("players WHERE joined_at IS NOT NULL", params! {})?,
                rivals: league.map_or(0, |league| league.players()),
            })
        };
        let counts = source.store.at_one_moment(|| self.store.write(fill))?;
        match (rivals_draft, &self.rivals_file) {
            (Some(draft), _) => draft.commit()?,
            (None, Some(file)) => remove_if_there(file)?,
            (None, None) => {}
        }
        Ok(counts)
    }

    fn rivals(&self) -> Result<Option<Vec<u8>>> {
        match &self.rivals_file {
            None => self.store.value("SELECT bytes FROM rivals", params! {}),
            Some(file) if !file.exists() => Ok(None),
            Some(file) => {
                fs::read(file).map(Some).with_context(|| format!("cannot read {}", file.display()))
            }
        }
    }
}

fn store_in(draft: &Draft, label: &str) -> Result<Store> {
    let db = Sqlite::private(draft.path())?;
    db.run_script(DRAFTS_SETTINGS)?;
    let store = Store::new(db, label, None);
    store.upgrade().with_context(|| format!("cannot write to {label}"))?;
    Ok(store)
}

fn remove_if_there(file: &Path) -> Result<()> {
    match fs::remove_file(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed.with_context(|| format!("cannot remove {}", file.display())),
    }
}

fn copy_table(from: &StoreReader, to: &Transaction<'_>, shape: &TableShape) -> Result<()> {
    let (table, mut rows, mut bytes) = (shape.name.as_str(), Vec::new(), 0);
    let columns = Vec::from_iter(shape.columns.iter().map(|column| column.name.as_str()));
    let insert =
        |rows: &[_]| to.insert_raw(Insertion { table, columns: &columns, rows, on_conflict: "" });
    to.execute(&format!("DELETE FROM {table}"), params! {})?;
    from.each_row(
        &format!("SELECT {} FROM {table}", columns.join(", ")),
        params! {},
        &mut |data| {
            rows.push(data.iter().zip(&shape.columns).map(fitted).collect());
            let size =
                |datum: &Datum<'_>| if let Datum::Blob(blob) = datum { blob.len() } else { 0 };
            bytes += data.iter().map(size).sum::<usize>();
            if rows.len() < ROWS_AT_ONCE && bytes < BYTES_AT_ONCE {
                return Ok(());
            }
            bytes = 0;
            insert(&std::mem::take(&mut rows))
        },
    )?;
    insert(&rows)
}

/// A damaged row may have text that PostgreSQL cannot hold. It is carried over, and stays damaged.
fn fitted((datum, column): (&Datum<'_>, &ColumnShape)) -> Param {
    let text = |text: &str| Param::Text(Some(text.replace('\0', "\u{1}")));
    match (*datum, column.null()) {
        (Datum::Integer(number), Param::Integer(_)) => Param::Integer(Some(number)),
        (Datum::Text(whole), Param::Text(_)) => text(whole),
        (Datum::Blob(bytes), Param::Text(_)) => {
            text(&format!("\0{}", String::from_utf8_lossy(bytes)))
        }
        (Datum::Blob(bytes), Param::Blob(_)) => Param::Blob(Some(bytes.to_vec())),
        (_, null) => null,
    }
}
