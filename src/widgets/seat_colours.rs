//! Bots in their own colours, where those can be told from the floor and from each other.

use std::borrow::Cow;

use anstyle::RgbColor;

use super::Styles;
use super::styles::cycling;
use crate::config::{BotColours, Colour};
use zmica_core::pilot::arena::Looks;

/// Of two snakes' colours, by [`distance`].
const LEAST_DISTANCE: f32 = 130.0;
/// Between a snake and what it lies on, or the letters on it, out of 255.
const LEAST_CONTRAST: f32 = 45.0;

impl Styles {
    /// For a round whose seats have these `looks`. A seat that has none keeps the theme's colour.
    pub(crate) fn for_seats<'a>(
        &self,
        looks: impl IntoIterator<Item = Option<&'a Looks>>,
    ) -> Cow<'_, Styles> {
        let wishes = Vec::from_iter(looks.into_iter().map(|looks| self.wish_of(looks?)));
        if wishes.iter().all(Option::is_none) {
            return Cow::Borrowed(self);
        }
        let usual = |seat: usize| cycling(&self.palette.arena, seat);
        let kept = |(seat, wish): (usize, &Option<Colour>)| wish.is_none().then(|| usual(seat));
        let mut colours = Vec::from_iter(wishes.iter().enumerate().map(kept));
        let is_free = |colour: &Colour, colours: &[Option<Colour>]| {
            colours.iter().flatten().all(|&taken| distance(taken, *colour) >= LEAST_DISTANCE)
        };
        for (seat, wish) in wishes.iter().enumerate() {
            colours[seat] = colours[seat].or(wish.filter(|wish| is_free(wish, &colours)));
        }
        for seat in 0..colours.len() {
            let mut others = (seat..).take(self.palette.arena.len()).map(usual);
            let free = others.find(|colour| is_free(colour, &colours));
            colours[seat].get_or_insert(free.unwrap_or(usual(seat)));
        }
        let mut styles = self.clone();
        styles.palette.arena = colours.into_iter().flatten().collect();
        Cow::Owned(styles)
    }

    /// `None` unless the colour shows in this theme, and looks like neither a hazard nor the dead.
    fn wish_of(&self, looks: &Looks) -> Option<Colour> {
        let exact = looks.color.parse().ok().filter(|colour| matches!(colour, Colour::Rgb(..)))?;
        let colour = match self.theme.bot_colours {
            BotColours::Never => return None,
            BotColours::Nearest => exact.indexed(),
            BotColours::Exact => exact,
        };
        let (palette, own) = (self.theme.palette.as_ref()?, lightness(colour)?);
        let stands_out =
            |ground| lightness(ground).is_some_and(|it| (it - own).abs() >= LEAST_CONTRAST);
        let differs = |other| distance(colour, other) >= LEAST_DISTANCE / 2.0;
        let shows = [palette.floor, palette.spine].into_iter().all(stands_out)
            && [palette.dim, palette.hazard, palette.deadly].into_iter().all(differs);
        shows.then_some(colour)
    }
}

fn parts(colour: Colour) -> Option<[f32; 3]> {
    colour.rgb().map(|RgbColor(red, green, blue)| [red, green, blue].map(f32::from))
}

fn lightness(colour: Colour) -> Option<f32> {
    parts(colour).map(|[red, green, blue]| 0.3 * red + 0.59 * green + 0.11 * blue)
}

/// From 0 to 765, with green counting most, as it does for the eye.
fn distance(one: Colour, other: Colour) -> f32 {
    let Some((one, other)) = parts(one).zip(parts(other)) else { return f32::MAX };
    let gaps = [3.0, 4.0, 2.0].into_iter().zip(one).zip(other);
    gaps.map(|((weight, one), other)| weight * (one - other).powi(2)).sum::<f32>().sqrt()
}
