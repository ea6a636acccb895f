//! What the commands that play many games without a screen share.

use std::collections::HashSet;
use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{self, ExitCode};
use std::sync::{Arc, OnceLock, Weak};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow, ensure};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use super::args::{Places, TableArgs};
use super::output::{OutputArgs, OutputFile, OutputFolder, OutputKind};
use super::{clock, complain, decision, is_closed_pipe};
use crate::os::{self, Signal};
use zmica_core::game::Setup;
use zmica_core::pilot::MAX_SIM_SIDE;
use zmica_core::text::{counted, thousands};
use zmica_match::fields::Sheet;
use zmica_match::runner::{LiveBoard, LiveGame, Played, Runner};
use zmica_match::sim::{Batch, Comparison, Decision, GameLine, LearningCurve, SequentialTest};
use zmica_match::{TimeoutFlag, end_all_bots};

pub(super) const MAX_GAMES: u64 = 1_000_000_000;
/// The different faults of one bot that are shown. The table counts them all.
const MAX_FAULTS_SHOWN: usize = 3;
const PROGRESS_PERIOD: Duration = Duration::from_millis(100);
/// How long the games have to stop after a signal. One may be stuck on an output that nobody reads.
const STOPPING_TIME: Duration = Duration::from_secs(3);

const GAMES_SHEET: OutputKind = OutputKind {
    name: "a sheet of games",
    is_earlier: Some(|text| text.starts_with("pilot,seed,") || text.starts_with("seed,turns,")),
};

#[derive(Debug, Args)]
pub(super) struct RunArgs {
    /// The number of games that think at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub(super) threads: Option<u16>,
    /// Print one JSON object for each game in place of the table
    #[arg(long)]
    pub(super) json: bool,
    /// Write the same fields as a spreadsheet too
    #[arg(long, value_name = "FILE")]
    pub(super) csv: Option<PathBuf>,
    /// Write each game to this folder, for `zmica replay`
    #[arg(long, value_name = "DIR")]
    pub(super) replays: Option<PathBuf>,
    #[command(flatten)]
    pub(super) output: OutputArgs,
}

impl RunArgs {
    pub(super) fn runner(&self) -> Runner {
        let usual = Runner::default();
        let threads = self.threads.map_or(usual.threads, usize::from);
        Runner { threads, keeps_moves: self.replays.is_some(), ..usual }
    }
}

/// Where `--output` puts games, as the official tool would write them.
#[derive(Clone, Copy)]
pub(super) enum GameFiles<File, Folder> {
    One(File),
    In(Folder),
}

/// What `sim` and `tournament` play, with any seed.
pub(super) fn solo_setup(args: &TableArgs, places: &Places) -> Result<Setup> {
    let setup = args.setup(places)?;
    ensure!(!setup.mode().has_rivals(), "{} is played only on a screen", setup.mode().title());
    let size = setup.board().size();
    ensure!(
        size.width().max(size.height()) <= MAX_SIM_SIDE,
        "the board is {size}, and sim plays boards of up to {MAX_SIM_SIDE}x{MAX_SIM_SIDE}"
    );
    Ok(setup)
}

/// `games` is at least 1.
pub(super) fn check_seeds(first: u64, games: u64) -> Result<()> {
    let is_too_many = first.checked_add(games - 1).is_none();
    ensure!(!is_too_many, "{games} games from this seed run past the last seed, {}", u64::MAX);
    Ok(())
}

