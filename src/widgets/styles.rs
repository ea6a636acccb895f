//! A theme as ratatui's styles.

use ratatui::style::{Color, Style};
use ratatui::text::Span;

use crate::config::{Colour, Palette, Theme};
use zmica_core::field::SnakeId;

#[derive(Clone, Debug)]
pub(crate) struct Styles {
    pub(crate) theme: Theme,
    /// Whether things glide, blink and sparkle.
    pub(crate) has_effects: bool,
    /// The theme's, or the terminal's own colour for everything.
    pub(super) palette: Palette,
    pub(crate) text: Style,
    pub(crate) strong: Style,
    pub(crate) dim: Style,
    pub(crate) accent: Style,
    pub(crate) good: Style,
    pub(crate) danger: Style,
    pub(crate) selected: Style,
}

impl Styles {
    pub(crate) fn of(theme: Theme, has_effects: bool) -> Styles {
        let palette = theme.palette.clone().unwrap_or_default();
        let ink = |colour: Colour| Style::new().fg(color(colour));
        Styles {
            text: ink(palette.text).bg(color(palette.background)),
            strong: ink(palette.text).bold(),
            dim: match palette.dim == palette.text && theme.palette.is_some() {
                true => ink(palette.dim).dim(),
                false => ink(palette.dim),
            },
            accent: ink(palette.accent).bold(),
            good: ink(palette.good),
            danger: ink(palette.danger).bold(),
            selected: ink(palette.accent).not_dim().bold().reversed(),
            theme,
            has_effects,
            palette,
        }
    }

    /// Whether an apple in a small cell is its colour, and not a glyph.
    pub(super) fn has_drawn_apple(&self) -> bool {
        self.theme.apple.is_none() && self.theme.palette.is_some()
    }

    /// The colours of a win, one after the other as `step` counts up.
    pub(crate) fn party(&self, step: usize) -> Style {
        Style::new().fg(color(cycling(&self.palette.party, step)))
    }

    pub(crate) fn seat_letter(seat: usize) -> char {
        char::from(b'A' + seat as u8)
    }

    pub(super) fn seat_colour(&self, seat: usize) -> Colour {
        cycling(&self.palette.arena, seat)
    }

    /// A seat's letter, as it looks on its snake.
    pub(crate) fn seat_badge(&self, seat: usize) -> Span<'static> {
        let style = Style::new().fg(color(self.seat_colour(seat))).bg(color(self.palette.spine));
        Span::styled(format!(" {} ", Styles::seat_letter(seat)), style.reversed().bold())
    }

    /// The player's own snake has the first seat's colour, and as far as can be no other has.
    pub(super) fn field_colour(&self, snake: SnakeId, own: SnakeId) -> Colour {
        let (mine, seats) = (self.seat_colour(0), &self.palette.arena);
        let mut others = seats.iter().copied().filter(|&colour| colour != mine);
        let count = others.clone().count().max(1);
        others.nth(snake.0 as usize % count).filter(|_| snake != own).unwrap_or(mine)
    }

    pub(crate) fn field_ink(&self, snake: SnakeId, own: SnakeId) -> Style {
        Style::new().fg(color(self.field_colour(snake, own)))
    }

    /// For lines that only part things.
    pub(crate) fn faint(&self) -> Style {
        Style::new().fg(color(self.palette.ghost))
    }

    pub(super) fn floor_dot(&self) -> Style {
        self.faint().dim()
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
pub(super) fn cycling(colours: &[Colour], index: usize) -> Colour {
    colours.get(index % colours.len().max(1)).copied().unwrap_or_default()
}
