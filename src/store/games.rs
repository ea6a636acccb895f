//! Recording games, and finding them again.

use anyhow::{Context, Result, ensure};
use chrono::{DateTime, NaiveDate, Utc};
use rusqlite::{Connection, OptionalExtension, Params, Row, params};

use super::Store;
use crate::game::{Mode, Score, Speed};
use crate::league::{Best, TableId};
use crate::pilot::is_reserved;
use crate::ranking::Name;
use crate::replay::{Ending, GameId, Replay, Steering};
use crate::text::printable;

/// The days whose best Champions League run is kept, for the ghost.
const GHOST_DAYS: u32 = 30;
const SAVED_GAMES: u32 = 20;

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

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Imported {
    New,
    /// The game was here already, under this name.
    Known(Name),
}

impl Store {
    /// Records a game, in place of what was recorded of it before.
    pub(crate) fn record(&self, game: &Replay) -> Result<()> {
        self.write(|db| insert(db, game, false))
    }

    /// Keeps an unfinished game for [`Store::take_saved`], and records it as far as it has come.
    pub(crate) fn save(&self, game: &Replay) -> Result<()> {
        self.write(|db| {
            db.execute(
                "REPLACE INTO saved_games (id, json) VALUES (?, ?)",
                (sql_id(game.id), game.to_json()),
            )?;
            db.execute(
                "DELETE FROM saved_games WHERE number NOT IN
                 (SELECT number FROM saved_games ORDER BY number DESC LIMIT ?)",
                [SAVED_GAMES],
            )?;
            insert(db, game, false)
        })
    }

    /// Records someone else's game, which must have been verified. A game that is here already is
    /// replaced only by a later state of itself.
    pub(crate) fn import(&self, game: &Replay) -> Result<Imported> {
        let is_bot = game.steering == Steering::Bot;
        ensure!(
            is_reserved(&game.name.key()) == is_bot,
            "`{}` is {} pilot's name, but the file says that a {} steered",
            game.name,
            if is_bot { "no" } else { "a" },
            steering_word(game.steering)
        );
        self.write(|db| {
            let mut query = db.prepare("SELECT * FROM games WHERE id = ? AND steering = ?")?;
            let identity = (sql_id(game.id), steering_word(game.steering));
            let known = query.query_and_then(identity, listing)?.next().transpose()?;
            let was_continued = |old: &Listing| {
                let same = old.game.name == game.name && old.ranked == game.is_ranked();
                same && old.ending == Ending::Unfinished && old.game.score < game.score
            };
            match known.filter(|old| !was_continued(old)) {
                Some(old) => Ok(Imported::Known(old.game.name)),
                None => insert(db, game, true).map(|()| Imported::New),
            }
        })
    }

    /// Everyone's best in every table, in the order that they were reached.
    pub(crate) fn bests(&self) -> Result<Vec<Best>> {
        let sql = "SELECT * FROM placed_games WHERE place = 1 ORDER BY played_at, number";
        self.read(|db| db.prepare(sql)?.query_and_then([], best)?.collect())
    }

    /// People's latest games, those played here and those imported, newest first.
    pub(crate) fn recent(&self) -> Result<Vec<Listing>> {
        let sql = "SELECT * FROM recent_games ORDER BY number DESC";
        self.read(|db| db.prepare(sql)?.query_and_then([], listing)?.collect())
    }

    /// The name of whoever played here last.
    pub(crate) fn last_name(&self) -> Result<Option<Name>> {
        let sql =
            "SELECT * FROM games WHERE steering != 'bot' AND NOT imported ORDER BY number DESC";
        let last = |db: &Connection| db.prepare(sql)?.query_and_then([], best)?.next().transpose();
        Ok(self.read(last)?.map(|game| game.name))
    }

    pub(crate) fn replay(&self, number: i64) -> Result<Option<Replay>> {
        self.find("SELECT json FROM replays WHERE number = ?", [number])
    }

    /// The game that a person played here last.
    pub(crate) fn last_replay(&self, table: Option<&TableId>) -> Result<Option<Replay>> {
        self.find(
            "SELECT json FROM games JOIN replays USING (number)
             WHERE steering != 'bot' AND NOT imported AND table_key = coalesce(?, table_key)
             ORDER BY number DESC",
            [table.map(|table| &table.key)],
        )
    }

    pub(crate) fn best_replay(&self, table: &TableId, name: &Name) -> Result<Option<Replay>> {
        self.find(
            "SELECT json FROM placed_games JOIN replays USING (number)
             WHERE table_key = ? AND name_key = ? AND place = 1",
            [&table.key, &name.key()],
        )
    }

