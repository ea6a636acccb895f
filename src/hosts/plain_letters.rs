//! What keeps a name inside the columns that were laid out for it.

use ratatui::buffer::Cell;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

/// Terminals agree on the width of a character and of the marks that sit on it, but not of a longer
/// cluster, such as a Bengali syllable or a joined emoji. This leaves a cell only what is agreed.
pub(super) fn keep_plain(cell: &mut Cell) {
    let mut characters = cell.symbol().chars();
    if let Some(first) = characters.next().filter(|_| !characters.as_str().is_empty()) {
        let plain: String = [first].into_iter().chain(characters.filter(takes_no_room)).collect();
        cell.set_symbol(&plain);
    }
}

/// A variation selector is such a mark by its category, but makes some terminals draw wider.
fn takes_no_room(character: &char) -> bool {
    character.general_category() == GeneralCategory::NonspacingMark
        && !('\u{fe00}'..='\u{fe0f}').contains(character)
}
