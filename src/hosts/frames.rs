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
        let (mut sheet, width) = (take_sheet(self.area), u32::from(self.area.width));
        let parts = draw(&mut sheet.get_frame());
        let cells = &mut sheet.current_buffer_mut().content;
        let changes = self.take_changes(cells, &self.spans_of(&parts));
        let placed =
            |index: u32| ((index % width) as u16, (index / width) as u16, &cells[index as usize]);
        self.encoder.encode(changes.into_iter().map(placed));
        SHEETS.with_borrow_mut(|sheets| {
            sheets.push(sheet);
            sheets.drain(..sheets.len().saturating_sub(SIZES));
        });
        self.encoder.take_bytes()
    }

    /// The first index of each row of the parts in the upper half, and its end in the lower. That
    /// sorts them quickly, into reading order.
    fn spans_of(&self, parts: &[Rect]) -> Vec<u64> {
        let mut spans = Vec::with_capacity(parts.len() + usize::from(self.area.height));
        for part in parts {
            let right = part.right().min(self.area.width);
            for y in part.y..part.bottom().min(self.area.height) {
                let row = u64::from(y) * u64::from(self.area.width);
                spans.push((row + u64::from(part.x)) << 32 | (row + u64::from(right)));
            }
        }
        spans.sort_unstable();
        spans
    }

    /// The indices of the cells that have to be written.
    fn take_changes(&mut self, cells: &mut [Cell], spans: &[u64]) -> Vec<u32> {
        let (shown, width) = (&mut self.shown[..cells.len()], usize::from(self.area.width));
        let (mut changes, mut seen_to) = (Vec::<u32>::with_capacity(128), 0);
        for &span in spans {
            let (start, end) = (seen_to.max((span >> 32) as usize), span as u32 as usize);
            seen_to = seen_to.max(end);
            for at in start..end {
                let new = digest(&cells[at]);
                if new == shown[at]
                    || shown[at] == COVERED && shown[at - 1] != COVERED && is_wide(&cells[at - 1])
                {
                    continue;
                }
                // A few blanks between two changes are shorter to write again than to step over.
                let (ground, last) =
                    (cells[at].bg, changes.last().map_or(at, |&last| last as usize));
                if (2..=1 + BLANKS_WRITTEN_AGAIN).contains(&(at - last))
                    && cells[last].bg == ground
                    && shown[last + 1..at].iter().all(|&between| between == code(ground))
                    && last / width == at / width
                {
                    for (index, blank) in (last as u32 + 1..).zip(&mut cells[last + 1..at]) {
                        *blank = Cell::EMPTY;
                        blank.bg = ground;
                        changes.push(index);
                    }
                }
                shown[at] = new;
                changes.push(at as u32);
                if cells[at].symbol().len() > 1 {
                    keep_plain(&mut cells[at]);
                    if is_wide(&cells[at]) && (at + 1) % width > 0 {
                        shown[at + 1] = COVERED;
                    }
                }
            }
        }
        changes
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
