//! The list of recent games.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::app::Window;
use crate::app::screens::Replays;
use crate::replay::Steering;
use crate::store::Listing;
use crate::text::{clip, pad, thousands};
use crate::ui::Canvas;
use crate::ui::parts::first_shown;

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, replays: &Replays) {
    let (look, area) = (canvas.look, canvas.page(area, "Replays", Window::new(100, 54)));
    let Some(games) = &canvas.cx.recent else { return };
    if games.is_empty() {
        return canvas.placeholder(
            area,
            "No games yet. The last 50 that people play are kept here.".to_owned(),
        );
    }
    let date_format = if area.width >= 90 { "%Y-%m-%d %H:%M" } else { "%m-%d %H:%M" };
    let (date_columns, game_columns) = (
        date_format.len() + 2 * usize::from(area.width >= 90),
        if area.width >= 90 { 26 } else { 16 },
    );
    let cells = |[date, name, game, score, ending]: [&str; 5]| {
        let game = pad(&clip(game, game_columns), game_columns);
        pad(
            &format!(" {date:date_columns$}  {} {game} {score:>13}  {ending}", pad(name, 16)),
            area.width.into(),
        )
    };
    let first = first_shown(replays.selected, games.len(), area.height.saturating_sub(1));
    let rows = games.iter().enumerate().skip(first).map(|(index, listed)| {
        let (game, date) = (&listed.game, listed.game.played_at.format(date_format).to_string());
        let row = cells([
            &date,
            game.name.as_str(),
            &game.table.title(),
            &thousands(game.score),
            ending(listed),
        ]);
        Line::styled(row, look.row(index == replays.selected))
    });
    let heading =
        Line::styled(cells(["UTC", "name", "game", "score", "end"]), look.dim.underlined());
    canvas.lines(area, [heading].into_iter().chain(rows));
}

fn ending(listed: &Listing) -> &'static str {
    match listed.steering {
        Steering::Assisted => "assisted",
        _ if !listed.ranked => "unranked",
        _ => listed.ending.phrase(),
    }
}
