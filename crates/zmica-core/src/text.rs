//! Text for people to read: numbers, columns, and words from files made safe for a terminal.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// What the tables that commands print keep within.
pub const PAGE_COLUMNS: usize = 80;

/// Whether a terminal shows `character` as text: no control code, and nothing that breaks a line
/// or reorders one.
pub fn is_printable(character: char) -> bool {
    !character.is_control()
        && !matches!(character, '\u{061c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether `character` leaves nothing to see: Unicode's default ignorable code points, the marks
/// of annotation, and the blank of Braille. Accents have no width either, but they show.
pub(crate) fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{ad}'
            | '\u{34f}'
            | '\u{61c}'
            | '\u{115f}'..='\u{1160}'
            | '\u{17b4}'..='\u{17b5}'
            | '\u{180b}'..='\u{180f}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}'
            | '\u{2800}'
            | '\u{3164}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
            | '\u{ffa0}'
            | '\u{fff0}'..='\u{fffb}'
            | '\u{1bca0}'..='\u{1bca3}'
            | '\u{1d173}'..='\u{1d17a}'
            | '\u{e0000}'..='\u{e0fff}'
    )
}

/// `text` with `?` in place of whatever is not printable, and a space in place of a tab.
pub fn printable(text: &str) -> String {
    let shown = |character| match character {
        '\t' => ' ',
        _ if is_printable(character) => character,
        _ => '?',
    };
    text.chars().map(shown).collect()
}

/// As [`printable`], for a message of several lines.
pub fn printable_lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// The start of `text` that fits in `columns`.
pub fn clip(text: &str, columns: usize) -> String {
    let mut used = 0;
    let fits = |character: &char| {
        used += character.width().unwrap_or(0);
        used <= columns
    };
    // Marks have no width, so their number needs a limit of its own.
    text.chars().take(4 * columns).take_while(fits).collect()
}

/// As [`clip`], with a mark if something is cut off.
pub fn shortened(text: &str, columns: usize) -> String {
    match width_in_cells(text) <= columns {
        true => text.to_owned(),
        false => clip(text, columns.saturating_sub(1)) + "…",
    }
}

/// `text`, followed by spaces up to `columns`. Format strings count characters, not columns.
pub fn pad(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(width_in_cells(text))))
}

/// Most terminals give a cell to each half of an Arabic ligature such as lam-alef, which the width
/// of the whole string counts as one.
fn width_in_cells(text: &str) -> usize {
    let is_arabic = |character| matches!(character, '\u{600}'..='\u{6ff}');
    text.split_inclusive(is_arabic).map(UnicodeWidthStr::width).sum()
}

/// `text` with `_` in place of whatever a file's name cannot have on some system.
pub fn file_name(text: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || character == '-';
    text.chars().map(|character| if is_plain(character) { character } else { '_' }).collect()
}

/// `rows` as lines whose columns line up: to the right, but for those in `left`.
pub fn aligned(rows: &[Vec<String>], left: &[usize]) -> Vec<String> {
    let width = |column: usize| rows.iter().map(|row| width_in_cells(&row[column])).max();
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).filter_map(width).collect();
    let cell = |(column, text): (usize, &String)| {
        let spaces = " ".repeat(widths[column] - width_in_cells(text));
        if left.contains(&column) { format!("{text}{spaces}") } else { spaces + text }
    };
    let line = |row: &Vec<String>| Vec::from_iter(row.iter().enumerate().map(cell)).join("  ");
    rows.iter().map(|row| line(row).trim_end().to_owned()).collect()
}

/// `1234567` as `1,234,567`.
pub fn thousands(number: impl ToString) -> String {
    let digits = number.to_string();
    let mut grouped = String::new();
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// Such as `1 apple` or `2,140 apples`.
pub fn counted(number: impl ToString, noun: &str) -> String {
    let number = thousands(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// Such as `1:05`.
pub fn minutes(time: std::time::Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}

/// Such as `34.25 s`.
pub fn seconds(time: std::time::Duration) -> String {
    format!("{:.2} s", time.as_secs_f64())
}

/// `31337` as `31,337th`.
pub fn ordinal(number: usize) -> String {
    let suffix = match (number % 10, number % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{}{suffix}", thousands(number))
}

/// A percentage to three significant digits, such as `31.3%` or `0.001%`.
pub fn percent(value: f64) -> String {
    // 99.99 has three digits before its point once it is rounded.
    let decimals = (2.0 - (value / 0.9995).log10().floor()).clamp(0.0, 7.0) as usize;
    let digits = format!("{value:.decimals$}");
    // Zeros past the third decimal would only be noise.
    let kept = digits.trim_end_matches('0').len().max(digits.len() - decimals.saturating_sub(3));
    format!("{}%", &digits[..kept])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_people_write_them() {
        assert_eq!(
            [0, 999, 1000, 2_905_887_026u32].map(thousands),
            ["0", "999", "1,000", "2,905,887,026"]
        );
        assert_eq!(
            [1, 2, 3, 11, 112, 31_337].map(ordinal),
            ["1st", "2nd", "3rd", "11th", "112th", "31,337th"]
        );
        assert_eq!(
            [99.9501, 5.0, 31.337, 0.01, 0.00002].map(percent),
            ["100%", "5.00%", "31.3%", "0.010%", "0.00002%"]
        );
    }

    #[test]
    fn control_codes_do_not_survive() {
        assert_eq!(printable("a\x1b[2J\u{9b}\u{202e}\tđ"), "a?[2J?? đ");
        assert_eq!(printable_lines("a\x07\r\nb"), "a?\nb");
    }

    #[test]
    fn wide_characters_take_two_columns() {
        assert_eq!(clip("뱀뱀뱀", 5), "뱀뱀");
        assert_eq!(pad("蛇", 4), "蛇  ");
    }

    #[test]
    fn ligatures_and_voicing_marks_take_their_cells() {
        assert_eq!([pad("لالالا", 7), pad("ｶﾞｸ", 4)], ["لالالا ", "ｶﾞｸ "]);
    }
}
