//! `zmica replay`: replay files.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand};

use super::arcade;
use super::args::{Places, TableArgs};
use crate::app::Opening;
use crate::league::TableId;
use crate::os;
use crate::ranking::Name;
use crate::replay::{MAX_FILE_BYTES, Replay};
use crate::store::{Imported, Store};
use crate::text::{printable, thousands};

#[derive(Debug, Args)]
#[command(subcommand_negates_reqs = true)]
#[command(after_help = "\
Examples:
  zmica replay game.json
  zmica replay export --best ana --mode champions game.json
  zmica replay import friend.json")]
pub(super) struct ReplayArgs {
    #[command(subcommand)]
    action: Option<Action>,
    /// A replay file to watch
    #[arg(required = true)]
    file: Option<PathBuf>,
}

#[derive(Debug, Subcommand)]
enum Action {
    /// Write a game to a file
    #[command(after_help = "Example:\n  zmica replay export --last game.json")]
    Export(ExportArgs),
    /// Play a file again and print its true score
    #[command(after_help = "Example:\n  zmica replay verify game.json")]
    Verify {
        /// A replay file
        file: PathBuf,
    },
    /// Verify files and rank their games
    #[command(after_help = "Example:\n  zmica replay import ana.json bob.json")]
    Import {
        /// Replay files
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
}

#[derive(Debug, Args)]
#[command(group = clap::ArgGroup::new("game").required(true))]
struct ExportArgs {
    /// The game that a person played last
    #[arg(long, group = "game")]
    last: bool,
    /// A player's best game in the table that the flags choose
    #[arg(long, group = "game", value_name = "NAME")]
    best: Option<Name>,
    #[command(flatten)]
    table: TableArgs,
    /// The file to write
    file: PathBuf,
}

pub(super) fn run(args: &ReplayArgs, places: &Places) -> Result<ExitCode> {
    match (&args.action, &args.file) {
        (Some(Action::Export(args)), _) => export(args, places)?,
        (Some(Action::Verify { file }), _) => verify(file)?,
        (Some(Action::Import { files }), _) => {
            let store = Store::open(&places.data_dir()?)?;
            return super::report_each(files.iter().map(|file| import(file, &store)));
        }
        (None, file) => {
            let (_, replay) = read(file.as_deref().context("which file?")?)?;
            return arcade::run(
                arcade::prepare(places)?,
                Opening::Replay(Box::new(replay)),
                places,
            );
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// The game as a file claims it, and as its turns really play.
fn read(path: &Path) -> Result<(Replay, Replay)> {
    let text = os::TextFile::open(path, MAX_FILE_BYTES)?.exact()?.text;
    let both = Replay::from_json(&text).and_then(|claimed| Ok((claimed.verified()?, claimed)));
    both.map(|(played, claimed)| (claimed, played)).with_context(|| path.display().to_string())
}

fn ensure_honest(path: &Path, claimed: &Replay, played: &Replay) -> Result<()> {
    let (path, claimed, played) = (path.display(), claimed.score, played.score);
    ensure!(claimed == played, "{path} claims a score of {claimed}, but its turns score {played}");
    Ok(())
}

fn summary(game: &Replay) -> String {
    let steps = thousands(game.turns.as_ref().map_or(0, Vec::len));
    let (table, ending) = (TableId::of(&game.setup).title(), game.ending.phrase());
    let unranked = if game.is_ranked() { "" } else { ", unranked" };
    format!("score {} by {} in {table}, {steps} steps, {ending}{unranked}", game.score, game.name)
}

fn verify(path: &Path) -> Result<()> {
    let (claimed, played) = read(path)?;
    writeln!(io::stdout(), "{}", summary(&played))?;
    ensure_honest(path, &claimed, &played)
}

fn import(path: &Path, store: &Store) -> Result<()> {
    let (claimed, played) = read(path)?;
    ensure_honest(path, &claimed, &played)?;
    let shown = printable(&path.to_string_lossy());
    Ok(match store.import(&played).context(shown.clone())? {
        Imported::New => writeln!(io::stdout(), "{shown}: imported {}", summary(&played)),
        Imported::Known(name) => {
            writeln!(io::stdout(), "{shown}: already here, as a game of {name}")
        }
    }?)
}

fn export(args: &ExportArgs, places: &Places) -> Result<()> {
    let (store, table) = (Store::open(&places.data_dir()?)?, args.table.table(places)?);
    let game = match &args.best {
        Some(name) => store.best_replay(&table, name)?.with_context(|| {
            format!("no person or pilot called `{name}` has a score in {}", table.title())
        })?,
        None if args.table.is_given() => store
            .last_replay(Some(&table))?
            .with_context(|| format!("no recent game was played in {}", table.title()))?,
        None => store.last_replay(None)?.context("nobody has played a game here yet")?,
    };
    game.verified()?;
    let cannot = || format!("cannot write {}", args.file.display());
    std::fs::write(&args.file, game.to_json() + "\n").with_context(cannot)?;
    Ok(writeln!(io::stderr(), "Exported {}", summary(&game))?)
}
