//! Small pieces that many screens are made of.

use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Widget, Wrap};

use super::Canvas;
use super::look::Look;
use crate::app::{Shared, TextField, Window, key_label};
use crate::config::Action;
use crate::league::Row;
use crate::text::{ordinal, percent, thousands};

pub(super) fn span(text: impl Into<String>, style: Style) -> Span<'static> {
    Span::styled(text.into(), style)
}

/// `left`, and `right` against the right edge of `columns`.
pub(super) fn spread(
    left: impl Into<Line<'static>>,
    right: impl Into<Line<'static>>,
    columns: u16,
) -> Line<'static> {
    let (mut line, right) = (left.into(), right.into());
    line.push_span(
        " ".repeat(usize::from(columns).saturating_sub(line.width() + right.width()).max(1)),
    );
    line.extend(right);
    line
}

/// The key to name in a sentence about `action`.
pub(super) fn key_of(action: Action, cx: &Shared) -> String {
    cx.settings.keys.keys(action).next().map(key_label).unwrap_or_else(|| "(no key)".to_owned())
}

/// Such as `31,337th of 100,001, top 31.3%`.
pub(super) fn placing(row: &Row) -> String {
    format!("{} of {}, top {}", ordinal(row.rank), thousands(row.of), percent(row.top_percent()))
}

/// The text of a field with its cursor, scrolled to fit `columns`.
pub(super) fn typed(field: &TextField, columns: usize, look: &Look<'_>) -> Line<'static> {
    let characters: Vec<char> = field.input.value().chars().chain([' ']).collect();
    let (before, rest) = characters.split_at(field.input.cursor());
    let before = &before[before.len().saturating_sub(columns.saturating_sub(1))..];
    let part = |characters: &[char], style| span(String::from_iter(characters), style);
    Line::from(vec![
        part(before, look.strong),
        part(&rest[..1], look.selected),
        part(&rest[1..], look.strong),
    ])
}

/// The first of `count` rows to show in `height`, which keeps the selected one near the middle.
pub(super) fn first_shown(selected: usize, count: usize, height: u16) -> usize {
    selected.saturating_sub(usize::from(height) / 2).min(count.saturating_sub(height.into()))
}

/// `Rect::centered` without the layout solver, which would be felt in the first frame.
pub(super) fn centred(area: Rect, size: Window) -> Rect {
    let (width, height) = (size.columns.min(area.width), size.rows.min(area.height));
    Rect::new(
        area.x + (area.width - width).div_ceil(2),
        area.y + (area.height - height).div_ceil(2),
        width,
        height,
    )
}

pub(super) fn window_of(area: Rect) -> Window {
    Window::new(area.width, area.height)
}

impl Canvas<'_> {
    pub(super) fn put(&mut self, area: Rect, widget: impl Widget) {
        widget.render(area.intersection(self.buffer.area), self.buffer);
    }

    pub(super) fn lines(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'static>>) {
        self.put(area, Text::from_iter(lines));
    }

    pub(super) fn prose(&mut self, area: Rect, text: impl Into<Text<'static>>) {
        self.put(area, Paragraph::new(text).wrap(Wrap { trim: false }));
    }

    /// What an empty list says, in the middle of its place.
    pub(super) fn placeholder(&mut self, area: Rect, message: String) {
        let area = area.centered(Constraint::Max(52), Constraint::Length(3));
        self.prose(area, Text::styled(message, self.look.dim).centered());
    }

    /// Draws a box over whatever is in `area`, and returns its inside.
    pub(super) fn boxed(&mut self, area: Rect, title: &str, border: Style) -> Rect {
        let block = Block::bordered()
            .border_type(BorderType::Rounded)
            .style(self.look.text)
            .border_style(border);
        let block =
            block.title(span(format!(" {title} "), border.bold())).padding(Padding::horizontal(1));
        let inside = block.inner(area);
        self.put(area, Clear);
        self.put(area, block);
        inside
    }

    /// A box in the middle of `area`, as wide as `columns` and as high as `text` needs.
    pub(super) fn popup(
        &mut self,
        area: Rect,
        title: &str,
        border: Style,
        columns: u16,
        text: Text<'static>,
    ) {
        let paragraph = Paragraph::new(text).wrap(Wrap { trim: false });
        let columns = columns.min(area.width);
        let rows = paragraph.line_count(columns.saturating_sub(4)) as u16 + 2;
        let inside = self.boxed(centred(area, Window::new(columns, rows)), title, border);
        self.put(inside, paragraph);
    }

    /// Writes a screen's heading, and returns the room below it, no larger than `most`.
    pub(super) fn page(&mut self, area: Rect, heading: &str, most: Window) -> Rect {
        let page = area.centered(
            Constraint::Length(most.columns.min(area.width.saturating_sub(2))),
            Constraint::Max(most.rows),
        );
        let rule =
            "─".repeat(usize::from(page.width).saturating_sub(Line::raw(heading).width() + 1));
        self.lines(
            page,
            [Line::from(vec![
                span(format!("{heading} "), self.look.accent),
                span(rule, self.look.dim),
            ])],
        );
        Rect { y: page.y + 2, height: page.height.saturating_sub(3), ..page }
    }
}
