//! Keys by their place on the keyboard, for layouts that have no Latin letters.

use super::Key;

const LATIN: &str = "qwertyuiopasdfghjklzxcvbnm";
const RUSSIAN: &str = "йцукенгшщзфывапролдячсмить";
const SERBIAN: &str = "љњертзуиопасдфгхјклѕџцвбнм";

/// The two layouts share many letters in other places, so this remembers which one has shown itself
/// by a letter that only it has.
#[derive(Debug, Default)]
pub(crate) struct LayoutGuess(Option<&'static str>);

impl LayoutGuess {
    /// The Latin letter in the place of `key`.
    pub(crate) fn latin(&mut self, key: Key) -> Option<Key> {
        let Key::Char(letter) = key.folded() else { return None };
        let place_in = |layout: &str| {
            layout
                .chars()
                .zip(LATIN.chars())
                .find(|&(own, _)| own == letter)
                .map(|(_, latin)| latin)
        };
        let layout: &str = match (place_in(RUSSIAN), place_in(SERBIAN)) {
            (None, None) => return None,
            (Some(_), None) => self.0.insert(RUSSIAN),
            (None, Some(_)) => self.0.insert(SERBIAN),
            // Until the layout is known, the meaning that steers comes first.
            (Some(_), Some('w' | 'a' | 's' | 'd')) => self.0.unwrap_or(SERBIAN),
            (Some(_), Some(_)) => self.0.unwrap_or(RUSSIAN),
        };
        place_in(layout).map(Key::Char)
    }
}
