//! The ladder's games, as one more schedule on the one runner.
//!
//! All that lasts is in the database, so any number of judges can share a ladder and any can be
//! killed. Each draws its own games, and works the ratings out from everybody's.

mod link;
mod rating;

use std::collections::HashMap;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use chrono::Utc;

use super::{ShelfKey, set_marks, shelf_key};
use link::JudgeLink;
use rating::Rater;
use zmica_core::pilot::arena::ArenaPilot;
use zmica_core::pilot::bot_name;
use zmica_core::replay::{Round, Steering};
use zmica_match::Steerer;
use zmica_match::confine::{Confinement, give_way};
use zmica_match::ladder::{self, BotShelf, Contestant, MachineState, Matchmaker};
use zmica_match::runner::{Contest, Fixture, Played, Runner, Schedule, Side, StopSwitch};
use zmica_store::random::random;
use zmica_store::{Database, FinishedSeat, LadderBot, Receipt, VersionId};

/// The least time between two looks at the database. Rating takes a tenth of the time at most.
const LOOK_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_LOOK_PAUSE: Duration = Duration::from_secs(60);
/// Once every bot has had so many games, more say little, and there is a pause between them.
const PLENTY_OF_GAMES: u32 = 2000;
const LEISURE: Duration = Duration::from_secs(2);
/// For a bot that this machine cannot build.
const BOTS_PAUSE: Duration = Duration::from_secs(300);
/// For all bots, after a fault of the machine.
const FAULT_PAUSE: Duration = Duration::from_secs(5);
/// A seed survives being a number in JSON, and is still too long for a bot to search for.
const SEED_BITS: u32 = 53;

/// Plays until `stop` is pressed. It leaves this thread at the lowest priority.
pub(crate) fn run_judge(
    database: Database,
    confinement: Confinement,
    cores: usize,
    stop: StopSwitch,
) -> Result<()> {
    // People's scores wait for the database's lock, so its thread keeps the usual priority.
    let link = JudgeLink::start(database, stop.clone());
    give_way(cores).context("cannot lower the ladder's priority")?;
    let judge = Mutex::new(LadderJudge {
        marks: link.ask(set_marks)?.into_iter().collect(),
        link,
        shelf: BotShelf::new(confinement),
        rater: Rater::default(),
        playing: Vec::new(),
        matchmaker: Matchmaker::new(Vec::new(), 0),
        left_out: HashMap::new(),
        under_way: HashMap::new(),
        begun: 0,
        receipt: Receipt { run: random()?, number: 0 },
        next_look: Instant::now(),
        next_game: Instant::now(),
    });
    let runner = Runner { stop, ..ladder::runner(cores) };
    loop {
        runner.run(&judge, || ())?;
        if runner.stop.is_pressed() {
            return Ok(());
        }
        thread::sleep(LOOK_PAUSE);
    }
}

struct LadderJudge {
    link: JudgeLink,
    shelf: BotShelf<ShelfKey>,
    /// The pilots as this program has them. Another server's may be of another strength.
    marks: HashMap<VersionId, ArenaPilot>,
    rater: Rater,
    /// In the order that the matchmaker knows them by.
    playing: Vec<LadderBot>,
    matchmaker: Matchmaker,
    /// Each with when it is tried again.
    left_out: HashMap<VersionId, Instant>,
    under_way: HashMap<u64, (MachineState, Vec<LadderBot>)>,
    begun: u64,
    /// Of the latest game that was counted.
    receipt: Receipt,
    next_look: Instant,
    next_game: Instant,
}

impl LadderJudge {
    /// Rates what has been played, and takes in who has come and gone.
    fn look(&mut self) -> Result<()> {
        let began = Instant::now();
        let mut bots = self.rater.ladder_rated(&self.link)?;
        self.shelf.retain(|key| bots.iter().any(|bot| shelf_key(bot) == *key));
        self.left_out.retain(|_, end| began < *end);
        bots.retain(|bot| match bot.is_pilot {
            true => self.marks.contains_key(&bot.version),
            false => !bot.is_resting(Utc::now()) && !self.left_out.contains_key(&bot.version),
        });
        let contestant = |bot: &LadderBot| Contestant {
            rating: bot.rating as f64,
            error: bot.rating_error as f64,
            is_pilot: bot.is_pilot,
            games_wanted: LadderBot::SETTLING_GAMES.saturating_sub(bot.games),
        };
        self.matchmaker = Matchmaker::new(bots.iter().map(contestant).collect(), random()?);
        self.playing = bots;
        self.next_look = began + (10 * began.elapsed()).clamp(LOOK_PAUSE, LONGEST_LOOK_PAUSE);
        Ok(())
    }

