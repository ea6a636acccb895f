//! The ladder's games: counting each once, resting a bot that keeps failing, and keeping the
//! latest to watch.

use std::cmp::Ordering;

use anyhow::Result;
use chrono::{DateTime, TimeDelta, Utc};

use super::{BotPair, BotVersion, VersionId, kind_of, seat_name};
use crate::columns::{NumberList, row};
use crate::handle::{ALL, Transaction};
use crate::sql::params;
use crate::{PersonId, Receipt, Store, StoreReader};
use zmica_core::pilot::{bot_name, tell_apart};
use zmica_core::ranking::Name;
use zmica_core::replay::{Round, RoundResult};
use zmica_core::text::ordinal;

const KEPT_GAMES: i64 = 20_000;
/// Of each bot, so many losses are listed, and as many other games.
const LISTED_GAMES: usize = 20;
/// A bot rests once it has forfeited so many of its latest games.
const RESTING_FORFEITS: u32 = 5;
const LATEST_GAMES: u32 = 10;
const REST: TimeDelta = TimeDelta::days(1);
/// In place of a bot whose author is banned or removed.
const GONE: &str = "(gone)";

/// One seat of a game that is to be counted.
#[derive(Clone, Debug)]
pub struct FinishedSeat {
    pub version: VersionId,
    /// From 1. Seats may share one.
    pub place: usize,
    pub ending: &'static str,
    pub has_forfeited: bool,
    /// Safe to show.
    pub log: String,
}

row! {
    struct LadderGameRow in "ladder_games" {
        number: i64 = "ladder_games.number",
        played_at: DateTime<Utc>,
        snakes: usize,
        turns: usize,
        json: String,
    }
}

row! {
    struct LadderSeatRow in "ladder_seats" {
        game: i64,
        seat: usize,
        player: PersonId,
        edition: u32,
        place: usize,
        result: RoundResult,
        ending: String,
        log: String,
    }
}

row! {
    /// What anyone may know of a seat.
    pub struct LadderSeat in "ladder_seats" {
        game: i64,
        seat: usize,
        name: Name = "players.name",
        is_pilot: bool = "players.is_bot",
        edition: u32,
        place: usize,
        result: RoundResult,
        ending: String,
        played_at: DateTime<Utc> = "ladder_games.played_at",
        snakes: usize = "ladder_games.snakes",
        turns: usize = "ladder_games.turns",
    }
}

const KNOWN_SEATS: &str = "JOIN players ON players.number = player
    JOIN ladder_games ON ladder_games.number = game WHERE is_banned = 0";

impl LadderSeat {
    /// Such as `ana (bot)` or `greedy (pilot)`.
    pub fn described(&self) -> String {
        format!("{} ({})", self.name, kind_of(self.is_pilot))
    }
}

/// A game as one of its bots had it.
#[derive(Clone, Debug)]
pub struct LadderGame {
    pub own: LadderSeat,
    /// Without those whose authors are banned or removed.
    pub others: Vec<LadderSeat>,
}

impl LadderGame {
    /// Such as `lost`, or `3rd of 4`.
    pub fn result_words(&self) -> String {
        match self.own.result {
            RoundResult::Won => "won".to_owned(),
            RoundResult::Drawn => "drawn".to_owned(),
            RoundResult::Lost if self.own.snakes == 2 => "lost".to_owned(),
            RoundResult::Lost => {
                format!("{} of {}", ordinal(self.own.place), self.own.snakes)
            }
        }
    }

    /// Such as `head collision`. Nothing for a game that it won.
    pub fn ending_words(&self) -> String {
        match self.own.result {
            RoundResult::Won => String::new(),
            _ => self.own.ending.replace('-', " ").replace("snake self", "self"),
        }
    }

    pub fn opponents(&self) -> String {
        let mut names = Vec::from_iter(self.others.iter().map(LadderSeat::described));
        names.resize(self.own.snakes.saturating_sub(1), GONE.to_owned());
        names.join(", ")
    }
}

impl StoreReader {
    /// With the names that its bots have now, and the seats that are still known.
    pub fn ladder_game(&self, number: i64) -> Result<Option<(Round, Vec<LadderSeat>)>> {
        let row: Option<LadderGameRow> =
            self.first("WHERE number = :number", params! { number })?;
        let Some(row) = row else { return Ok(None) };
        let read = Round::from_json(&row.json);
        let Ok(mut round) = read.inspect_err(|error| self.set_aside("ladder_games", number, error))
        else {
            return Ok(None);
        };
        let seats = self.seats_in([number])?;
        for (index, player) in round.players.iter_mut().enumerate() {
            let seat = seats.iter().find(|seat| seat.seat == index);
            player.name = seat.map_or(bot_name(GONE), |seat| seat_name(&seat.name, seat.is_pilot));
        }
        tell_apart(round.players.iter_mut().map(|player| &mut player.name).collect());
        Ok(Some((round, seats)))
    }

    /// `None` unless the game is kept, and `author`'s bot was in it.
    pub fn log_of_game(&self, author: PersonId, game: i64) -> Result<Option<String>> {
        let sql = "SELECT log FROM ladder_seats WHERE game = :game AND player = :author";
        self.value(sql, params! { game, author })
    }

    pub(super) fn games_to_watch(&self, player: PersonId) -> Result<Vec<LadderGame>> {
        let mut own = Vec::<LadderSeat>::new();
        for result in ["result = 'lost'", "result != 'lost'"] {
            let clauses =
                format!("{KNOWN_SEATS} AND player = :player AND {result} ORDER BY game DESC");
            own.extend(self.select(&clauses, params! { player }, LISTED_GAMES)?);
        }
        let seats = self.seats_in(own.iter().map(|seat| seat.game))?;
        let game = |own: LadderSeat| {
            let others = seats.iter().filter(|it| it.game == own.game && it.seat != own.seat);
            LadderGame { others: others.cloned().collect(), own }
        };
        Ok(own.into_iter().map(game).collect())
    }

