//! `zmica replay`: replay files.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, Subcommand};

use super::arena::seats;
use super::args::{DatabaseArgs, Places};
use super::export::{self, ExportArgs};
use super::{arcade, clock};
use crate::app::Opening;
use zmica_core::league::TableId;
use zmica_core::ranking::Name;
use zmica_core::replay::{AnyReplay, MAX_FILE_BYTES, Replay, Round};
use zmica_core::text::{counted, printable, seconds, thousands};
use zmica_match::OfficialGame;
use zmica_store::files::TextFile;
use zmica_store::{Access, Database, Imported, Locked, Store};

/// The file name that stands for standard input or output.
pub(super) const STANDARD_STREAM: &str = "-";
/// Enough to tell a Battlesnake game from a replay.
const FIRST_LINE_BYTES: u64 = 16 << 10;

#[derive(Args)]
#[command(subcommand_negates_reqs = true)]
#[command(after_help = "\
Examples:
  zmica replay game.json
  zmica replay round.json --player http://127.0.0.1:8000
  zmica replay export --best ana --mode champions game.json
  zmica replay import friend.json")]
pub(super) struct ReplayArgs {
    #[command(subcommand)]
    action: Option<ReplayAction>,
    /// A replay file to watch, or a game that `battlesnake play --output` wrote
    #[arg(required = true)]
    file: Option<PathBuf>,
    /// A bot to ask about any turn of a round: a Battlesnake's URL, a command, or a pilot
    #[arg(long, value_name = "SEAT", requires = "file")]
    player: Option<String>,
}

