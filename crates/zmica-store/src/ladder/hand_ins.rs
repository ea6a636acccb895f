//! Onto the ladder and off it, and what only a bot's author and the owner may read.

use anyhow::{Context, Result, bail, ensure};
use chrono::{DateTime, TimeDelta, Utc};

use super::{BotVersion, LadderBot, VersionId};
use crate::columns::row;
use crate::handle::Transaction;
use crate::sql::params;
use crate::{PersonId, Store, StoreReader};
use zmica_core::ranking::Name;
use zmica_core::text::{counted, thousands};

const MOST_BOTS: usize = 1000;
/// Of each author. Games against older ones no longer count for anybody.
const KEPT_VERSIONS: usize = 5;

row! {
    pub struct BotSource in "bot_sources" {
        player: PersonId,
        file_name: String,
        bytes: Vec<u8>,
    }
}

row! {
    /// Each is safe to show, or empty. `schema_3.sql` explains them.
    pub struct BotLogs in "bots" {
        player: PersonId,
        log: String,
        forfeit_log: String,
    }
}

/// A bot that has passed its trial.
#[derive(Clone, Debug)]
pub struct NewBot {
    pub source: BotSource,
    /// Of its files. The same code is the same version.
    pub digest: [u8; 32],
    pub log: String,
    /// Of an author's first version. A later one begins where the one before it stands.
    pub rating: i64,
    pub rating_error: i64,
}

#[derive(Clone, Debug)]
pub struct HandedIn {
    pub bot: LadderBot,
    /// False if its code was known, and has kept its rating.
    pub is_new: bool,
}

impl StoreReader {
    pub fn bot_source(&self, author: PersonId) -> Result<Option<BotSource>> {
        self.first("WHERE player = :author", params! { author })
    }

    /// `None` once another version has taken its place.
    pub fn source_of_version(&self, version: VersionId) -> Result<Option<BotSource>> {
        let clauses = "JOIN bots ON bots.player = bot_sources.player WHERE version = :version";
        self.first(clauses, params! { version })
    }

    pub fn bot_logs(&self, author: PersonId) -> Result<Option<BotLogs>> {
        self.first("WHERE player = :author", params! { author })
    }

    fn ensure_room_for(&self, author: PersonId) -> Result<()> {
        ensure!(
            self.count("bot_sources WHERE player != :author", params! { author })? < MOST_BOTS,
            "the ladder is full, with {} bots",
            thousands(MOST_BOTS)
        );
        Ok(())
    }
}

impl Store {
    /// Puts a pilot on the ladder. At another rating it is another opponent, so that the games
    /// that were played against it before go on meaning what they did.
    pub fn set_mark(&self, pilot: &Name, rating: i64, now: DateTime<Utc>) -> Result<VersionId> {
        self.write_uncounted(|tx| {
            let player = tx.player_for(pilot, true)?.number;
            let same =
                "SELECT number FROM bot_versions WHERE player = :player AND rating = :rating";
            let version = match tx.value(same, params! { player, rating })? {
                Some(known) => known,
                None => tx.insert_numbered(&BotVersion::new(player, rating, now))?,
            };
            seat(tx, player, version, "")?;
            Ok(version)
        })
    }

    /// Counts a try at handing in, or refuses one that is past the `most` of a day.
    pub fn count_attempt(&self, author: PersonId, most: u32, now: DateTime<Utc>) -> Result<()> {
        let day = TimeDelta::days(1);
        self.write_uncounted(|tx| {
            tx.ensure_room_for(author)?;
            let params = params! { author, now, since = now - day };
            tx.execute("DELETE FROM bot_attempts WHERE made_at <= :since", params)?;
            let latest =
                "SELECT made_at FROM bot_attempts WHERE player = :author ORDER BY made_at DESC";
            if let Some(&oldest) =
                tx.values::<DateTime<Utc>>(latest, params)?.get(most as usize - 1)
            {
                let hours = (oldest + day - now).num_seconds().unsigned_abs().div_ceil(3600);
                bail!(
                    "the limit is {} a day; you can hand in again within {}",
                    counted(most, "submission"),
                    counted(hours, "hour")
                );
            }
            tx.execute("INSERT INTO bot_attempts VALUES (:author, :now)", params)
        })
    }

