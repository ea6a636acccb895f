//! Large lettering: the logo, and digits for the score.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::styles::{Styles, color, cycling};

const LOGO: [&str; 4] = [
    "▀▀▀▀██ ██▄ ▄██ ██ ▄█▀▀▀▀ ▄█▀▀█▄",
    "  ▄█▀  ██▀█▀██ ██ ██     ██▄▄██",
    "▄██▄▄▄ ██   ██ ██ ▀█▄▄▄▄ ██  ██",
    "",
];
const ASCII_LOGO: [&str; 4] = [
    r" ____  __  __  ___   ___    _",
    r"|_  / |  \/  ||_ _| / __|  /_\",
    r" / /  | |\/| | | | | (__  / _ \",
    r"/___| |_|  |_||___| \___|/_/ \_\",
];
const DIGITS: [&str; 3] = [
    "█▀█ ▄█  ▀▀█ ▀▀█ █ █ █▀▀ █▀▀ ▀▀█ █▀█ █▀█ ",
    "█ █  █  █▀▀ ▀▀█ ▀▀█ ▀▀█ █▀█   █ █▀█ ▀▀█ ",
    "▀▀▀ ▀▀▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀ ",
];

/// Four rows, in the snake's stripes, with an apple for a full stop.
pub(crate) fn logo(styles: &Styles) -> Vec<Line<'static>> {
    let rows = if styles.theme.is_ascii { ASCII_LOGO } else { LOGO };
    let stripe = |(index, row): (usize, &'static str)| {
        Span::styled(row, Style::new().fg(color(cycling(&styles.palette.snake, 2 * index))))
    };
    let mut lines: Vec<Line> = rows.into_iter().enumerate().map(stripe).map(Line::from).collect();
    if !styles.theme.is_ascii {
        lines[2].push_span(Span::styled(" ██", Style::new().fg(color(styles.palette.food))));
    }
    lines
}

/// Three rows, four columns a digit.
pub(crate) fn number(number: u32) -> [String; 3] {
    DIGITS.map(|row| {
        let glyph = |digit: u8| row.chars().skip(4 * usize::from(digit - b'0')).take(4);
        let mut row: String = number.to_string().bytes().flat_map(glyph).collect();
        row.pop();
        row
    })
}
