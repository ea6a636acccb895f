//! A label with its value.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::Styles;

/// One row with text against each edge. The left part gives way if both do not fit.
pub(crate) struct LeftAndRight<'a> {
    left: Line<'a>,
    right: Line<'a>,
}

impl<'a> LeftAndRight<'a> {
    pub(crate) fn new(left: impl Into<Line<'a>>, right: impl Into<Line<'a>>) -> LeftAndRight<'a> {
        LeftAndRight { left: left.into(), right: right.into() }
    }
}

impl Widget for LeftAndRight<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let widths = [Constraint::Fill(1), Constraint::Length(self.right.width() as u16)];
        let gap = u16::from(self.left.width() > 0 && self.right.width() > 0);
        let [left, right] = Layout::horizontal(widths).spacing(gap).areas(area);
        self.left.render(left, buffer);
        self.right.render(right, buffer);
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Fact {
    label: String,
    value: String,
    /// Of the value, if it is not the usual one.
    style: Option<Style>,
}

impl Fact {
    pub(crate) fn new(label: impl Into<String>, value: impl ToString) -> Fact {
        Fact { label: label.into(), value: value.to_string(), style: None }
    }

    pub(crate) fn styled(self, style: Style) -> Fact {
        Fact { style: Some(style), ..self }
    }

    /// The label and the value.
    pub(super) fn spans(&self, styles: &Styles) -> [Span<'_>; 2] {
        let style = self.style.unwrap_or(styles.strong);
        [Span::styled(&self.label, styles.dim), Span::styled(&self.value, style)]
    }

    /// A label that does not fit in `columns` beside its value is left out, and never cut.
    pub(crate) fn row(&self, columns: u16, styles: &Styles) -> LeftAndRight<'_> {
        let [label, value] = self.spans(styles);
        let fits = label.width() + value.width() < columns.into();
        LeftAndRight::new(if fits { label } else { Span::default() }, value)
    }
}
