//! Taking in games from files. A file is believed only as far as that can harm no other game.

use anyhow::{Result, ensure};
use chrono::{DateTime, TimeDelta, Utc};
use rusqlite::Connection;

use super::Store;
use super::recording::Arrival;
use super::rows::{ALL, GameRow, Origin, sql_id, steering_word};
use crate::league::TableId;
use crate::pilot::is_reserved;
use crate::ranking::Name;
use crate::replay::{Fingerprint, Replay, Steering};

/// How far a friend's clock may be ahead of ours.
const CLOCK_ERROR: TimeDelta = TimeDelta::days(1);
/// How long after midnight a daily run that began before it may end.
const OVERTIME: TimeDelta = TimeDelta::hours(1);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Imported {
    Ranked,
    Unranked,
    /// The game was here already, under this name.
    Known(Name),
}

impl Store {
    /// Records someone else's game, which must have been verified. It replaces only its own earlier
    /// states: the same player, the same setup, and turns that its own begin with.
    pub(crate) fn import(&self, claimed: &Replay, now: DateTime<Utc>) -> Result<Imported> {
        let game = &believed(claimed, now)?;
        let fingerprint = Fingerprint::new(&game.setup, game.steps());
        self.write(|db| {
            let attempts = self.attempts_like(db, game)?;
            let known = match self.same_game(db, game, fingerprint)? {
                Some(row) => Some(row),
                None => self.later_state(db, game, fingerprint, &attempts)?,
            };
            if let Some(row) = known {
                return Ok(Imported::Known(row.listing.game.name));
            }
            let is_earlier = |row: &GameRow| {
                let then = row.steps.and_then(|steps| game.earlier_fingerprint(steps as usize));
                then.is_some() && then == row.fingerprint
            };
            let earlier_states = attempts.into_iter().filter(is_earlier).collect();
            let id = fingerprint.id();
            self.add(db, Arrival { game, id, origin: Origin::Imported, earlier_states })?;
            Ok(if game.is_ranked() { Imported::Ranked } else { Imported::Unranked })
        })
    }

    /// The same player's games on the same setup.
    fn attempts_like(&self, db: &Connection, game: &Replay) -> Result<Vec<GameRow>> {
        let setup = Fingerprint::of_setup(&game.setup);
        self.games(db, "WHERE setup = ? AND name_key = ?", (setup.0, game.name.key()), ALL)
    }

    fn same_game(
        &self,
        db: &Connection,
        game: &Replay,
        fingerprint: Fingerprint,
    ) -> Result<Option<GameRow>> {
        if let Some(row) = self.games(db, "WHERE fingerprint = ?", [fingerprint.0], 1)?.pop() {
            return Ok(Some(row));
        }
        // Version 1 dropped the turns of lesser games, so those have no fingerprint.
        let clauses =
            "WHERE id = ? AND fingerprint IS NULL AND table_key = ? AND score = ? AND steering = ?";
        let table = TableId::of(&game.setup);
        let facts =
            (sql_id(game.id), table.key, game.score_today().0, steering_word(game.steering));
        Ok(self.games(db, clauses, facts, 1)?.pop())
    }

    /// The one of `attempts` that went on from `game`, and counts for as much.
    fn later_state(
        &self,
        db: &Connection,
        game: &Replay,
        fingerprint: Fingerprint,
        attempts: &[GameRow],
    ) -> Result<Option<GameRow>> {
        for row in attempts {
            if row.listing.steering == game.steering
                && row.listing.ranked == game.is_ranked()
                && row.score() >= game.score_today()
                && let Some(later) = self.replay_of(db, row.number())?
                && later.earlier_fingerprint(game.steps().len()) == Some(fingerprint)
            {
                return Ok(Some(row.clone()));
            }
        }
        Ok(None)
    }
}

/// Refuses what cannot be true, and unranks a daily run that was played on another day.
fn believed(game: &Replay, now: DateTime<Utc>) -> Result<Replay> {
    let is_bot = game.steering == Steering::Bot;
    ensure!(
        is_reserved(&game.name.key()) == is_bot,
        "`{}` is {} pilot's name, but the file says that a {} steered",
        game.name,
        if is_bot { "no" } else { "a" },
        steering_word(game.steering)
    );
    let ended_on = game.played_at.date_naive();
    ensure!(game.played_at <= now + CLOCK_ERROR, "it is dated {ended_on}, which is in the future");
    let Some(day) = game.setup.day() else { return Ok(game.clone()) };
    let is_on_its_day = day == ended_on || day == (game.played_at - OVERTIME).date_naive();
    let ranked = game.ranked && is_on_its_day;
    ensure!(
        !ranked || day <= (now + OVERTIME).date_naive(),
        "it is a run of {day}, which is in the future"
    );
    Ok(Replay { ranked, ..game.clone() })
}
