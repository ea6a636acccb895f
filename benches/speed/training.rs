//! `zmica sim --keep-alive` with a trivial Python bot, against a bare loop of the same lines.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

const ROUNDS: usize = 9;
/// What is shown, the letters that the bot answers in turn, and the games to play.
const BOTS: [(&str, &str, &str); 2] =
    [("runs into the wall", "R", "3000"), ("circles until it stalls", "DRUL", "16")];

pub fn run() -> Result<()> {
    let folder = tempfile::tempdir()?;
    std::env::set_current_dir(folder.path())?;
    println!("| a bot that | steps a game | Zmica, steps a second | bare loop | ratio |");
    println!("|---|---|---|---|---|");
    for (label, letters, games) in BOTS {
        fs::write("bot.py", script(letters))?;
        sim("tee lines | python3 bot.py", games)?;
        let text = fs::read_to_string("lines")?;
        let lines: Vec<(&str, bool)> =
            text.split_inclusive('\n').map(|line| (line, !line.contains("outcome"))).collect();
        let steps = lines.iter().filter(|(_, is_question)| *is_question).count() as f64;
        let round = |_| Ok([seconds(|| sim("python3 bot.py", games))?, seconds(|| bare(&lines))?]);
        let mut rounds = (0..ROUNDS).map(round).collect::<Result<Vec<[f64; 2]>>>()?;
        rounds.sort_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0])));
        let [ours, bare] = rounds[ROUNDS / 2].map(|seconds| steps / seconds);
        let length = steps / games.parse::<f64>()?;
        println!("| {label} | {length:.0} | {ours:.0} | {bare:.0} | {:.2} |", ours / bare);
    }
    Ok(())
}

fn script(letters: &str) -> String {
    format!(
        "import json, sys
for line in sys.stdin:
    game = json.loads(line)
    if 'outcome' not in game:
        print('{letters}'[game['step'] % {}], flush=True)
",
        letters.len()
    )
}

fn seconds(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let began = Instant::now();
    work().map(|()| began.elapsed().as_secs_f64())
}

fn sim(bot: &str, games: &str) -> Result<()> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_zmica"));
    let ran = command.args(["sim", "--keep-alive", "--bot", bot, "--games", games]).output()?;
    ensure!(
        ran.status.success() && ran.stderr.is_empty(),
        "{}",
        String::from_utf8_lossy(&ran.stderr)
    );
    Ok(())
}

fn bare(lines: &[(&str, bool)]) -> Result<()> {
    let mut bot = Command::new("python3")
        .arg("bot.py")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut input = bot.stdin.take().context("no input")?;
    let (mut output, mut answer) =
        (BufReader::new(bot.stdout.take().context("no output")?), String::new());
    for &(line, is_question) in lines {
        input.write_all(line.as_bytes())?;
        answer.clear();
        ensure!(!is_question || output.read_line(&mut answer)? > 0, "the bot has ended");
    }
    drop(input);
    bot.wait()?;
    Ok(())
}
