//! A theme: colours and a set of glyphs. `docs/playing/settings.md` describes its file.

use std::str::FromStr;

use anstyle::{Ansi256Color, RgbColor};
use anstyle_lossy::palette::VGA;
use anyhow::{Result, bail, ensure};
use unicode_width::UnicodeWidthChar;

use super::toml::{self, TomlEntry};
use zmica_core::text::is_printable;

const VERSION: i64 = 3;
const DEFAULT_FILE: &str = include_str!("../../assets/themes/default.toml");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Colour {
    /// Whatever the terminal uses by itself.
    #[default]
    Terminal,
    /// One of the 256.
    Indexed(u8),
    Rgb(u8, u8, u8),
}

impl Colour {
    /// `None` for the terminal's own. The first 16 are as on a VGA screen.
    pub(crate) fn rgb(self) -> Option<RgbColor> {
        match self {
            Colour::Terminal => None,
            Colour::Indexed(index) => Some(anstyle_lossy::xterm_to_rgb(Ansi256Color(index), VGA)),
            Colour::Rgb(red, green, blue) => Some(RgbColor(red, green, blue)),
        }
    }

    /// The nearest of the 256.
    pub(crate) fn indexed(self) -> Colour {
        let Colour::Rgb(red, green, blue) = self else { return self };
        Colour::Indexed(anstyle_lossy::rgb_to_xterm(RgbColor(red, green, blue)).index())
    }

    /// A little lighter if this is dark, and a little darker if it is light.
    fn close_shade(self) -> Colour {
        let Some(RgbColor(red, green, blue)) = self.rgb() else { return self };
        let by = if green < 128 { 10 } else { -10 };
        let [red, green, blue] = [red, green, blue].map(|part| part.saturating_add_signed(by));
        Colour::Rgb(red, green, blue)
    }
}

impl FromStr for Colour {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Colour, &'static str> {
        let text = text.trim();
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
        let rgb =
            digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).map(u32::to_be_bytes);
        rgb.map(|[_, red, green, blue]| Colour::Rgb(red, green, blue))
            .or_else(|| text.parse().ok().map(Colour::Indexed))
            .or_else(|| text.eq_ignore_ascii_case("terminal").then_some(Colour::Terminal))
            .ok_or("expected a colour: 0 to 255, \"#rrggbb\" or \"terminal\"")
    }
}

/// `assets/themes/default.toml` says what each colour is for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Palette {
    pub(crate) background: Colour,
    pub(crate) text: Colour,
    pub(crate) dim: Colour,
    pub(crate) accent: Colour,
    pub(crate) good: Colour,
    pub(crate) danger: Colour,
    pub(crate) floor: Colour,
    pub(crate) chequer: Colour,
    pub(crate) wall: Colour,
    pub(crate) head: Colour,
    pub(crate) spine: Colour,
    pub(crate) food: Colour,
    pub(crate) route: Colour,
    pub(crate) ghost: Colour,
    pub(crate) hazard: Colour,
    pub(crate) deadly: Colour,
    /// In a theme with colour, never empty, like the two below.
    pub(crate) snake: Vec<Colour>,
    pub(crate) party: Vec<Colour>,
    pub(crate) arena: Vec<Colour>,
}

