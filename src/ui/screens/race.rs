//! Two boards side by side.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::watch;
use crate::app::Window;
use crate::app::fit::Scale;
use crate::app::screens::Race;
use crate::text::thousands;
use crate::ui::board::{self, Scene};
use crate::ui::parts::{centred, span, spread};
use crate::ui::{Canvas, bars, stage};

/// What the lines above a board need.
const MIN_LANE_COLUMNS: u16 = 30;

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, race: &Race) {
    let (look, cx) = (canvas.look, canvas.cx);
    let size = race.lanes[0].run.game.board().size();
    let scale = Scale::largest(size, Race::room(cx.window), look.theme)
        .unwrap_or(Scale::smallest(look.theme));
    let framed = scale.framed(size);
    let width = framed.columns.max(MIN_LANE_COLUMNS);
    let all = centred(area, Window::new(2 * width + 2, framed.rows + Race::SPARE_ROWS - 1));
    for (index, flight) in race.lanes.iter().enumerate() {
        let (game, lane) =
            (&flight.run.game, Rect { x: all.x + index as u16 * (width + 2), width, ..all });
        let wins =
            format!("{} {}", race.wins[index], if race.wins[index] == 1 { "win" } else { "wins" });
        let (score, steps) = (thousands(game.score()), thousands(game.steps()));
        let filled = game.snake().length() as f64 / game.board().reachable() as f64;
        let lines = [
            spread(span(flight.pilot.driver.title(), look.accent), span(wins, look.dim), width - 2),
            spread(
                span(format!("Score {score}"), look.strong),
                span(format!("{steps} steps"), look.dim),
                width - 2,
            ),
            bars::progress(filled, width - 2, look.good, look.dim),
        ];
        canvas.lines(Rect { x: lane.x + 1, width: width - 2, ..lane }, lines);
        let place = centred(Rect { y: lane.y + 3, height: framed.rows, ..lane }, framed);
        board::framed(canvas, place, &Scene::of_flight(flight, cx), scale);
        if let Some((text, style)) = watch::ending(canvas, flight) {
            stage::banner(canvas, place, place.bottom() - 1, &text, style);
        }
    }
    let verdict = match (race.result, race.leader()) {
        (Some(_), Some(lane)) => Line::styled(
            format!("{} wins the race!", race.lanes[lane].pilot.driver.title()),
            look.good.bold(),
        ),
        (Some(_), None) => Line::styled("A dead heat!", look.good.bold()),
        (None, _) if race.is_paused => Line::styled("Paused", look.accent),
        (None, _) => Line::styled(format!("{size}, the same seed, {}", race.pace), look.dim),
    };
    canvas.put(Rect { y: all.bottom() - 1, height: 1, ..all }, verdict.centered());
    for flight in race.lanes.iter().filter(|_| race.is_paused) {
        watch::forfeit(canvas, area, flight);
    }
}
