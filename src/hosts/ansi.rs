//! Cells as a terminal's escape sequences. The style is remembered from frame to frame and across
//! blanks, which saves two fifths of a game's bytes.

use ratatui::buffer::Cell;
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};
use termina::escape::osc::{Osc, Selection};

use super::CellEncoder;
use crate::widgets::Window;

/// A frame of more bytes than this could tear, and is sent as one synchronized update.
const SMALL_FRAME: usize = 512;
const BACKSPACE: &[u8] = b"\x08";
const ONE_ROW_UP: &[u8] = b"\x1bM";
const COLOUR_BYTES: u16 = 11;
/// The next run is chosen among the last so many, so that a whole screen costs no more for each.
/// They go from the bottom, since a step up is a byte shorter than one down.
const RUNS_COMPARED: usize = 16;
const ATTRIBUTES_OFF: [(Modifier, u8); 3] = [
    (Modifier::BOLD.union(Modifier::DIM), 22),
    (Modifier::UNDERLINED, 24),
    (Modifier::REVERSED, 27),
];
const ATTRIBUTES_ON: [(Modifier, u8); 4] =
    [(Modifier::BOLD, 1), (Modifier::DIM, 2), (Modifier::UNDERLINED, 4), (Modifier::REVERSED, 7)];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Pen {
    fg: Color,
    bg: Color,
    modifier: Modifier,
}

#[derive(Debug)]
pub(crate) struct AnsiEncoder {
    columns: u16,
    bytes: Vec<u8>,
    pen: Pen,
    /// `None` when the terminal may have put it anywhere.
    cursor: Option<Position>,
}

/// Changed cells side by side, on one background.
struct CellRun<'a, 'b> {
    cells: &'a [(u16, u16, &'b Cell)],
    start: Position,
    ground: Color,
    /// Of the first that is not blank.
    ink: Option<(Color, Modifier)>,
}

impl<'a, 'b> CellRun<'a, 'b> {
    fn new(cells: &'a [(u16, u16, &'b Cell)]) -> CellRun<'a, 'b> {
        let (x, y, first) = cells[0];
        let inked = cells.iter().find(|(.., cell)| cell.symbol() != " ");
        let ink = inked.map(|(.., cell)| (cell.fg, cell.modifier));
        CellRun { cells, start: Position { x, y }, ground: first.bg, ink }
    }
}

/// A short way to move the cursor along one axis.
#[derive(Clone, Copy)]
enum CursorMove {
    /// These bytes, so many times.
    Repeat(&'static [u8], u16),
    /// A sequence with that number and last letter.
    Sequence(u16, u8),
}

impl CursorMove {
    fn down(from: u16, to: u16) -> CursorMove {
        match to.checked_sub(from) {
            Some(0) => CursorMove::Repeat(BACKSPACE, 0),
            // Not a line feed, at which some terminals go back to the first column.
            Some(rows) => CursorMove::Sequence(rows, b'B'),
            None if from - to == 1 => CursorMove::Repeat(ONE_ROW_UP, 1),
            None => CursorMove::Sequence(from - to, b'A'),
        }
    }

    fn across(from: u16, to: u16) -> CursorMove {
        match from.checked_sub(to) {
            Some(columns @ 0..=3) => CursorMove::Repeat(BACKSPACE, columns),
            Some(columns) => CursorMove::Sequence(columns, b'D'),
            None => CursorMove::Sequence(to - from, b'C'),
        }
    }

    fn bytes(self) -> u16 {
        match self {
            CursorMove::Repeat(bytes, times) => bytes.len() as u16 * times,
            CursorMove::Sequence(1, _) => 3,
            CursorMove::Sequence(number, _) => 3 + digits(number),
        }
    }
}

fn digits(number: u16) -> u16 {
    match number {
        0..10 => 1,
        10..100 => 2,
        _ => number.ilog10() as u16 + 1,
    }
}

impl AnsiEncoder {
    /// `write!` takes several times as long.
    fn push_number(&mut self, number: u16, after: u8) {
        if number >= 10 {
            self.push_number(number / 10, b'0' + (number % 10) as u8);
        } else {
            self.bytes.push(b'0' + number as u8);
        }
        self.bytes.push(after);
    }

    /// The bytes of the shortest way there, and that way unless it is to name the place.
    #[inline]
    fn way_to(&self, to: Position) -> (u16, Option<[CursorMove; 2]>) {
        let named = 4 + digits(to.y + 1) + digits(to.x + 1);
        let Some(from) = self.cursor else { return (named, None) };
        let moves = [CursorMove::down(from.y, to.y), CursorMove::across(from.x, to.x)];
        let bytes = moves[0].bytes() + moves[1].bytes();
        if bytes < named { (bytes, Some(moves)) } else { (named, None) }
    }

