//! `zmica tournament`: a class of bots on the same games, or against each other.

mod entrants;
mod feedback;

use std::fs::File;
use std::io::{self, Write};
use std::panic::resume_unwind;
use std::path::PathBuf;
use std::process::{self, ExitCode};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, value_parser};

use super::arena::RulesArgs;
use super::args::{Places, TableArgs};
use super::batch::{self, RunArgs};
use super::bot_args::{USUAL_TIMEOUT, seconds};
use super::confine_args::MemoryArgs;
use super::output::{OutputFile, OutputFolder, OutputKind};
use super::{arcade, clock, complain, report_each};
use crate::app::Opening;
use crate::gameplay::MatchPlan;
use crate::os::{self, Signal};
use entrants::{EntrantSearch, file_title};
use feedback::FeedbackFolder;
use zmica_core::game::arena::RuleSet;
use zmica_core::text::{PAGE_COLUMNS, counted};
use zmica_match::hand_ins::BotPreparer;
use zmica_match::runner::Contest;
use zmica_match::tournament::{MarkTable, Plan, Tournament, report};

const MAX_GAMES: u64 = 100_000;
/// A random first seed is below this, so that it can be typed and a spreadsheet keeps it whole.
const RANDOM_SEEDS: u64 = 1_000_000_000;

#[derive(Debug, Args)]
#[command(after_help = "\
Bots are confined: they cannot reach your files, the network or each other. That needs Linux.

A TOML file names commands, Battlesnake URLs and built-in pilots:
  [bots]
  ana = \"python3 ana/main.py\"
  baseline = \"cautious\"

Examples:
  zmica tournament submissions.zip --csv marks.csv --feedback feedback/
  zmica tournament class/ extra.toml --arena --html results.html
  zmica tournament class/ --games 3 --board 12x10 --watch")]
#[command(mut_arg("json", |flag| flag.help("Print one JSON object for each bot in place of the table")))]
#[command(mut_arg("replays", |flag| flag.help("Write each bot's best and worst game to this folder, for `zmica replay`")))]
#[command(mut_group("RulesArgs", |flags| flags.requires("arena")))]
pub(super) struct TournamentArgs {
    /// A zip or a folder of hand-ins, as from Moodle, Canvas or GitHub Classroom; one hand-in; or a TOML file that lists bots
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The bots duel each other in the arena, on 11x11 unless --board is given, and get ratings
    #[arg(long, conflicts_with_all = ["level", "mode", "apples", "twist", "speed"])]
    arena: bool,
    #[command(flatten)]
    game: TableArgs,
    /// The games of each bot; with --arena rounded up
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
    games: u64,
    /// The seed of the first game; each game after it takes the next [default: a random one]
    #[arg(long)]
    seed: Option<u64>,
    /// The CPU time that a bot may use in one game
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    budget: Duration,
    /// The CPU time that a bot may use for one move [default: 2, or 0.5 with --arena]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    bot_timeout: Option<Duration>,
    #[command(flatten)]
    memory: MemoryArgs,
    /// Confine nothing: the bots can read, change and send all that you can
    #[arg(long, conflicts_with = "memory")]
    trust: bool,
    #[command(flatten)]
    run: RunArgs,
    /// Write the result as a web page too
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write a page for each student to this folder, with their marks and their worst game
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// Show the games beside the standings, for a projector
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    rules: RulesArgs,
}

impl TournamentArgs {
    fn contest(&self, places: &Places) -> Result<Contest> {
        // Nobody can prepare for a seed that nobody knows.
        let seed = self.seed.unwrap_or(1 + zmica_store::random::random()? % RANDOM_SEEDS);
        if !self.arena {
            return Ok(Contest::Solo(batch::solo_setup(&self.game, places)?.with_seed(seed)));
        }
        let rules = self.rules.plan(self.game.board.wrap, places)?;
        ensure!(rules.set != RuleSet::SOLO, "--rules: solo has no winner, so it rates nobody");
        RulesArgs::setup(&rules, self.game.board.board, 2, seed).map(Contest::Arena)
    }

    fn preparer(&self, outputs: &[PathBuf], places: &Places) -> Result<BotPreparer> {
        let private = [&self.paths, outputs].concat();
        let confinement = (!self.trust).then(|| self.memory.confinement(&private, places));
        let advice =
            "--trust runs the bots anyway, and lets them read, change and send all that you can";
        Ok(BotPreparer::new(confinement.transpose().map_err(|why| anyhow!("{why}\n{advice}"))?))
    }

    /// Makes the hand-ins ready, unless a `signal` comes.
    fn plan(&self, places: &Places, signal: &OnceLock<u8>) -> Result<Plan> {
        let contest = self.contest(places)?;
        let usual_timeout = if self.arena { MatchPlan::USUAL_TIMEOUT } else { USUAL_TIMEOUT };
        let timeout = self.bot_timeout.unwrap_or(usual_timeout);
        let outputs = [&self.run.csv, &self.html, &self.run.replays, &self.feedback];
        let outputs = &Vec::from_iter(outputs.into_iter().flatten().cloned());
        let threads = self.run.runner().threads;
        let search = EntrantSearch { timeout, has_duels: self.arena, threads, outputs, signal };
        let entrants = search.entrants(&self.paths, || self.preparer(outputs, places))?;
        let plan = Plan {
            entrants,
            contest,
            games_each: self.games,
            timeout,
            budget: self.budget,
            threads,
            is_watched: self.watch,
            keeps_games: self.run.replays.is_some() || self.feedback.is_some(),
        };
        batch::check_seeds(plan.contest.seed(), plan.seeds())?;
        Ok(plan)
    }

