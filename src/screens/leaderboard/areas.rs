//! Where the parts of the leaderboard go.

use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};

use super::card::Card;
use super::podium::Podium;
use crate::widgets::Window;

const TABLE_COLUMNS: u16 = 78;
const CARD_COLUMNS: u16 = 46;
/// From this size on the card stands beside the table, or else below it.
const CARD_BESIDE: Window = Window::new(120, 20);
const CARD_BELOW: Window = Window::new(64, 20);
/// The podium takes only what a table of so many rows would leave.
const ROWS_BEFORE_PODIUM: u16 = 9;

pub(super) struct Areas {
    pub(super) tabs: Rect,
    pub(super) status: Rect,
    pub(super) body: Rect,
    window: Window,
}

/// The body for a table with rivals.
pub(super) struct WithCard {
    pub(super) table: Rect,
    /// One row in a small window.
    pub(super) card: Rect,
}

/// The body for a table without them. Any part may be empty.
pub(super) struct WithPodium {
    pub(super) podium: Rect,
    pub(super) table: Rect,
    pub(super) words: Rect,
}

impl Areas {
    pub(super) fn of(window: Window) -> Areas {
        let columns = TABLE_COLUMNS + if window.holds(CARD_BESIDE) { CARD_COLUMNS + 2 } else { 0 };
        let all = Rect::new(0, 0, window.columns, window.rows.saturating_sub(1));
        let page = all.inner(Margin::new(1, 0)).centered_horizontally(Constraint::Length(columns));
        let line = Constraint::Length(1);
        let [tabs, status, body] = Layout::vertical([line, line, Constraint::Fill(1)]).areas(page);
        Areas { tabs, status, body, window }
    }

    pub(super) fn with_card(&self) -> WithCard {
        let split = if self.window.holds(CARD_BESIDE) {
            Layout::horizontal([Constraint::Length(TABLE_COLUMNS), Constraint::Fill(1)]).spacing(2)
        } else {
            let rows = if self.window.holds(CARD_BELOW) { Card::ROWS + 3 } else { 1 };
            Layout::vertical([Constraint::Fill(1), Constraint::Length(rows)])
        };
        let [table, card] = split.areas(self.body);
        WithCard { table, card }
    }

    /// The columns that [`Areas::with_podium`] has for its words.
    pub(super) fn narrow_columns(&self) -> u16 {
        self.body.width.min(TABLE_COLUMNS)
    }

    /// A short table stands in the middle, with air around it.
    pub(super) fn with_podium(&self, players: usize, word_rows: u16) -> WithPodium {
        let body = self.body.centered_horizontally(Constraint::Length(self.narrow_columns()));
        let header = u16::from(players > 0);
        let wanted = players.min(body.height.into()) as u16 + header;
        let spare = body.height.saturating_sub(wanted.min(ROWS_BEFORE_PODIUM) + word_rows);
        let podium = match spare {
            ..Podium::LEAST_ROWS => 0,
            _ if body.height >= 2 * Podium::MOST_ROWS => Podium::MOST_ROWS.min(spare),
            _ => spare.min(Podium::USUAL_ROWS).max(spare.saturating_sub(4).min(10)),
        };
        let table = wanted.min(body.height.saturating_sub(podium + word_rows));
        let air = body.height.saturating_sub(podium + table + word_rows);
        let flex = if podium > 0 || players == 0 { Flex::Center } else { Flex::Start };
        let [podium, _, table, _, words] =
            Layout::vertical([podium, (air / 2).min(1), table, air.min(1), word_rows])
                .flex(flex)
                .areas(body);
        WithPodium { podium, table, words }
    }
}