    /// About the bytes that it takes to begin `run` next.
    fn cost_of(&self, run: &CellRun<'_, '_>) -> u16 {
        let changes_ink = run.ink.is_some_and(|ink| ink != (self.pen.fg, self.pen.modifier));
        self.way_to(run.start).0 + if changes_ink { COLOUR_BYTES } else { 0 }
    }

    fn move_to(&mut self, to: Position) {
        if self.cursor == Some(to) {
            return;
        }
        let Some(moves) = self.way_to(to).1 else {
            self.bytes.extend(b"\x1b[");
            self.push_number(to.y + 1, b';');
            return self.push_number(to.x + 1, b'H');
        };
        for made in moves {
            match made {
                CursorMove::Repeat(bytes, times) => {
                    (0..times).for_each(|_| self.bytes.extend(bytes))
                }
                CursorMove::Sequence(1, letter) => self.bytes.extend([0x1b, b'[', letter]),
                CursorMove::Sequence(number, letter) => {
                    self.bytes.extend(b"\x1b[");
                    self.push_number(number, letter);
                }
            }
        }
    }

    fn take_pen(&mut self, mut wanted: Pen, symbol: &str) {
        let shows_ink =
            |pen: Pen| pen.modifier.intersects(Modifier::REVERSED | Modifier::UNDERLINED);
        if symbol == " " && !shows_ink(wanted) && !shows_ink(self.pen) {
            wanted = Pen { bg: wanted.bg, ..self.pen };
        }
        if wanted == self.pen {
            return;
        }
        self.bytes.extend(b"\x1b[");
        let lost = self.pen.modifier - wanted.modifier;
        for (flags, code) in ATTRIBUTES_OFF.into_iter().filter(|&(flags, _)| lost.intersects(flags))
        {
            self.pen.modifier -= flags;
            self.push_codes(&[code]);
        }
        let gained = wanted.modifier - self.pen.modifier;
        for (_, code) in ATTRIBUTES_ON.into_iter().filter(|&(flag, _)| gained.contains(flag)) {
            self.push_codes(&[code]);
        }
        for (layer, old, new) in [(30, self.pen.fg, wanted.fg), (40, self.pen.bg, wanted.bg)] {
            match new {
                _ if new == old => {}
                // A terminal with few colours knows only these short forms.
                Color::Indexed(index @ 0..8) => self.push_codes(&[layer + index]),
                Color::Indexed(index @ 8..16) => self.push_codes(&[layer + 60 + index - 8]),
                Color::Indexed(index) => self.push_codes(&[layer + 8, 5, index]),
                Color::Rgb(red, green, blue) => self.push_codes(&[layer + 8, 2, red, green, blue]),
                _ => self.push_codes(&[layer + 9]),
            }
        }
        self.bytes.pop();
        self.bytes.push(b'm');
        self.pen = wanted;
    }

    fn push_codes(&mut self, codes: &[u8]) {
        codes.iter().for_each(|&code| self.push_number(code.into(), b';'));
    }

    fn write(&mut self, x: u16, y: u16, cell: &Cell) {
        let pen = Pen { fg: cell.fg, bg: cell.bg, modifier: cell.modifier };
        // Some fonts leave seams between full blocks, and a background has none.
        let (symbol, pen) = match cell.symbol() {
            "█" if pen.fg != Color::Reset && pen.modifier.is_empty() => {
                (" ", Pen { bg: pen.fg, ..pen })
            }
            symbol => (symbol, pen),
        };
        self.move_to(Position { x, y });
        self.take_pen(pen, symbol);
        self.bytes.extend(symbol.as_bytes());
        // A terminal may count a letter's width otherwise, so the next cell is placed afresh.
        let is_plain = symbol.chars().all(|drawn| matches!(drawn, ' '..='~' | '•' | '─'..='◼'));
        self.cursor = (is_plain && x + 1 < self.columns).then_some(Position { x: x + 1, y });
    }
}

impl CellEncoder for AnsiEncoder {
    fn new(window: Window) -> AnsiEncoder {
        let bytes = b"\x1b[0m\x1b[2J".to_vec();
        AnsiEncoder { columns: window.columns, bytes, pen: Pen::default(), cursor: None }
    }

