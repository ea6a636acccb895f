//! One player: their standing in each mode, and their place in a histogram of all scores.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use crate::league::{Ladder, League, Row, Standing, TableId};
use crate::text::{clip, percent, thousands};
use crate::ui::look::Look;
use crate::ui::parts::{placing, span, spread};
use crate::ui::{Canvas, bars};

const STANDING_ROWS: u16 = 5;

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, table: &TableId, player: &Row) {
    let (look, cx) = (canvas.look, canvas.cx);
    let tables = match table.mode.has_rivals() {
        false => vec![table.clone()],
        true => League::MODES.map(TableId::league).to_vec(),
    };
    // Below the table the modes stand side by side, and beside it one above the other.
    let is_tall = area.height > 16;
    let inner_rows =
        if is_tall { tables.len() as u16 * (STANDING_ROWS + 1) - 1 } else { STANDING_ROWS };
    let [card, chart] =
        area.layout(&Layout::vertical([Constraint::Length(inner_rows + 2), Constraint::Max(12)]));
    let inside = canvas.boxed(card, &player.described(), look.dim);
    let places = if is_tall {
        Layout::vertical(vec![Constraint::Length(STANDING_ROWS); tables.len()]).spacing(1)
    } else {
        Layout::horizontal([Constraint::Fill(1); 2]).spacing(2)
    };
    for (id, &place) in tables.iter().zip(places.split(inside).iter()) {
        let mut lines = vec![Line::styled(id.title(), look.strong)];
        match cx.standings.ladder(id).standing(&player.name) {
            Some(standing) => {
                lines.push(Line::from(placing(&standing.row)));
                lines.extend(neighbourhood(&standing, place.width, look));
            }
            None => lines.push(Line::styled("no score yet", look.dim)),
        }
        canvas.lines(place, lines);
    }
    histogram(canvas, chart, table, player);
}

/// A player's row between those above and below.
pub(super) fn neighbourhood(
    standing: &Standing,
    columns: u16,
    look: &Look<'_>,
) -> Vec<Line<'static>> {
    let rank_columns = thousands(standing.row.rank + 1).len();
    let line = |row: &Row, style| {
        let (rank, score) =
            (format!("{:>rank_columns$} ", thousands(row.rank)), thousands(row.score));
        let name =
            clip(&row.label(), usize::from(columns).saturating_sub(rank.len() + score.len() + 1));
        spread(rank + &name, score, columns).style(style)
    };
    let other = |row: &Option<Row>| row.as_ref().map(|row| line(row, look.dim));
    [other(&standing.above), Some(line(&standing.row, look.accent)), other(&standing.below)]
        .into_iter()
        .flatten()
        .collect()
}

fn histogram(canvas: &mut Canvas<'_>, area: Rect, table: &TableId, player: &Row) {
    let (look, ladder) = (canvas.look, canvas.cx.standings.ladder(table));
    let top = table.mode.max_points().or(ladder.row(1).map(|row| row.score)).unwrap_or_default();
    let bins = usize::from(area.width).min(top.0 as usize + 1).max(1);
    let bin_columns = (usize::from(area.width) / bins).max(1);
    let own = Ladder::bin_of(player.score.min(top), bins, top);
    let counts = ladder.histogram(bins, top).into_iter();
    let heights: Vec<f64> =
        counts.flat_map(|count| std::iter::repeat_n(count as f64, bin_columns)).collect();
    let [plot, axis] = area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]));
    bars::standing(canvas, plot, &heights, |column| {
        if column / bin_columns == own { look.accent } else { look.dim }
    });

    let (width, column) = (heights.len() as u16, (own * bin_columns + bin_columns / 2) as u16);
    let words = format!("top {}", percent(player.top_percent()));
    let (mark, x) = match column.checked_sub(words.len() as u16 + 1).filter(|_| column > width / 2)
    {
        Some(x) => (format!("{words} ▲"), x),
        None => (format!("▲ {words}"), column),
    };
    // The ends of the axis give way to the mark.
    let (end, mark_end) = (thousands(top), x + words.len() as u16 + 2);
    let (low, high) = (
        if x > 1 { "0" } else { "" },
        if mark_end + (end.len() as u16) < width { end } else { String::new() },
    );
    canvas.put(axis, spread(low, high, width).style(look.dim));
    canvas.put(
        Rect { x: axis.x + x, width: axis.width.saturating_sub(x), ..axis },
        span(mark, look.accent),
    );
}
