//! The mazes that can be played.

use std::path::Path;

use anyhow::{Context, Result};

use super::catalogue::{Catalogue, Listed, built_in};
use crate::game::{Board, Edges, Level};

const LEVELS: Catalogue<Level> = Catalogue {
    extension: "nsnake",
    max_bytes: 2 << 20,
    built_in: built_in!("levels", "nsnake":
        "posts", "cross", "corners", "lanes", "orchard", "rings", "quarters", "zigzag", "pinwheel",
        "diamond", "spiral", "zmica"),
    parse: |text, id| Ok(Level::parse(text, id)?),
};

/// The built-in levels, then those in `folder`.
pub(crate) fn list(folder: &Path) -> Vec<Listed<Level>> {
    LEVELS.list(folder)
}

pub(crate) fn read(path: &Path) -> Result<Level> {
    LEVELS.read(path)
}

/// The board that `--level` means: a file, or a level by its file's name or its own.
pub(crate) fn board(name_or_file: &Path, folder: &Path, edges: Edges) -> Result<Board> {
    let name = name_or_file.to_string_lossy();
    let by_title = || {
        let mut levels = list(folder).into_iter().filter_map(|listed| listed.item.ok());
        levels.rfind(|level| level.name().to_lowercase() == name.trim().to_lowercase()).map(Ok)
    };
    let level = LEVELS.resolve(name_or_file, folder).or_else(by_title).with_context(|| {
        format!("`{name}` is neither a file nor a level; `zmica levels` lists the levels")
    })??;
    Board::maze(level, edges).context(name.into_owned())
}
