//! Which table a game is ranked in.

use std::cmp::Ordering;

use chrono::NaiveDate;

use crate::game::{Board, Edges, Mode, Setup, TableRule};

/// The league's modes have one table each. The others have one for each size, maze and kind of edges.
#[derive(Clone, Debug)]
pub(crate) struct TableId {
    pub(crate) mode: Mode,
    /// What makes it one table. It is stored, so it never changes. A maze counts by its drawing.
    pub(crate) key: String,
    /// What people call it, such as `24x18` or `Spiral #3fa2 wrap`.
    pub(crate) label: String,
    pub(crate) entrants: Entrants,
}

/// Whose games a table ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Entrants {
    /// People and pilots, and in the league the rivals.
    Everyone,
    People,
    /// People, by their runs of this day's challenge.
    PeopleOn(NaiveDate),
}

impl TableId {
    pub(crate) fn of(setup: &Setup) -> TableId {
        TableId::new(setup.mode(), setup.board())
    }

    /// The table of a game of `mode` whose player has picked `board`.
    pub(crate) fn new(mode: Mode, board: &Board) -> TableId {
        let TableRule::PerBoard { key_prefix } = mode.table() else {
            return TableId::league(mode);
        };
        let board = mode.board_given(board.clone());
        let (size, wrap) = (board.size(), if board.edges() == Edges::Wrap { " wrap" } else { "" });
        let (key, label) = match board.level() {
            None => (size.to_string(), size.to_string()),
            Some(level) => {
                let drawing = crc32fast::hash(level.rows().concat().as_bytes());
                (
                    format!("{size} #{drawing:08x}"),
                    format!("{} #{:04x}", level.name(), drawing >> 16),
                )
            }
        };
        let key = format!("{key_prefix}{key}{wrap}");
        TableId { mode, key, label: label + wrap, entrants: Entrants::Everyone }
    }

    pub(crate) fn league(mode: Mode) -> TableId {
        let id = mode.id().to_owned();
        TableId { mode, key: id.clone(), label: id, entrants: Entrants::Everyone }
    }

    /// People's best ranked runs of the challenge of `day`.
    pub(crate) fn day(day: NaiveDate) -> TableId {
        TableId::league(Mode::DAILY).among(Entrants::PeopleOn(day))
    }

    /// The table of the same games that ranks `entrants`.
    pub(crate) fn among(&self, entrants: Entrants) -> TableId {
        TableId { entrants, ..self.clone() }
    }

    /// This table with no rivals and no bots.
    pub(crate) fn people_only(&self) -> TableId {
        match self.entrants {
            Entrants::Everyone => self.among(Entrants::People),
            Entrants::People | Entrants::PeopleOn(_) => self.clone(),
        }
    }

    /// The day, if it is the table of one.
    pub(crate) fn date(&self) -> Option<NaiveDate> {
        match self.entrants {
            Entrants::PeopleOn(day) => Some(day),
            Entrants::Everyone | Entrants::People => None,
        }
    }

    pub(crate) fn has_rivals(&self) -> bool {
        self.mode.has_rivals() && self.entrants == Entrants::Everyone
    }

    /// Such as `Breakout`, `Classic 24x18` or `Champions League 2026-10-06`.
    pub(crate) fn title(&self) -> String {
        if let Some(day) = self.date() {
            return format!("{} {day}", self.mode.title());
        }
        match self.mode.table() {
            TableRule::PerBoard { .. } => format!("{} {}", self.mode.title(), self.label),
            TableRule::League { .. } => self.mode.title().to_owned(),
        }
    }

    /// The league's tables come first, then open boards, then mazes.
    fn order(&self) -> impl Ord {
        (!self.mode.has_rivals(), self.mode, self.key.contains('#'), &self.key, self.entrants)
    }
}

impl PartialEq for TableId {
    fn eq(&self, other: &TableId) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for TableId {}

impl PartialOrd for TableId {
    fn partial_cmp(&self, other: &TableId) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for TableId {
    fn cmp(&self, other: &TableId) -> Ordering {
        self.order().cmp(&other.order())
    }
}