/// Runs `play` under a progress bar, which is drawn only on a terminal. A signal stops the runner,
/// and gives its exit code.
pub(super) fn supervise(
    runner: &Runner,
    games: u64,
    is_hidden: bool,
    play: impl FnOnce(&ProgressBar) -> Result<()>,
) -> Result<ExitCode> {
    os::raise_open_files_limit();
    let signalled = Arc::new(OnceLock::new());
    let (stop, while_playing) = (runner.stop.clone(), Arc::downgrade(&signalled));
    os::on_signal(move |signal| match signal {
        Signal::Suspend => drop(os::suspend()),
        Signal::Resized => {}
        Signal::End(code) => {
            // After the games a signal ends the program as usual.
            if Weak::upgrade(&while_playing).is_some_and(|signalled| signalled.set(code).is_ok()) {
                stop.press();
                thread::sleep(STOPPING_TIME);
                if while_playing.strong_count() == 0 {
                    return;
                }
            }
            end_all_bots();
            process::exit(code.into());
        }
    })
    .context("cannot watch for signals")?;

    let live = Arc::clone(&runner.live);
    let long_game = move |_: &ProgressState, out: &mut dyn std::fmt::Write| {
        if let Some(game) = live.games().remove(0).filter(|game| !game.is_over) {
            let _only_a_string = out.write_str(&describe(&game));
        }
    };
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {eta:>4} {msg}{game}")?;
    let bar = if is_hidden { ProgressBar::hidden() } else { ProgressBar::new(games) };
    let bar =
        bar.with_style(style.with_key("game", long_game)).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(PROGRESS_PERIOD);
    }
    play(&bar)?;
    Ok(signalled.get().map_or(ExitCode::SUCCESS, |&code| code.into()))
}

fn describe(game: &LiveGame) -> String {
    let (seed, turns) = (game.seed, thousands(game.turns));
    match &game.board {
        LiveBoard::Solo(game) => {
            format!("seed {seed}: score {}, move {turns}", thousands(game.score()))
        }
        LiveBoard::Arena(_) => format!("seed {seed}: turn {turns}"),
    }
}

/// Plays the batches, which differ only in their seats, one after the other. Whatever stops them,
/// the games up to then are printed and written. A `test` stops its one batch once it has decided.
pub(super) fn run(
    args: &RunArgs,
    runner: &Runner,
    batches: &[Batch],
    has_trace: bool,
    mut test: Option<SequentialTest>,
    game_files: Option<GameFiles<&Path, &Path>>,
) -> Result<ExitCode> {
    let Batch { contest, games, seats, .. } = &batches[0];
    check_seeds(contest.seed(), batches[0].seeds())?;
    let mut outputs = args.output.begin();
    let replays =
        args.replays.as_deref().map(|path| outputs.folder("--replays", path)).transpose()?;
    let csv =
        args.csv.as_deref().map(|path| outputs.file("--csv", path, GAMES_SHEET)).transpose()?;
    let game_files = match game_files {
        Some(GameFiles::One(path)) => {
            Some(GameFiles::One(outputs.file("--output", path, OutputKind::GAME)?))
        }
        Some(GameFiles::In(path)) => Some(GameFiles::In(outputs.folder("--output", path)?)),
        None => None,
    };
    let sheet =
        csv.as_ref().map(|_| Sheet::new(tempfile::tempfile()?)).transpose().context("--csv")?;
    let mut report = BatchReport { prints_json: args.json, has_trace, replays, game_files, sheet };

    let (mut comparison, mut curves) = (Comparison::of(contest.clone(), *games), String::new());
    let (mut finished, total) = (0, games * batches.len() as u64);
    let ended = supervise(runner, total, args.json && io::stdout().is_terminal(), |bar| {
        if let Some(test) = &test {
            decision::show_progress(test, bar);
        }
        batches.iter().try_for_each(|batch| {
            let learns = runner.keeps_programs && batch.seats[0].steerer.is_bot();
            let (mut curve, mut shown) =
                (LearningCurve::default(), vec![HashSet::new(); batch.seats.len()]);
            let ran = batch.run(runner, |game| {
                finished += 1;
                bar.inc(1);
                comparison.count(game);
                if let Some(test) = &mut test {
                    test.add(game);
                    decision::show_progress(test, bar);
                    if test.decision() != Decision::Undecided {
                        runner.stop.press();
                    }
                }
                if learns {
                    curve.add(game.sides[0].result.score);
                    bar.set_message(format!("mean score lately {:.1} ", curve.latest_mean()));
                }
                // JSON has the reason of a forfeit.
                if !(args.json && contest.is_solo()) {
                    for complaint in new_complaints(game, learns, &mut shown) {
                        bar.suspend(|| complain(&complaint));
                    }
                }
                report.add(game)
            });
            if learns {
                write!(curves, "\n\nMean score of {} as it played on{curve}", batch.seats[0].name)?;
            }
            ran
        })
    });
    if finished == 0 {
        return ended;
    }
    let is_decided = test.as_ref().is_some_and(|test| test.decision() != Decision::Undecided);
    let is_finished = is_decided || finished == total;
    let written =
        csv.zip(report.sheet).map_or(Ok(()), |(csv, sheet)| write_sheet(&csv, sheet, is_finished));
    if !is_finished && test.is_none() {
        write!(curves, "\n\nStopped after {} of {}.", thousands(finished), counted(total, "game"))?;
    }
    let mut printed = Vec::from_iter((!args.json).then(|| format!("{comparison}{curves}")));
    printed.extend(test.as_ref().map(|it| decision::conclusion(it, seats, args.json)).transpose()?);
    let printed = printed.iter().try_for_each(|text| Ok(writeln!(io::stdout(), "{text}")?));
    match (written.and(printed).and(ended), test) {
        // Success would say "better", so a reader that has left must not bring it about.
        (Err(error), Some(test)) if is_closed_pipe(&error) => Ok(decision::exit_code(&test)),
        (Ok(ExitCode::SUCCESS), Some(test)) => Ok(decision::exit_code(&test)),
        (ended, _) => ended,
    }
}