    /// Makes it its author's one bot, and ends any rest.
    pub fn hand_in(&self, new: NewBot, now: DateTime<Utc>) -> Result<HandedIn> {
        self.write_uncounted(|tx| {
            let account = tx.account(new.source.player)?.filter(|account| !account.is_banned);
            let (player, digest) = (account.context("you are no longer a member")?.id, new.digest);
            tx.ensure_room_for(player)?;
            let clauses = "WHERE player = :player ORDER BY handed_in_at DESC, number DESC";
            let earlier: Vec<BotVersion> =
                tx.select(clauses, params! { player }, 2 * KEPT_VERSIONS)?;
            let same = earlier.iter().find(|version| version.digest == Some(digest));
            let version = match same {
                Some(same) => same.number,
                None => {
                    earlier
                        .iter()
                        .skip(KEPT_VERSIONS - 1)
                        .try_for_each(|old| forget(tx, old.number))?;
                    let rating = earlier.first().map_or(new.rating, |latest| latest.rating);
                    tx.insert_numbered(&BotVersion {
                        edition: 1 + earlier.iter().map(|old| old.edition).max().unwrap_or(0),
                        digest: Some(digest),
                        rating_error: new.rating_error,
                        ..BotVersion::new(player, rating, now)
                    })?
                }
            };
            let sql = "UPDATE bot_versions SET handed_in_at = :now WHERE number = :version";
            tx.execute(sql, params! { now, version })?;
            tx.execute("DELETE FROM bot_sources WHERE player = :player", params! { player })?;
            tx.insert(&BotSource { player, ..new.source })?;
            seat(tx, player, version, &new.log)?;
            let bot = tx.bot_of(player)?.context("a new bot cannot be read")?;
            Ok(HandedIn { bot, is_new: same.is_none() })
        })
    }

    /// Takes a bot off the ladder, and deletes its source and logs. False if there was none.
    pub fn withdraw_bot(&self, author: PersonId) -> Result<bool> {
        self.write_uncounted(|tx| {
            let had_one = tx.has("bots WHERE player = :author", params! { author })?;
            for sql in [
                "DELETE FROM bots WHERE player = :author",
                "DELETE FROM bot_sources WHERE player = :author",
                "UPDATE ladder_seats SET log = '' WHERE player = :author AND log != ''",
            ] {
                tx.execute(sql, params! { author })?;
            }
            Ok(had_one)
        })
    }
}

fn seat(tx: &Transaction<'_>, player: PersonId, version: VersionId, log: &str) -> Result<()> {
    let params = params! { player, version, log };
    tx.execute("DELETE FROM bots WHERE player = :player", params)?;
    tx.execute("INSERT INTO bots (player, version, log) VALUES (:player, :version, :log)", params)
}

fn forget(tx: &Transaction<'_>, version: VersionId) -> Result<()> {
    tx.execute(
        "DELETE FROM bot_pairs WHERE one = :version OR other = :version",
        params! { version },
    )?;
    tx.execute("DELETE FROM bot_versions WHERE number = :version", params! { version })
}

/// Of two people's bots only one can stay, with its own past: `new`'s, if they have one.
pub(crate) fn before_merge(tx: &Transaction<'_>, old: PersonId, new: PersonId) -> Result<()> {
    let has_bot = |player: PersonId| tx.has("bots WHERE player = :player", params! { player });
    let player = if has_bot(old)? && !has_bot(new)? { new } else { old };
    let versions = "SELECT number FROM bot_versions WHERE player = :player";
    tx.values(versions, params! { player })?.into_iter().try_for_each(|it| forget(tx, it))?;
    ["bots", "bot_sources", "bot_ratings", "ladder_seats"].iter().try_for_each(|table| {
        tx.execute(&format!("DELETE FROM {table} WHERE player = :player"), params! { player })
    })
}
