//! Games that were left unfinished, to be continued.

use anyhow::Result;
use rusqlite::{Connection, Row};

use super::Store;
use super::rows::{ALL, sql_id, stored_replay};
use super::set_aside::{FromRow, Source};
use crate::ranking::Name;
use crate::replay::{GameId, Replay};

const SAVED_GAMES: u32 = 20;

struct SavedRow {
    number: i64,
    game: Replay,
}

impl FromRow for SavedRow {
    const SOURCE: Source = Source::SavedGames;

    fn from_row(row: &Row<'_>) -> Result<SavedRow> {
        Ok(SavedRow { number: row.get("number")?, game: stored_replay(row)?.under_todays_rules() })
    }
}

impl Store {
    /// Keeps an unfinished game for [`Store::take_saved`], and records it as far as it has come.
    pub(crate) fn save(&self, game: &Replay) -> Result<()> {
        self.write(|db| {
            db.execute(
                "REPLACE INTO saved_games (id, json) VALUES (?, ?)",
                (sql_id(game.id), game.to_json()),
            )?;
            let oldest = "SELECT * FROM saved_games ORDER BY number DESC LIMIT -1 OFFSET ?";
            for SavedRow { number, .. } in self.sound_rows(db, oldest, [SAVED_GAMES], ALL)? {
                db.execute("DELETE FROM saved_games WHERE number = ?", [number])?;
            }
            self.add_played(db, game)
        })
    }

    /// The game that was left last.
    #[cfg(test)]
    pub(crate) fn saved(&self) -> Result<Option<Replay>> {
        let sql = "SELECT * FROM saved_games ORDER BY number DESC";
        let last: Option<SavedRow> = self.read(|db| self.sound_rows(db, sql, [], 1))?.pop();
        Ok(last.map(|row| row.game))
    }

    /// The game that `name` left last.
    pub(crate) fn saved_by(&self, name: &Name) -> Result<Option<Replay>> {
        Ok(self.read(|db| self.saved_rows_of(db, name))?.pop().map(|row| row.game))
    }

    pub(super) fn rename_saved(&self, db: &Connection, old: &Name, new: &Name) -> Result<()> {
        for SavedRow { number, game } in self.saved_rows_of(db, old)? {
            let json = Replay { name: new.clone(), ..game }.to_json();
            db.execute("UPDATE saved_games SET json = ? WHERE number = ?", (json, number))?;
        }
        Ok(())
    }

    /// Oldest first.
    fn saved_rows_of(&self, db: &Connection, name: &Name) -> Result<Vec<SavedRow>> {
        let sql = "SELECT * FROM saved_games ORDER BY number";
        let mut rows: Vec<SavedRow> = self.sound_rows(db, sql, [], ALL)?;
        rows.retain(|row| row.game.name == *name);
        Ok(rows)
    }

    /// Removes a saved game, so that it is continued once. `None` if another window has taken it.
    pub(crate) fn take_saved(&self, id: GameId) -> Result<Option<Replay>> {
        self.write(|db| {
            let sql = "SELECT * FROM saved_games WHERE id = ?";
            let Some(SavedRow { number, game }) = self.sound_rows(db, sql, [sql_id(id)], 1)?.pop()
            else {
                return Ok(None);
            };
            db.execute("DELETE FROM saved_games WHERE number = ?", [number])?;
            Ok(Some(game))
        })
    }
}