    fn seats_in(&self, games: impl IntoIterator<Item = i64>) -> Result<Vec<LadderSeat>> {
        let clauses = format!("{KNOWN_SEATS} AND game IN :games ORDER BY place, seat");
        self.select(&clauses, params! { games = NumberList::of(games) }, ALL)
    }
}

impl Store {
    /// Counts a game, unless its `receipt` has been seen or one of its versions is gone. So a write
    /// that may have failed can be repeated. Tells whether a bot now has to rest.
    pub fn count_ladder_game(
        &self,
        receipt: Receipt,
        round: &Round,
        seats: &[FinishedSeat],
    ) -> Result<bool> {
        let (played_at, snakes, turns) = (round.played_at, seats.len(), round.step_count());
        let row = LadderGameRow { number: 0, played_at, snakes, turns, json: round.to_json() };
        self.write_uncounted(|tx| {
            let Receipt { run, number } = receipt;
            let numbers = NumberList::of(seats.iter().map(|seat| seat.version));
            let versions: Vec<BotVersion> =
                tx.select("WHERE number IN :numbers", params! { numbers }, ALL)?;
            let is_seen =
                tx.has("receipts WHERE run = :run AND number >= :number", params! { run, number })?;
            if is_seen || versions.len() < snakes {
                return Ok(false);
            }
            tx.insert_all([&receipt], "ON CONFLICT (run) DO UPDATE SET number = excluded.number")?;
            let sql = "UPDATE bot_versions SET games = games + 1 WHERE number IN :numbers";
            tx.execute(sql, params! { numbers })?;
            count_pairs(tx, seats)?;
            let (game, mut has_rested) = (tx.insert_numbered::<_, i64>(&row)?, false);
            for (index, seat) in seats.iter().enumerate() {
                for version in versions.iter().filter(|version| version.number == seat.version) {
                    has_rested |= note_conduct(tx, seat, played_at)?;
                    keep_seat(tx, game, index, version, seats)?;
                }
            }
            let old = game - KEPT_GAMES;
            tx.execute("DELETE FROM ladder_seats WHERE game <= :old", params! { old })?;
            tx.execute("DELETE FROM ladder_games WHERE number <= :old", params! { old })?;
            Ok(has_rested)
        })
    }
}

/// Two forfeits say nothing of which bot is the better.
fn count_pairs(tx: &Transaction<'_>, seats: &[FinishedSeat]) -> Result<()> {
    let mut pairs = Vec::new();
    for (one, other) in seats.iter().flat_map(|one| seats.iter().map(move |other| (one, other))) {
        if one.version < other.version && !(one.has_forfeited && other.has_forfeited) {
            let [won, drawn, lost] = [Ordering::Less, Ordering::Equal, Ordering::Greater]
                .map(|order| u32::from(one.place.cmp(&other.place) == order));
            let (one, other, snakes) = (one.version, other.version, seats.len());
            pairs.push(BotPair { one, other, snakes, won, drawn, lost });
        }
    }
    let adding =
        "ON CONFLICT (one, other, snakes) DO UPDATE SET won = bot_pairs.won + excluded.won,
        drawn = bot_pairs.drawn + excluded.drawn, lost = bot_pairs.lost + excluded.lost";
    tx.insert_all(&pairs, adding)
}

fn keep_seat(
    tx: &Transaction<'_>,
    game: i64,
    seat: usize,
    version: &BotVersion,
    seats: &[FinishedSeat],
) -> Result<()> {
    let (own, player, edition) = (&seats[seat], version.player, version.edition);
    let result = match seats.iter().filter(|other| other.place == 1).count() {
        _ if own.place > 1 || own.has_forfeited => RoundResult::Lost,
        1 => RoundResult::Won,
        _ => RoundResult::Drawn,
    };
    // A bot that was withdrawn meanwhile leaves no log behind.
    let is_there = tx.has("bots WHERE player = :player", params! { player })?;
    let log = if is_there { own.log.clone() } else { String::new() };
    let (place, ending) = (own.place, own.ending.to_owned());
    tx.insert(&LadderSeatRow { game, seat, player, edition, place, result, ending, log })
}

/// Keeps its log and its count of forfeits, if it is still its author's bot. Tells whether it rests.
fn note_conduct(tx: &Transaction<'_>, seat: &FinishedSeat, now: DateTime<Utc>) -> Result<bool> {
    let FinishedSeat { version, log, has_forfeited, .. } = seat;
    let sql = "SELECT forfeits FROM bots WHERE version = :version";
    let Some(before) = tx.value::<u32>(sql, params! { version })? else { return Ok(false) };
    let forfeits = (before << 1 | u32::from(*has_forfeited)) % (1 << LATEST_GAMES);
    let rests = forfeits.count_ones() >= RESTING_FORFEITS;
    let changes = [
        (forfeits != before && !rests, "forfeits = :forfeits"),
        (rests, "forfeits = 0, rests_until = :end"),
        (!log.is_empty() && !has_forfeited, "log = :log"),
        (*has_forfeited, "forfeit_log = :log"),
    ];
    for (_, change) in changes.into_iter().filter(|&(is_needed, _)| is_needed) {
        let sql = format!("UPDATE bots SET {change} WHERE version = :version");
        tx.execute(&sql, params! { forfeits, end = now + REST, log, version })?;
    }
    Ok(rests)
}
