//! Players over SSH, on a server that this program starts on loopback.

use std::collections::HashMap;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tokio::task::JoinSet;
use tokio::time::{sleep, sleep_until, timeout_at};

use crate::player::{Player, Steering, Tally};
use crate::ssh::Link;
use crate::usage::Usage;
use crate::{Load, Measured, delay, web};

/// So that players of solo games step at all parts of a tenth of a second.
const ARRIVAL_GAP: Duration = Duration::from_millis(6);
/// For the server to save the games of those who have paused or left.
const SETTLING: Duration = Duration::from_secs(5);

pub struct Server {
    child: Child,
    address: SocketAddr,
    /// If it has one, its players come this way.
    web: Option<SocketAddr>,
}

impl Drop for Server {
    fn drop(&mut self) {
        let _already_ended = self.child.kill().and_then(|()| self.child.wait());
    }
}

pub fn name(number: u32) -> String {
    format!("simulated{number}")
}

impl Server {
    pub fn start(load: &Load, folder: &Path, flags: &[&str]) -> Result<Server> {
        let room = (load.players + load.paused + load.nuisances + load.ladder + 1).to_string();
        let mut command: Command = load.command(folder);
        command.args([
            "serve",
            "--listen",
            "127.0.0.1:0",
            "--max-sessions",
            &room,
            "--max-sign-ups",
            &room,
        ]);
        command.args(flags);
        Server::spawn(command, flags.contains(&"--web"))
    }

    /// Hands in so many bots, which think for a few milliseconds a move.
    pub async fn fill_ladder(&self, bots: u32) -> Result<()> {
        let thinking = "game = json.loads(line); sum(range(100_000))";
        let bot = include_str!("../my_bot.py").replace("game = json.loads(line)", thinking);
        for number in 0..bots {
            let author =
                Link::open(self.address, &format!("author{number}"), Some(!number)).await?;
            let handed_in = author.run("bot submit bot.py", &bot).await;
            ensure!(handed_in.code == Some(0), "{}", handed_in.err);
        }
        Ok(())
    }

    /// The seats that have been taken in the ladder's games.
    pub async fn ladder_seats(&self) -> Result<u64> {
        let rows =
            Link::open(self.address, "guest", None).await?.run("ladder --json", "").await.out;
        let games = |row: &str| serde_json::from_str::<Value>(row).ok()?["games"].as_u64();
        Ok(rows.lines().filter_map(games).sum())
    }