impl Palette {
    /// Each colour's word in the file, and its place here.
    fn singles(&mut self) -> [(&'static str, &mut Colour); 16] {
        [
            ("background", &mut self.background),
            ("text", &mut self.text),
            ("dim", &mut self.dim),
            ("accent", &mut self.accent),
            ("good", &mut self.good),
            ("danger", &mut self.danger),
            ("floor", &mut self.floor),
            ("chequer", &mut self.chequer),
            ("wall", &mut self.wall),
            ("head", &mut self.head),
            ("spine", &mut self.spine),
            ("food", &mut self.food),
            ("route", &mut self.route),
            ("ghost", &mut self.ghost),
            ("hazard", &mut self.hazard),
            ("deadly", &mut self.deadly),
        ]
    }

    fn lists(&mut self) -> [(&'static str, &mut Vec<Colour>); 3] {
        [("snake", &mut self.snake), ("party", &mut self.party), ("arena", &mut self.arena)]
    }

    pub(super) fn change_each(&mut self, change: impl Fn(Colour) -> Colour) {
        for (_, colour) in self.singles() {
            *colour = change(*colour);
        }
        for colour in self.lists().into_iter().flat_map(|(_, list)| list) {
            *colour = change(*colour);
        }
    }

    /// A colour that the file leaves out stays as in `self`, so that a theme outlives the
    /// arrival of new ones.
    fn changed_by(mut self, table: &TomlEntry<'_>) -> Result<Palette> {
        let mut keys = self.singles().map(|(key, _)| key).to_vec();
        keys.extend(self.lists().map(|(key, _)| key));
        let entries = table.table()?;
        for entry in &entries {
            if let Some((_, colour)) = self.singles().into_iter().find(|(key, _)| *key == entry.key)
            {
                *colour = entry.parsed()?;
            } else if let Some((_, list)) =
                self.lists().into_iter().find(|(key, _)| *key == entry.key)
            {
                *list = entry.list()?;
                ensure!(!list.is_empty(), entry.mistake("expected at least one colour"));
            } else {
                bail!(entry.unknown(keys));
            }
        }
        let has = |key: &str| entries.iter().any(|entry| entry.key == key);
        if has("floor") && !has("chequer") {
            self.chequer = self.floor.close_shade();
        }
        Ok(self)
    }
}

/// The characters that pictures are drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Glyphs {
    Unicode,
    Ascii,
}

impl Glyphs {
    pub(crate) fn id(self) -> &'static str {
        if self == Glyphs::Ascii { "ascii" } else { "unicode" }
    }
}

impl FromStr for Glyphs {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Glyphs, &'static str> {
        let is_meant = |glyphs: &Glyphs| glyphs.id().eq_ignore_ascii_case(text.trim());
        [Glyphs::Unicode, Glyphs::Ascii]
            .into_iter()
            .find(is_meant)
            .ok_or("expected unicode or ascii")
    }
}

/// Whether a bot is drawn in the colour that it asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum BotColours {
    Never,
    /// Of the 256.
    Nearest,
    #[default]
    Exact,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Theme {
    /// Its file's name without the ending.
    pub(crate) id: String,
    pub(crate) is_ascii: bool,
    /// For cells of two columns. `None` is an apple of coloured cells, which needs no font.
    pub(crate) apple: Option<char>,
    pub(crate) bot_colours: BotColours,
    /// `None` leaves the terminal's colours alone, and tells things apart by their glyphs.
    pub(crate) palette: Option<Palette>,
}

impl Theme {
    /// As `NO_COLOR` asks for.
    pub(crate) fn without_colours(self) -> Theme {
        Theme { palette: None, apple: None, ..self }
    }

    pub(super) fn parse(text: &str, id: &str) -> Result<Theme> {
        let default = Theme::parse_over(&Palette::default(), DEFAULT_FILE, id)?;
        Theme::parse_over(&default.palette.unwrap_or_default(), text, id)
    }

    fn parse_over(usual: &Palette, text: &str, id: &str) -> Result<Theme> {
        let document = toml::parse(text)?;
        let mut theme = Theme { id: id.to_owned(), ..Theme::default() };
        for entry in toml::entries(&document, VERSION)? {
            match entry.key.as_str() {
                "glyphs" => theme.is_ascii = entry.parsed::<Glyphs>()? == Glyphs::Ascii,
                "apple" => theme.apple = Some(apple(&entry)?),
                "bot_colours" | "bot_colors" if entry.parsed()? => {}
                "bot_colours" | "bot_colors" => theme.bot_colours = BotColours::Never,
                "colours" | "colors" => theme.palette = Some(usual.clone().changed_by(&entry)?),
                _ => bail!(entry.unknown(["glyphs", "apple", "bot_colours", "colours", "version"])),
            }
        }
        Ok(theme)
    }
}

fn apple(entry: &TomlEntry<'_>) -> Result<char> {
    let glyph = entry.parsed::<String>()?.trim().parse().ok();
    let shows = |&glyph: &char| is_printable(glyph) && glyph.width().is_some_and(|width| width > 0);
    glyph.filter(shows).ok_or_else(|| entry.mistake("expected one character"))
}
