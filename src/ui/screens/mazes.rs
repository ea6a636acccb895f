//! The list of mazes, and a preview of the selected one.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Text};

use crate::app::Window;
use crate::app::fit::Scale;
use crate::app::screens::Mazes;
use crate::game::Game;
use crate::league::TableId;
use crate::text::{clip, pad, printable_lines, thousands};
use crate::ui::Canvas;
use crate::ui::board::{self, Scene};
use crate::ui::parts::{centred, first_shown, span, window_of};

const LIST_COLUMNS: u16 = 24;

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, mazes: &Mazes) {
    let (look, page) = (canvas.look, canvas.page(area, "Mazes", Window::new(126, 42)));
    let Some(levels) = &canvas.cx.levels else { return };
    // The preview needs the row that a page leaves above the footer.
    let page = Rect { height: page.height + 1, ..page };
    let [side, preview] = page.layout(
        &Layout::horizontal([Constraint::Length(LIST_COLUMNS), Constraint::Fill(1)]).spacing(2),
    );
    let list_rows = (levels.len() as u16 + 1).min(side.height.saturating_sub(7));
    let [list, about] =
        side.layout(&Layout::vertical([Constraint::Length(list_rows), Constraint::Fill(1)]));
    let first = first_shown(mazes.selected, levels.len(), list.height.saturating_sub(1));
    let rows =
        levels.iter().enumerate().skip(first).take(list.height.saturating_sub(1).into()).map(
            |(index, listed)| {
                let name = listed.item.as_ref().map_or(listed.id.as_str(), |level| level.name());
                let origin = if listed.is_built_in { "" } else { "yours" };
                Line::styled(
                    format!(" {} {origin:5} ", pad(&clip(name, 16), 16)),
                    look.row(index == mazes.selected),
                )
            },
        );
    canvas.lines(list, rows);
    match &mazes.preview {
        Some(Ok(game)) => {
            canvas.lines(about, facts(canvas, game));
            draw_preview(canvas, preview, game);
        }
        Some(Err(problem)) => {
            canvas.prose(preview, Text::styled(printable_lines(problem), look.danger))
        }
        None => {}
    }
}

fn facts(canvas: &Canvas<'_>, game: &Game) -> Vec<Line<'static>> {
    let (look, cx, board) = (canvas.look, canvas.cx, game.board());
    let best = cx
        .standings
        .ladder(&TableId::of(game.setup()))
        .own_row(&cx.name)
        .map(|row| thousands(row.score));
    let facts = [
        ("Edges", format!("◄ {} ►", board.edges().id())),
        ("Size", board.size().to_string()),
        ("Cells", thousands(board.reachable())),
        ("Best", best.unwrap_or_else(|| "none yet".to_owned())),
        ("By", board.level().and_then(|level| level.author()).unwrap_or("unknown").to_owned()),
    ];
    facts
        .map(|(label, value)| {
            Line::from(vec![span(format!(" {label:7}"), look.dim), span(value, look.strong)])
        })
        .to_vec()
}

/// A maze too large for the preview shows its top left part.
fn draw_preview(canvas: &mut Canvas<'_>, area: Rect, game: &Game) {
    let (theme, size) = (canvas.look.theme, game.board().size());
    let scale = Scale::largest(size, window_of(area), theme).unwrap_or(Scale::smallest(theme));
    let framed = scale.framed(size);
    let place =
        Rect { y: area.y, width: framed.columns, height: framed.rows, ..centred(area, framed) };
    board::framed(canvas, place, &Scene::of(game), scale);
}