    /// russh alone, with frames of that size.
    pub fn bare(frame_bytes: usize) -> Result<Server> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["--bare-server", &frame_bytes.to_string(), "--zmica", "."]);
        Server::spawn(command, false)
    }

    fn spawn(mut command: Command, has_web: bool) -> Result<Server> {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let mut lines = BufReader::new(child.stdout.take().context("no output")?).lines();
        let mut address_after = |words: &str| -> Result<SocketAddr> {
            let found = lines.find_map(|line| Some(line.ok()?.strip_prefix(words)?.to_owned()));
            Ok(found.context("the server did not start")?.parse()?)
        };
        let address = address_after("listening on ")?;
        let web = has_web.then(|| address_after("web on http://")).transpose()?;
        Ok(Server { child, address, web })
    }

    fn usage(&self) -> Result<Usage> {
        Usage::of(&[self.child.id()])
    }

    /// The tallies are in the order of the players' numbers.
    pub async fn play(
        &self,
        load: &Load,
        steering: impl Fn(u32) -> Box<dyn Steering>,
    ) -> Result<Measured> {
        let empty = self.usage()?;
        let door = self.web.unwrap_or(self.address);
        let address = match load.round_trip {
            0 => door,
            millis => delay::relay(door, Duration::from_millis(millis)).await?,
        };
        let from = Instant::now() + load.lead_time(ARRIVAL_GAP);
        let (mut players, mut nuisances) = (JoinSet::new(), JoinSet::new());
        for number in 0..load.nuisances {
            nuisances.spawn(annoy(self.address, number));
        }
        for number in 0..load.players {
            let player =
                Player { steering: steering(number), tally: Tally::default(), counted_from: from };
            let until = from + load.time();
            match self.web {
                Some(_) => players.spawn(web::play(address, number, load.field, player, until)),
                None => players.spawn(play(address, number, load.game(), player, until)),
            };
            sleep(ARRIVAL_GAP).await;
        }
        sleep_until(from.into()).await;
        let own = || Usage::of(&[std::process::id()]);
        let (before, own_before) = (self.usage()?, own()?);
        sleep_until((from + load.time()).into()).await;
        let (after, players_cpu) = (self.usage()?, Some((own()? - own_before).cpu_seconds));
        let usage = Usage { mebibytes: (after - empty).mebibytes, ..after - before };
        let mut tallies: Vec<PlayerResult> =
            players.join_all().await.into_iter().collect::<Result<_>>()?;
        tallies.sort_by_key(|(number, ..)| *number);
        let tallies = tallies.into_iter().map(|(_, tally, _)| tally).collect();
        Ok(Measured { tallies, usage, players_cpu })
    }

    /// The players who are not ranked with the best score that they were shown.
    pub async fn lost_bests(&self, load: &Load, tallies: &[Tally]) -> Result<usize> {
        sleep(SETTLING).await;
        let tallies = Vec::from_iter((0..).zip(tallies));
        let rank = if load.field { "rank --json --mode field -" } else { "rank --json -" };
        let (link, mut ranked) = (Link::open(self.address, "reader", None).await?, HashMap::new());
        for some in tallies.chunks(100) {
            let names: Vec<String> = some.iter().map(|(number, _)| name(*number)).collect();
            for line in link.run(rank, &names.join("\n")).await.out.lines() {
                let row: Value = serde_json::from_str(line)?;
                ranked.insert(
                    row["name"].as_str().unwrap_or_default().to_owned(),
                    row["score"].as_u64(),
                );
            }
        }
        let is_lost = |(number, tally): &&(u32, &Tally)| {
            tally.games > 0
                && ranked.get(&name(*number)).copied().flatten() < Some(tally.best as u64)
        };
        Ok(tallies.iter().filter(is_lost).count())
    }

    /// What the server uses for sessions that have begun a game and paused it.
    pub async fn pause(&self, load: &Load, idle: &mut JoinSet<Result<()>>) -> Result<Usage> {
        let empty = self.usage()?;
        for number in load.players..load.players + load.paused {
            let mut screen =
                Link::open(self.address, &name(number), Some(number)).await?.enter("play").await;
            screen.type_in("s ").await.shows("Paused").await;
            idle.spawn(async move {
                while screen.read().await {}
                Ok(())
            });
        }
        sleep(SETTLING).await;
        let before = self.usage()?;
        sleep(load.time()).await;
        let after = self.usage()?;
        Ok(Usage { mebibytes: (after - empty).mebibytes, ..after - before })
    }
}

/// A player's number and tally, and their link, so that nobody leaves while the server is measured.
pub type PlayerResult = (u32, Tally, Box<dyn Send>);

async fn play(
    server: SocketAddr,
    number: u32,
    game: &str,
    mut player: Player,
    until: Instant,
) -> Result<PlayerResult> {
    let mut screen = Link::open(server, &name(number), Some(number)).await?.enter(game).await;
    let playing = async {
        while screen.read().await {
            let keys = match std::mem::take(&mut screen.bytes) {
                0 => "",
                bytes => player.see(screen.display.screen(), bytes),
            };
            if !keys.is_empty() {
                screen.type_in(keys).await;
            }
        }
    };
    timeout_at(until.into(), playing).await.err().context("the server ended a session")?;
    Ok((number, player.tally, Box::new(screen)))
}

/// In turn: one who watches the champion at top speed, one who also floods keys, and one who stops
/// reading. Each has the largest window.
async fn annoy(server: SocketAddr, number: u32) -> Result<()> {
    let link = Link::open(server, "nuisance", None).await?;
    let mut screen =
        link.enter_on("xterm-256color", [250, 80], &[], "watch --pilot champion --board fit").await;
    screen.type_in(&"+".repeat(20)).await;
    match number % 3 {
        0 => while screen.read().await {},
        1 => {
            let (mut output, input) = screen.channel.split();
            let flood = async { while input.data_bytes("\x0c+").await.is_ok() {} };
            tokio::join!(flood, async { while output.wait().await.is_some() {} });
        }
        _ => std::future::pending().await,
    }
    Ok(())
}
