//! `zmica arena`: several snakes on one board, as a match on the screen or as a batch of games.

mod rules;
pub(super) mod seats;

pub(super) use rules::RulesArgs;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use clap::{ArgGroup, Args, value_parser};

use super::args::Places;
use super::batch::{self, GameFiles, MAX_GAMES, RunArgs};
use super::confine_args::ConfineArgs;
use super::decision::DecisionArgs;
use super::output::OutputKind;
use super::{arcade, clock};
use crate::app::Opening;
use crate::app::Role;
use crate::config::Settings;
use crate::gameplay::{MatchPlan, RulesPlan};
use zmica_core::game::arena::ArenaSetup;
use zmica_core::game::{Size, Speed};
use zmica_core::pilot::arena::ArenaPilot;
use zmica_core::ranking::Name;
use zmica_match::runner::{Contest, Runner};
use zmica_match::sim::Batch;
use zmica_match::{Seat, Steerer};
use zmica_store::{Database, Whose};

pub(super) const MAX_TIMEOUT_MILLIS: u64 = 3_600_000;
const RUN_FLAGS: [&str; 4] = ["threads", "json", "csv", "replays"];

#[derive(Debug, Args)]
#[command(after_help = "\
A seat is `me`, a pilot (greedy, cautious, apprentice or duelist), `duelist:MS` to let it \
think for MS milliseconds a move, a Battlesnake's URL, or the command of a \
bot on the line protocol. NAME= before it, in letters, digits and . - _ +, gives it a name.

Examples:
  zmica arena
  zmica arena --player me --player cautious
  zmica arena --player me --player http://127.0.0.1:8000
  zmica arena --player 'new=python3 my_bot.py' --player cautious --games 100
  zmica arena --player http://127.0.0.1:8000 --player duelist --rules royale --output game.jsonl
  zmica arena --player new=http://127.0.0.1:8001 --player old=http://127.0.0.1:8000 --until-decided")]
#[command(group(ArgGroup::new("batch").multiple(true)))]
#[command(group(ArgGroup::new("unwatched").args(["games", "until_decided"]).multiple(true)))]
#[command(mut_group("RunArgs", |flags| flags.args(RUN_FLAGS).requires("unwatched")))]
#[command(mut_group("RulesArgs", |flags| flags.requires("player")))]
pub(super) struct ArenaArgs {
    /// Who steers a snake; give 1 to 8, or none for the set-up screen
    #[arg(long, value_name = "SEAT")]
    player: Vec<String>,
    /// The board's size in cells, each side from 5 to 100 [default: 11x11, or larger with people]
    #[arg(long, value_name = "WxH", requires = "player")]
    board: Option<Size>,
    /// Edges wrap: snakes pass through the border, as in --rules wrapped
    #[arg(long, requires = "player")]
    wrap: bool,
    /// The seed of the first game; each game after it takes the next [default: 1 without a screen]
    #[arg(long, value_name = "N", requires = "player")]
    seed: Option<u64>,
    /// The milliseconds that a bot has for a move; after them it repeats its last [default: 500]
    #[arg(long, value_name = "MS", requires = "player")]
    #[arg(value_parser = value_parser!(u64).range(1..=MAX_TIMEOUT_MILLIS))]
    timeout: Option<u64>,
    /// From 1, at 200 ms a step, to 10, at 30 ms
    #[arg(long, value_name = "1-10", requires = "player", conflicts_with = "batch")]
    speed: Option<Speed>,
    /// Your name, for the first `me` [default: the last one used]
    #[arg(long, value_parser = Settings::person_name, conflicts_with = "batch")]
    name: Option<Name>,
    /// Play this many games without a screen, and print a table; with --until-decided, at most so many
    #[arg(long, value_name = "N", requires = "player", group = "batch")]
    #[arg(value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
    games: Option<u64>,
    /// Play one game and write it as `battlesnake play --output` does; with --games, a folder for all
    #[arg(long, value_name = "FILE|DIR", requires = "player", group = "unwatched")]
    output: Option<PathBuf>,
    #[command(flatten)]
    decision: DecisionArgs,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    confine: ConfineArgs,
    #[command(flatten)]
    rules: RulesArgs,
}

impl ArenaArgs {
    fn timeout(&self) -> Duration {
        self.timeout.map_or(MatchPlan::USUAL_TIMEOUT, Duration::from_millis)
    }

