//! The ladder of members' bots: who is on it, and what anyone may know of each.
//!
//! Its writes are not counted, since no table of scores has to follow them.

mod games;
mod hand_ins;
mod ratings;

pub use games::{FinishedSeat, LadderGame, LadderSeat};
pub use hand_ins::BotLogs;
pub use hand_ins::{BotSource, HandedIn, NewBot};
pub use ratings::{BotPair, BotVersion, RatingPoint};

pub(crate) use hand_ins::before_merge;

use anyhow::Result;
use chrono::{DateTime, Utc};

use crate::columns::{row, stored};
use crate::handle::ALL;
use crate::sql::params;
use crate::{PersonId, ResultCounts, StoreReader};
use zmica_core::pilot::bot_name;
use zmica_core::ranking::Name;
use zmica_core::text::clip;

/// One version of a member's bot, or a pilot at one rating.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VersionId(i64);
stored!(VersionId as Integer, |id| id.0, |number| VersionId(number));

row! {
    /// A row of the ladder.
    pub struct LadderBot in "bots" {
        player: PersonId,
        version: VersionId,
        name: Name = "players.name",
        is_pilot: bool = "players.is_bot",
        edition: u32 = "bot_versions.edition",
        digest: Option<[u8; 32]> = "bot_versions.digest",
        handed_in_at: DateTime<Utc> = "bot_versions.handed_in_at",
        rating: i64 = "bot_versions.rating",
        rating_error: i64 = "bot_versions.rating_error",
        games: u32 = "bot_versions.games",
        rests_until: Option<DateTime<Utc>>,
    }
}

const ON_THE_LADDER: &str = "JOIN players ON players.number = bots.player
    JOIN bot_versions ON bot_versions.number = version WHERE is_banned = 0";

impl LadderBot {
    /// A version is provisional until it has had so many games.
    pub const SETTLING_GAMES: u32 = 60;

    pub fn is_provisional(&self) -> bool {
        !self.is_pilot && self.games < LadderBot::SETTLING_GAMES
    }

    pub fn is_resting(&self, now: DateTime<Utc>) -> bool {
        self.rests_until.is_some_and(|end| now < end)
    }

    pub fn kind(&self) -> &'static str {
        kind_of(self.is_pilot)
    }

    /// Such as `ana (bot)` or `greedy (pilot)`.
    pub fn described(&self) -> String {
        format!("{} ({})", self.name, self.kind())
    }

    /// Such as `± 14`. A pilot's rating has none.
    pub fn error_words(&self) -> String {
        if self.is_pilot { String::new() } else { format!("± {}", self.rating_error) }
    }

    /// Such as `1512 ± 14`.
    pub fn rating_words(&self) -> String {
        format!("{} {}", self.rating, self.error_words()).trim_end().to_owned()
    }

    /// A word for what is unusual about it, or nothing.
    pub fn state(&self, now: DateTime<Utc>) -> &'static str {
        match (self.is_resting(now), self.is_provisional()) {
            (true, _) => "resting",
            (false, true) => "provisional",
            (false, false) => "",
        }
    }

    /// What its snake is called.
    pub fn seat_name(&self) -> Name {
        seat_name(&self.name, self.is_pilot)
    }
}

fn kind_of(is_pilot: bool) -> &'static str {
    if is_pilot { "pilot" } else { "bot" }
}

/// No member's name has brackets, so a bot never passes for its author.
fn seat_name(name: &Name, is_pilot: bool) -> Name {
    const MARK: &str = " (bot)";
    match is_pilot {
        true => name.clone(),
        false => bot_name(&(clip(name.as_str(), Name::MAX_COLUMNS - MARK.len()) + MARK)),
    }
}

/// All that anyone may know of one bot.
#[derive(Clone, Debug)]
pub struct BotProfile {
    pub bot: LadderBot,
    pub rank: usize,
    pub of: usize,
    /// Oldest first, up to its present rating.
    pub history: Vec<RatingPoint>,
    /// How often its present version has outlasted each of the others, in the ladder's order.
    pub records: Vec<(LadderBot, ResultCounts)>,
    /// Its latest losses, and then its latest other games.
    pub games: Vec<LadderGame>,
}

impl StoreReader {
    /// The best first. It is empty until a server has been started with a ladder.
    pub fn ladder(&self) -> Result<Vec<LadderBot>> {
        self.select(&format!("{ON_THE_LADDER} ORDER BY rating DESC, version"), params! {}, ALL)
    }

    pub fn has_ladder(&self) -> Result<bool> {
        self.has("bots", params! {})
    }

    pub fn bot_of(&self, author: PersonId) -> Result<Option<LadderBot>> {
        self.first(&format!("{ON_THE_LADDER} AND bots.player = :author"), params! { author })
    }

    pub fn bot_profile(&self, name: &Name, now: DateTime<Utc>) -> Result<Option<BotProfile>> {
        let ladder = self.ladder()?;
        let Some(index) = ladder.iter().position(|bot| bot.name == *name) else { return Ok(None) };
        let (bot, of) = (ladder[index].clone(), ladder.len());
        let mut met = self.results_by_opponent(bot.version)?;
        let record = |other: LadderBot| met.remove(&other.player).map(|counts| (other, counts));
        Ok(Some(BotProfile {
            rank: index + 1,
            of,
            history: self.rating_history(&bot, now)?,
            records: ladder.into_iter().filter_map(record).collect(),
            games: self.games_to_watch(bot.player)?,
            bot,
        }))
    }
}
