//! The command line: one file for each command.

mod args;
mod bot_args;
mod pipe;
mod replay;
mod sim;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::text::printable_lines;
use args::Places;

/// A terminal snake arcade: play, watch the autopilots, climb the league, test your own bot.
#[derive(Debug, Parser)]
#[command(name = "zmica", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    places: Places,
}

#[derive(Debug, Subcommand)]
enum Command {
    // arcade

    // without a screen
    /// Let pilots or your own bot play many games, and compare them
    Sim(sim::SimArgs),
    /// Play the programming exercise: letters on standard input, boards on standard output
    Pipe(pipe::PipeArgs),
    // standings

    // files
}

/// Runs the `zmica` command with this process's arguments.
pub fn run() -> ExitCode {
    match dispatch(Cli::parse()) {
        Ok(code) => code,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            complain(&error);
            ExitCode::FAILURE
        }
    }
}

fn dispatch(Cli { command, places }: Cli) -> Result<ExitCode> {
    let Some(command) = command else { return Ok(ExitCode::SUCCESS) };
    match command {
        // arcade

        // without a screen
        Command::Sim(args) => sim::run(&args, &places),
        Command::Pipe(args) => pipe::run(&args),
        // standings

        // files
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
