//! The command line: one file for each command.

mod arcade;
mod arena;
mod args;
mod backup;
mod batch;
mod bot;
mod bot_args;
#[cfg(feature = "server")]
mod challenges;
mod check;
mod clock;
mod confine_args;
mod decision;
mod export;
mod field;
mod ladder;
mod league;
mod levels;
mod lookup;
mod manual;
mod output;
mod parse;
#[cfg(feature = "server")]
mod pilot;
mod pipe;
mod play;
mod players;
mod rank;
#[cfg(feature = "server")]
mod remote;
mod replay;
mod season;
#[cfg(feature = "server")]
mod serve;
#[cfg(feature = "server")]
mod serve_bots;
mod share;
mod sim;
mod sync;
mod tournament;
mod watch;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::app::Opening;
use crate::os;
use args::Places;
use zmica_core::text::printable_lines;
use zmica_match::end_all_bots;
use zmica_store::{Database, Store};

/// A terminal snake arcade: play, watch the autopilots, climb the league, test your own bot.
#[derive(Parser)]
#[command(name = "zmica", version, max_term_width = 100)]
#[command(after_help = "\
With no command it opens the title screen.

Examples:
  zmica
  zmica watch --pilot champion
  zmica rank --mode breakout")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    places: Places,
}

#[derive(Subcommand)]
enum Command {
    /// Play a game
    Play(play::PlayArgs),
    /// Watch a pilot or your own bot play, or race two
    Watch(watch::WatchArgs),
    /// Play against people, pilots or bots on one board, or let them play many games
    Arena(arena::ArenaArgs),
    /// Put saved positions of the arena to a bot, and report each wrong answer
    Check(check::CheckArgs),
    /// Play in the field, one large world with many snakes
    Field(field::FieldArgs),
    /// Show where players stand, or the top of a table
    Rank(rank::RankArgs),
    /// Print a few lines about today's run, to paste in a chat
    Share(share::ShareArgs),
    /// Let the league's simulated rivals play a season
    Season(season::SeasonArgs),
    /// Show the league, or make a new one
    League(league::LeagueArgs),
    /// Let people play here over SSH or in a browser, in one league
    #[cfg(feature = "server")]
    Serve(serve::ServeArgs),
    /// Look after the people who play here, and their games
    Players(players::PlayersArgs),
    /// Write the whole league to one file
    Backup(backup::BackupArgs),
    /// Put a backup into an empty data folder or database
    Restore(backup::RestoreArgs),
    /// Watch, export, verify or import a replay file
    Replay(replay::ReplayArgs),
    /// Send your new games to a server
    Sync(sync::SyncArgs),
    /// List the mazes, or check level files
    Levels(levels::LevelsArgs),
    /// Let pilots or your own bot play many games, and compare them
    Sim(sim::SimArgs),
    /// Rank a folder of bots, on the same games or against each other
    Tournament(tournament::TournamentArgs),
    /// Show the ladder of a server's bots
    Ladder(ladder::LadderArgs),
    /// Begin a bot of your own, or look after one on the ladder
    Bot(bot::OneBotArgs),
    /// Let one of the arena's pilots answer as a Battlesnake
    #[cfg(feature = "server")]
    Pilot(pilot::PilotArgs),
    /// Play the programming exercise: letters on standard input, boards on standard output
    Pipe(pipe::PipeArgs),
    /// Print a script that completes zmica's commands in a shell
    #[command(after_help = "Example:\n  source <(zmica completions bash)")]
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = "Example:\n  zmica man | man -l -")]
    Man,
}

/// Runs the `zmica` command with this process's arguments.
pub fn run() -> ExitCode {
    let result = dispatch(parse::arguments());
    end_all_bots();
    match result {
        Ok(code) => code,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            complain(&error);
            ExitCode::FAILURE
        }
    }
}

fn dispatch(Cli { command, places }: Cli) -> Result<ExitCode> {
    os::survive_file_size_limit()?;
    match command {
        None => arcade::run(arcade::prepare(&places)?, Opening::Title, &places),
        Some(Command::Play(args)) => play::run(&args, &places),
        Some(Command::Watch(args)) => watch::run(&args, &places),
        Some(Command::Arena(args)) => arena::run(&args, &places),
        Some(Command::Check(args)) => check::run(&args, &places),
        Some(Command::Field(args)) => field::run(&args, &places),
        Some(Command::Rank(args)) => rank::run(&args, &places),
        Some(Command::Share(args)) => share::run(&args, &places),
        Some(Command::Season(args)) => season::run(&args, &places),
        Some(Command::League(args)) => league::run(&args, &places),
        #[cfg(feature = "server")]
        Some(Command::Serve(args)) => serve::run(&args, &places),
        Some(Command::Players(args)) => players::run(&args, &places),
        Some(Command::Backup(args)) => backup::back_up(&args, &places),
        Some(Command::Restore(args)) => backup::restore(&args, &places),
        Some(Command::Replay(args)) => replay::run(&args, &places),
        Some(Command::Sync(args)) => sync::run(&args, &places),
        Some(Command::Levels(args)) => levels::run(&args, &places),
        Some(Command::Sim(args)) => sim::run(&args, &places),
        Some(Command::Tournament(args)) => tournament::run(&args, &places),
        Some(Command::Ladder(args)) => ladder::run(&args, &places),
        Some(Command::Bot(args)) => bot::run(&args, &places),
        #[cfg(feature = "server")]
        Some(Command::Pilot(args)) => pilot::run(&args),
        Some(Command::Pipe(args)) => pipe::run(&args),
        Some(Command::Completions { shell }) => manual::completions(shell),
        Some(Command::Man) => manual::man(),
    }
}

/// Complains of each failure and goes on, so that one bad file does not hide the rest.
fn report_each(results: impl Iterator<Item = Result<()>>) -> Result<ExitCode> {
    let mut code = ExitCode::SUCCESS;
    for error in results.filter_map(Result::err) {
        if !is_closed_pipe(&error) {
            complain(&error);
            code = ExitCode::FAILURE;
        }
    }
    Ok(code)
}

/// Opens the database for one question, and warns of any row that it had to pass over.
fn ask_store<T>(database: &Database, question: impl FnOnce(&Store) -> Result<T>) -> Result<T> {
    let store = database.open()?;
    let answer = question(&store);
    warn_of_bad_rows(&store);
    answer
}

fn warn_of_bad_rows(store: &Store) {
    if let Some(warning) = store.take_warning() {
        complain(&warning.context("warning"));
    }
}

/// Prints an error and its causes, which may quote a user's file, on standard error.
fn complain(error: &anyhow::Error) {
    let _nowhere_to_say_so =
        writeln!(io::stderr(), "zmica: {}", printable_lines(&format!("{error:#}")));
}

/// Whether the reader of our output has left, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
