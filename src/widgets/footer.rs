//! The keys that work now, along the bottom of the window.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::Styles;
use crate::config::{Action, Key, KeyTable};

/// What the footer and the help say of some keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hint {
    pub(crate) actions: &'static [Action],
    /// Further actions that do the same. Only the help names them.
    pub(crate) aliases: &'static [Action],
    pub(crate) label: &'static str,
    /// The help lists a hint even while its keys do nothing.
    pub(crate) is_active: bool,
}

impl Hint {
    pub(crate) fn answers_to(&self, action: Action) -> bool {
        self.is_active && (self.actions.contains(&action) || self.aliases.contains(&action))
    }

    /// Whether these are the keys that move through a list.
    pub(crate) fn scrolls(&self) -> bool {
        self.answers_to(Action::Down) && self.answers_to(Action::PageDown)
    }

    /// Each set of keys that does it: the first key of every action, then the second, and so on.
    pub(crate) fn key_sets(&self, table: &KeyTable) -> Vec<String> {
        let set = |index: usize| {
            let nth_key = |&action: &Action| table.keys(action).nth(index);
            let keys: Vec<String> =
                self.actions.iter().filter_map(nth_key).map(key_label).collect();
            let are_single = keys.iter().all(|key| key.chars().count() == 1);
            (!keys.is_empty()).then(|| keys.join(if are_single { "" } else { " " }))
        };
        let aliases = self.aliases.iter().flat_map(|&alias| table.keys(alias)).map(key_label);
        (0..).map_while(set).chain(aliases).collect()
    }
}

pub(crate) fn key_label(key: Key) -> String {
    match key {
        Key::Up => "↑".to_owned(),
        Key::Down => "↓".to_owned(),
        Key::Left => "←".to_owned(),
        Key::Right => "→".to_owned(),
        other => other.to_string(),
    }
}

/// As many of `hints` as fit, and then all of `pinned`. It takes the last row of its area, and the
/// one before it if there is one and the hints need it.
pub(crate) struct Footer<'a> {
    pub(crate) hints: &'a [Hint],
    pub(crate) pinned: &'a [Hint],
    pub(crate) keys: &'a KeyTable,
    pub(crate) styles: &'a Styles,
}

impl Footer<'_> {
    fn entries(&self, hints: &[Hint]) -> Vec<Line<'static>> {
        let entry = |hint: &Hint| {
            let keys = hint.key_sets(self.keys).into_iter().next()?;
            Some(Line::from(vec![
                Span::styled(format!(" {keys} "), self.styles.accent),
                Span::styled(format!("{} ", hint.label), self.styles.dim),
            ]))
        };
        hints.iter().filter(|hint| hint.is_active).filter_map(entry).collect()
    }
}

impl Widget for Footer<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let mut rows = area.rows().rev();
        let Some(last_row) = rows.next() else { return };
        let mut entries = self.entries(self.hints);
        let pinned = self.entries(self.pinned);
        let columns = usize::from(area.width);
        let total = width(&entries) + width(&pinned);
        if let Some(row) = rows.next().filter(|_| total > columns) {
            let first = entries.drain(..fitting(&entries, columns.min(total * 3 / 5)));
            Line::from_iter(first.flatten()).centered().render(row, buffer);
        }
        entries.truncate(fitting(&entries, columns.saturating_sub(width(&pinned))));
        Line::from_iter(entries.into_iter().chain(pinned).flatten())
            .centered()
            .render(last_row, buffer);
    }
}

fn width(entries: &[Line<'_>]) -> usize {
    entries.iter().map(Line::width).sum()
}

/// How many of `entries` fit in `columns`.
fn fitting(entries: &[Line<'_>], columns: usize) -> usize {
    (1..=entries.len()).take_while(|&count| width(&entries[..count]) <= columns).count()
}
