//! `zmica pilot serve`: one of the arena's pilots as a Battlesnake server.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Args, Subcommand, value_parser};
use tokio::net::TcpListener;

use super::serve::address;
use crate::hosts::pilot::PilotServer;
use zmica_core::pilot::arena::ArenaPilot;

#[derive(Args)]
#[command(after_help = "Example:\n  zmica pilot serve duelist")]
pub(super) struct PilotArgs {
    #[command(subcommand)]
    command: PilotCommand,
}

#[derive(Subcommand)]
enum PilotCommand {
    /// Answer as a Battlesnake, in any number of games at once
    #[command(after_help = "\
The duelist thinks for game.timeout less the margin, and duelist:MS for no longer than MS.

Examples:
  zmica pilot serve duelist --listen 127.0.0.1:8000
  battlesnake play --name duelist --url http://127.0.0.1:8000 --name mine --url http://127.0.0.1:8001")]
    Serve {
        /// greedy, cautious, apprentice, duelist or duelist:MS
        #[arg(value_parser = pilot)]
        pilot: ArenaPilot,
        /// The address and port; port 0 picks a free one
        #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8000", value_parser = address)]
        listen: SocketAddr,
        /// The milliseconds of each turn to leave for the link, up to half of the turn
        #[arg(long, value_name = "MS", default_value_t = 100, value_parser = value_parser!(u64).range(..=60_000))]
        margin: u64,
    },
}

fn pilot(text: &str) -> Result<ArenaPilot> {
    let names = Vec::from_iter(ArenaPilot::ALL.iter().map(|pilot| pilot.name));
    ArenaPilot::named(text)?.with_context(|| format!("the arena's pilots are {}", names.join(", ")))
}

pub(super) fn run(args: &PilotArgs) -> Result<ExitCode> {
    let PilotCommand::Serve { pilot, listen, margin } = args.command;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = TcpListener::bind(listen)
            .await
            .with_context(|| format!("cannot listen on {listen}"))?;
        // It serves on even if nobody reads this.
        let _nowhere_to_say_so =
            writeln!(io::stdout(), "{pilot} answers on http://{}", listener.local_addr()?);
        PilotServer::new(pilot, Duration::from_millis(margin)).serve(listener).await;
        Ok(ExitCode::SUCCESS)
    })
}