/// Where each game goes.
struct BatchReport {
    prints_json: bool,
    has_trace: bool,
    replays: Option<OutputFolder>,
    game_files: Option<GameFiles<OutputFile, OutputFolder>>,
    /// In a temporary file until the end.
    sheet: Option<Sheet<File>>,
}

impl BatchReport {
    fn add(&mut self, game: &Played) -> Result<()> {
        let (contest, name) = (&game.fixture.contest, &game.fixture.seats[0].name);
        let title = || {
            let name = if contest.is_solo() { format!("{name}-") } else { String::new() };
            let swapped = if game.fixture.entrants[0] == 0 { "" } else { "-swapped" };
            format!("{name}seed-{}{swapped}", contest.seed())
        };
        if let Some(folder) = &self.replays {
            folder.add_replay(&title(), &game.to_json(clock::now()?).context("--replays")?)?;
        }
        if let Some(files) = &self.game_files
            && let Some(round) = game.round(clock::now()?)
        {
            match files {
                GameFiles::One(file) => file.write_game(&round)?,
                GameFiles::In(folder) => folder.add_game(&title(), &round)?,
            }
        }
        let line = || GameLine::of(game, self.has_trace);
        if let Some(sheet) = &mut self.sheet {
            line().rows().iter().try_for_each(|row| sheet.add(row)).context("--csv")?;
        }
        if self.prints_json {
            writeln!(io::stdout(), "{}", line().into_json()?)?;
        }
        Ok(())
    }
}

fn write_sheet(csv: &OutputFile, sheet: Sheet<File>, is_finished: bool) -> Result<()> {
    let copy = |file: &mut File| {
        let mut rows = sheet.finish()?;
        rows.rewind()?;
        io::copy(&mut rows, file).map(drop)
    };
    if is_finished { csv.write(copy) } else { csv.write_unfinished(copy) }
}

/// `shown` has, for each player, the faults that have been complained of.
fn new_complaints(game: &Played, is_kept_alive: bool, shown: &mut [HashSet<String>]) -> Vec<Error> {
    let (fixture, mut complaints) = (&game.fixture, Vec::new());
    let (is_solo, seed) = (fixture.contest.is_solo(), fixture.contest.seed());
    let flag = if is_solo { TimeoutFlag::BotTimeout } else { TimeoutFlag::Timeout };
    for ((seat, side), &entrant) in fixture.seats.iter().zip(&game.sides).zip(&fixture.entrants) {
        let shown = &mut shown[entrant];
        for (turn, fault) in &side.misses {
            let (name, mut reason) = (&seat.name, fault.explained(flag, &side.error_output));
            if shown.len() == MAX_FAULTS_SHOWN || !shown.insert(fault.brief(&side.error_output)) {
                continue;
            }
            if is_kept_alive && fixture.number > 0 && *turn == 1 {
                reason += "\nWith --keep-alive a line with `outcome` follows each game, and takes no answer.";
            }
            complaints.push(match is_solo {
                true => anyhow!("`{name}` forfeits seed {seed} on move {turn}: {reason}"),
                // Requests and the viewer count turns from 0.
                false => anyhow!("`{name}` misses turn {} of seed {seed}: {reason}", turn - 1),
            });
        }
    }
    complaints
}
