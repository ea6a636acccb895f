//! The people who play here: who they are, how often they come, and what they are called.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use chrono::NaiveDate;
use rusqlite::Connection;

use super::Store;
use super::days::DaysPlayed;
use super::rounds::rename_results;
use super::rows::{ALL, GameRow};
use crate::pilot::is_reserved;
use crate::ranking::Name;

impl Store {
    /// Who has played on this machine, the latest first.
    pub(crate) fn people(&self) -> Result<Vec<Name>> {
        let clauses = "WHERE steering != 'bot' AND imported = 0 ORDER BY number DESC";
        let games = self.read(|db| self.games(db, clauses, [], ALL))?;
        let mut seen = HashSet::new();
        let in_arena = self.read(|db| self.round_results(db))?.into_iter().map(|row| row.name);
        let names = games.into_iter().map(|row| row.listing.game.name).chain(in_arena);
        Ok(names.filter(|name| seen.insert(name.key())).collect())
    }

    /// The days in a row on which `name` has played, up to `today` or the day before.
    pub(crate) fn streak(&self, name: &Name, today: NaiveDate) -> Result<u32> {
        let mut days = DaysPlayed::default();
        for row in self.read(|db| self.games_of(db, name, ALL))? {
            days.add(row.listing.game.played_at);
        }
        for row in self.read(|db| self.round_results(db))?.iter().filter(|row| row.name == *name) {
            days.add(row.played_at);
        }
        Ok(days.streak(today))
    }

    /// Gives the games, replays and saved games of `old` to `new`, unless that is someone else.
    pub(crate) fn rename(&self, old: &Name, new: &Name) -> Result<()> {
        ensure!(!is_reserved(&new.key()), "{new} is a pilot's name.");
        let is_renamed = self.write(|db| {
            let is_in_arena = self.round_results(db)?.iter().any(|row| row.name == *new);
            if old != new && (is_in_arena || !self.games_of(db, new, 1)?.is_empty()) {
                return Ok(false);
            }
            for row in self.games_of(db, old, ALL)? {
                set_name(db, row.number(), new)?;
            }
            self.rename_saved(db, old, new)?;
            rename_results(db, old, new)?;
            Ok(true)
        })?;
        ensure!(is_renamed, "Someone called {new} already has scores here.");
        Ok(())
    }

    fn games_of(&self, db: &Connection, name: &Name, limit: usize) -> Result<Vec<GameRow>> {
        self.games(db, "NOT INDEXED WHERE name_key = ? AND steering != 'bot'", [name.key()], limit)
    }
}

/// Puts the game with `number`, and its replay, under `name`.
pub(super) fn set_name(db: &Connection, number: i64, name: &Name) -> Result<()> {
    let game = "UPDATE games SET name = ?, name_key = ? WHERE number = ?";
    db.prepare_cached(game)?.execute((name.as_str(), name.key(), number))?;
    let replay = "UPDATE replays SET json = json_replace(json, '$.name', ?)
        WHERE number = ? AND json_valid(json)";
    db.prepare_cached(replay)?.execute((name.as_str(), number))?;
    Ok(())
}
