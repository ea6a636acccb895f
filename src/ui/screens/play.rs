//! A person's game.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::game_over;
use crate::app::screens::{Phase, Play};
use crate::app::{Finale, Run, Window};
use crate::config::Action;
use crate::ranking::top_percent;
use crate::text::{clip, ordinal, percent, thousands};
use crate::ui::board::Scene;
use crate::ui::parts::{key_of, span};
use crate::ui::stage::{self, Fact, Staged};
use crate::ui::{Canvas, big_text};

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, play: &Play) {
    let (look, cx, run) = (canvas.look, canvas.cx, &play.run);
    let finale = if let Phase::Over(finale) = play.phase { finale } else { Finale::STILL };
    let scene =
        Scene { facing: play.facing(), finale, ghost: play.ghost(cx), ..Scene::of(&run.game) };
    let mut staged = stage::draw(canvas, area, &scene, &run.table);
    staged.lines(canvas, [Line::default()]);
    if !run.table.mode.has_rivals() && !look.theme.is_ascii {
        let digits = big_text::number(run.game.score().0);
        staged.lines(canvas, digits.map(|row| Line::styled(row, look.good).right_aligned()));
    }
    let best =
        cx.standings.ladder(&run.table).own_row(run.person(cx)).map(|row| thousands(row.score));
    let mut facts = Fact::of_game(&run.game);
    facts.insert(1, Fact::new("Best", best.unwrap_or_else(|| "none yet".to_owned())));
    facts.extend(scene.ghost.map(|ghost| Fact::new("Ghost's apples", ghost.apples())));
    staged.facts(canvas, facts);
    let speed = run
        .game
        .fixed_step_time()
        .map_or(run.speed.to_string(), |time| format!("{} ms", time.as_millis()));
    staged.facts(canvas, [Fact::new("Speed", speed), Fact::new("Steering", run.person(cx))]);
    if !matches!(play.phase, Phase::Over(_)) {
        chase(canvas, &mut staged, run);
    }

    match play.phase {
        Phase::Running => {}
        Phase::Ready if run.game.steps() == 0 => {
            staged.banner(canvas, "Press an arrow key to start", look.accent)
        }
        Phase::Ready => staged.banner(canvas, "Press an arrow key to go on", look.accent),
        Phase::Paused => pause(canvas, area, &staged),
        Phase::Over(finale) if finale.is_over() => game_over::draw(canvas, area, &staged, play),
        Phase::Over(_) => {
            let (verdict, is_good) = stage::verdict(&run.game).unwrap_or_default();
            staged.banner(canvas, &verdict, if is_good { look.good } else { look.danger });
        }
    }
}

/// The live rank, and who is next.
fn chase(canvas: &mut Canvas<'_>, staged: &mut Staged, run: &Run) {
    let (look, cx, score) = (canvas.look, canvas.cx, run.game.score());
    if let Some(reason) = run.unranked_because() {
        return staged.facts(canvas, [Fact::new("Not ranked", reason).styled(look.accent)]);
    }
    let ladder = cx.standings.ladder(&run.table);
    let (rank, of) = ladder.rank_for(score, run.person(cx));
    let mut facts =
        vec![Fact::new("Rank", ordinal(rank)), Fact::new("Top", percent(top_percent(rank, of)))];
    facts.truncate(if !run.table.mode.has_rivals() { usize::from(of > 1) } else { 2 });
    match ladder.next_to_beat(score) {
        Some(next) => facts.extend([
            Fact::new("To beat", thousands(next.score)).styled(look.accent),
            Fact::new("", clip(&next.label(), 22)).styled(look.text),
            Fact::new("Behind by", thousands(next.score.0 - score.0)),
        ]),
        None => facts.push(Fact::new("To beat", "nobody").styled(look.good)),
    }
    staged.facts(canvas, facts);
}

fn pause(canvas: &mut Canvas<'_>, area: Rect, staged: &Staged) {
    let (look, cx) = (canvas.look, canvas.cx);
    let lines =
        [(Action::Pause, "go on"), (Action::Restart, "restart"), (Action::Title, "save and leave")]
            .map(|(action, label)| {
                Line::from(vec![
                    span(format!("{:>6}  ", key_of(action, cx)), look.accent),
                    label.into(),
                ])
            });
    let place = staged.clear_of_head(area, Window::new(28, 5));
    let inside = canvas.boxed(place, "Paused", look.accent);
    canvas.lines(inside, lines);
}
