//! Turns a second with Battlesnakes that answer at once, against the official `battlesnake play`.
//! That has to be on the `PATH`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

const BATCHES: usize = 9;
const GAMES: usize = 10;

/// The sum of the last turns of the games that each snake has been told the end of.
static TURNS: AtomicU32 = AtomicU32::new(0);

pub fn run() -> Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let url = format!("http://{}", listener.local_addr()?);
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            thread::spawn(move || serve(&stream));
        }
    });
    for (snakes, threads) in [(2, "1"), (4, "1"), (2, "2"), (4, "2")] {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for batch in 0..BATCHES {
            let mut zmica = Command::new(env!("CARGO_BIN_EXE_zmica"));
            zmica.args(["arena", "--threads", threads, "--games", &GAMES.to_string()]);
            zmica.args(["--seed", &(batch * GAMES).to_string()]);
            let mut official = Command::new("battlesnake");
            official.arg("play");
            for _ in 0..snakes {
                zmica.args(["--player", &url]);
                official.args(["--name", "snake", "--url", &url]);
            }
            ours.push(turns_a_second(&mut zmica, 1, snakes)?);
            theirs.push(turns_a_second(&mut official, GAMES, snakes)?);
        }
        let [ours, theirs] = [ours, theirs].map(|mut rates| {
            rates.sort_by(f64::total_cmp);
            rates[BATCHES / 2]
        });
        let ratio = ours / theirs;
        println!(
            "{snakes} snakes, {threads} at a time: {ours:.0} turns a second, official {theirs:.0}, ratio {ratio:.1}"
        );
    }
    Ok(())
}

fn turns_a_second(command: &mut Command, runs: usize, snakes: u32) -> Result<f64> {
    let began = Instant::now();
    for _ in 0..runs {
        let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status();
        ensure!(
            status.with_context(|| format!("cannot run {command:?}"))?.success(),
            "{command:?}"
        );
    }
    Ok(f64::from(TURNS.swap(0, Ordering::Relaxed) / snakes) / began.elapsed().as_secs_f64())
}

fn serve(mut stream: &TcpStream) -> Option<()> {
    let mut input = BufReader::new(stream);
    loop {
        let lines = input.by_ref().lines().map_while(Result::ok);
        let head = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
        let length =
            head.iter().find_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok());
        let mut body = vec![0; length.unwrap_or(0)];
        input.read_exact(&mut body).ok()?;
        let request = serde_json::from_slice::<AskedMove>(&body).ok();
        if head.first()?.contains("/end") {
            TURNS.fetch_add(request.as_ref()?.turn, Ordering::Relaxed);
        }
        let way = request.map_or("up", |request| request.answer());
        let json = format!(r#"{{"apiversion":"1","move":"{way}"}}"#);
        let answer = format!("HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{json}", json.len());
        stream.write_all(answer.as_bytes()).ok()?;
    }
}

#[derive(Deserialize)]
struct AskedMove {
    turn: u32,
    board: AskedBoard,
    you: AskedSnake,
}

#[derive(Deserialize)]
struct AskedBoard {
    width: i32,
    food: Vec<AskedPoint>,
    snakes: Vec<AskedSnake>,
}

#[derive(Deserialize)]
struct AskedSnake {
    health: u8,
    body: Vec<AskedPoint>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
struct AskedPoint {
    x: i32,
    y: i32,
}

impl AskedMove {
    /// After its own tail, or to food when it is hungry.
    fn answer(&self) -> &'static str {
        let (body, side) = (&self.you.body, 0..self.board.width);
        let goals = if self.you.health < 30 { &self.board.food } else { &body[body.len() - 1..] };
        let cost = |&(_, x, y): &(&str, i32, i32)| {
            let to = AskedPoint { x: body[0].x + x, y: body[0].y + y };
            let is_on = |snake: &AskedSnake| snake.body[..snake.body.len() - 1].contains(&to);
            let is_free = side.contains(&to.x)
                && side.contains(&to.y)
                && !self.board.snakes.iter().any(is_on);
            (!is_free, goals.iter().map(|goal| (goal.x - to.x).abs() + (goal.y - to.y).abs()).min())
        };
        let ways = [("up", 0, 1), ("down", 0, -1), ("left", -1, 0), ("right", 1, 0)];
        ways.into_iter().min_by_key(cost).map_or("up", |(way, ..)| way)
    }
}
