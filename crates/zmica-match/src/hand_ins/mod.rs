//! From the files that students hand in to programs that can be started: whose they are, where
//! they begin, and what runs or compiles them. `docs/bots/tournaments.md` has the rules.

mod archive;
mod command_line;
mod entry_point;
mod files;
mod language;
mod recipe;
mod roster;
mod starter;
mod toolchain;

pub use command_line::CommandOwner;
pub(crate) use files::private_folder;
pub use roster::{HandIn, HandInRoster};

use std::ffi::OsString;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sha2::{Digest, Sha256};
use tempfile::TempDir;

use crate::confine::{Confinement, Grants, Sandbox};
use entry_point::EntryPoint;
use recipe::Recipe;
use toolchain::Toolchains;

/// The variables that a bot is given.
pub(crate) type BotEnv = Vec<(&'static str, OsString)>;

/// Why a hand-in cannot play.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotRunnable {
    /// What was handed in is at fault.
    #[error("{0}")]
    HandIn(String),
    /// This machine is at fault, so it must not count against the student.
    #[error("{0}")]
    Machine(String),
}

impl From<io::Error> for NotRunnable {
    fn from(error: io::Error) -> NotRunnable {
        use ErrorKind::*;
        match error.kind() {
            InvalidData | InvalidInput | UnexpectedEof | InvalidFilename | AlreadyExists
            | NotADirectory | IsADirectory => NotRunnable::HandIn(error.to_string()),
            _ => NotRunnable::Machine(error.to_string()),
        }
    }
}

/// A hand-in that can be started. It runs from a copy, which lasts as long as this does.
#[derive(Clone, Debug)]
pub struct ReadyBot {
    /// The program and its arguments.
    pub words: Vec<OsString>,
    pub env: BotEnv,
    /// Where its entry point is.
    pub folder: PathBuf,
    pub sandbox: Option<Sandbox>,
    /// How its author compiles it, in that folder, if it needs that.
    pub build_at_home: Option<String>,
    /// How its author then runs it.
    pub run_at_home: String,
    /// The size of its files, and of what they were compiled to.
    pub bytes: u64,
    entry: Arc<EntryPoint>,
    _copy: Arc<TempDir>,
}

impl ReadyBot {
    /// The same for the same code, however it was zipped, and whatever a lone file is called.
    pub(crate) fn digest(&self) -> io::Result<[u8; 32]> {
        let (EntryPoint { files, root, .. }, mut digest) = (&*self.entry, Sha256::new());
        for path in files {
            let name = match files.len() {
                1 => path.extension().unwrap_or_default(),
                _ => path.strip_prefix(root).unwrap_or(path).as_os_str(),
            };
            digest.update(Sha256::digest(name.as_encoded_bytes()));
            digest.update(Sha256::digest(fs::read(path)?));
        }
        Ok(digest.finalize().into())
    }
}

/// Makes hand-ins ready to play. It looks for each language once, and can be shared by threads.
#[derive(Debug)]
pub struct BotPreparer {
    /// `None` if the programs are trusted.
    confinement: Option<Confinement>,
    toolchains: Toolchains,
}

impl BotPreparer {
    pub fn new(confinement: Option<Confinement>) -> BotPreparer {
        BotPreparer { toolchains: Toolchains::new(confinement.clone()), confinement }
    }

    /// Copies, unpacks and compiles, which may take many seconds.
    pub fn prepare(&self, hand_in: &HandIn) -> Result<ReadyBot, NotRunnable> {
        let copy = files::private_folder()?;
        let place = copy.path().canonicalize()?;
        let (own, built) = (place.join("files"), place.join("built"));
        let (entry, mut budget) = files::gather(hand_in, &own)?;
        let toolchain = self.toolchains.for_entry(&entry)?;
        files::tidy_sources(&entry)?;
        let folder = entry.folder().to_owned();
        let recipe = Recipe::new(&entry, &folder, &built)?;
        let grants = Grants { own: vec![own, built.clone()], ..toolchain.grants() };
        if let Some(words) = &recipe.build {
            fs::create_dir(&built)?;
            if let Some(complaint) =
                self.toolchains.compile(&toolchain, words, &folder, &grants, &built)?
            {
                self.toolchains.try_compiler(&toolchain)?;
                return Err(NotRunnable::HandIn(format!(
                    "does not compile: {}",
                    from_first_error(&complaint)
                )));
            }
            files::make_runnable(&recipe.run[0])?;
            budget.spend_on_compiled(&built)?;
        }
        let sandbox = self.confinement.as_ref().map(|confinement| {
            let grants = Grants { start_with: Some(folder.clone()), ..grants };
            confinement.sandbox(grants, confinement.of_bot())
        });
        let (build_at_home, run_at_home) =
            Recipe::new(&entry, Path::new(""), Path::new("."))?.as_typed();
        Ok(ReadyBot {
            words: toolchain.resolve(&recipe.run, sandbox.as_ref()),
            env: toolchain.env.iter().cloned().chain(import_path(&entry)).collect(),
            folder,
            sandbox,
            build_at_home,
            run_at_home,
            bytes: budget.bytes,
            entry: Arc::new(entry),
            _copy: Arc::new(copy),
        })
    }
}

/// A table has room for one line, and a compiler may begin with warnings.
fn from_first_error(complaint: &str) -> &str {
    let before = complaint.find("error").and_then(|error| complaint[..error].rfind('\n'));
    &complaint[before.map_or(0, |line_end| line_end + 1)..]
}

/// Where Python looks for the modules that a bot imports.
fn import_path(entry: &EntryPoint) -> Option<(&'static str, OsString)> {
    if entry.files.len() == 1 {
        // Or a bot called `random.py` would import itself.
        Some(("PYTHONSAFEPATH", "1".into()))
    } else {
        (entry.root != entry.folder()).then(|| ("PYTHONPATH", entry.root.clone().into()))
    }
}
