//! Flags that several commands share.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use etcetera::BaseStrategy;

use crate::config::levels;
use crate::game::{Board, Edges, Mode, Size};
use crate::pilot::PilotKind;

/// Where the user's files are.
#[derive(Debug, Args)]
#[command(next_help_heading = "Files")]
pub(super) struct Places {
    /// The folder for scores, replays and the league
    #[arg(long, global = true, env = "ZMICA_DATA_DIR", value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// The settings file; your own levels and themes go in folders beside it
    #[arg(long, global = true, env = "ZMICA_CONFIG", value_name = "FILE")]
    config: Option<PathBuf>,
}

impl Places {
    pub(super) fn data_dir(&self) -> Result<PathBuf> {
        match &self.data_dir {
            Some(folder) => Ok(folder.clone()),
            None => Ok(platform("--data-dir")?.data_dir().join("zmica")),
        }
    }

    pub(super) fn settings_file(&self) -> Result<PathBuf> {
        match &self.config {
            Some(file) => Ok(file.clone()),
            None => Ok(platform("--config")?.config_dir().join("zmica").join("settings.toml")),
        }
    }

    pub(super) fn levels_dir(&self) -> Result<PathBuf> {
        Ok(self.settings_file()?.with_file_name("levels"))
    }
}

fn platform(flag: &str) -> Result<impl BaseStrategy> {
    etcetera::base_strategy::choose_native_strategy()
        .with_context(|| format!("there is no home directory, so give {flag}"))
}

/// The flags that choose a Classic board, for commands without a window.
#[derive(Debug, Args)]
pub(super) struct BoardArgs {
    /// The board's size in cells [default: 24x18]
    #[arg(long, value_name = "WxH", conflicts_with = "level")]
    pub(super) board: Option<Size>,
    /// A maze, by name or from a .nsnake file
    #[arg(long, value_name = "NAME|FILE")]
    pub(super) level: Option<PathBuf>,
    /// Edges wrap: the snake passes through the border
    #[arg(long)]
    pub(super) wrap: bool,
}

impl BoardArgs {
    /// Whether any of the flags was given.
    pub(super) fn is_given(&self) -> bool {
        self.board.is_some() || self.level.is_some() || self.wrap
    }

    pub(super) fn board(&self, places: &Places) -> Result<Board> {
        let edges = if self.wrap { Edges::Wrap } else { Edges::Solid };
        match &self.level {
            Some(level) => levels::board(level, &places.levels_dir()?, edges),
            None => Ok(Board::with_edges(self.board.unwrap_or(Size::DEFAULT), edges)),
        }
    }
}

/// Reads `--mode`; use it with `ignore_case = true`.
pub(super) fn mode_parser() -> impl TypedValueParser<Value = Mode> {
    PossibleValuesParser::new(Mode::ALL.map(Mode::id))
        .try_map(|id| Mode::from_id(&id).ok_or("no such mode"))
}

/// Reads `--pilot`; use it with `ignore_case = true`.
pub(super) fn pilot_parser() -> impl TypedValueParser<Value = PilotKind> {
    PossibleValuesParser::new(PilotKind::ALL.iter().map(|kind| kind.name))
        .try_map(|name| name.parse::<PilotKind>())
}
