//! The last pass of an ASCII theme, so that no screen needs a second set of glyphs.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

/// Replaces the lines, blocks and arrows that have been drawn. Letters stay, because they are
/// somebody's name.
pub(crate) struct AsciiOnly;

impl Widget for AsciiOnly {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        for position in area.positions() {
            let cell = &mut buffer[position];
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
}
