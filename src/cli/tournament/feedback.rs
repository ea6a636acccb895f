//! `--feedback`: a page for each student, with the commands that repeat their worst game.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::entrants::file_title;
use crate::cli::bot_args::USUAL_TIMEOUT;
use crate::cli::clock;
use crate::cli::output::{OutputFile, OutputFolder, OutputKind};
use zmica_core::game::{AppleCount, Edges, Mode};
use zmica_match::Steerer;
use zmica_match::feedback::{self, GENERATOR, REPLAY_FILE, RepeatCommands};
use zmica_match::runner::{Contest, Played};
use zmica_match::tournament::{Entrant, MarkRow, MarkTable, Plan};

const PAGE: OutputKind = OutputKind {
    name: "a page of feedback",
    is_earlier: Some(|text| text.lines().take(10).any(|line| line == GENERATOR)),
};

pub(super) struct FeedbackFolder {
    pub(super) folder: OutputFolder,
    /// What `--level` named.
    pub(super) level: Option<PathBuf>,
    /// The flags that chose the rules of the arena.
    pub(super) rules: Vec<String>,
}

impl FeedbackFolder {
    /// Fails if a page would replace some other file.
    pub(super) fn check(&self, plan: &Plan) -> Result<()> {
        let check = |entrant: &Entrant| self.file(&entrant.name).draft().map(drop);
        plan.entrants.iter().try_for_each(check).context("--feedback")
    }

    pub(super) fn write(&self, plan: &Plan, table: &MarkTable, row: &MarkRow) -> Result<()> {
        let commands =
            |game: &Played, seat| commands(plan, self.level.as_deref(), &self.rules, game, seat);
        let page = feedback::page(table, row, clock::now()?, commands)?;
        let (output, write) =
            (self.file(&row.name), |file: &mut File| file.write_all(page.as_bytes()));
        if table.is_complete() { output.write(write) } else { output.write_unfinished(write) }
    }

    fn file(&self, name: &str) -> OutputFile {
        self.folder.file(&file_title(name), "html", PAGE)
    }
}

fn commands(
    plan: &Plan,
    level: Option<&Path>,
    rules: &[String],
    game: &Played,
    seat: usize,
) -> RepeatCommands {
    let (contest, steerer) = (&game.fixture.contest, &game.fixture.seats[seat].steerer);
    let (build, bot) = match steerer {
        Steerer::Program(command) => (command.build_at_home(), command.to_string()),
        other => (None, other.to_string()),
    };
    let mut commands =
        Vec::from_iter(build.map(|build| ("Compile your bot, in its folder:", build)));
    let (bot, flags) =
        (shell_words::quote(&bot), [rules, &[game_flags(contest, level)]].concat().join(" "));
    if contest.is_solo() {
        let who = if steerer.is_bot() { "--bot" } else { "--pilot" };
        let mut flags = format!("{who} {bot} {flags}");
        if plan.timeout != USUAL_TIMEOUT {
            flags += &format!(" --bot-timeout {}", plan.timeout.as_secs_f64());
        }
        commands.extend([
            (
                "In your bot's folder, this plays the same game:",
                format!("zmica sim {flags} --games 1"),
            ),
            (
                "This shows it, with your bot's notes beside each move:",
                format!("zmica watch {flags}"),
            ),
        ]);
    } else {
        let [first, second] = if seat == 0 { [&bot, "cautious"] } else { ["cautious", &bot] };
        commands.extend([
            (
                "Save the replay above, and this shows the very same duel:",
                format!("zmica replay {REPLAY_FILE}"),
            ),
            (
                "In your bot's folder, this plays from the same start against a built-in pilot:",
                format!("zmica arena --player {first} --player {second} {flags}"),
            ),
        ]);
    }
    commands
}

fn game_flags(contest: &Contest, level: Option<&Path>) -> String {
    let board = contest.board();
    let mut flags = vec![match level.and_then(Path::file_name) {
        Some(level) => format!("--level {}", shell_words::quote(&level.to_string_lossy())),
        None => format!("--board {}", board.size()),
    }];
    flags.extend((board.edges() == Edges::Wrap).then(|| "--wrap".to_owned()));
    if let Contest::Solo(setup) = contest {
        if setup.mode() != Mode::CLASSIC {
            // Any other mode has its own board.
            flags = vec![format!("--mode {}", setup.mode().id())];
        }
        let variant = setup.variant();
        flags.extend(setup.speed().map(|speed| format!("--speed {speed}")));
        flags.extend(
            (variant.apples != AppleCount::ONE)
                .then(|| format!("--apples {}", variant.apples.number())),
        );
        flags.extend(variant.twists.iter().map(|twist| format!("--twist {}", twist.id())));
    }
    format!("{} --seed {}", flags.join(" "), contest.seed())
}
