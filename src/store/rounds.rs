//! Rounds of the arena: their replays, and people's wins and losses.

use anyhow::{Context, Result};
use chrono::{DateTime, Utc};
use rusqlite::{Connection, Row};

use super::Store;
use super::rows::ALL;
use super::set_aside::{FromRow, Source};
use crate::ranking::Name;
use crate::replay::{Round, RoundResult, Steering};

/// Of those played here, and as many again of those imported.
const KEPT_ROUNDS: u32 = 100;
const RESULT_WORDS: [(RoundResult, &str); 3] =
    [(RoundResult::Won, "won"), (RoundResult::Drawn, "drawn"), (RoundResult::Lost, "lost")];

pub(super) struct ResultRow {
    pub(super) name: Name,
    pub(super) result: RoundResult,
    pub(super) played_at: DateTime<Utc>,
}

impl FromRow for ResultRow {
    const SOURCE: Source = Source::RoundResults;

    fn from_row(row: &Row<'_>) -> Result<ResultRow> {
        let word: String = row.get("result")?;
        let known = RESULT_WORDS.into_iter().find(|&(_, known)| known == word);
        Ok(ResultRow {
            name: row.get::<_, String>("name")?.parse()?,
            result: known.context("an unknown result")?.0,
            played_at: DateTime::from_timestamp_millis(row.get("played_at")?)
                .context("an impossible date")?,
        })
    }
}

impl FromRow for Round {
    const SOURCE: Source = Source::Rounds;

    fn from_row(row: &Row<'_>) -> Result<Round> {
        Round::from_json(&row.get::<_, String>("json")?)
    }
}

impl Store {
    /// Keeps the replay, and counts the round for each person whose fate in it is decided.
    pub(crate) fn record_round(&self, round: &Round) -> Result<()> {
        let end = round.play_out();
        self.write(|db| {
            for (seat, player) in round.players.iter().enumerate() {
                let result =
                    RoundResult::of(seat, &end).filter(|_| player.steering == Steering::Person);
                if let Some((_, word)) =
                    RESULT_WORDS.into_iter().find(|&(known, _)| Some(known) == result)
                {
                    let row = (
                        player.name.as_str(),
                        player.name.key(),
                        word,
                        round.played_at.timestamp_millis(),
                    );
                    db.execute("INSERT INTO round_results VALUES (NULL, ?, ?, ?, ?)", row)?;
                }
            }
            keep(db, &round.to_json(), false)
        })
    }

    /// Keeps the replay, which counts for nobody. Tells whether it is new here.
    pub(crate) fn import_round(&self, round: &Round) -> Result<bool> {
        let json = round.to_json();
        self.write(|db| {
            let is_new = !db.prepare("SELECT 1 FROM rounds WHERE json = ?")?.exists([&json])?;
            if is_new {
                keep(db, &json, true)?;
            }
            Ok(is_new)
        })
    }

    /// Those played here and those imported, newest first.
    pub(crate) fn rounds(&self) -> Result<Vec<Round>> {
        self.read(|db| self.sound_rows(db, "SELECT * FROM rounds ORDER BY number DESC", [], ALL))
    }

    /// The round that was played here last.
    pub(crate) fn last_round(&self) -> Result<Option<Round>> {
        let sql = "SELECT * FROM rounds WHERE NOT imported ORDER BY number DESC";
        Ok(self.read(|db| self.sound_rows(db, sql, [], 1))?.pop())
    }

    /// Newest first.
    pub(super) fn round_results(&self, db: &Connection) -> Result<Vec<ResultRow>> {
        self.sound_rows(db, "SELECT * FROM round_results ORDER BY number DESC", [], ALL)
    }
}

pub(super) fn rename_results(db: &Connection, old: &Name, new: &Name) -> Result<()> {
    let sql = "UPDATE round_results SET name = ?, name_key = ? WHERE name_key = ?";
    db.execute(sql, (new.as_str(), new.key(), old.key()))?;
    Ok(())
}

fn keep(db: &Connection, json: &str, is_imported: bool) -> Result<()> {
    db.execute("INSERT INTO rounds VALUES (NULL, ?, ?)", (is_imported, json))?;
    db.execute(
        "DELETE FROM rounds WHERE imported = ?1 AND number NOT IN
         (SELECT number FROM rounds WHERE imported = ?1 ORDER BY number DESC LIMIT ?2)",
        (is_imported, KEPT_ROUNDS),
    )?;
    Ok(())
}