#[derive(Subcommand)]
enum ReplayAction {
    /// Write a game to a file
    #[command(after_help = "Example:\n  zmica replay export --last game.json")]
    Export(ExportArgs),
    /// Play files again and print their true scores, or check each turn of a Battlesnake game
    #[command(after_help = "Example:\n  zmica replay verify game.json")]
    Verify {
        /// Replay files, or - for standard input
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Verify files and rank their games
    #[command(after_help = "\
Examples:
  zmica replay import ana.json bob.json
  zmica replay import --as cid friend.json")]
    Import {
        /// Whose games they are, whatever the files say; corrects an earlier import of them too
        #[arg(long = "as", value_name = "NAME")]
        player: Option<Name>,
        /// Replay files, or - for standard input
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        #[command(flatten)]
        database: DatabaseArgs,
    },
}

pub(super) fn run(args: &ReplayArgs, places: &Places) -> Result<ExitCode> {
    match (&args.action, &args.file) {
        (Some(ReplayAction::Export(args)), _) => export::run(args, places)?,
        (Some(ReplayAction::Verify { files }), _) => {
            return super::report_each(files.iter().map(|file| verify(file, files.len() > 1)));
        }
        (Some(ReplayAction::Import { player, files, database }), _) => {
            return import_all(files, player.as_ref(), &database.database(places)?);
        }
        (None, file) => {
            let file = ReplayFile::read(file.as_deref().context("which file?")?)?;
            ensure!(
                args.player.is_none() || matches!(file.replay, AnyReplay::Round(_)),
                "{}: --player is for a round of the arena, and this is a game of one snake",
                file.label
            );
            let bot = args.player.as_deref().map(seats::read_bot).transpose()?;
            let opening = Opening::Replay(Box::new(file.replay), bot.map(Box::new));
            return arcade::run(arcade::prepare(places)?, opening, places);
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// A replay file that has been read and played.
struct ReplayFile {
    /// What messages call it.
    label: String,
    /// As its turns really play.
    replay: AnyReplay,
    /// An error if it claims another score than that, or lists a turn that cannot be.
    honesty: Result<()>,
}

impl ReplayFile {
    fn read(path: &Path) -> Result<ReplayFile> {
        let (mut source, label): (Box<dyn Read>, _) = if path == STANDARD_STREAM {
            (Box::new(io::stdin()), "standard input".to_owned())
        } else {
            let label = printable(&path.to_string_lossy());
            (Box::new(File::open(path).with_context(|| format!("cannot read {label}"))?), label)
        };
        let mut start = Vec::new();
        let peeked = source.by_ref().take(FIRST_LINE_BYTES).read_to_end(&mut start);
        peeked.with_context(|| format!("cannot read {label}"))?;
        let whole = start.chain(source);
        if OfficialGame::begins(&TextFile::read(&start[..], &label, FIRST_LINE_BYTES)?.text) {
            // It may be cut in the middle of a character.
            let text = TextFile::read(whole, &label, OfficialGame::MAX_BYTES)?.text;
            let OfficialGame { round, honesty } =
                OfficialGame::read(&text).context(label.clone())?;
            let honesty = honesty.context(label.clone());
            return Ok(ReplayFile { label, replay: AnyReplay::Round(round), honesty });
        }
        let file = TextFile::read(whole, &label, MAX_FILE_BYTES)?;
        let mut replay = AnyReplay::from_json(&file.exact()?.text).context(label.clone())?;
        let mut honesty = Ok(());
        if let AnyReplay::Solo(game) = &mut replay {
            let claimed = game.score;
            *game = game.verified().context(label.clone())?;
            if claimed != game.score {
                let truth = game.score;
                honesty = Err(anyhow!(
                    "{label} claims a score of {claimed}, but its turns score {truth}"
                ));
            }
        }
        Ok(ReplayFile { label, replay, honesty })
    }
}

pub(super) fn summary(game: &Replay) -> String {
    let steps = thousands(game.turns.as_ref().map_or(0, Vec::len));
    let (table, ending) = (TableId::of(&game.setup).title(), game.ending.phrase());
    let unranked = if game.is_ranked() { "" } else { ", unranked" };
    let time = TableId::of(&game.setup).time_of(game.merit());
    let result = time.map_or(format!("score {}", game.score), seconds);
    format!("{result} by {} in {table}, {steps} steps, {ending}{unranked}", game.name)
}

pub(super) fn round_summary(round: &Round) -> String {
    let end = round.play_out();
    let names: Vec<String> = round.names().iter().map(Name::to_string).collect();
    let (size, turns) = (end.board.size(), counted(end.turn, "turn"));
    let way = round.setup.way().map(|way| format!(" ({way})")).unwrap_or_default();
    format!("a round of {} on {size}{way}, {turns}, {}", names.join(", "), round.outcome(&end))
}

fn verify(path: &Path, is_one_of_many: bool) -> Result<()> {
    let ReplayFile { label, replay, honesty } = ReplayFile::read(path)?;
    let summary = match &replay {
        AnyReplay::Solo(game) => summary(game),
        AnyReplay::Round(_) if honesty.is_err() => return honesty,
        AnyReplay::Round(round @ Round { caveat: Some(cut), .. }) => {
            format!("{}; {cut}", round_summary(round))
        }
        AnyReplay::Round(round) => round_summary(round),
    };
    let label = if is_one_of_many { label + ": " } else { String::new() };
    let printed = writeln!(io::stdout(), "{label}{summary}");
    honesty.and(printed.map_err(Into::into))
}

fn import_all(files: &[PathBuf], player: Option<&Name>, database: &Database) -> Result<ExitCode> {
    let store = database.open_for(Access::Import)?;
    store.ensure_writable()?;
    // After a lock, each of the other files would wait as long to fail in the same way.
    let mut is_locked = false;
    let results = files.iter().map_while(|file| {
        let result = (!is_locked).then(|| import(file, player, &store))?;
        is_locked = result.as_ref().is_err_and(|error| error.is::<Locked>());
        Some(result)
    });
    let code = super::report_each(results);
    super::warn_of_bad_rows(&store);
    code
}

fn import(path: &Path, player: Option<&Name>, store: &Store) -> Result<()> {
    let ReplayFile { label, replay, honesty } = ReplayFile::read(path)?;
    honesty?;
    let mut game = match replay {
        AnyReplay::Solo(game) => game,
        AnyReplay::Round(round) => {
            ensure!(
                !round.is_listed(),
                "{label}: a Battlesnake game has no seed, so it can be watched but not kept"
            );
            ensure!(
                player.is_none(),
                "{label}: --as is for a game of one snake, and this is a round"
            );
            let outcome = if store.import_round(&round)? { "imported" } else { "already here:" };
            return Ok(writeln!(io::stdout(), "{label}: {outcome} {}", round_summary(&round))?);
        }
    };
    let imported = match player {
        Some(player) => store.import_as(&game, player, clock::now()?),
        None => store.import(&game, clock::now()?),
    };
    let imported = imported.context(label.clone())?;
    game.name = player.cloned().unwrap_or(game.name);
    game.ranked = imported == Imported::Ranked;
    let outcome = match imported {
        Imported::Known(name) if player.is_some_and(|player| *player != name) => {
            format!("already here, as a game of {name}; only a person's imported game can move")
        }
        Imported::Known(name) => format!("already here, as a game of {name}"),
        Imported::TakenFrom(name) => format!("moved from {name} to {}", game.name),
        Imported::Ranked if game.score_today() != game.score => {
            format!("imported {}; on today's scale {}", summary(&game), game.score_today())
        }
        Imported::Ranked | Imported::Unranked => format!("imported {}", summary(&game)),
    };
    Ok(writeln!(io::stdout(), "{label}: {outcome}")?)
}
