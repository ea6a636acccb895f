//! Tabs that scroll sideways when they do not all fit.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Span;
use ratatui::widgets::{Tabs, Widget};

use super::Styles;

pub(crate) struct TabRow<'a> {
    pub(crate) titles: Vec<String>,
    pub(crate) open: usize,
    pub(crate) styles: &'a Styles,
}

impl Widget for TabRow<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let widths = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(2)];
        let [before, middle, after] = Layout::horizontal(widths).areas(area);
        let tabs: Vec<Span> = self.titles.iter().map(|title| format!(" {title} ").into()).collect();
        let fit =
            |tabs: &[Span]| tabs.iter().map(Span::width).sum::<usize>() <= middle.width.into();
        // Tabs leave on the left until the open one shows.
        let first =
            (0..self.open).find(|&first| fit(&tabs[first..=self.open])).unwrap_or(self.open);
        if first > 0 {
            Span::styled("◄", self.styles.accent).render(before, buffer);
        }
        if !fit(&tabs[first..]) {
            Span::styled(" ►", self.styles.accent).render(after, buffer);
        }
        Tabs::new(tabs.into_iter().skip(first))
            .select(self.open - first)
            .style(self.styles.dim)
            .highlight_style(self.styles.selected)
            .padding("", "")
            .divider("")
            .render(middle, buffer);
    }
}