    fn draw_game(&mut self) -> Result<Option<Fixture>> {
        if Instant::now() >= self.next_look {
            self.look()?;
        }
        let is_time = Instant::now() >= self.next_game;
        let Some(seats) = is_time.then(|| self.matchmaker.next_game()).flatten() else {
            return Ok(None);
        };
        if self.playing.iter().all(|bot| bot.is_pilot || bot.games >= PLENTY_OF_GAMES) {
            self.next_game = Instant::now() + LEISURE;
        }
        let bots = Vec::from_iter(seats.into_iter().map(|seat| self.playing[seat].clone()));
        let steerers = bots.iter().map(|bot| self.steerer_of(bot)).collect::<Result<Vec<_>>>()?;
        let Some(steerers) = steerers.into_iter().collect() else {
            self.next_look = Instant::now();
            return Ok(None);
        };
        self.begun += 1;
        let fixture = ladder::fixture(self.begun, random()? >> (u64::BITS - SEED_BITS), steerers)?;
        self.under_way.insert(self.begun, (MachineState::now(), bots));
        Ok(Some(fixture))
    }

    /// `None` if it has been replaced meanwhile, or cannot be built here.
    fn steerer_of(&mut self, bot: &LadderBot) -> Result<Option<Steerer>> {
        let (key, version) = (shelf_key(bot), bot.version);
        let pilot = self.marks.get(&version).copied().map(Steerer::Pilot);
        if let Some(ready) = pilot.or_else(|| self.shelf.get(&key).map(Steerer::Program)) {
            return Ok(Some(ready));
        }
        let source = self.link.ask(move |store| store.source_of_version(version))?;
        let Some(source) = source else { return Ok(None) };
        let built = self.shelf.get_or_build(key, &source.file_name, &source.bytes);
        let built = built.inspect_err(|why| {
            tracing::warn!(
                name = bot.name.as_str(),
                "a bot cannot play here: {:?}",
                why.to_string()
            );
            self.left_out.insert(version, Instant::now() + BOTS_PAUSE);
        });
        Ok(built.ok().map(Steerer::Program))
    }

    fn count(&mut self, game: &Played) -> Result<()> {
        let begun = self.under_way.remove(&game.fixture.number);
        let (Some((machine, bots)), Contest::Arena(setup)) = (begun, &game.fixture.contest) else {
            return Ok(());
        };
        if let Some(fault) = machine.fault_in(&game.sides) {
            // Their files may be what is harmed.
            self.shelf.retain(|key| bots.iter().all(|bot| shelf_key(bot) != *key));
            anyhow::bail!("a game counts for nobody: {fault}");
        }
        let names =
            (1..=bots.len()).map(|seat| (bot_name(&format!("snake-{seat}")), Steering::Bot));
        let mut round = Round::new(setup.clone(), names, Utc::now());
        game.moves.chunks(bots.len()).for_each(|turn| round.push(turn));
        let finished = |((bot, side), place): ((&LadderBot, &Side), usize)| FinishedSeat {
            version: bot.version,
            place,
            ending: side.result.ending.word(),
            has_forfeited: side.forfeit.is_some(),
            log: ladder::log_of(side),
        };
        let places = ladder::places(&game.sides);
        let seats = Vec::from_iter(bots.iter().zip(&game.sides).zip(places).map(finished));
        self.receipt.number += 1;
        let receipt = self.receipt;
        if self.link.ask(move |store| store.count_ladder_game(receipt, &round, &seats))? {
            self.next_look = Instant::now();
        }
        Ok(())
    }

    /// No fault ends the ladder. It waits a little, so that one that lasts fills no log.
    fn survive<T: Default>(&mut self, result: Result<T>) -> T {
        result.unwrap_or_else(|error| {
            if !self.link.is_stopped() {
                tracing::warn!("the ladder: {error:#}");
            }
            self.next_game = Instant::now() + FAULT_PAUSE;
            self.next_look = self.next_game;
            T::default()
        })
    }
}

impl Schedule for LadderJudge {
    fn next(&mut self) -> Option<Fixture> {
        let drawn = self.draw_game();
        self.survive(drawn)
    }

    fn record(&mut self, game: Played) -> Result<()> {
        let counted = self.count(&game);
        self.survive(counted);
        Ok(())
    }
}
