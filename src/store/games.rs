//! Finding games again.

use std::cmp::Reverse;
use std::collections::HashSet;

use anyhow::Result;
use chrono::NaiveDate;
use rusqlite::{Connection, Params};

use super::rows::{ALL, GameRow, Origin};
use super::{Listing, Store};
use crate::league::{Best, TableId};
use crate::ranking::Name;
use crate::replay::Replay;

/// So many games that were played here are recent, and as many imported ones.
pub(super) const RECENT_GAMES: usize = 50;

impl Store {
    /// Everyone's best in every table, and each person's best of each day, in the order that they
    /// were reached here.
    pub(crate) fn bests_with_days(&self) -> Result<Vec<Best>> {
        let mut games = self.read(|db| self.games(db, "NOT INDEXED WHERE ranked", [], ALL))?;
        let of_days: Vec<GameRow> = games.iter().filter_map(in_its_days_table).collect();
        games.extend(of_days);
        games.sort_by_key(|row| (Reverse(row.score()), row.reached));
        let mut seen = HashSet::new();
        games.retain(|row| {
            let Best { table, name, is_bot, .. } = &row.listing.game;
            seen.insert((table.mode.id(), table.key.clone(), table.entrants, name.key(), *is_bot))
        });
        games.sort_by_key(|row| row.reached);
        Ok(games.into_iter().map(|row| row.listing.game).collect())
    }

    /// As [`Store::bests_with_days`], without the days.
    pub(crate) fn bests(&self) -> Result<Vec<Best>> {
        let mut bests = self.bests_with_days()?;
        bests.retain(|best| best.table.date().is_none());
        Ok(bests)
    }

    /// People's latest games, those played here and those imported, newest first.
    pub(crate) fn recent(&self) -> Result<Vec<Listing>> {
        self.read(|db| {
            let mut games = self.latest(db, Origin::PlayedHere, RECENT_GAMES)?;
            games.extend(self.latest(db, Origin::Imported, RECENT_GAMES)?);
            games.sort_by_key(|row| Reverse(row.number()));
            Ok(games.into_iter().map(|row| row.listing).collect())
        })
    }

    /// People's games, newest first. One that has two rows counts once.
    pub(super) fn latest(
        &self,
        db: &Connection,
        origin: Origin,
        limit: usize,
    ) -> Result<Vec<GameRow>> {
        let clauses = "WHERE steering != 'bot' AND imported = ?1 AND NOT EXISTS (
                SELECT 1 FROM games INDEXED BY games_by_id
                WHERE id = game.id AND imported = ?1 AND number > game.number)
            ORDER BY number DESC";
        self.games(db, clauses, [origin == Origin::Imported], limit)
    }

    /// The name of whoever played here last.
    pub(crate) fn last_name(&self) -> Result<Option<Name>> {
        let last = self.read(|db| self.latest(db, Origin::PlayedHere, 1))?.pop();
        Ok(last.map(|row| row.listing.game.name))
    }

    pub(crate) fn replay(&self, number: i64) -> Result<Option<Replay>> {
        self.read(|db| self.replay_of(db, number))
    }

    /// The game that a person played here last.
    pub(crate) fn last_replay(&self, table: Option<&TableId>) -> Result<Option<Replay>> {
        self.first_replay(
            "JOIN replays USING (number)
             WHERE steering != 'bot' AND imported = 0 AND table_key = coalesce(?, table_key)
             ORDER BY number DESC",
            [table.map(|table| &table.key)],
        )
    }

    pub(crate) fn best_replay(&self, table: &TableId, name: &Name) -> Result<Option<Replay>> {
        self.first_replay(
            "WHERE ranked AND table_key = ?1 AND name_key = ?2 AND (?3 IS NULL OR day = ?3)
             ORDER BY score DESC, reached",
            (&table.key, name.key(), table.date().map(|day| day.to_epoch_days())),
        )
    }

    /// The best ranked run of a person in the Champions League of `day`.
    pub(crate) fn best_of_day(&self, day: NaiveDate) -> Result<Option<Replay>> {
        self.first_replay(
            "JOIN replays USING (number)
             WHERE day = ? AND ranked AND steering = 'person' ORDER BY score DESC, reached",
            [day.to_epoch_days()],
        )
    }

    fn first_replay(&self, clauses: &str, params: impl Params) -> Result<Option<Replay>> {
        self.read(|db| match self.games(db, clauses, params, 1)?.first() {
            Some(row) => self.replay_of(db, row.number()),
            None => Ok(None),
        })
    }
}

/// A person's run of a daily challenge, as an entry in the table of its day.
fn in_its_days_table(row: &GameRow) -> Option<GameRow> {
    let day = NaiveDate::from_epoch_days(row.day.filter(|_| !row.listing.game.is_bot)?)?;
    let mut entry = row.clone();
    entry.listing.game.table = TableId::day(day);
    Some(entry)
}
