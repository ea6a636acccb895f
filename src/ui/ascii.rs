//! The last pass of an ASCII theme, so that no screen needs a second set of glyphs.

use ratatui::buffer::Buffer;

/// Replaces lines, blocks and arrows. Letters stay, because they are somebody's name.
pub(super) fn transliterate(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        let plain = match cell.symbol().chars().next().unwrap_or(' ') {
            '─' | '·' => '-',
            '━' => '=',
            '│' | '┃' => '|',
            '─'..='╿' => '+',
            '░' | '▁' | '▂' => '.',
            '▃' | '▄' | '▅' => ':',
            '▀'..='▟' => '#',
            '←' | '◄' => '<',
            '→' | '►' => '>',
            '↑' | '▲' => '^',
            '↓' | '▼' => 'v',
            '•' | '●' => 'o',
            _ => continue,
        };
        cell.set_char(plain);
    }
}
