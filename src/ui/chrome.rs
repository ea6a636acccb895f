//! What surrounds every screen: the footer, a notice, and the word on a window that is too small.

use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Clear, Paragraph, Wrap};

use super::Canvas;
use super::parts::{key_of, span};
use crate::app::screens::{Behaviour, Screen};
use crate::app::{Command, Window};
use crate::config::Action;
use crate::text::printable_lines;

/// As many of the screen's keys as fit, and then help and quit. They take a second row if the
/// screen has left one empty.
pub(super) fn footer(canvas: &mut Canvas<'_>, area: Rect, screen: &Screen) {
    let (look, cx) = (canvas.look, canvas.cx);
    let hint = |command: &Command| {
        let keys = command.key_sets(&cx.settings.keys).into_iter().next()?;
        Some([
            span(format!(" {keys} "), look.accent),
            span(format!("{} ", command.label), look.dim),
        ])
    };
    let mut own: Vec<Hint> = screen.commands(cx).iter().filter_map(hint).collect();
    let last: Vec<Hint> =
        Command::EVERYWHERE.iter().filter(|_| !screen.is_capturing()).filter_map(hint).collect();
    let (columns, above) = (usize::from(area.width), Rect { y: area.y.saturating_sub(1), ..area });
    let is_blank = |position| {
        canvas
            .buffer
            .cell(position)
            .is_some_and(|cell| cell.symbol() == " " && Some(cell.bg) == look.text.bg)
    };
    let total = width(&own) + width(&last);
    if total > columns && screen.table().is_some() && above.positions().all(is_blank) {
        let first_row = own.drain(..fitting(&own, columns.min(total * 3 / 5)));
        canvas.put(above, Line::from_iter(first_row.flatten()).centered());
    }
    own.truncate(fitting(&own, columns.saturating_sub(width(&last))));
    canvas.put(area, Line::from_iter(own.into_iter().chain(last).flatten()).centered());
}

/// Keys, and what they do.
type Hint = [Span<'static>; 2];

fn width(hints: &[Hint]) -> usize {
    hints.iter().flatten().map(Span::width).sum()
}

/// How many of `hints` fit in `columns`.
fn fitting(hints: &[Hint], columns: usize) -> usize {
    (1..=hints.len()).take_while(|&count| width(&hints[..count]) <= columns).count()
}

pub(super) fn notice(canvas: &mut Canvas<'_>, area: Rect) {
    let Some(notice) = &canvas.cx.notice else { return };
    let style = canvas.look.text.patch(canvas.look.danger).reversed();
    let paragraph =
        Paragraph::new(printable_lines(notice)).style(style).centered().wrap(Wrap { trim: true });
    let height = (paragraph.line_count(area.width) as u16).min(area.height / 2);
    let area = Rect { y: area.bottom() - height, height, ..area };
    canvas.put(area, Clear);
    canvas.put(area, paragraph);
}

pub(super) fn too_small(canvas: &mut Canvas<'_>, area: Rect, needs: Window) {
    let (look, cx) = (canvas.look, canvas.cx);
    let text = Text::from(vec![
        Line::styled(format!("Needs {needs}"), look.accent),
        Line::from(format!("The window is too small: it is {}.", cx.window)),
        Line::styled(
            format!("Enlarge it, or press {} to quit.", key_of(Action::Quit, cx)),
            look.dim,
        ),
    ]);
    let paragraph = Paragraph::new(text).centered().wrap(Wrap { trim: true });
    canvas.put(
        area.centered_vertically(Constraint::Length(paragraph.line_count(area.width) as u16)),
        paragraph,
    );
}
