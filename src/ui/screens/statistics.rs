//! A person's totals, endings, bests, and scores over time.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use crate::app::Window;
use crate::app::screens::Statistics;
use crate::game::Score;
use crate::league::TableId;
use crate::replay::Ending;
use crate::store::PersonStats;
use crate::text::{clip, thousands};
use crate::ui::parts::{first_shown, span, spread};
use crate::ui::{Canvas, bars};

const TABLE_ROWS: usize = 4;

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, screen: &Statistics) {
    let (look, cx) = (canvas.look, canvas.cx);
    let page = canvas.page(area, "Statistics", Window::new(100, 32));
    let Some(person) = screen.person(cx) else {
        if cx.statistics.is_some() {
            canvas.placeholder(page, "Nothing to count yet. Play a game first.".to_owned());
        }
        return;
    };
    let table_rows = person.scores.len().min(TABLE_ROWS);
    let rows =
        [Constraint::Length(5), Constraint::Length(table_rows as u16 + 1), Constraint::Fill(1)];
    let [top, tables, chart] = page.layout(&Layout::vertical(rows).spacing(1));
    let [totals, endings] =
        top.layout(&Layout::horizontal([Constraint::Length(24), Constraint::Fill(1)]).spacing(5));
    draw_totals(canvas, totals, person);
    draw_endings(canvas, endings, person);

    let cells = |table: &str, games: &str, mean: &str, best: &str| {
        spread(
            format!(" {}", clip(table, 24)),
            format!("{games:>6} {mean:>14} {best:>14} "),
            tables.width,
        )
    };
    let first = first_shown(screen.selected, person.scores.len(), table_rows as u16);
    let rows = person.scores.iter().enumerate().skip(first).map(|(index, (table, scores))| {
        let mean = scores.iter().map(|score| u64::from(score.0)).sum::<u64>() / scores.len() as u64;
        let best = scores.iter().max().copied().unwrap_or_default();
        cells(&table.title(), &thousands(scores.len()), &thousands(mean), &thousands(best))
            .style(look.row(index == screen.selected))
    });
    canvas.lines(
        tables,
        [cells("table", "games", "mean", "best").style(look.dim.underlined())]
            .into_iter()
            .chain(rows),
    );
    if let Some((table, scores)) = person.scores.iter().nth(screen.selected) {
        draw_history(canvas, chart, table, scores);
    }
}

fn draw_totals(canvas: &mut Canvas<'_>, area: Rect, person: &PersonStats) {
    let (look, seconds) = (canvas.look, person.time.as_secs());
    let time = format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    let has_others = canvas.cx.statistics.as_ref().is_some_and(|people| people.len() > 1);
    let name =
        if has_others { format!("◄ {} ►", person.name) } else { person.name.to_string() };
    let totals = [
        ("Games", thousands(person.games)),
        ("Apples", thousands(person.apples)),
        ("Time played", time),
    ];
    let totals = totals
        .map(|(label, value)| spread(span(label, look.dim), span(value, look.strong), area.width));
    canvas
        .lines(area, [Line::styled(name, look.accent), Line::default()].into_iter().chain(totals));
}

fn draw_endings(canvas: &mut Canvas<'_>, area: Rect, person: &PersonStats) {
    let look = canvas.look;
    let line = |ending: Ending| {
        let games = person.endings.get(&ending).copied().unwrap_or(0);
        let colour =
            if matches!(ending, Ending::Wall | Ending::Body) { look.danger } else { look.good };
        let mut line = Line::from(vec![
            span(format!("{:13}", ending.phrase()), look.dim),
            span(format!("{:>5} ", thousands(games)), look.strong),
        ]);
        line.extend(bars::progress(
            games as f64 / person.games as f64,
            area.width.saturating_sub(19),
            colour,
            look.dim,
        ));
        line
    };
    canvas.lines(area, Ending::ALL.map(line));
}

/// One bar a game. With more games than columns, a bar is the mean of several.
fn draw_history(canvas: &mut Canvas<'_>, area: Rect, table: &TableId, scores: &[Score]) {
    let (look, columns) = (canvas.look, usize::from(area.width).max(1));
    let mean = |games: &[Score]| {
        games.iter().map(|score| f64::from(score.0)).sum::<f64>() / games.len() as f64
    };
    let means: Vec<f64> = scores.chunks(scores.len().div_ceil(columns).max(1)).map(mean).collect();
    let highest = means.iter().copied().fold(0.0, f64::max);
    let stride = (columns / means.len().max(1)).clamp(1, 4);
    let bar = |&mean: &f64| {
        (0..stride).map(move |column| if column > 0 && column + 1 == stride { 0.0 } else { mean })
    };
    let heights: Vec<f64> = means.iter().flat_map(bar).collect();
    let heading = span(format!("Scores in {}, oldest first", table.title()), look.dim);
    canvas.put(
        area,
        spread(
            heading,
            span(format!("highest bar {}", thousands(highest as u64)), look.dim),
            area.width,
        ),
    );
    let plot = Rect { y: area.y + 1, height: area.height.saturating_sub(1), ..area };
    bars::standing(canvas, plot, &heights, |column| {
        if heights[column] == highest { look.accent } else { look.good }
    });
}
