//! The rows of the leaderboard.

use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::Span;
use ratatui::widgets::Row as TableRow;

use super::excerpt::Excerpt;
use crate::framework::Context;
use crate::league::{PlayerKind, Row};
use crate::text::{percent, thousands};
use crate::widgets::{ScrollTable, Selection, Styles, right};

/// A narrow window leaves out the columns at the end.
const COLUMNS: [u16; 6] = [9, 20, 13, 8, 9, 11];

pub(super) fn draw(
    frame: &mut Frame<'_>,
    area: Rect,
    excerpt: &Excerpt,
    selection: &mut Selection,
    context: &Context,
) {
    let styles = &context.styles;
    let has_rivals = excerpt.table.mode.has_rivals();
    let row = |index: usize| {
        let Some(row) = excerpt.row(index) else { return TableRow::default() };
        let style = match row.kind {
            PlayerKind::Simulated => styles.text,
            PlayerKind::Person if row.name.parse().as_ref() == Ok(&context.player.name) => {
                styles.accent
            }
            PlayerKind::Person | PlayerKind::Bot => styles.strong,
        };
        let speed = || row.speed.map(|speed| speed.to_string()).unwrap_or_default().into();
        let date = row.played_at.map(|time| format!(" {}", time.date_naive()));
        TableRow::new([
            right(thousands(row.rank)),
            row.label().into(),
            right(thousands(row.score)),
            right(percent(row.top_percent())),
            right(if has_rivals { movement(row, styles) } else { speed() }),
            date.unwrap_or_default().into(),
        ])
        .style(style)
    };
    let fifth = right(if has_rivals { "moved" } else { "speed" });
    let header =
        [right("rank"), "name".into(), right("score"), right("top %"), fifth, " date".into()];
    let shown = match area.width {
        78.. => 6,
        66.. => 5,
        56.. => 4,
        _ => 3,
    };
    let mut widths = Constraint::from_lengths(COLUMNS.into_iter().take(shown));
    widths[1] = Constraint::Fill(1);
    let table = ScrollTable {
        header: Some(TableRow::new(header)),
        widths: &widths,
        count: excerpt.count,
        row,
        styles,
    };
    frame.render_stateful_widget(table, area, selection);
}

fn movement(row: &Row, styles: &Styles) -> Span<'static> {
    match row.moved {
        None => Span::default(),
        Some(0) => Span::styled("=", styles.dim),
        Some(up @ 1..) => Span::styled(format!("▲{}", thousands(up)), styles.good),
        Some(down) => Span::styled(format!("▼{}", thousands(-down)), styles.danger.not_bold()),
    }
}
