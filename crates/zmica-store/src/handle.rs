//! An open store: a handle that only reads, one that also writes, and a transaction.

use std::cell::Cell;
use std::ops::Deref;
use std::time::Instant;

use anyhow::{Context, Error, Result, bail};

use crate::columns::{FromDatum, TableRow, row};
use crate::set_aside::Findings;
use crate::sql::{Fault, Insertion, Param, Params, Sql, TakeRow, params};

/// A limit that takes every row.
pub(crate) const ALL: usize = usize::MAX;

/// Questions about people and their games. Nothing that it offers can write:
///
/// ```compile_fail,E0599
/// fn cheat(store: &zmica_store::StoreReader) {
///     store.set_voided(1, true);
/// }
/// ```
#[derive(Debug)]
pub struct StoreReader {
    pub(crate) db: Box<dyn Sql>,
    /// What messages call it.
    pub(crate) label: String,
    pub(crate) findings: Findings,
    opened: Instant,
    is_writing: Cell<bool>,
}

/// A [`StoreReader`] that can write too.
#[derive(Debug)]
pub struct Store {
    reader: StoreReader,
    /// Why nothing can be written, if that is so.
    hindrance: Option<String>,
}

/// Changes that are all made, or none of them.
pub(crate) struct Transaction<'a>(&'a StoreReader);

row! {
    pub(crate) struct LeagueRow in "league" {
        writes: i64,
        roster: i64,
        games: i64,
        secret: [u8; 32],
    }
}

/// It changes whenever this program or another has written, and from store to store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision {
    pub roster: Roster,
    pub(crate) writes: i64,
    /// Every game that is recorded from now on has a higher number.
    pub(crate) last_game: i64,
}

/// While it stays the same, tables have only gained games, and accounts have kept their names,
/// their keys and their rights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roster {
    /// A database that is opened again may have been put back to an earlier state.
    opened: Instant,
    changes: i64,
}

impl StoreReader {
    pub fn revision(&self) -> Result<Revision> {
        let LeagueRow { writes, roster, games, .. } = self.league()?;
        let roster = Roster { opened: self.opened, changes: roster };
        Ok(Revision { roster, writes, last_game: games })
    }

    /// Made with the database, and the same in each of its copies and backups.
    pub fn secret(&self) -> Result<[u8; 32]> {
        Ok(self.league()?.secret)
    }

    pub(crate) fn league(&self) -> Result<LeagueRow> {
        let row = self.first("", params! {})?;
        row.context("its table `league` is damaged").with_context(|| self.fault())
    }

    /// The first row that `clauses` choose and that can be read.
    pub(crate) fn first<T: TableRow>(
        &self,
        clauses: &str,
        params: Params<'_>,
    ) -> Result<Option<T>> {
        Ok(self.select(clauses, params, 1)?.pop())
    }

    /// The first `limit` rows that `clauses` choose and that can be read.
    pub(crate) fn select<T: TableRow>(
        &self,
        clauses: &str,
        params: Params<'_>,
        limit: usize,
    ) -> Result<Vec<T>> {
        let (mut sound, mut asked) = (Vec::new(), limit);
        loop {
            let limited = if limit == ALL { String::new() } else { format!("LIMIT {asked}") };
            let found =
                self.each(&format!("{clauses} {limited}"), params, |row| sound.push(row))?;
            if sound.len() >= limit || found < asked {
                sound.truncate(limit);
                return Ok(sound);
            }
            // Damaged rows have taken some of the places.
            sound.clear();
            asked *= 2;
        }
    }

    /// Hands over each row that can be read, and tells how many there were in all.
    pub(crate) fn each<T: TableRow>(
        &self,
        clauses: &str,
        params: Params<'_>,
        mut take: impl FnMut(T),
    ) -> Result<usize> {
        let column = |&(field, expression): &(&str, Option<&str>)| match expression {
            Some(expression) => format!("({expression})"),
            None => format!("{}.{field}", T::TABLE),
        };
        let columns = Vec::from_iter(T::FIELDS.iter().map(column)).join(", ");
        let mut found = 0;
        self.each_row(
            &format!("SELECT {columns} FROM {} {clauses}", T::TABLE),
            params,
            &mut |data| {
                found += 1;
                match T::read(data) {
                    Ok(row) => take(row),
                    Err(error) => {
                        self.set_aside(T::TABLE, i64::from_datum(data[0]).unwrap_or(0), &error)
                    }
                }
                Ok(())
            },
        )?;
        Ok(found)
    }

    /// The first column of each row, where it can be read.
    pub(crate) fn values<T: FromDatum>(&self, sql: &str, params: Params<'_>) -> Result<Vec<T>> {
        let mut values = Vec::new();
        self.each_row(sql, params, &mut |data| {
            values.extend(T::from_datum(data[0]));
            Ok(())
        })?;
        Ok(values)
    }

    /// As [`StoreReader::values`], for a statement that has at most one row.
    pub(crate) fn value<T: FromDatum>(&self, sql: &str, params: Params<'_>) -> Result<Option<T>> {
        Ok(self.values(sql, params)?.pop())
    }

    /// Whether `rows`, a table with its clauses, has any.
    pub(crate) fn has(&self, rows: &str, params: Params<'_>) -> Result<bool> {
        Ok(self.value::<i64>(&format!("SELECT 1 FROM {rows} LIMIT 1"), params)?.is_some())
    }

    pub(crate) fn count(&self, rows: &str, params: Params<'_>) -> Result<usize> {
        Ok(self.value(&format!("SELECT count(*) FROM {rows}"), params)?.unwrap_or(0))
    }

