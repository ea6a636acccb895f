//! Simulated players in real games over SSH on loopback, and then as many on a server that is only
//! russh. It prints the tables of `docs/hosting/capacity.md`, and needs Linux.
//!
//!     cargo build --release && cargo run --release --example load

mod bare;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/cli/browser.rs"]
mod browser;
mod delay;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/cli/display.rs"]
mod display;
mod field_player;
mod local;
mod player;
mod remote;
mod solo_player;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/cli/ssh.rs"]
mod ssh;
mod usage;
mod web;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{fs, io};

use anyhow::{Result, ensure};
use clap::{Parser, value_parser};
use tokio::task::JoinSet;

use bare::BareSteerer;
use field_player::FieldSteerer;
use player::{STEP, Steering, Tally};
use remote::Server;
use solo_player::SoloSteerer;
use usage::Usage;

const IN_TIME: Duration = Duration::from_millis(20);

#[derive(Parser)]
struct Load {
    /// Play in the field, and not Classic
    #[arg(long)]
    field: bool,
    /// Who play at once
    #[arg(long, default_value_t = 500, value_parser = value_parser!(u32).range(1..=5000))]
    players: u32,
    /// Who sit in a paused game meanwhile
    #[arg(long, default_value_t = 0, value_parser = value_parser!(u32).range(0..=10_000))]
    paused: u32,
    /// Who meanwhile watch at top speed, flood keys or stop reading
    #[arg(long, default_value_t = 0, value_parser = value_parser!(u32).range(0..=30))]
    nuisances: u32,
    /// For each measurement
    #[arg(long, default_value_t = 60, value_parser = value_parser!(u64).range(1..=600))]
    seconds: u64,
    /// Milliseconds to add between the players and the server
    #[arg(long, default_value_t = 0, value_parser = value_parser!(u64).range(0..=1000))]
    round_trip: u64,
    /// Of play before each measurement
    #[arg(long, default_value_t = 20, value_parser = value_parser!(u64).range(1..=600))]
    warm_up: u64,
    /// Leave russh alone out
    #[arg(long)]
    no_baseline: bool,
    /// Play Classic in a local process for each player, too
    #[arg(long, conflicts_with = "field")]
    local: bool,
    /// Play the same on another server, over WebSockets as browsers do
    #[arg(long)]
    web: bool,
    /// Play the same on another server, whose ladder has so many bots and never pauses
    #[arg(long, default_value_t = 0, value_parser = value_parser!(u32).range(0..=100))]
    ladder: u32,
    /// Be the baseline's server, with frames of so many bytes
    #[arg(long, hide = true)]
    bare_server: Option<usize>,
    /// The path of the binary to measure
    #[arg(long, default_value = "target/release/zmica", value_parser = absolute_path)]
    zmica: PathBuf,
}

/// A pseudo-terminal would look a relative path up in `PATH`.
fn absolute_path(path: &str) -> io::Result<PathBuf> {
    fs::canonicalize(path)
}

impl Load {
    fn time(&self) -> Duration {
        Duration::from_secs(self.seconds)
    }

    /// From the first player's coming to the measurement. A sleep lasts a millisecond too long.
    fn lead_time(&self, gap: Duration) -> Duration {
        (gap + Duration::from_millis(1)) * self.players + Duration::from_secs(self.warm_up)
    }

    fn game(&self) -> &'static str {
        if self.field { "field" } else { "play" }
    }

    /// The binary with a league of its own in `folder`, and never the user's.
    fn command(&self, folder: &Path) -> Command {
        let mut command = Command::new(&self.zmica);
        command
            .env("ZMICA_DATA_DIR", folder)
            .env("ZMICA_CONFIG", folder)
            .env_remove("ZMICA_DATABASE");
        command
    }
}

struct Measured {
    tallies: Vec<Tally>,
    /// While they played.
    usage: Usage,
    /// The CPU seconds of this program meanwhile.
    players_cpu: Option<f64>,
}

impl Measured {
    fn sum(&self, count: fn(&Tally) -> usize) -> usize {
        self.tallies.iter().map(count).sum()
    }

