//! The tabs and the table, with the selected player's card below or beside them.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};

use super::player_card;
use crate::app::fit::{is_wide, leaderboard_rows};
use crate::app::screens::{Leaderboard, Prompt};
use crate::config::Action;
use crate::league::{PlayerKind, Row, TableId};
use crate::text::{pad, percent, thousands};
use crate::ui::Canvas;
use crate::ui::parts::{first_shown, key_of, span, spread, typed};

const TABLE_COLUMNS: u16 = 78;
const CARD_COLUMNS: u16 = 46;

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, board: &Leaderboard) {
    let (cx, is_wide) = (canvas.cx, is_wide(canvas.cx.window));
    let columns = TABLE_COLUMNS + if is_wide { CARD_COLUMNS + 2 } else { 0 };
    let page = area.inner(Margin::new(1, 0)).centered_horizontally(Constraint::Length(columns));
    let rows = [1, 1, 1 + leaderboard_rows(cx.window)].map(Constraint::Length);
    let [tabs, status, table, below] =
        page.layout(&Layout::vertical(rows.into_iter().chain([Constraint::Fill(1)])));
    let table = Rect { width: table.width.min(TABLE_COLUMNS), ..table };
    draw_tabs(canvas, tabs, board);
    canvas.put(status, status_line(canvas, board, page.width));
    match board.row(board.selected, cx) {
        Some(selected) => {
            draw_table(canvas, table, board);
            let beside = Rect {
                x: table.right() + 2,
                width: page.width.saturating_sub(table.width + 2),
                ..table
            };
            player_card::draw(
                canvas,
                if is_wide { beside } else { below },
                &board.table,
                &selected,
            );
        }
        None => {
            canvas.placeholder(Rect { width: page.width, ..table }, how_to_get_in(canvas, board))
        }
    }
    if let Some(Prompt::EndSeason) = board.prompt {
        let text = "Every simulated rival plays once more and keeps their best, so people can only fall. \
                    This cannot be undone.\n\nEnter or y ends the season. Any other key keeps it.";
        let title = format!("End season {}?", cx.standings.season().unwrap_or(1));
        canvas.popup(area, &title, canvas.look.danger, 56, Text::from(text));
    }
}

fn draw_tabs(canvas: &mut Canvas<'_>, area: Rect, board: &Leaderboard) {
    let (look, tables) = (canvas.look, board.tabs(canvas.cx));
    let tab = |id: &TableId| {
        span(format!(" {} ", id.title()), if *id == board.table { look.selected } else { look.dim })
    };
    let mut tabs: Vec<Span> = tables.iter().map(tab).collect();
    let mut open = tables.iter().position(|id| *id == board.table).unwrap_or(0);
    let heading = span("Leaderboard ", look.accent);
    let room = usize::from(area.width).saturating_sub(heading.width() + 2);
    // Tabs leave on the left until the open one shows.
    let mut has_left = false;
    while open > 0 && tabs[..=open].iter().map(Span::width).sum::<usize>() > room {
        tabs.remove(0);
        (open, has_left) = (open - 1, true);
    }
    let has_right = tabs.iter().map(Span::width).sum::<usize>() > room;
    canvas.put(
        area,
        Line::from_iter(
            [heading, span(if has_left { "◄" } else { " " }, look.accent)].into_iter().chain(tabs),
        ),
    );
    if has_right {
        canvas.put(area, Line::from(span(" ►", look.accent)).right_aligned());
    }
}

fn status_line(canvas: &Canvas<'_>, board: &Leaderboard, columns: u16) -> Line<'static> {
    let (look, cx) = (canvas.look, canvas.cx);
    if let Some(Prompt::Find { field, .. }) = &board.prompt {
        let mut line = Line::from(span("Find a name or #rank: ", look.accent));
        line.extend(typed(field, 20, look));
        return spread(line, span(field.problem.clone().unwrap_or_default(), look.danger), columns);
    }
    let count = board.ladder(cx).len();
    let mut facts =
        vec![format!("{} {}", thousands(count), if count == 1 { "player" } else { "players" })];
    if board.table.mode.has_rivals() {
        facts.push(match cx.standings.season() {
            _ if cx.is_league_busy => "the rivals are playing...".to_owned(),
            Some(season) => format!(
                "season {} ({} ends it) · sim: simulated rival",
                thousands(season),
                key_of(Action::Season, cx)
            ),
            None => "the rivals could not be loaded".to_owned(),
        });
    }
    facts.extend(board.people.as_ref().map(|_| "people only".to_owned()));
    Line::styled(facts.join(" · "), look.dim)
}

fn draw_table(canvas: &mut Canvas<'_>, area: Rect, board: &Leaderboard) {
    let (look, cx, is_classic) = (canvas.look, canvas.cx, !board.table.mode.has_rivals());
    let cells = |rank: &str, name: &str, score: &str, top: &str| {
        format!("{rank:>9}  {} {score:>13} {top:>9}", pad(name, 20))
    };
    let last_column = if is_classic { "speed" } else { "moved" };
    let heading = format!(" {} {last_column:>9}  date", cells("rank", "name", "score", "top %"));
    let mut lines = vec![Line::styled(pad(&heading, area.width.into()), look.dim.underlined())];
    let first = first_shown(board.selected, board.len(cx), area.height.saturating_sub(1));
    for (index, row) in
        (first..).map_while(|index| Some((index, board.row(index, cx)?))).take(area.height.into())
    {
        let is_me = row.kind == PlayerKind::Person && row.name.parse() == Ok(cx.name.clone());
        let style = match row.kind {
            _ if index == board.selected => look.selected,
            _ if is_me => look.accent,
            PlayerKind::Simulated => look.text,
            PlayerKind::Person | PlayerKind::Bot => look.strong,
        };
        let (movement, colour) = if is_classic {
            (row.speed.map(|speed| speed.to_string()).unwrap_or_default(), style)
        } else {
            movement(canvas, &row)
        };
        let main = cells(
            &thousands(row.rank),
            &row.label(),
            &thousands(row.score),
            &percent(row.top_percent()),
        );
        let date = row.played_at.map(|time| time.date_naive().to_string()).unwrap_or_default();
        lines.push(Line::from(vec![
            span(format!("{}{main} ", if is_me { '►' } else { ' ' }), style),
            span(format!("{movement:>9}"), if index == board.selected { style } else { colour }),
            span(format!("  {date:10}"), style),
        ]));
    }
    canvas.lines(area, lines);
}

fn movement(canvas: &Canvas<'_>, row: &Row) -> (String, Style) {
    let look = canvas.look;
    match row.moved {
        None => (String::new(), look.text),
        Some(0) => ("=".to_owned(), look.dim),
        Some(up @ 1..) => (format!("▲{}", thousands(up)), look.good),
        Some(down) => (format!("▼{}", thousands(-down)), look.danger.not_bold()),
    }
}

fn how_to_get_in(canvas: &Canvas<'_>, board: &Leaderboard) -> String {
    let (cx, table) = (canvas.cx, board.table.title());
    if board.table.mode.has_rivals() && cx.is_league_busy {
        return "The rivals are on their way...".to_owned();
    }
    let who = if board.people.is_some() { "No person" } else { "Nobody" };
    format!(
        "{who} has a score in {table} yet.\nPlay a game of it to be the first: {} goes to the title.",
        key_of(Action::Title, cx)
    )
}