    fn setup(&self, rules: &RulesPlan) -> Result<ArenaSetup> {
        RulesArgs::setup(rules, self.board, self.player.len(), self.seed.unwrap_or(1))
    }

    fn batch(&self, swaps_seats: bool, places: &Places) -> Result<Batch> {
        let games = self.games.unwrap_or(if swaps_seats { MAX_GAMES } else { 1 });
        let games = if swaps_seats { games - games % 2 } else { games };
        let setup = self.setup(&self.rules.plan(self.wrap, places)?)?;
        let seats = seats::read(&self.player, self.timeout())?;
        ensure!(
            seats.iter().all(|seat| seat.steerer != Steerer::Person),
            "{} plays without a screen, so no seat can be `me`",
            match (swaps_seats, self.games) {
                (true, _) => "--until-decided",
                (false, Some(_)) => "--games",
                (false, None) => "with a flag for results, --output",
            }
        );
        Ok(Batch { contest: Contest::Arena(setup), games, seats, swaps_seats })
    }

    fn opening(&self, places: &Places) -> Result<Opening> {
        if self.player.is_empty() {
            return Ok(Opening::ArenaSetup);
        }
        // The screen makes its own setup, but a mistake is better read in the shell.
        let rules = self.rules.plan(self.wrap, places)?;
        self.setup(&rules)?;
        let plan = MatchPlan {
            seats: seats::read(&self.player, self.timeout())?,
            size: self.board,
            rules,
            seed: self.seed,
            timeout: self.timeout(),
            speed: self.speed,
        };
        ensure!(
            plan.people() <= MatchPlan::MOST_PEOPLE,
            "--player: the keyboard has keys for {} people, not {}",
            MatchPlan::MOST_PEOPLE,
            plan.people()
        );
        Ok(Opening::Arena(plan))
    }

    /// With no seats given, a visitor meets the others.
    pub(super) fn visitors_opening(&self, role: Role, places: &Places) -> Result<Opening> {
        if self.player.is_empty() {
            return Ok(Opening::SharedArena);
        }
        let allowed = || ArenaPilot::ALL.iter().map(|pilot| pilot.name).chain([seats::PERSON]);
        ensure!(
            self.player.iter().all(|seat| allowed().any(|name| name.eq_ignore_ascii_case(seat))),
            "--player: on this server a seat is one of {}",
            allowed().collect::<Vec<_>>().join(", ")
        );
        self.board
            .map(|size| role.check_board(size))
            .transpose()
            .map_err(|limit| anyhow!("--board: {limit}"))?;
        self.opening(places)
    }
}

pub(super) fn run(args: &ArenaArgs, places: &Places) -> Result<ExitCode> {
    let confine = |seats: &mut [Seat]| {
        args.confine.apply(seats.iter_mut().map(|seat| &mut seat.steerer), places)
    };
    let test = args.decision.test(args.player.len(), args.games)?;
    let is_batch = args.games.is_some() || test.is_some();
    let RunArgs { threads, json, csv, replays, .. } = &args.run;
    let has_run_flags = threads.is_some() || *json || csv.is_some() || replays.is_some();
    let has_a_person = args.player.iter().any(|seat| seats::is_person(seat));
    if is_batch || has_run_flags || args.output.is_some() && !has_a_person {
        let mut runner = Runner { arena_timeout: args.timeout(), ..args.run.runner() };
        runner.keeps_moves |= args.output.is_some();
        let mut batch = args.batch(test.is_some(), places)?;
        confine(&mut batch.seats)?;
        let files =
            args.output.as_deref().map(if is_batch { GameFiles::In } else { GameFiles::One });
        return batch::run(&args.run, &runner, &[batch], false, test, files);
    }
    let mut opening = args.opening(places)?;
    if let Opening::Arena(plan) = &mut opening {
        confine(&mut plan.seats)?;
    }
    let mut start = arcade::prepare(places)?;
    start.settings.name = args.name.clone().or(start.settings.name);
    let Some(path) = &args.output else { return arcade::run(start, opening, places) };
    let file = args.run.output.begin().file("--output", path, OutputKind::GAME)?;
    let began = clock::now()?;
    let code = arcade::run(start, opening, places)?;
    let database = Database::Folder(places.data_dir()?);
    let last = super::ask_store(&database, |store| store.last_round(&Whose::Everyone))?;
    let last = last.filter(|round| round.played_at >= began);
    file.write_game(&last.context("--output: no round was played")?)?;
    Ok(code)
}