    fn row(&self, label: &str, load: &Load) -> String {
        let mut lateness: Vec<Duration> =
            self.tallies.iter().flat_map(|tally| tally.lateness.clone()).collect();
        lateness.sort();
        let in_time =
            lateness.partition_point(|late| *late <= IN_TIME) as f64 / lateness.len() as f64;
        let p99 = lateness.get(lateness.len() * 99 / 100).copied().unwrap_or_default();
        let sum = |count| self.sum(count);
        let (players, seconds) = (f64::from(load.players), load.seconds as f64);
        format!(
            "| {label} | {} | {:.2}% | {:.1} | {:.2} | {} | {:.2} | {:.0} | {:.1} | {} | {:.1} |",
            lateness.len(),
            100.0 * in_time,
            p99.as_secs_f64() * 1000.0,
            1000.0 * self.usage.cpu_seconds / seconds / players,
            self.players_cpu
                .map_or(String::new(), |cpu| format!("{:.2}", 1000.0 * cpu / seconds / players)),
            self.usage.mebibytes / players,
            sum(|tally| tally.bytes) as f64 / seconds / players,
            sum(|tally| tally.keys) as f64 / seconds / players,
            sum(|tally| tally.games),
            sum(|tally| tally.best) as f64
                / self.tallies.iter().filter(|tally| tally.games > 0).count().max(1) as f64,
        )
    }
}

fn main() -> Result<()> {
    let load = Load::parse();
    if let Some(frame_bytes) = load.bare_server {
        return bare::serve(frame_bytes);
    }
    let folder = tempfile::tempdir()?;
    let made = load.command(folder.path()).arg("league").output()?;
    ensure!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
    let server = Server::start(&load, folder.path(), &[])?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let steering = |_| -> Box<dyn Steering> {
        if load.field {
            Box::new(FieldSteerer::default())
        } else {
            Box::new(SoloSteerer::default())
        }
    };
    let (paused, remote, lost) = runtime.block_on(async {
        let mut idle = JoinSet::new();
        let paused =
            if load.paused > 0 { Some(server.pause(&load, &mut idle).await?) } else { None };
        let played = server.play(&load, steering).await?;
        let lost = server.lost_bests(&load, &played.tallies).await?;
        anyhow::Ok((paused, played, lost))
    })?;
    drop(server);

    println!(
        "| {} playing | steps | within 20 ms | 99% within, ms | millicores each | the players' own | MiB each | bytes a second each | keys a second each | games | mean best |",
        load.players
    );
    println!("|---|---|---|---|---|---|---|---|---|---|---|");
    println!("{}", remote.row(if load.field { "the field" } else { "Classic" }, &load));
    if !load.no_baseline {
        let steps = f64::from(load.players) * load.time().div_duration_f64(STEP);
        let bare = Server::bare((remote.sum(|tally| tally.bytes) as f64 / steps) as usize)?;
        let keys_a_step = remote.sum(|tally| tally.keys) as f64 / steps;
        let steering =
            |number| Box::new(BareSteerer { keys_a_step, owed: f64::from(number) / 7.0 }) as _;
        println!("{}", runtime.block_on(bare.play(&load, steering))?.row("russh alone", &load));
    }
    if load.ladder > 0 {
        let own_folder = tempfile::tempdir()?;
        let server = Server::start(&load, own_folder.path(), &["--bots"])?;
        let (measured, seats) = runtime.block_on(async {
            server.fill_ladder(load.ladder).await?;
            let (before, measured) =
                (server.ladder_seats().await?, server.play(&load, steering).await?);
            anyhow::Ok((measured, server.ladder_seats().await? - before))
        })?;
        println!("{}", measured.row(&format!("with a ladder, which filled {seats} seats"), &load));
    }
    if load.web {
        let own_folder = tempfile::tempdir()?;
        let server = Server::start(&load, own_folder.path(), &["--web", "127.0.0.1:0"])?;
        let browsers = runtime.block_on(server.play(&load, steering))?;
        let ratio = browsers.usage.cpu_seconds / remote.usage.cpu_seconds;
        println!("{}", browsers.row(&format!("in browsers: {ratio:.2} of the CPU"), &load));
    }
    if load.local {
        println!("{}", local::run(&load, folder.path())?.row("local processes", &load));
    }
    println!("\nPlayers whose best score is not in the table: {lost}");
    if let Some(Usage { cpu_seconds, mebibytes }) = paused {
        let (millicores, each) =
            (1000.0 * cpu_seconds / load.seconds as f64, mebibytes / f64::from(load.paused));
        println!(
            "{} paused, before the others came: {millicores:.1} millicores in all, {each:.2} MiB each",
            load.paused
        );
    }
    ensure!(remote.tallies.iter().any(|tally| tally.games > 0), "no game was played to its end");
    ensure!(lost == 0, "scores were lost");
    Ok(())
}
