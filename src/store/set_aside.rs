//! Rows that cannot be read. Each is passed over and told of, and is never changed or deleted.

use std::cell::RefCell;
use std::collections::BTreeMap;

use anyhow::{Error, Result, anyhow};
use rusqlite::{Connection, Params, Row};

use super::Store;
use crate::text::{clip, thousands};

/// The most that a message quotes of what is wrong.
const REASON_COLUMNS: usize = 120;

/// A table whose rows can be set aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Source {
    Games,
    Replays,
    SavedGames,
    Rounds,
    RoundResults,
}

impl Source {
    fn table(self) -> &'static str {
        match self {
            Source::Games => "games",
            Source::Replays => "replays",
            Source::SavedGames => "saved_games",
            Source::Rounds => "rounds",
            Source::RoundResults => "round_results",
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Source::Games => "game",
            Source::Replays => "replay",
            Source::SavedGames => "saved game",
            Source::Rounds => "round",
            Source::RoundResults => "result of a round",
        }
    }
}

/// What a row of a query is read as. The query's first column is the row's number.
pub(super) trait FromRow: Sized {
    const SOURCE: Source;

    fn from_row(row: &Row<'_>) -> Result<Self>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct RowId {
    source: Source,
    number: i64,
}

/// The bad rows that were met since the last warning, and what is wrong with each.
#[derive(Debug, Default)]
pub(super) struct Findings(RefCell<BTreeMap<RowId, String>>);

impl Store {
    /// The first `limit` rows of a query that can be read.
    pub(super) fn sound_rows<T: FromRow>(
        &self,
        db: &Connection,
        sql: &str,
        params: impl Params,
        limit: usize,
    ) -> Result<Vec<T>> {
        let mut query = db.prepare_cached(sql)?;
        let mut rows = query.query(params)?;
        let mut sound = Vec::new();
        while sound.len() < limit
            && let Some(row) = rows.next()?
        {
            match T::from_row(row) {
                Ok(value) => sound.push(value),
                Err(error) => {
                    let id = RowId { source: T::SOURCE, number: row.get(0)? };
                    let reason = clip(&format!("{error:#}"), REASON_COLUMNS);
                    self.findings.0.borrow_mut().insert(id, reason);
                }
            }
        }
        Ok(sound)
    }

    /// Tells of the bad rows that were met since the last warning.
    pub(crate) fn take_warning(&self) -> Option<Error> {
        self.warning(self.findings.0.take())
    }

    /// As [`Store::take_warning`], but of each row only once in the file's life, since a player
    /// cannot mend it.
    pub(crate) fn take_first_warning(&self) -> Option<Error> {
        let mut findings = self.findings.0.take();
        findings.retain(|id, _| !self.was_told(*id).unwrap_or(false));
        if !findings.is_empty() {
            let _told_again_if_it_fails = self.write(|db| {
                for (id, reason) in &findings {
                    let row = (id.source.table(), id.number, reason);
                    db.execute("REPLACE INTO set_aside VALUES (?, ?, ?)", row)?;
                }
                Ok(())
            });
        }
        self.warning(findings)
    }

    fn was_told(&self, id: RowId) -> Result<bool> {
        let sql = "SELECT 1 FROM set_aside WHERE source = ? AND number = ?";
        self.read(|db| Ok(db.prepare_cached(sql)?.exists((id.source.table(), id.number))?))
    }

    fn warning(&self, findings: BTreeMap<RowId, String>) -> Option<Error> {
        let (id, reason) = findings.first_key_value()?;
        let others = match findings.len() - 1 {
            0 => String::new(),
            others => format!(", with {} more", thousands(others)),
        };
        Some(anyhow!(
            "a damaged {} was set aside{others} (number {} in {}: {reason})",
            id.source.noun(),
            id.number,
            self.path().display()
        ))
    }
}
