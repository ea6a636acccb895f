//! A theme: colours and a set of glyphs. `docs/settings.md` describes its file.

use std::str::FromStr;

use anyhow::{Result, bail, ensure};

use super::toml::{self, Entry};

const VERSION: i64 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Colour {
    /// Whatever the terminal uses by itself.
    #[default]
    Terminal,
    /// One of the 256.
    Indexed(u8),
    Rgb(u8, u8, u8),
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
    pub(crate) wall: Colour,
    pub(crate) head: Colour,
    pub(crate) spine: Colour,
    pub(crate) food: Colour,
    pub(crate) route: Colour,
    pub(crate) ghost: Colour,
    /// In a theme with colour, never empty, like `party`.
    pub(crate) snake: Vec<Colour>,
    pub(crate) party: Vec<Colour>,
}

impl Palette {
    fn parse(table: &Entry<'_>) -> Result<Palette> {
        let mut palette = Palette::default();
        let mut singles = vec![
            ("background", &mut palette.background),
            ("text", &mut palette.text),
            ("dim", &mut palette.dim),
            ("accent", &mut palette.accent),
            ("good", &mut palette.good),
            ("danger", &mut palette.danger),
            ("floor", &mut palette.floor),
            ("wall", &mut palette.wall),
            ("head", &mut palette.head),
            ("spine", &mut palette.spine),
            ("food", &mut palette.food),
            ("route", &mut palette.route),
            ("ghost", &mut palette.ghost),
        ];
        let mut lists = [("snake", &mut palette.snake), ("party", &mut palette.party)];
        let keys: Vec<&str> =
            singles.iter().map(|single| single.0).chain(lists.iter().map(|list| list.0)).collect();
        let entries = table.table()?;
        for entry in &entries {
            if let Some((_, colour)) = singles.iter_mut().find(|(key, _)| *key == entry.key) {
                **colour = entry.parsed()?;
            } else if let Some((_, colours)) = lists.iter_mut().find(|(key, _)| *key == entry.key) {
                **colours = entry.list()?;
                ensure!(!colours.is_empty(), entry.mistake("expected at least one colour"));
            } else {
                bail!(entry.unknown(keys));
            }
        }
        if let Some(missing) =
            keys.iter().find(|&&key| entries.iter().all(|entry| entry.key != key))
        {
            bail!(table.mistake(format!("expected a colour for `{missing}` too")));
        }
        Ok(palette)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Theme {
    /// Its file's name without the ending.
    pub(crate) id: String,
    pub(crate) is_ascii: bool,
    /// `None` leaves the terminal's colours alone, and tells things apart by their glyphs.
    pub(crate) palette: Option<Palette>,
}

impl Theme {
    pub(super) fn parse(text: &str, id: &str) -> Result<Theme> {
        let document = toml::parse(text)?;
        let mut theme = Theme { id: id.to_owned(), is_ascii: false, palette: None };
        for entry in toml::entries(&document, VERSION)? {
            match entry.key.as_str() {
                "glyphs" => {
                    theme.is_ascii = match entry.parsed::<String>()?.trim().to_lowercase().as_str()
                    {
                        "ascii" => true,
                        "unicode" => false,
                        _ => bail!(entry.mistake("expected unicode or ascii")),
                    }
                }
                "colours" | "colors" => theme.palette = Some(Palette::parse(&entry)?),
                _ => bail!(entry.unknown(["glyphs", "colours", "version"])),
            }
        }
        Ok(theme)
    }

    /// Whether things are told apart by coloured blocks, which can be of any size.
    pub(crate) fn has_blocks(&self) -> bool {
        self.palette.is_some() && !self.is_ascii
    }
}
