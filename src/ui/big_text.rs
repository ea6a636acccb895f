//! Large lettering: the logo, and digits for the score.

use ratatui::style::Style;
use ratatui::text::Line;

use super::look::{Look, color, cycling};
use super::parts::span;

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
pub(super) fn logo(look: &Look<'_>) -> Vec<Line<'static>> {
    let rows = if look.theme.is_ascii { ASCII_LOGO } else { LOGO };
    let stripe = |(index, row): (usize, &str)| {
        span(row, Style::new().fg(cycling(&look.palette.snake, index)))
    };
    let mut lines: Vec<Line> = rows.into_iter().enumerate().map(stripe).map(Line::from).collect();
    if !look.theme.is_ascii {
        lines[2].push_span(span(" ██", Style::new().fg(color(look.palette.food))));
    }
    lines
}

/// Three rows, four columns a digit.
pub(super) fn number(number: u32) -> [String; 3] {
    DIGITS.map(|row| {
        let glyph = |digit: u8| row.chars().skip(4 * usize::from(digit - b'0')).take(4);
        let mut row: String = number.to_string().bytes().flat_map(glyph).collect();
        row.pop();
        row
    })
}
