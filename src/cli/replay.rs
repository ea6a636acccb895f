//! `zmica replay`: replay files.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand};

use super::args::{Places, TableArgs};
use super::{arcade, clock};
use crate::app::Opening;
use crate::game::Score;
use crate::league::TableId;
use crate::os;
use crate::ranking::Name;
use crate::replay::{MAX_FILE_BYTES, Replay};
use crate::store::{Imported, Locked, Store};
use crate::text::{printable, thousands};

/// The file name that stands for standard input or output.
const STANDARD_STREAM: &str = "-";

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
        /// A replay file, or - for standard input
        file: PathBuf,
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
    /// The file to write, or - for standard output
    file: PathBuf,
}

pub(super) fn run(args: &ReplayArgs, places: &Places) -> Result<ExitCode> {
    match (&args.action, &args.file) {
        (Some(Action::Export(args)), _) => export(args, places)?,
        (Some(Action::Verify { file }), _) => verify(file)?,
        (Some(Action::Import { player, files }), _) => {
            return import_all(files, player.as_ref(), places);
        }
        (None, file) => {
            let replay = Source::read(file.as_deref().context("which file?")?)?.game;
            return arcade::run(
                arcade::prepare(places)?,
                Opening::Replay(Box::new(replay)),
                places,
            );
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// A replay file that has been read and played.
struct Source {
    /// What messages call it.
    label: String,
    claimed_score: Score,
    /// As its turns really play.
    game: Replay,
}

impl Source {
    fn read(path: &Path) -> Result<Source> {
        let (file, label) = if path == STANDARD_STREAM {
            let label = "standard input".to_owned();
            (os::TextFile::read(io::stdin(), &label, MAX_FILE_BYTES)?, label)
        } else {
            (os::TextFile::open(path, MAX_FILE_BYTES)?, printable(&path.to_string_lossy()))
        };
        let claimed = Replay::from_json(&file.exact()?.text).context(label.clone())?;
        let game = claimed.verified().context(label.clone())?;
        Ok(Source { label, claimed_score: claimed.score, game })
    }

    fn ensure_honest(&self) -> Result<()> {
        let Source { label, claimed_score, game } = self;
        ensure!(
            *claimed_score == game.score,
            "{label} claims a score of {claimed_score}, but its turns score {}",
            game.score
        );
        Ok(())
    }
}

fn summary(game: &Replay) -> String {
    let steps = thousands(game.turns.as_ref().map_or(0, Vec::len));
    let (table, ending) = (TableId::of(&game.setup).title(), game.ending.phrase());
    let unranked = if game.is_ranked() { "" } else { ", unranked" };
    format!("score {} by {} in {table}, {steps} steps, {ending}{unranked}", game.score, game.name)
}

fn verify(path: &Path) -> Result<()> {
    let source = Source::read(path)?;
    writeln!(io::stdout(), "{}", summary(&source.game))?;
    source.ensure_honest()
}

fn import_all(files: &[PathBuf], player: Option<&Name>, places: &Places) -> Result<ExitCode> {
    let store = Store::open_to_add(&places.data_dir()?)?;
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
    let source = Source::read(path)?;
    source.ensure_honest()?;
    let Source { label, mut game, .. } = source;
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

fn export(args: &ExportArgs, places: &Places) -> Result<()> {
    let table = args.table.table(places)?;
    let game = super::ask_store(places, |store| match &args.best {
        Some(name) => store.best_replay(&table, name)?.with_context(|| {
            format!(
                "no person or pilot called `{name}` has a score with a replay in {}",
                table.title()
            )
        }),
        None if args.table.is_given() => store
            .last_replay(Some(&table))?
            .with_context(|| format!("no recent game was played in {}", table.title())),
        None => store.last_replay(None)?.context("nobody has played a game here yet"),
    })?;
    game.verified()?;
    let line = game.to_json() + "\n";
    if args.file == Path::new(STANDARD_STREAM) {
        io::stdout().write_all(line.as_bytes()).context("cannot write to standard output")?;
    } else {
        os::replace_file(&args.file, |file| file.write_all(line.as_bytes()))?;
    }
    Ok(writeln!(io::stderr(), "Exported {}", summary(&game))?)
}
