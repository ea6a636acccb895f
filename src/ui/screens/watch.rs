//! A pilot's game, with its mind beside it.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Text;

use super::mind;
use crate::app::Flight;
use crate::app::screens::Watch;
use crate::game::Outcome;
use crate::text::{printable_lines, thousands};
use crate::ui::Canvas;
use crate::ui::board::Scene;
use crate::ui::look::cycling;
use crate::ui::stage::{self, Fact};

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, watch: &Watch) {
    let (look, cx, flight) = (canvas.look, canvas.cx, &watch.flight);
    let (run, game, tally) = (&flight.run, &flight.run.game, watch.tally);
    let mut staged = stage::draw(canvas, area, &Scene::of_flight(flight, cx), &run.table);
    let mut facts = Fact::of_game(game);
    facts.insert(1, Fact::new("Steering", flight.pilot.driver.title()).styled(look.accent));
    if !run.table.mode.has_rivals() {
        let filled = 100.0 * game.snake().length() as f64 / game.board().reachable() as f64;
        facts.extend([
            Fact::new("Filled", format!("{filled:.1}%")),
            Fact::new("Steps", thousands(game.steps())),
        ]);
    }
    facts.push(Fact::new("Speed", watch.pace));
    facts.extend(
        run.unranked_because().map(|reason| Fact::new("Not ranked", reason).styled(look.accent)),
    );
    staged.facts(canvas, facts);
    let (best, mean) = match tally.mean() {
        _ if tally.games == 0 => ("-".to_owned(), "-".to_owned()),
        mean @ ..1000.0 => (thousands(tally.best), format!("{mean:.1}")),
        mean => (thousands(tally.best), thousands(mean as u64)),
    };
    staged.facts(
        canvas,
        [
            Fact::new("Games", thousands(tally.games)),
            Fact::new("Best", best),
            Fact::new("Mean", mean),
        ],
    );
    mind::draw(canvas, &mut staged, flight);

    match ending(canvas, flight) {
        Some((text, style)) => staged.banner(canvas, &text, style),
        None if watch.is_paused => staged.banner(canvas, "Paused", look.accent),
        None => {}
    }
    if watch.is_paused {
        forfeit(canvas, area, flight);
    }
}

/// The words for a flight that is over. Those of a win run through the party's colours.
pub(super) fn ending(canvas: &Canvas<'_>, flight: &Flight) -> Option<(String, Style)> {
    let (look, game, finale) = (canvas.look, &flight.run.game, flight.finale?);
    let given_up =
        if flight.forfeit.is_some() { "Forfeited" } else { "Stalled: too long without eating" };
    let (text, is_good) = stage::verdict(game).unwrap_or((given_up.to_owned(), false));
    Some(match game.outcome() {
        Some(Outcome::Won) => {
            (text, look.good.fg(cycling(&look.palette.party, usize::from(finale.frame) / 3)))
        }
        _ => (text, if is_good { look.good } else { look.danger }),
    })
}

pub(super) fn forfeit(canvas: &mut Canvas<'_>, area: Rect, flight: &Flight) {
    if let Some(forfeit) = &flight.forfeit {
        let text = Text::from(printable_lines(&forfeit.0));
        let title = format!("Your bot forfeits on move {}", thousands(flight.run.game.steps() + 1));
        canvas.popup(area, &title, canvas.look.danger, 76, text);
    }
}
