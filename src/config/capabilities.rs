//! What a terminal can show, and what is left of a theme on it.

use anstyle::RgbColor;
use anyhow::{Result, bail};
use termini::{NumberCapability, StringCapability, TermInfo};
use unicode_width::UnicodeWidthChar;

use super::{BotColours, Colour, Glyphs, Palette, Theme};

/// The two whites, and the yellows, cyans and light green that cannot be read on them.
const PALE: [u8; 7] = [7, 15, 3, 11, 6, 14, 10];

/// How many colours a terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ColourDepth {
    None,
    /// The first 8 or 16 of the 256.
    Basic(u8),
    Indexed,
    Rgb,
}

impl ColourDepth {
    /// A terminal that terminfo does not know, as on Windows, is taken to be a recent one.
    pub(crate) fn of(terminal: Option<TermInfo>, claims_rgb: bool) -> Result<ColourDepth> {
        let count = match terminal {
            Some(known) if known.raw_string_cap(StringCapability::CursorAddress).is_none() => {
                bail!(
                    "TERM names a terminal that cannot move its cursor, and the arcade needs that"
                );
            }
            Some(known) => known.number_cap(NumberCapability::MaxColors).unwrap_or(0),
            None => 256,
        };
        Ok(match count {
            ..8 => ColourDepth::None,
            8..16 => ColourDepth::Basic(8),
            16..256 => ColourDepth::Basic(16),
            _ if claims_rgb => ColourDepth::Rgb,
            _ => ColourDepth::Indexed,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Capabilities {
    pub(crate) colours: ColourDepth,
    pub(crate) has_unicode: bool,
}

impl Capabilities {
    /// `theme` as such a terminal shows it to a user who has asked for `glyphs`.
    pub(crate) fn degrade(self, mut theme: Theme, glyphs: Glyphs) -> Theme {
        theme.is_ascii |= glyphs == Glyphs::Ascii || !self.has_unicode;
        // A terminal with few colours is too old to be trusted with an emoji.
        let is_old = matches!(self.colours, ColourDepth::None | ColourDepth::Basic(_));
        theme.apple.take_if(|apple| is_old && apple.width() != Some(1));
        theme.bot_colours = match (self.colours, theme.bot_colours) {
            (ColourDepth::Rgb, wanted) => wanted,
            (ColourDepth::Indexed, BotColours::Exact) => BotColours::Nearest,
            _ => BotColours::Never,
        };
        match (self.colours, &mut theme.palette) {
            (ColourDepth::None, palette) => *palette = None,
            (ColourDepth::Basic(count), Some(palette)) => reduce(palette, count),
            (ColourDepth::Indexed, Some(palette)) => palette.change_each(Colour::indexed),
            (ColourDepth::Rgb, _) | (_, None) => {}
        }
        theme
    }
}

/// Among so few colours the nearest is often that of the background, or of the snake's body for
/// its head, so each gets the nearest that can still be told from what it is seen against.
fn reduce(palette: &mut Palette, count: u8) {
    let original = palette.clone();
    let ground = nearest(original.background, count, &[]);
    let pale = PALE.map(Colour::Indexed);
    let too_faint = if [pale[0], pale[1]].contains(&ground) { &pale[..] } else { &[ground] };
    let is_on_black = ground == Colour::Indexed(0);
    let choose = |colour: Colour, taken: &[Colour]| {
        let hue = hue_of(colour, count).filter(|hue| is_on_black && !taken.contains(hue));
        hue.unwrap_or_else(|| nearest(colour, count, taken))
    };
    palette.change_each(|colour| choose(colour, too_faint));
    palette.background = ground;
    palette.floor = ground;
    palette.chequer = ground;
    palette.snake.truncate(1);
    let body = palette.snake[0];
    palette.head = choose(original.head, &[ground, body]);
    palette.food = choose(original.food, &[ground, body, palette.head]);
    palette.spine = nearest(original.spine, count, &[body, palette.head]);
    // Snakes and food lie on hazards, so those take what the first two snakes leave.
    let mut taken =
        Vec::from_iter(palette.arena.iter().copied().take(2).chain([ground, palette.food]));
    palette.hazard = nearest(Colour::Indexed(4), count, &taken);
    taken.push(palette.hazard);
    palette.deadly = nearest(Colour::Indexed(5), count, &taken);
    // Eight colours have no dark grey, and blue is the faintest of them.
    if is_on_black && count == 8 {
        palette.ghost = Colour::Indexed(4);
    }
}

/// The basic colour of the same hue, or `None` for a grey. By distance, any pale or muted colour
/// would become white or brown.
fn hue_of(colour: Colour, count: u8) -> Option<Colour> {
    let RgbColor(red, green, blue) = colour.rgb()?;
    let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
    let share = |part: u8| f32::from(part - least) / f32::from(most - least);
    // Green looks green with much red in it.
    let red_from = if most == green { 0.75 } else { 0.5 };
    let parts = [share(red) > red_from, share(green) > 0.5, share(blue) > 0.5];
    let index: u8 = (0..).zip(parts).map(|(bit, is_lit)| u8::from(is_lit) << bit).sum();
    let brightness = if count > 8 && most > 200 { 8 } else { 0 };
    (most - least > 60).then_some(Colour::Indexed(index + brightness))
}

/// The one of the first `count` colours that is most like `colour` and not `taken`.
fn nearest(colour: Colour, count: u8, taken: &[Colour]) -> Colour {
    let Some(wanted) = colour.rgb() else { return colour };
    let distance = |&index: &u8| -> Option<u32> {
        let RgbColor(red, green, blue) = Colour::Indexed(index).rgb()?;
        let gaps = [red.abs_diff(wanted.0), green.abs_diff(wanted.1), blue.abs_diff(wanted.2)];
        Some(gaps.into_iter().map(|gap| u32::from(gap).pow(2)).sum())
    };
    let free = (0..count).filter(|&index| !taken.contains(&Colour::Indexed(index)));
    free.min_by_key(distance).map_or(colour, Colour::Indexed)
}
