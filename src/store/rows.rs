//! The rows of the database as values, and the words that it holds.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use chrono::DateTime;
use rusqlite::{Connection, Params, Row};

use super::Store;
use super::set_aside::{FromRow, Source};
use crate::game::{Mode, Score, Speed};
use crate::league::{Best, Entrants, TableId};
use crate::replay::{Ending, Fingerprint, GameId, Replay, Steering};
use crate::text::printable;

/// A limit that takes every row.
pub(super) const ALL: usize = usize::MAX;

/// In the order that [`GameRow::from_row`] reads them. By name would take several times as long.
const COLUMNS: &str = "number, mode, table_key, table_label, name, steering, score, speed, \
    played_at, ending, ranked, id, imported, day, apples, millis, reached, fingerprint, steps";

/// A game in a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Listing {
    /// For [`Store::replay`].
    pub(crate) number: i64,
    pub(crate) game: Best,
    pub(crate) ending: Ending,
    pub(crate) steering: Steering,
    pub(crate) ranked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    PlayedHere,
    Imported,
}

/// A row of `games`, which `schema_2.sql` describes.
#[derive(Clone, Debug)]
pub(super) struct GameRow {
    pub(super) listing: Listing,
    pub(super) id: i64,
    pub(super) origin: Origin,
    pub(super) day: Option<i32>,
    pub(super) duration: Duration,
    pub(super) reached: i64,
    pub(super) fingerprint: Option<Fingerprint>,
    pub(super) steps: Option<u32>,
}

impl GameRow {
    pub(super) fn number(&self) -> i64 {
        self.listing.number
    }

    pub(super) fn score(&self) -> Score {
        self.listing.game.score
    }
}

impl FromRow for GameRow {
    const SOURCE: Source = Source::Games;

    fn from_row(row: &Row<'_>) -> Result<GameRow> {
        let text = |column: usize| -> Result<&str> { Ok(row.get_ref(column)?.as_str()?) };
        let table = TableId {
            mode: Mode::from_id(text(1)?).context("its mode is unknown")?,
            key: text(2)?.to_owned(),
            label: printable(text(3)?),
            entrants: Entrants::Everyone,
        };
        let name = text(4)?.parse()?;
        let steering = steering(text(5)?).context("its steering is unknown")?;
        let game = Best {
            table,
            name,
            is_bot: steering == Steering::Bot,
            score: Score(row.get(6)?),
            apples: row.get(14)?,
            speed: Speed::new(row.get(7)?)?,
            played_at: DateTime::from_timestamp_millis(row.get(8)?)
                .context("its date is impossible")?,
        };
        let ending = ending(text(9)?).context("its ending is unknown")?;
        Ok(GameRow {
            listing: Listing { number: row.get(0)?, game, ending, steering, ranked: row.get(10)? },
            id: row.get(11)?,
            origin: if row.get(12)? { Origin::Imported } else { Origin::PlayedHere },
            day: row.get(13)?,
            duration: Duration::from_millis(row.get::<_, i64>(15)?.try_into()?),
            reached: row.get(16)?,
            fingerprint: row.get::<_, Option<[u8; 16]>>(17)?.map(Fingerprint),
            steps: row.get(18)?,
        })
    }
}

/// The `number` and `json` of a row of `replays`.
pub(super) struct ReplayRow(pub(super) Replay);

impl FromRow for ReplayRow {
    const SOURCE: Source = Source::Replays;

    fn from_row(row: &Row<'_>) -> Result<ReplayRow> {
        stored_replay(row).map(ReplayRow)
    }
}

/// A wrong letter may still be a turn, so the game is played to see that it is whole.
pub(super) fn stored_replay(row: &Row<'_>) -> Result<Replay> {
    let game = Replay::from_json(row.get_ref("json")?.as_str()?)?;
    if game.turns.is_some() {
        let played = game.verified()?;
        let is_whole = played.score == game.score && played.ending == game.ending;
        ensure!(is_whole, "its turns do not lead to its result");
    }
    Ok(game)
}

impl Store {
    /// The first `limit` sound rows of `games` that `clauses` choose. They call the table `game`.
    pub(super) fn games(
        &self,
        db: &Connection,
        clauses: &str,
        params: impl Params,
        limit: usize,
    ) -> Result<Vec<GameRow>> {
        self.sound_rows(
            db,
            &format!("SELECT {COLUMNS} FROM games AS game {clauses}"),
            params,
            limit,
        )
    }

    /// The replay of the game with `number`, if it is kept and whole.
    pub(super) fn replay_of(&self, db: &Connection, number: i64) -> Result<Option<Replay>> {
        let sql = "SELECT number, json FROM replays WHERE number = ?";
        Ok(self.sound_rows(db, sql, [number], 1)?.pop().map(|ReplayRow(game)| game))
    }
}

pub(super) fn sql_id(id: GameId) -> i64 {
    id.0.cast_signed()
}

pub(super) fn steering_word(steering: Steering) -> &'static str {
    match steering {
        Steering::Person => "person",
        Steering::Bot => "bot",
        Steering::Assisted => "assisted",
    }
}

fn steering(word: &str) -> Option<Steering> {
    Steering::ALL.into_iter().find(|&known| steering_word(known) == word)
}

pub(super) fn ending_word(ending: Ending) -> &'static str {
    match ending {
        Ending::Wall => "wall",
        Ending::Body => "body",
        Ending::TimeUp => "time_up",
        Ending::Won => "won",
        Ending::Unfinished => "unfinished",
    }
}

fn ending(word: &str) -> Option<Ending> {
    Ending::ALL.into_iter().find(|&known| ending_word(known) == word)
}
