//! Finding a level: built in, in the user's `levels` folder, or in any file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::game::{Board, Edges, Level};
use crate::os;

const MAX_FILE_BYTES: u64 = 2 << 20;
const EXTENSION: &str = "nsnake";

macro_rules! built_in {
    ($($id:literal),*) => {
        [$(($id, include_str!(concat!("../../assets/levels/", $id, ".nsnake")))),*]
    };
}

const BUILT_IN: &[(&str, &str)] = &built_in!(
    "posts", "cross", "corners", "lanes", "orchard", "rings", "quarters", "zigzag", "pinwheel",
    "diamond", "spiral", "zmica"
);

/// A level that can be chosen by name.
#[derive(Clone, Debug)]
pub(crate) struct Listed {
    /// Its file's name without the ending.
    pub(crate) id: String,
    /// `None` for a built-in level.
    pub(crate) path: Option<PathBuf>,
    /// The level, or what is wrong with its file.
    pub(crate) level: Result<Level, String>,
}

/// The built-in levels, then those in `folder`.
pub(crate) fn list(folder: &Path) -> Vec<Listed> {
    let built_in = BUILT_IN.iter().map(|&(id, text)| Listed {
        id: id.to_owned(),
        path: None,
        level: Level::parse(text, id).map_err(|error| error.to_string()),
    });
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(EXTENSION)));
    paths.sort();
    let own = paths.into_iter().map(|path| Listed {
        id: stem(&path),
        level: read(&path).map_err(|error| format!("{error:#}")),
        path: Some(path),
    });
    built_in.chain(own).collect()
}

pub(crate) fn read(path: &Path) -> Result<Level> {
    let text = os::read_text(path, MAX_FILE_BYTES)?;
    Level::parse(&text, &stem(path)).with_context(|| path.display().to_string())
}

/// The board that `--level` means: a file, or else a listed level. The user's own come first.
pub(crate) fn board(name_or_file: &Path, folder: &Path, edges: Edges) -> Result<Board> {
    let level = if name_or_file.exists() && !name_or_file.is_dir() {
        read(name_or_file)?
    } else {
        find(&name_or_file.to_string_lossy(), folder)?
    };
    Board::maze(level, edges).with_context(|| name_or_file.display().to_string())
}

fn find(name: &str, folder: &Path) -> Result<Level> {
    let is_wanted = |known: &str| known.to_lowercase() == name.trim().to_lowercase();
    let found = list(folder).into_iter().rfind(|listed| {
        is_wanted(&listed.id) || listed.level.as_ref().is_ok_and(|level| is_wanted(level.name()))
    });
    match found {
        Some(listed) => listed.level.map_err(anyhow::Error::msg),
        None => bail!("`{name}` is neither a file nor a level; `zmica levels` lists the levels"),
    }
}

fn stem(path: &Path) -> String {
    crate::text::printable(&path.file_stem().unwrap_or_default().to_string_lossy())
}
