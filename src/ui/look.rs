//! A theme as ratatui's styles.

use ratatui::style::{Color, Style};

use crate::config::{Colour, Palette, Theme};

pub(super) struct Look<'a> {
    pub(super) theme: &'a Theme,
    /// The theme's, or the terminal's own colour for everything.
    pub(super) palette: Palette,
    pub(super) text: Style,
    pub(super) strong: Style,
    pub(super) dim: Style,
    pub(super) accent: Style,
    pub(super) good: Style,
    pub(super) danger: Style,
    pub(super) selected: Style,
}

impl Look<'_> {
    pub(super) fn of(theme: &Theme) -> Look<'_> {
        let palette = theme.palette.clone().unwrap_or_default();
        let ink = |colour: Colour| Style::new().fg(color(colour));
        Look {
            text: ink(palette.text).bg(color(palette.background)),
            strong: ink(palette.text).bold(),
            dim: ink(palette.dim),
            accent: ink(palette.accent).bold(),
            good: ink(palette.good),
            danger: ink(palette.danger).bold(),
            selected: ink(palette.accent).bold().reversed(),
            theme,
            palette,
        }
    }

    /// The style of a row of a list.
    pub(super) fn row(&self, is_selected: bool) -> Style {
        if is_selected { self.selected } else { self.text }
    }
}

pub(super) fn color(colour: Colour) -> Color {
    match colour {
        Colour::Terminal => Color::Reset,
        Colour::Indexed(index) => Color::Indexed(index),
        Colour::Rgb(red, green, blue) => Color::Rgb(red, green, blue),
    }
}

/// The colour at `index` of a list that repeats for ever.
pub(super) fn cycling(colours: &[Colour], index: usize) -> Color {
    colours.get(index % colours.len().max(1)).copied().map_or(Color::Reset, color)
}
