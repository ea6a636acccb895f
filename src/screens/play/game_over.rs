//! The card at the end of a person's game: the score, and where it puts them.

use ratatui::Frame;
use ratatui::layout::Layout;
use ratatui::text::{Line, Span, Text};

use super::Play;
use crate::config::Action;
use crate::framework::Context;
use crate::game::{Mode, Outcome};
use crate::league::Row;
use crate::live::verdict;
use crate::text::{ordinal, thousands};
use crate::widgets::{GameLayout, LeftAndRight, Neighbours, Popup, Styles, Window, placing};

const COLUMNS: u16 = 46;

impl Play {
    pub(super) fn draw_game_over(
        &self,
        frame: &mut Frame<'_>,
        layout: &GameLayout,
        context: &Context,
    ) {
        let (styles, game) = (&context.styles, &self.run.game);
        let verdict =
            verdict(game, styles).unwrap_or(Span::styled("The pilot gave up", styles.danger));
        let title = if game.outcome() == Some(Outcome::Won) { "You win" } else { "Game over" };
        let popup = Popup::new(title, verdict.style, styles);
        let news = self.news(styles);
        let best = self.placing.get().and_then(|placing| placing.best.as_ref());
        let neighbours = best.map(|standing| Neighbours { standing, styles });

        let heights =
            [1, news.len() as u16, neighbours.as_ref().map_or(0, Neighbours::height), 1, 1, 1];
        let size = Window::new(COLUMNS, heights.iter().sum::<u16>() + Popup::FRAME.rows);
        let place = layout.clear_of(game.snake().head(), size);
        let [heading, words, table, _, name, keys] =
            Layout::vertical(heights).areas(popup.inner(place));
        frame.render_widget(&popup, place);
        let score = Span::styled(format!("Score {}", thousands(game.score())), styles.strong);
        frame.render_widget(LeftAndRight::new(score, verdict.content), heading);
        frame.render_widget(Text::from(news), words);
        frame.render_widget(neighbours, table);

        let mut who = Line::from(Span::styled("Name ", styles.dim));
        if let Some(field) = &self.name_field {
            who.extend(field.line(30, styles));
            frame.render_widget(who, name);
            let problem = field.problem.as_deref().unwrap_or_default();
            return frame.render_widget(Line::styled(problem, styles.danger), keys);
        }
        let hint = |action: Action, label: &str| {
            let key = Span::styled(context.key_of(action), styles.accent);
            Line::from(vec![key, Span::styled(format!(" {label}"), styles.dim)])
        };
        who.push_span(Span::styled(self.run.person(context).as_str(), styles.strong));
        frame.render_widget(LeftAndRight::new(who, hint(Action::Rename, "change")), name);
        let onwards = match self.run.table.mode.has_rivals() {
            true => hint(Action::Title, "title"),
            false => hint(Action::Champions, Mode::DAILY.title()),
        };
        frame.render_widget(LeftAndRight::new(hint(Action::Restart, "play again"), onwards), keys);
    }

    /// What the game has done for the player's rank.
    fn news(&self, styles: &Styles) -> Vec<Line<'static>> {
        let best =
            self.placing.get().and_then(|placing| placing.best.as_ref()).map(|best| &best.row);
        let is_unsaved = self.placing.get().is_some_and(|placing| placing.is_unsaved);
        let mut lines = Vec::new();
        if let Some(reason) = self.run.unranked_because() {
            lines.push(Line::styled(format!("Not ranked: {reason}."), styles.accent));
            if let Some(solo) = self.run.solo().filter(|solo| solo.is_ranked()) {
                lines.push(
                    format!("What you scored before counts: {}.", thousands(solo.score)).into(),
                );
            }
        } else if let Some(now) = best.filter(|best| best.score >= self.run.game.score()) {
            let before = self.row_before.get().and_then(Option::as_ref);
            let is_new_best = before.is_none_or(|before| now.score > before.score);
            let style = if is_new_best { styles.good.bold() } else { styles.dim };
            lines.push(Line::styled(climb(before, now), style));
        } else if !is_unsaved {
            lines.push(Line::styled("Ranking it...", styles.dim));
        }
        if is_unsaved {
            lines.push(Line::styled("Scores are not being saved.", styles.danger));
        }
        if let Some(best) = best {
            lines.push(Line::styled(placing(best), styles.strong));
        }
        lines
    }
}

fn climb(before: Option<&Row>, now: &Row) -> String {
    let Some(before) = before else { return "First score: you are on the board!".to_owned() };
    if now.score <= before.score {
        return format!("Your best is still {}.", thousands(now.score));
    }
    let ranks = format!("New best! {} → {}", ordinal(before.rank), ordinal(now.rank));
    match before.rank.saturating_sub(now.rank) {
        0 => ranks,
        gained => format!("{ranks}, up {}", thousands(gained)),
    }
}
