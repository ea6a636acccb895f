//! A replay above its progress bar.

use ratatui::layout::Rect;

use crate::app::screens::Viewer;
use crate::text::thousands;
use crate::ui::board::Scene;
use crate::ui::parts::span;
use crate::ui::stage::{self, Fact};
use crate::ui::{Canvas, bars};

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, viewer: &Viewer) {
    let (look, timeline) = (canvas.look, &viewer.timeline);
    let (replay, game) = (timeline.replay(), timeline.game());
    let mut staged = stage::draw(
        canvas,
        Rect { height: area.height - 1, ..area },
        &Scene::of(game),
        &viewer.table,
    );
    staged.lines(canvas, [Default::default()]);
    staged.facts(canvas, Fact::of_game(game));
    let about = [
        Fact::new("Replay", &replay.name).styled(look.accent),
        Fact::new("Speed", viewer.pace),
        Fact::new("Played", replay.played_at.date_naive()),
        Fact::new("Final", thousands(replay.score)),
        Fact::new("Ranked", if replay.is_ranked() { "yes" } else { "no" }),
    ];
    staged.facts(canvas, about);
    match stage::verdict(game) {
        Some((text, is_good)) => {
            staged.banner(canvas, &text, if is_good { look.good } else { look.danger })
        }
        None if timeline.position() == timeline.len() => {
            staged.banner(canvas, "The game was left here", look.accent)
        }
        None if viewer.is_paused => staged.banner(canvas, "Paused", look.accent),
        None => {}
    }

    let total = thousands(timeline.len());
    let steps =
        format!(" step {:>width$} of {total}", thousands(timeline.position()), width = total.len());
    let width = (staged.panel.map_or(staged.board.right(), Rect::right) - staged.board.x).max(40);
    let place = Rect::new(
        staged.board.x,
        staged.board.bottom().max(staged.panel.map_or(0, Rect::bottom)),
        width,
        1,
    )
    .clamp(area);
    let share = timeline.position() as f64 / timeline.len().max(1) as f64;
    let mut bar =
        bars::progress(share, place.width.saturating_sub(steps.len() as u16), look.good, look.dim);
    bar.push_span(span(steps, look.text));
    canvas.put(place, bar);
}
