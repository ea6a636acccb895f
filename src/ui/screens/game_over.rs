//! The card at the end of a person's game: the score, and where it puts them.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::player_card::neighbourhood;
use crate::app::Window;
use crate::app::screens::Play;
use crate::config::Action;
use crate::game::Outcome;
use crate::league::{PlayerKind, Row};
use crate::text::{ordinal, thousands};
use crate::ui::Canvas;
use crate::ui::parts::{key_of, placing, span, spread, typed};
use crate::ui::stage::{self, Staged};

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, staged: &Staged, play: &Play) {
    let (look, cx, game) = (canvas.look, canvas.cx, &play.run.game);
    let columns = area.width.min(46);
    let width = columns - 4;
    let (verdict, is_good) =
        stage::verdict(game).unwrap_or(("The pilot gave up".to_owned(), false));
    let mut lines = vec![spread(
        span(format!("Score {}", thousands(game.score())), look.strong),
        verdict,
        width,
    )];
    lines.extend(ranking(canvas, play, width));
    lines.push(Line::default());

    let hint = |action, label: &str| {
        Line::from(vec![span(key_of(action, cx), look.accent), span(format!(" {label}"), look.dim)])
    };
    let mut name = Line::from(span("Name ", look.dim));
    match &play.name_field {
        Some(field) => {
            name.extend(typed(field, 30, look));
            lines.extend([
                name,
                Line::styled(field.problem.clone().unwrap_or_default(), look.danger),
            ]);
        }
        None => {
            name.push_span(span(play.run.person(cx).as_str(), look.strong));
            let league = (!play.run.table.mode.has_rivals())
                .then(|| hint(Action::Champions, "Champions League"));
            lines.push(spread(name, hint(Action::Rename, "change"), width));
            lines.push(spread(
                hint(Action::Restart, "play again"),
                league.unwrap_or(hint(Action::Title, "title")),
                width,
            ));
        }
    }
    let place = staged.clear_of_head(area, Window::new(columns, lines.len() as u16 + 2));
    let title = if game.outcome() == Some(Outcome::Won) { "You win" } else { "Game over" };
    let inside = canvas.boxed(place, title, if is_good { look.good } else { look.danger });
    canvas.lines(inside, lines);
}

fn ranking(canvas: &Canvas<'_>, play: &Play, width: u16) -> Vec<Line<'static>> {
    let (look, cx, run) = (canvas.look, canvas.cx, &play.run);
    let standing = cx.standings.ladder(&run.table).standing(run.person(cx).as_str());
    let standing = standing.filter(|standing| standing.row.kind == PlayerKind::Person);
    let mut lines = Vec::new();
    if let Some(reason) = run.unranked_because() {
        lines.push(Line::styled(format!("Not ranked: {reason}."), look.accent));
        let solo = run.solo().filter(|solo| solo.is_ranked());
        lines.extend(solo.map(|solo| {
            Line::from(format!("What you scored alone counts: {}.", thousands(solo.score)))
        }));
    } else if let Some(now) =
        standing.as_ref().map(|standing| &standing.row).filter(|now| now.score >= run.game.score())
    {
        let is_best = play.row_before.as_ref().is_none_or(|before| now.score > before.score);
        lines.push(Line::styled(
            climb(play.row_before.as_ref(), now),
            if is_best { look.good.bold() } else { look.dim },
        ));
    } else if !cx.is_unsaved {
        return vec![Line::styled("Ranking it...", look.dim)];
    }
    if let Some(standing) = standing {
        lines.push(Line::styled(placing(&standing.row), look.strong));
        lines.extend(neighbourhood(&standing, width, look));
    }
    lines.extend(cx.is_unsaved.then(|| Line::styled("Scores are not being saved.", look.danger)));
    lines
}

fn climb(before: Option<&Row>, now: &Row) -> String {
    match before {
        None => "First score: you are on the board!".to_owned(),
        Some(before) if now.score <= before.score => {
            format!("Your best is still {}.", thousands(now.score))
        }
        Some(before) if now.rank >= before.rank => {
            format!("New best! {} → {}", ordinal(before.rank), ordinal(now.rank))
        }
        Some(before) => format!(
            "New best! {} → {}, up {}",
            ordinal(before.rank),
            ordinal(now.rank),
            thousands(before.rank - now.rank)
        ),
    }
}
