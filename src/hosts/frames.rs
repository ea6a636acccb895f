//! From what the widgets draw to the bytes of what has changed, for any host to send.
//!
//! ratatui's `Terminal` keeps two whole buffers and compares them. With thousands of visitors they
//! are never in the processor's cache, and that was most of a server's work. Here each thread has
//! one buffer that all its sessions draw in, and a session keeps eight bytes for each cell.

use std::cell::RefCell;

use ratatui::backend::TestBackend;
use ratatui::buffer::{Cell, CellWidth};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use ratatui::{Frame, Terminal, TerminalOptions, Viewport};

use super::plain_letters::keep_plain;
use crate::widgets::Window;

/// A thread keeps buffers for so many sizes of window.
const SIZES: usize = 4;
/// In place of a digest, for a cell that lies under the right half of a wide character.
const COVERED: u64 = u64::MAX;
const BLANKS_WRITTEN_AGAIN: usize = 3;

thread_local! {
    /// The one used last is last. Only a `Terminal` can lend a `Frame`; its backend is never used.
    static SHEETS: RefCell<Vec<Terminal<TestBackend>>> = const { RefCell::new(Vec::new()) };
}

/// Writes cells in the form that one kind of screen reads.
pub(crate) trait CellEncoder: Send {
    /// For a screen whose contents are unknown, so the first bytes clear it.
    fn new(window: Window) -> Self;

    /// Takes the cells that differ from the frame before, each with its column and row.
    fn encode<'a>(&mut self, changes: impl Iterator<Item = (u16, u16, &'a Cell)>);

    /// Has the next bytes put `text` on the clipboard.
    fn copy(&mut self, text: &str);

    /// What has been drawn since the last call. Empty if nothing has changed.
    fn take_bytes(&mut self) -> Vec<u8>;
}

#[derive(Debug)]
pub(crate) struct Frames<E> {
    area: Rect,
    /// The digest of each cell, as the screen has it.
    shown: Vec<u64>,
    encoder: E,
}

impl<E: CellEncoder> Frames<E> {
    pub(crate) fn new(window: Window) -> Frames<E> {
        let area = Rect::new(0, 0, window.columns, window.rows);
        Frames {
            area,
            shown: vec![digest(&Cell::EMPTY); area.area() as usize],
            encoder: E::new(window),
        }
    }

    pub(crate) fn copy(&mut self, text: &str) {
        self.encoder.copy(text);
    }

    /// The bytes that bring the screen up to date. `draw` finds anything in the buffer. It tells which
    /// parts it has drawn, and has to set every cell of those.
    pub(crate) fn next(&mut self, draw: impl FnOnce(&mut Frame<'_>) -> Vec<Rect>) -> Vec<u8> {
        let (mut sheet, mut changes) = (take_sheet(self.area), Vec::with_capacity(128));
        let parts = draw(&mut sheet.get_frame());
        let (cells, width) =
            (&mut sheet.current_buffer_mut().content, usize::from(self.area.width));
        for row in parts.into_iter().flat_map(|part| part.intersection(self.area).rows()) {
            let first = usize::from(row.y) * width + usize::from(row.x);
            let span = first..first + usize::from(row.width);
            let note = |x: usize| changes.push((row.x + x as u16, row.y, first + x));
            find_changes(&mut cells[span.clone()], &mut self.shown[span], note);
        }
        self.encoder.encode(changes.into_iter().map(|(x, y, index)| (x, y, &cells[index])));
        SHEETS.with_borrow_mut(|sheets| {
            sheets.push(sheet);
            sheets.drain(..sheets.len().saturating_sub(SIZES));
        });
        self.encoder.take_bytes()
    }
}

/// Tells `note` which of `cells` have to be written, from left to right, and brings `shown` up to date.
fn find_changes(cells: &mut [Cell], shown: &mut [u64], mut note: impl FnMut(usize)) {
    let (shown, mut last) = (&mut shown[..cells.len()], None::<usize>);
    for x in 0..cells.len() {
        let new = digest(&cells[x]);
        let is_covered =
            || shown[x] == COVERED && x > 0 && shown[x - 1] != COVERED && is_wide(&cells[x - 1]);
        if new == shown[x] || is_covered() {
            continue;
        }
        // A few blanks between two changes are shorter to write again than to step over.
        if let Some(last) = last.filter(|&last| x - last <= 1 + BLANKS_WRITTEN_AGAIN)
            && cells[last].bg == cells[x].bg
            && shown[last + 1..x].iter().all(|&between| between == code(cells[x].bg))
        {
            (last + 1..x).for_each(&mut note);
        }
        (shown[x], last) = (new, Some(x));
        note(x);
        if cells[x].symbol().len() > 1 {
            keep_plain(&mut cells[x]);
            if x + 1 < cells.len() && is_wide(&cells[x]) {
                shown[x + 1] = COVERED;
            }
        }
    }
}

fn is_wide(cell: &Cell) -> bool {
    cell.cell_width() > 1
}

fn take_sheet(area: Rect) -> Terminal<TestBackend> {
    let kept = SHEETS.with_borrow_mut(|sheets| {
        let index = sheets.iter_mut().rposition(|sheet| sheet.get_frame().area() == area)?;
        Some(sheets.remove(index))
    });
    kept.unwrap_or_else(|| {
        let options = TerminalOptions { viewport: Viewport::Fixed(area) };
        let Ok(sheet) = Terminal::with_options(TestBackend::new(0, 0), options);
        sheet
    })
}

/// The same for cells that look the same. Two others share one about once in 2^64 times.
#[inline]
fn digest(cell: &Cell) -> u64 {
    let (symbol, ground) = (cell.symbol(), code(cell.bg));
    if symbol == " " && !cell.modifier.intersects(Modifier::REVERSED | Modifier::UNDERLINED) {
        return ground;
    }
    let style = ground | code(cell.fg) << 26 | u64::from(cell.modifier.bits()) << 52;
    let mix = |sum: u64, byte: u8| {
        let product = (sum ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        product ^ product >> 32
    };
    symbol.bytes().fold(mix(style, 0), mix)
}

/// In 26 bits. Themes have no other kinds of colour.
#[inline]
fn code(colour: Color) -> u64 {
    match colour {
        Color::Indexed(index) => 1 << 24 | u64::from(index),
        Color::Rgb(red, green, blue) => u32::from_be_bytes([2, red, green, blue]).into(),
        _ => 0,
    }
}