    pub(crate) fn each_row(&self, sql: &str, params: Params<'_>, take: TakeRow<'_>) -> Result<()> {
        self.db.each_row(sql, params, take).map_err(|error| self.failed(error))
    }

    /// Runs `questions` on the database as it is at one moment, however long they take.
    pub(crate) fn at_one_moment<T>(&self, questions: impl FnOnce() -> Result<T>) -> Result<T> {
        let _ends = Unfinished(self);
        self.db.begin_reading().and_then(|()| self.db.take_time()).with_context(|| self.fault())?;
        questions()
    }

    /// A fault of another database, into which rows were being copied, stays that one's.
    fn failed(&self, error: Error) -> Error {
        if error.is::<Fault>() { error } else { error.context(self.fault()) }
    }

    pub(crate) fn fault(&self) -> Fault {
        let verb = if self.is_writing.get() { "write to" } else { "read" };
        Fault(format!("cannot {verb} {}", self.label))
    }
}

impl Store {
    pub(crate) fn new(db: impl Sql, label: &str, hindrance: Option<String>) -> Store {
        let reader = StoreReader {
            db: Box::new(db),
            label: label.to_owned(),
            findings: Findings::default(),
            opened: Instant::now(),
            is_writing: Cell::new(false),
        };
        Store { reader, hindrance }
    }

    /// Makes it stand for the database `label`, which cannot be written.
    pub(crate) fn hinder(&mut self, label: &str, hindrance: String) {
        (self.reader.label, self.hindrance) = (label.to_owned(), Some(hindrance));
    }

    pub fn ensure_writable(&self) -> Result<()> {
        match &self.hindrance {
            Some(hindrance) => bail!(Fault(hindrance.clone())),
            None => Ok(()),
        }
    }

    /// Makes all of `change`, or none of it.
    pub(crate) fn write<T>(&self, change: impl FnOnce(&Transaction<'_>) -> Result<T>) -> Result<T> {
        self.write_uncounted(|tx| {
            tx.execute("UPDATE league SET writes = writes + 1", params! {})?;
            change(tx)
        })
    }

    /// As [`Store::write`], where the tables may not be there yet, or nobody has to follow it.
    pub(crate) fn write_uncounted<T>(
        &self,
        change: impl FnOnce(&Transaction<'_>) -> Result<T>,
    ) -> Result<T> {
        self.ensure_writable()?;
        self.is_writing.set(true);
        let undo = Unfinished(self);
        self.db.begin_writing().with_context(|| self.fault())?;
        let result = change(&Transaction(self))?;
        self.db.end(true).with_context(|| self.fault())?;
        std::mem::forget(undo);
        self.is_writing.set(false);
        Ok(result)
    }
}

/// Undoes a transaction that an error or a panic has cut short.
struct Unfinished<'a>(&'a StoreReader);

impl Drop for Unfinished<'_> {
    fn drop(&mut self) {
        let _never_begun_or_already_undone = self.0.db.end(false);
        self.0.is_writing.set(false);
    }
}

impl Transaction<'_> {
    pub(crate) fn execute(&self, sql: &str, params: Params<'_>) -> Result<()> {
        self.each_row(sql, params, &mut |_| Ok(()))
    }

    pub(crate) fn insert<T: TableRow>(&self, row: &T) -> Result<()> {
        self.insert_all([row], "")
    }

    /// In one statement. `on_conflict` is as in an [`Insertion`].
    pub(crate) fn insert_all<'r, T: TableRow + 'r>(
        &self,
        rows: impl IntoIterator<Item = &'r T>,
        on_conflict: &str,
    ) -> Result<()> {
        let params = |row| written(row).map(|(_, param)| param).collect();
        let rows: Vec<Vec<Param>> = rows.into_iter().map(params).collect();
        let fields = T::FIELDS.iter().filter(|(_, expression)| expression.is_none());
        let columns: Vec<&str> = fields.map(|&(field, _)| field).collect();
        self.insert_raw(Insertion { table: T::TABLE, columns: &columns, rows: &rows, on_conflict })
    }

    pub(crate) fn insert_raw(&self, insertion: Insertion<'_>) -> Result<()> {
        if insertion.rows.is_empty() {
            return Ok(());
        }
        self.db.insert(insertion).with_context(|| self.fault())
    }

    /// Inserts a row whose `number` the database gives, and returns that.
    pub(crate) fn insert_numbered<T: TableRow, N: FromDatum>(&self, row: &T) -> Result<N> {
        let params = Vec::from_iter(written(row));
        let fields = Vec::from_iter(params.iter().map(|&(field, _)| field));
        let (table, columns, names) = (T::TABLE, fields.join(", "), fields.join(", :"));
        let sql = format!("INSERT INTO {table} ({columns}) VALUES (:{names}) RETURNING number");
        self.value(&sql, &params)?.context("a new row got no number")
    }

    /// Tells everyone who follows this store to read the tables and the accounts afresh.
    pub(crate) fn change_roster(&self) -> Result<()> {
        self.execute("UPDATE league SET roster = roster + 1", params! {})
    }
}

/// The fields of `row` that are columns of its own, by name.
fn written<T: TableRow>(row: &T) -> impl Iterator<Item = (&'static str, Param)> {
    let fields = T::FIELDS.iter().zip(row.params());
    fields
        .filter_map(|(&(field, expression), param)| expression.is_none().then_some((field, param)))
}

impl Deref for Store {
    type Target = StoreReader;

    fn deref(&self) -> &StoreReader {
        &self.reader
    }
}

impl Deref for Transaction<'_> {
    type Target = StoreReader;

    fn deref(&self) -> &StoreReader {
        self.0
    }
}
