//! `zmica sim`: pilots and bots play many games without a screen.

use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, value_parser};

use super::args::{Places, TableArgs, pilot_parser};
use super::batch::{self, MAX_GAMES, RunArgs};
use super::bot_args::BotArgs;
use super::confine_args::ConfineArgs;
use zmica_core::pilot::PilotKind;
use zmica_match::Steerer;
use zmica_match::runner::Contest;
use zmica_match::sim::Batch;

#[derive(Debug, Args)]
#[command(after_help = "\
A pilot that takes ten steps for each cell of the board without eating ends as `stalled`.

Examples:
  zmica sim --pilot greedy --board 23x10 --games 1000 --seed 1
  zmica sim --bot 'python3 my_bot.py' --pilot cautious --pilot champion
  zmica sim --bot http://127.0.0.1:8000 --board 11x11 --csv games.csv
  zmica sim --bot 'python3 q_learner.py' --keep-alive --games 4000")]
pub(super) struct SimArgs {
    /// A built-in pilot; give several to compare them [default: greedy]
    #[arg(long, value_name = "NAME", value_parser = pilot_parser(), ignore_case = true)]
    pilot: Vec<PilotKind>,
    #[command(flatten)]
    bots: BotArgs,
    #[command(flatten)]
    confine: ConfineArgs,
    #[command(flatten)]
    game: TableArgs,
    /// The number of games that each pilot plays
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
    games: u64,
    /// The seed of the first game; each game after it takes the next
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    run: RunArgs,
    /// Add every move and every food to the JSON
    #[arg(long, requires = "json")]
    trace: bool,
    /// Let one process of each bot, or one for each of --threads, play game after game, and tell it how each ended
    #[arg(long, requires = "bot")]
    keep_alive: bool,
}

pub(super) fn run(args: &SimArgs, places: &Places) -> Result<ExitCode> {
    let contest = Contest::Solo(batch::solo_setup(&args.game, places)?.with_seed(args.seed));
    // The bots come first, so that one that does not work says so at once.
    let mut players = args.bots.steerers()?;
    args.confine.apply(&mut players, places)?;
    players.extend(args.pilot.iter().copied().map(Steerer::SoloPilot));
    if players.is_empty() {
        players.push(Steerer::SoloPilot(PilotKind::GREEDY));
    }
    let batch = |player: Steerer| Batch {
        contest: contest.clone(),
        games: args.games,
        seats: vec![player.into()],
        swaps_seats: false,
    };
    let mut runner = args.run.runner();
    runner.keeps_moves |= args.trace;
    runner.keeps_programs = args.keep_alive;
    if args.keep_alive && args.run.threads.is_none() {
        runner.threads = 1;
    }
    batch::run(
        &args.run,
        &runner,
        &Vec::from_iter(players.into_iter().map(batch)),
        args.trace,
        None,
        None,
    )
}
