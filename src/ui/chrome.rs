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

/// As many of the screen's keys as fit, and then help and quit.
pub(super) fn footer(canvas: &mut Canvas<'_>, area: Rect, screen: &Screen) {
    let (look, cx) = (canvas.look, canvas.cx);
    let hint = |command: &Command| {
        let keys = command.key_sets(&cx.settings.keys).into_iter().next()?;
        Some([
            span(format!(" {keys} "), look.accent),
            span(format!("{} ", command.label), look.dim),
        ])
    };
    let width = |hint: &[Span<'_>; 2]| hint[0].width() + hint[1].width();
    let last: Vec<_> =
        Command::EVERYWHERE.iter().filter(|_| !screen.is_capturing()).filter_map(hint).collect();
    let mut room = usize::from(area.width).saturating_sub(last.iter().map(width).sum());
    let fits =
        |hint: &[Span<'_>; 2]| room.checked_sub(width(hint)).map(|left| room = left).is_some();
    let commands = screen.commands(cx);
    let hints = commands.iter().filter_map(hint).take_while(fits).chain(last);
    canvas.put(area, Line::from_iter(hints.flatten()).centered());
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