    /// So that a wrong path is known before the games and not after them.
    fn files(&self) -> Result<ResultFiles> {
        let mut outputs = self.run.output.begin();
        let folder = |path| outputs.folder("--replays", path);
        let replays = self.run.replays.as_deref().map(folder).transpose()?;
        let folder = |path| outputs.folder("--feedback", path);
        let feedback = self.feedback.as_deref().map(folder).transpose()?;
        let feedback = feedback.map(|folder| FeedbackFolder {
            folder,
            level: self.game.board.level.clone(),
            rules: self.rules.flags(),
        });
        let mut file = |flag, path: &Option<PathBuf>, kind| {
            path.as_deref().map(|path| outputs.file(flag, path, kind)).transpose()
        };
        Ok(ResultFiles {
            csv: file("--csv", &self.run.csv, OutputKind::MARKS)?,
            html: file("--html", &self.html, OutputKind::RESULTS_PAGE)?,
            replays,
            feedback,
        })
    }

    fn print(&self, table: &MarkTable) -> Result<()> {
        for notes in table.rows.iter().filter_map(report::forfeit_notes) {
            complain(&anyhow!(notes));
        }
        let mut out = io::stdout().lock();
        if self.run.json {
            for row in &table.rows {
                writeln!(out, "{}", serde_json::to_string(&report::fields(table, row))?)?;
            }
            return Ok(());
        }
        let [rows, legend] = [report::lines(table, PAGE_COLUMNS), report::legend(table)];
        Ok(writeln!(out, "{}\n\n{}\n\n{}", table.heading, rows.join("\n"), legend.join("\n"))?)
    }
}

struct ResultFiles {
    csv: Option<OutputFile>,
    html: Option<OutputFile>,
    replays: Option<OutputFolder>,
    feedback: Option<FeedbackFolder>,
}

impl ResultFiles {
    /// Each by itself, so that one failure does not cost the rest.
    fn write(&self, plan: &Plan, table: &MarkTable) -> Vec<Result<()>> {
        let is_finished = table.is_complete();
        let write = |output: &OutputFile, content: &dyn Fn(&mut File) -> io::Result<()>| {
            if is_finished { output.write(content) } else { output.write_unfinished(content) }
        };
        let mut results = Vec::new();
        if let Some(csv) = &self.csv {
            results.push(write(csv, &|file| report::write_csv(table, file)));
        }
        if let Some(html) = &self.html {
            results.push(write(html, &|file| file.write_all(report::page(table).as_bytes())));
        }
        for row in &table.rows {
            results.extend(self.feedback.as_ref().map(|pages| pages.write(plan, table, row)));
            for (kind, game) in [("best", &row.best_game), ("worst", &row.worst_game)] {
                if let (Some(folder), Some(game)) = (&self.replays, game) {
                    let json = clock::now().and_then(|now| game.load()?.to_json(now));
                    let title = format!("{}-{kind}", file_title(&row.name));
                    results.push(json.and_then(|json| folder.add_replay(&title, &json)));
                }
            }
        }
        results
    }
}

pub(super) fn run(args: &TournamentArgs, places: &Places) -> Result<ExitCode> {
    let start = args.watch.then(|| arcade::prepare(places)).transpose()?;
    let files = args.files()?;
    let signal = note_signals()?;
    let plan = args.plan(places, &signal);
    if let Some(&code) = signal.get() {
        return Ok(code.into());
    }
    let plan = plan?;
    files.feedback.as_ref().map(|pages| pages.check(&plan)).transpose()?;
    drop(signal);
    let tournament = Arc::new(Tournament::new(plan)?);
    let ended = match start {
        Some(start) => thread::scope(|scope| {
            os::raise_open_files_limit();
            let games = scope.spawn(|| tournament.run(|| {}));
            let ended = arcade::run(start, Opening::Tournament(Arc::clone(&tournament)), places);
            tournament.runner.stop.press();
            games.join().unwrap_or_else(|panic| resume_unwind(panic)).and(ended)
        }),
        None => batch::supervise(&tournament.runner, tournament.plan.games(), false, |bar| {
            tournament.run(|| bar.inc(1))
        }),
    };
    let table = tournament.table();
    if ended.is_err() && table.games_finished == 0 {
        return ended;
    }
    let unmarked = table.rows.iter().filter(|row| row.unmarked.is_some()).count();
    let written = match table.rows.iter().any(|row| row.games > 0) {
        true => files.write(&tournament.plan, &table),
        false => Vec::new(),
    };
    let no_marks = (unmarked > 0)
        .then(|| Err(anyhow!("{} could not be run on this machine", counted(unmarked, "bot"))));
    let code = report_each([args.print(&table)].into_iter().chain(written).chain(no_marks))?;
    if code == ExitCode::SUCCESS { ended } else { ended.and(Ok(code)) }
}

/// While the result lives, a signal only leaves its exit code there, so that the copies of the
/// hand-ins are removed. A second one does not wait for a compiler.
fn note_signals() -> Result<Arc<OnceLock<u8>>> {
    let noted = Arc::new(OnceLock::new());
    let while_preparing = Arc::downgrade(&noted);
    let watching = os::on_signal(move |signal| match (while_preparing.upgrade(), signal) {
        (Some(noted), Signal::End(code)) if noted.set(code).is_err() => process::exit(code.into()),
        (Some(_), Signal::Suspend) => drop(os::suspend()),
        _ => {}
    });
    watching.map(|()| noted).context("cannot watch for signals")
}