    /// The best ranked run of a person in the Champions League of `day`.
    pub(crate) fn best_of_day(&self, day: NaiveDate) -> Result<Option<Replay>> {
        self.find(
            "SELECT json FROM games JOIN replays USING (number)
             WHERE day = ? AND ranked AND steering = 'person' ORDER BY score DESC, played_at",
            [day.to_epoch_days()],
        )
    }

    /// The game that was left last.
    pub(crate) fn saved(&self) -> Result<Option<Replay>> {
        self.find("SELECT json FROM saved_games ORDER BY number DESC", [])
    }

    /// Removes a saved game, so that it is continued once. `None` if another window has taken it.
    pub(crate) fn take_saved(&self, id: GameId) -> Result<Option<Replay>> {
        self.write(|db| {
            find(db, "DELETE FROM saved_games WHERE id = ? RETURNING json", [sql_id(id)])
        })
    }

    fn find(&self, sql: &str, params: impl Params) -> Result<Option<Replay>> {
        self.read(|db| find(db, sql, params))
    }
}

fn find(db: &Connection, sql: &str, params: impl Params) -> Result<Option<Replay>> {
    let json: Option<String> = db.query_row(sql, params, |row| row.get(0)).optional()?;
    json.as_deref().map(Replay::from_json).transpose()
}

fn insert(db: &Connection, game: &Replay, imported: bool) -> Result<()> {
    let table = TableId::of(&game.setup);
    db.execute(
        "REPLACE INTO games (id, steering, ranked, imported, name, name_key, mode, table_key,
             table_label, day, score, apples, ending, speed, played_at, millis)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            sql_id(game.id),
            steering_word(game.steering),
            game.is_ranked(),
            imported,
            game.name.as_str(),
            game.name.key(),
            table.mode.id(),
            table.key,
            table.label,
            game.setup.day().map(|day| day.to_epoch_days()),
            game.score.0,
            game.apples,
            ending_word(game.ending),
            game.speed.number(),
            game.played_at.timestamp_millis(),
            game.duration.as_millis() as i64,
        ],
    )?;
    db.execute("INSERT INTO replays VALUES (last_insert_rowid(), ?)", [game.to_json()])?;
    prune(db)
}

/// Keeps a pilot's best alone, so that a night of watching neither grows the file nor pushes
/// anything out. A person's second best stays too, for when the best is moved to another name.
fn prune(db: &Connection) -> Result<()> {
    db.execute(
        "DELETE FROM games WHERE steering = 'bot'
         AND number NOT IN (SELECT number FROM placed_games WHERE place = 1)",
        [],
    )?;
    db.execute(
        "DELETE FROM replays WHERE number NOT IN (
             SELECT number FROM placed_games WHERE place <= 2
             UNION SELECT number FROM recent_games
             UNION SELECT number FROM (
                 SELECT number, max(score) FROM games WHERE ranked AND steering = 'person'
                 AND day NOT NULL GROUP BY day ORDER BY day DESC LIMIT ?))",
        [GHOST_DAYS],
    )?;
    Ok(())
}

fn sql_id(id: GameId) -> i64 {
    id.0.cast_signed()
}

fn steering_word(steering: Steering) -> &'static str {
    match steering {
        Steering::Person => "person",
        Steering::Bot => "bot",
        Steering::Assisted => "assisted",
    }
}

fn ending_word(ending: Ending) -> &'static str {
    match ending {
        Ending::Wall => "wall",
        Ending::Body => "body",
        Ending::TimeUp => "time_up",
        Ending::Won => "won",
        Ending::Unfinished => "unfinished",
    }
}

fn best(row: &Row<'_>) -> Result<Best> {
    let text = |column: &str| row.get::<_, String>(column);
    let played_at: Option<DateTime<Utc>> = DateTime::from_timestamp_millis(row.get("played_at")?);
    Ok(Best {
        table: TableId {
            mode: Mode::from_id(&text("mode")?).context("a game has an unknown mode")?,
            key: text("table_key")?,
            label: printable(&text("table_label")?),
        },
        name: text("name")?.parse()?,
        is_bot: text("steering")? == steering_word(Steering::Bot),
        score: Score(row.get("score")?),
        speed: Speed::new(row.get("speed")?)?,
        played_at: played_at.context("a game has an impossible date")?,
    })
}

pub(super) fn listing(row: &Row<'_>) -> Result<Listing> {
    let (ending, steering): (String, String) = (row.get("ending")?, row.get("steering")?);
    let ending = Ending::ALL.into_iter().find(|&known| ending_word(known) == ending);
    let steering = Steering::ALL.into_iter().find(|&known| steering_word(known) == steering);
    Ok(Listing {
        number: row.get("number")?,
        game: best(row)?,
        ending: ending.context("a game has an unknown ending")?,
        steering: steering.context("a game has an unknown steering")?,
        ranked: row.get("ranked")?,
    })
}
