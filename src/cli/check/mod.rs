//! `zmica check`: a bot's answers to saved positions.

mod picture;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, value_parser};

use super::arena::{MAX_TIMEOUT_MILLIS, seats};
use super::args::Places;
use super::confine_args::ConfineArgs;
use super::{batch, complain, is_closed_pipe};
use zmica_core::game::Direction;
use zmica_core::replay::MAX_FILE_BYTES;
use zmica_core::text::{counted, printable, thousands};
use zmica_match::fields::Fields;
use zmica_match::runner::Runner;
use zmica_match::{BotFault, PositionTest, TimeoutFlag};
use zmica_store::files::TextFile;

#[derive(Debug, Args)]
#[command(after_help = "\
A test is a Battlesnake's /move request with one more field, such as \"accept\": [\"up\", \"left\"]. \
Enter saves one while a round is paused in `zmica replay`. It exits with 1 unless every answer is \
accepted and in time.

Examples:
  zmica check positions --player http://127.0.0.1:8000
  zmica check positions/trap.json --player 'python3 my_bot.py'")]
pub(super) struct CheckArgs {
    /// A folder of .json files, or one of them
    #[arg(value_name = "DIR")]
    tests: PathBuf,
    /// Who answers: a Battlesnake's URL, the command of a bot on the line protocol, or a pilot
    #[arg(long, value_name = "SEAT")]
    player: String,
    /// The milliseconds that a bot has for an answer [default: each file's game.timeout]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..=MAX_TIMEOUT_MILLIS))]
    timeout: Option<u64>,
    /// Print one JSON object for each file
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    confine: ConfineArgs,
}

pub(super) fn run(args: &CheckArgs, places: &Places) -> Result<ExitCode> {
    let files = files_in(&args.tests)?;
    let mut player = seats::read_bot(&args.player)?;
    args.confine.apply([&mut player.steerer], places)?;
    let timeout = args.timeout.map(Duration::from_millis);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let (runner, mut passed) = (Runner::default(), 0);
    let ended = batch::supervise(&runner, files.len() as u64, args.json, |bar| {
        for path in files.iter().take_while(|_| !runner.stop.is_pressed()) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let (way, problem, report) = match read(path, timeout) {
                Ok(test) => {
                    let (answer, notes) = runtime.block_on(test.ask(&player.steerer));
                    if let Some(absence) = answer.as_ref().err().filter(|it| it.is_absence()) {
                        let reason = absence.explained(TimeoutFlag::Timeout, &notes);
                        return Err(anyhow!(
                            "`{}` stops the check at {name}: {reason}",
                            player.name
                        ));
                    }
                    let problem = problem(&test, &answer, &notes);
                    let report = problem.as_ref().map(|problem| {
                        format!("{}: {problem}\n\n{}", printable(&name), picture::of(&test))
                    });
                    (answer.ok(), problem, report)
                }
                Err(error) => {
                    bar.suspend(|| complain(&error));
                    (None, Some(format!("{error:#}")), None)
                }
            };
            passed += usize::from(problem.is_none());
            let line = Fields(vec![
                ("file", name.into()),
                ("move", way.map(Direction::word).into()),
                ("ok", problem.is_none().into()),
                ("problem", problem.into()),
            ]);
            if let Some(text) = if args.json { Some(serde_json::to_string(&line)?) } else { report }
            {
                bar.suspend(|| writeln!(io::stdout(), "{text}"))?;
            }
            bar.inc(1);
        }
        if !args.json {
            let (passed, all) = (thousands(passed), counted(files.len(), "test"));
            bar.suspend(|| writeln!(io::stdout(), "{} passed {passed} of {all}.", player.name))?;
        }
        Ok(())
    });
    // A reader that has left must not turn a failure into a success.
    match ended.or_else(|error| is_closed_pipe(&error).then_some(ExitCode::SUCCESS).ok_or(error))? {
        ExitCode::SUCCESS if passed < files.len() => Ok(ExitCode::FAILURE),
        code => Ok(code),
    }
}

/// In the order of their names. Hidden files are those of editors and of macOS.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    if folder.exists() && !folder.is_dir() {
        return Ok(vec![folder.to_owned()]);
    }
    let list = || fs::read_dir(folder)?.map(|file| Ok(file?.path())).collect::<io::Result<_>>();
    let mut files: Vec<PathBuf> =
        list().with_context(|| format!("cannot read {}", folder.display()))?;
    files.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        name.ends_with(".json") && !name.starts_with('.') && !path.is_dir()
    });
    ensure!(!files.is_empty(), "{} has no .json files", folder.display());
    files.sort();
    Ok(files)
}

fn read(path: &Path, timeout: Option<Duration>) -> Result<PositionTest> {
    let file = TextFile::open(path, MAX_FILE_BYTES)?.exact()?;
    PositionTest::read(&file.text, timeout).with_context(|| path.display().to_string())
}

/// `None` if the answer passes.
fn problem(
    test: &PositionTest,
    answer: &Result<Direction, BotFault>,
    notes: &str,
) -> Option<String> {
    let accepted = Vec::from_iter(test.accept.iter().map(|way| way.word())).join(" or ");
    match answer {
        Ok(way) if test.accept.contains(way) => None,
        Ok(way) => Some(format!("it went {}, not {accepted}", way.word())),
        Err(BotFault::Late(limit)) => {
            Some(format!("late: no answer within {} ms", limit.as_millis()))
        }
        Err(fault) => Some(fault.explained(TimeoutFlag::Timeout, notes)),
    }
}
