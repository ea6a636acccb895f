//! One player: their standing in each mode, and their place in a histogram of all scores.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use crate::game::Score;
use crate::league::{League, Row, Standing, Standings, TableId, TableView};
use crate::text::{percent, thousands};
use crate::widgets::{LeftAndRight, Neighbours, Popup, Styles, charts, placing};

const STANDING_ROWS: u16 = 5;

#[derive(Debug)]
pub(super) struct Card {
    pub(super) player: Row,
    standings: Vec<(TableId, Option<Standing>)>,
    /// How many scores fall in each equal part of 0 to `top`.
    histogram: Vec<usize>,
    top: Score,
}

impl Card {
    pub(super) const ROWS: u16 = STANDING_ROWS + Popup::FRAME.rows;

    pub(super) fn of(player: Row, table: &TableId, columns: usize, standings: &Standings) -> Card {
        let tables = match table.mode.has_rivals() {
            true => League::MODES.map(TableId::league).to_vec(),
            false => vec![table.clone()],
        };
        let standing = |table: TableId| {
            let standing = standings.view(&table).standing(&player.name);
            (table, standing)
        };
        let view = standings.view(table);
        let top = table.mode.max_points().or(view.row(1).map(|row| row.score)).unwrap_or_default();
        Card {
            standings: tables.into_iter().map(standing).collect(),
            histogram: view.histogram(columns.min(top.0 as usize + 1).max(1), top),
            top,
            player,
        }
    }

    pub(super) fn draw(&self, frame: &mut Frame<'_>, area: Rect, styles: &Styles) {
        // Below the table the modes stand side by side, and beside it one above the other.
        let (rows, places) = if area.height > 16 {
            let count = self.standings.len();
            let places = Layout::vertical(vec![STANDING_ROWS; count]).spacing(1);
            (count as u16 * (STANDING_ROWS + 1) + 1, places)
        } else {
            (Card::ROWS, Layout::horizontal([Constraint::Fill(1); 2]).spacing(2))
        };
        let [card, chart] =
            Layout::vertical([Constraint::Length(rows), Constraint::Max(12)]).areas(area);
        let popup = Popup::new(&self.player.described(), styles.dim, styles);
        frame.render_widget(&popup, card);
        for ((table, standing), &place) in
            self.standings.iter().zip(&*places.split(popup.inner(card)))
        {
            let [title, summary, neighbours] = Layout::vertical([1, 1, 3]).areas(place);
            frame.render_widget(Line::styled(table.title(), styles.strong), title);
            match standing {
                Some(standing) => {
                    frame.render_widget(Line::from(placing(&standing.row)), summary);
                    frame.render_widget(Neighbours { standing, styles }, neighbours);
                }
                None => frame.render_widget(Line::styled("no score yet", styles.dim), summary),
            }
        }
        self.draw_histogram(frame, chart, styles);
    }

    fn draw_histogram(&self, frame: &mut Frame<'_>, area: Rect, styles: &Styles) {
        let bins = self.histogram.len();
        let bin_columns = (usize::from(area.width) / bins).max(1);
        let own = TableView::bin_of(self.player.score.min(self.top), bins, self.top);
        let widen = |&count: &usize| std::iter::repeat_n(count as f64, bin_columns);
        let heights: Vec<f64> = self.histogram.iter().flat_map(widen).collect();
        let [area] = Layout::horizontal([heights.len() as u16]).areas(area);
        let [plot, axis] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        let style =
            |column: usize| if column / bin_columns == own { styles.accent } else { styles.dim };
        frame.render_widget(charts::columns(&heights, plot.height, style), plot);

        // The mark's words stand on the side that has room, and the ends of the axis give way.
        let column = (own * bin_columns + bin_columns / 2) as u16;
        let words = format!("top {}", percent(self.player.top_percent()));
        let (mark, indent) = match column > axis.width / 2 {
            true => (format!("{words} ▲"), column.saturating_sub(words.len() as u16 + 1)),
            false => (format!("▲ {words}"), column),
        };
        let mark = Span::styled(mark, styles.accent);
        let widths = [
            Constraint::Length(indent),
            Constraint::Length(mark.width() as u16),
            Constraint::Fill(1),
        ];
        let [before, place, after] = Layout::horizontal(widths).areas(axis);
        frame.render_widget(mark, place);
        if before.width > 1 {
            frame.render_widget(Span::styled("0", styles.dim), before);
        }
        let top = Span::styled(thousands(self.top), styles.dim);
        if usize::from(after.width) > top.width() {
            frame.render_widget(LeftAndRight::new("", top), after);
        }
    }
}
