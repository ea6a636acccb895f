//! What ratings are worked out from, what they come to, and what they have been.

use std::collections::HashMap;

use anyhow::Result;
use chrono::{DateTime, TimeDelta, Utc};

use super::{LadderBot, VersionId};
use crate::columns::row;
use crate::handle::{ALL, Transaction};
use crate::sql::params;
use crate::{PersonId, ResultCounts, Store, StoreReader};

/// Of each member.
const KEPT_POINTS: usize = 400;
/// People's scores wait while they are written.
const RATINGS_AT_ONCE: usize = 50;

row! {
    /// `schema_3.sql` explains the fields.
    pub struct BotVersion in "bot_versions" {
        number: VersionId = "bot_versions.number",
        player: PersonId,
        edition: u32,
        digest: Option<[u8; 32]>,
        handed_in_at: DateTime<Utc>,
        first_rating: i64,
        rating: i64,
        rating_error: i64,
        games: u32,
        charted_games: u32,
        charted_at: DateTime<Utc>,
    }
}

impl BotVersion {
    /// A pilot's.
    pub(super) fn new(player: PersonId, rating: i64, now: DateTime<Utc>) -> BotVersion {
        BotVersion {
            number: VersionId::default(),
            player,
            edition: 0,
            digest: None,
            handed_in_at: now,
            first_rating: rating,
            rating,
            rating_error: 0,
            games: 0,
            charted_games: 0,
            charted_at: now,
        }
    }

    pub fn is_pilot(&self) -> bool {
        self.digest.is_none()
    }

    /// A chart has a point for every few games at first, and in the end one a day.
    fn is_due_a_point(&self, now: DateTime<Utc>) -> bool {
        let since = self.games.saturating_sub(self.charted_games);
        since > 3 + self.charted_games / 4
            || since > 0 && now - self.charted_at >= TimeDelta::days(1)
    }
}

row! {
    /// How `one` has done against `other`, in games of so many snakes.
    pub struct BotPair in "bot_pairs" {
        one: VersionId,
        other: VersionId,
        snakes: usize,
        won: u32,
        drawn: u32,
        lost: u32,
    }
}

row! {
    pub struct RatingPoint in "bot_ratings" {
        player: PersonId,
        edition: u32,
        rating: i64,
        rated_at: DateTime<Utc>,
    }
}

row! {
    struct OpponentPair in "bot_pairs" {
        one: VersionId,
        opponent: PersonId = "bot_versions.player",
        won: u32,
        drawn: u32,
        lost: u32,
    }
}

impl StoreReader {
    /// Every version that is kept, and all their results, as they are at one moment.
    pub fn ladder_results(&self) -> Result<(Vec<BotVersion>, Vec<BotPair>)> {
        self.at_one_moment(|| {
            Ok((self.select("", params! {}, ALL)?, self.select("", params! {}, ALL)?))
        })
    }

    pub(super) fn results_by_opponent(
        &self,
        version: VersionId,
    ) -> Result<HashMap<PersonId, ResultCounts>> {
        let mut met = HashMap::<PersonId, ResultCounts>::new();
        for (own, theirs) in [("one", "other"), ("other", "one")] {
            let clauses = format!("JOIN bot_versions ON number = {theirs} WHERE {own} = :version");
            self.each(&clauses, params! { version }, |pair: OpponentPair| {
                let OpponentPair { one, opponent, won, drawn, lost } = pair;
                let (won, lost) = if one == version { (won, lost) } else { (lost, won) };
                let counts = met.entry(opponent).or_default();
                *counts = *counts + ResultCounts { won, lost, drawn };
            })?;
        }
        Ok(met)
    }

    pub(super) fn rating_history(
        &self,
        bot: &LadderBot,
        now: DateTime<Utc>,
    ) -> Result<Vec<RatingPoint>> {
        let LadderBot { player, edition, rating, .. } = *bot;
        let mut points =
            self.select("WHERE player = :player ORDER BY number", params! { player }, ALL)?;
        points.push(RatingPoint { player, edition, rating, rated_at: now });
        Ok(points)
    }
}

impl Store {
    /// Gives each version, as [`StoreReader::ladder_results`] read it, its new rating and error.
    pub fn set_ratings(
        &self,
        rated: Vec<(BotVersion, i64, i64)>,
        now: DateTime<Utc>,
    ) -> Result<()> {
        let changed = |(old, rating, rating_error): (BotVersion, i64, i64)| {
            let new = BotVersion { rating, rating_error, ..old };
            (new != old || new.is_due_a_point(now)).then_some(new)
        };
        let set = |tx: &Transaction<'_>, version: &BotVersion| {
            let BotVersion { number, rating, rating_error, .. } = version;
            let sql = "UPDATE bot_versions SET rating = :rating, rating_error = :rating_error
                WHERE number = :number";
            tx.execute(sql, params! { rating, rating_error, number })?;
            if version.is_due_a_point(now) { add_point(tx, version, now) } else { Ok(()) }
        };
        Vec::from_iter(rated.into_iter().filter_map(changed)).chunks(RATINGS_AT_ONCE).try_for_each(
            |some| self.write_uncounted(|tx| some.iter().try_for_each(|it| set(tx, it))),
        )
    }
}

/// Unless another server has just done so, or the version is gone.
fn add_point(tx: &Transaction<'_>, version: &BotVersion, now: DateTime<Utc>) -> Result<()> {
    let BotVersion { number, edition, rating, games, charted_games, .. } = *version;
    let sql = "UPDATE bot_versions SET charted_games = :games, charted_at = :now
        WHERE number = :number AND charted_games = :charted_games RETURNING player";
    let Some(player) = tx.value(sql, params! { games, now, number, charted_games })? else {
        return Ok(());
    };
    tx.insert(&RatingPoint { player, edition, rating, rated_at: now })?;
    let oldest = "DELETE FROM bot_ratings WHERE player = :player AND number <= (SELECT number
        FROM bot_ratings WHERE player = :player ORDER BY number DESC LIMIT 1 OFFSET :most)";
    tx.execute(oldest, params! { player, most = KEPT_POINTS })
}
