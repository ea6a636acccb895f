//! Settings, themes, the key table and the list of levels, as plain data.

pub(crate) mod bot_list;
mod capabilities;
mod catalogue;
mod key;
mod key_table;
mod layouts;
pub(crate) mod levels;
mod settings;
pub(crate) mod settings_file;
#[cfg(test)]
mod tests;
mod theme;
pub(crate) mod themes;
mod toml;

pub(crate) use capabilities::{Capabilities, ColourDepth};
pub(crate) use catalogue::Listed;
pub(crate) use key::Key;
pub(crate) use key_table::{Action, KeyTable};
pub(crate) use layouts::LayoutGuess;
pub(crate) use settings::{BoardChoice, Setting, Settings};
pub(crate) use theme::{BotColours, Colour, Glyphs, Palette, Theme};

use std::path::PathBuf;

/// The settings file, and the folders beside it.
#[derive(Clone, Debug)]
pub(crate) struct ConfigPaths {
    pub(crate) settings: PathBuf,
}

impl ConfigPaths {
    pub(crate) fn levels(&self) -> PathBuf {
        self.settings.with_file_name("levels")
    }

    pub(crate) fn themes(&self) -> PathBuf {
        self.settings.with_file_name("themes")
    }
}