    /// Changing the background costs more than moving, so the cells go background by background,
    /// and within one the cheapest run comes next.
    fn encode<'a>(&mut self, changes: impl Iterator<Item = (u16, u16, &'a Cell)>) {
        let changes = Vec::from_iter(changes);
        self.bytes.reserve(6 * changes.len());
        let runs = changes.chunk_by(|a, b| (a.0 + 1, a.1, a.2.bg) == (b.0, b.1, b.2.bg));
        let (mut waiting, mut ground) = (Vec::from_iter(runs.map(CellRun::new)), self.pen.bg);
        let mut due = Vec::with_capacity(waiting.len());
        while !waiting.is_empty() {
            due.extend(waiting.extract_if(.., |run| run.ground == ground));
            while !due.is_empty() {
                let (mut cheapest, mut least) = (0, u16::MAX);
                for (index, run) in due.iter().enumerate().rev().take(RUNS_COMPARED) {
                    let cost = self.cost_of(run);
                    if cost < least {
                        (cheapest, least) = (index, cost);
                    }
                }
                let run = due.remove(cheapest);
                run.cells.iter().for_each(|&(x, y, cell)| self.write(x, y, cell));
            }
            ground = waiting.first().map_or(ground, |run| run.ground);
        }
    }

    fn copy(&mut self, text: &str) {
        self.bytes.extend(Osc::SetSelection(Selection::CLIPBOARD, text).to_string().bytes());
    }

    fn take_bytes(&mut self) -> Vec<u8> {
        let bytes = std::mem::take(&mut self.bytes);
        if bytes.len() > SMALL_FRAME {
            [b"\x1b[?2026h", &*bytes, b"\x1b[?2026l"].concat()
        } else {
            bytes
        }
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZero;

    use ratatui::style::Stylize;
    use ratatui::text::Line;

    use super::*;
    use crate::hosts::Frames;
    use zmica_core::game::Dice;

    #[test]
    fn wide_letters_come_and_go_and_leave_nothing_behind() {
        let mut frames = Frames::<AnsiEncoder>::new(Window::new(12, 1));
        let mut shown = vt100::Parser::new(NonZero::new(2).unwrap(), NonZero::new(12).unwrap(), 0);
        let mut dice = Dice::new(1);
        for _ in 0..500 {
            let letters =
                [(); 6].map(|()| (["漢", "字", "a", " "][dice.below(4)], dice.below(2) as u8));
            let spans = letters.map(|(letter, ground)| letter.bg(Color::Indexed(ground)));
            let mut bytes = || {
                frames.next(|frame| {
                    frame.buffer_mut().reset();
                    frame.render_widget(Line::from_iter(spans.clone()), frame.area());
                    vec![frame.area()]
                })
            };
            shown.process(&bytes());
            assert!(bytes().is_empty());
            let text = letters.map(|(letter, _)| letter).concat();
            assert_eq!(shown.screen().contents().trim_end(), text.trim_end());
        }
    }

    #[test]
    fn of_a_cluster_only_the_first_letter_and_its_marks_are_sent() {
        let bytes = Frames::<AnsiEncoder>::new(Window::new(12, 1)).next(|frame| {
            frame.buffer_mut().reset();
            frame.render_widget("e\u{301} 👩\u{200d}🚀 ❤\u{fe0f}", frame.area());
            vec![frame.area()]
        });
        let mut sent =
            Vec::from_iter(str::from_utf8(&bytes).unwrap().chars().filter(|it| !it.is_ascii()));
        sent.sort();
        assert_eq!(sent, ['\u{301}', '❤', '👩']);
    }

    #[test]
    fn a_terminal_shows_what_was_drawn_and_nothing_is_sent_twice() {
        let mut frames = Frames::<AnsiEncoder>::new(Window::new(12, 5));
        let mut shown = vt100::Parser::new(NonZero::new(5).unwrap(), NonZero::new(12).unwrap(), 0);
        let (mut dice, mut cells) = (Dice::new(1), vec![Cell::EMPTY; 60]);
        for _ in 0..500 {
            for _ in 0..6 {
                let cell = &mut cells[dice.below(60)];
                [cell.fg, cell.bg] = [(); 2].map(|()| {
                    [Color::Reset, Color::Indexed(4), Color::Indexed(12), Color::Indexed(40)]
                        [dice.below(4)]
                });
                cell.modifier = ATTRIBUTES_ON[dice.below(4)].0
                    | [Modifier::empty(), Modifier::REVERSED][dice.below(2)];
                cell.set_symbol([" ", "a", "▄"][dice.below(3)]);
            }
            let mut bytes = || {
                frames.next(|frame| {
                    frame.buffer_mut().content.clone_from(&cells);
                    vec![frame.area()]
                })
            };
            shown.process(&bytes());
            assert!(bytes().is_empty());
            let colour = |colour| {
                if let Color::Indexed(index) = colour {
                    vt100::Color::Idx(index)
                } else {
                    vt100::Color::Default
                }
            };
            for (index, drawn) in (0..).zip(&cells) {
                let seen = shown.screen().cell(index / 12, index % 12).unwrap();
                let has = |flag| drawn.modifier.contains(flag);
                assert_eq!(
                    (seen.contents().trim(), seen.bgcolor()),
                    (drawn.symbol().trim(), colour(drawn.bg))
                );
                assert_eq!(
                    [seen.inverse(), seen.underline()],
                    [Modifier::REVERSED, Modifier::UNDERLINED].map(has)
                );
                if drawn.symbol() != " " || seen.inverse() {
                    assert_eq!(
                        (seen.fgcolor(), seen.bold()),
                        (colour(drawn.fg), has(Modifier::BOLD))
                    );
                }
            }
        }
    }
}
