//! What is not kept. Only what a new game has just pushed out is looked at, so the cost does not
//! grow with the file. A row that cannot be read is never looked at, and pushes nothing out.

use anyhow::Result;
use rusqlite::Connection;

use super::Store;
use super::games::RECENT_GAMES;
use super::recording::delete;
use super::rows::{ALL, GameRow, steering_word};
use crate::replay::Steering;

/// A person's second best keeps its replay too, for when the best is moved to another name.
const BEST_REPLAYS: usize = 2;

impl Store {
    /// Of a pilot only the best game stays, so that a night of watching does not grow the file. Of
    /// a person every game stays, but not every replay.
    pub(super) fn prune_after(&self, db: &Connection, number: i64) -> Result<()> {
        let Some(new) = self.games(db, "WHERE number = ?", [number], 1)?.pop() else {
            return Ok(());
        };
        if new.listing.steering == Steering::Bot {
            for beaten in self.players_best(db, &new, ALL)?.iter().skip(1) {
                delete(db, beaten.number())?;
            }
            return Ok(());
        }
        let mut pushed_out = Vec::new();
        pushed_out
            .extend(self.players_best(db, &new, BEST_REPLAYS + 1)?.into_iter().skip(BEST_REPLAYS));
        pushed_out.extend(self.players_best_of_day(db, &new, 2)?.into_iter().skip(1));
        if let Some(old) = self.latest(db, new.origin, RECENT_GAMES + 1)?.get(RECENT_GAMES) {
            pushed_out.extend(self.games(
                db,
                "WHERE id = ? AND steering != 'bot'",
                [old.id],
                ALL,
            )?);
        }
        for row in pushed_out {
            if !self.deserves_replay(db, &row)? {
                db.execute("DELETE FROM replays WHERE number = ?", [row.number()])?;
            }
        }
        Ok(())
    }

    fn deserves_replay(&self, db: &Connection, row: &GameRow) -> Result<bool> {
        let is_among = |rows: Vec<GameRow>| rows.iter().any(|other| other.number() == row.number());
        Ok(is_among(self.players_best(db, row, BEST_REPLAYS)?)
            || is_among(self.players_best_of_day(db, row, 1)?)
            || self.latest(db, row.origin, RECENT_GAMES)?.iter().any(|recent| recent.id == row.id))
    }

    /// The ranked games of `row`'s player in its table, best first.
    fn players_best(&self, db: &Connection, row: &GameRow, limit: usize) -> Result<Vec<GameRow>> {
        if !row.listing.ranked {
            return Ok(Vec::new());
        }
        let game = &row.listing.game;
        let clauses = "WHERE ranked AND table_key = ? AND name_key = ? AND steering = ?
            ORDER BY score DESC, reached";
        let player = (&game.table.key, game.name.key(), steering_word(row.listing.steering));
        self.games(db, clauses, player, limit)
    }

    /// The ranked runs of `row`'s person on its day, best first. Other modes have none.
    fn players_best_of_day(
        &self,
        db: &Connection,
        row: &GameRow,
        limit: usize,
    ) -> Result<Vec<GameRow>> {
        let clauses = "WHERE day = ? AND name_key = ? AND ranked AND steering = 'person'
            ORDER BY score DESC, reached";
        self.games(db, clauses, (row.day, row.listing.game.name.key()), limit)
    }
}
