//! What stands beside the board: apples and time first, then the rank and the next goal.

use std::time::Duration;

use ratatui::text::Line;

use super::{Placing, Play, splits};
use crate::app::Context;
use crate::widgets::{Fact, Panel, Styles};
use zmica_core::game::{Game, Reading, Score};
use zmica_core::league::Division;
use zmica_core::text::{minutes, ordinal, seconds, thousands};

/// All that a step without an apple can change in the panel.
#[derive(Default, PartialEq)]
pub(super) struct PanelFigures {
    score: Score,
    time: Duration,
    readings: Vec<Reading>,
    ghost_apples: Option<u32>,
    unranked_because: Option<&'static str>,
}

impl Play {
    pub(super) fn panel_figures(&self, context: &Context) -> PanelFigures {
        let game = &self.run.game;
        PanelFigures {
            score: game.score(),
            time: game.time().unwrap_or(Duration::from_secs(self.run.duration().as_secs())),
            readings: game.readings(),
            ghost_apples: self.ghost(context).map(Game::apples),
            unranked_because: self.run.unranked_because(),
        }
    }

    pub(super) fn panel<'a>(&self, context: &'a Context) -> Panel<'a> {
        let (styles, run) = (&context.styles, &self.run);
        let mut panel = Panel::new(run.table.title(), styles);
        panel.gap();
        panel.headline("Apples", run.game.apples());
        if let Some(time) = run.game.time() {
            panel.fact(Fact::new("Time", seconds(time)));
            let best = self.best_splits.get().map_or(&[][..], Vec::as_slice);
            splits::add_to(&mut panel, run.game.splits(), best, styles);
        } else if !run.game.has_time_limit() {
            panel.fact(Fact::new("Time", minutes(run.duration())));
        }
        panel.readings(&run.game);
        let best = self.prospects.placing().and_then(|placing| placing.best.as_ref());
        let best = best.map(|best| match best.apples.filter(|_| run.table.mode.has_rivals()) {
            Some(apples) => thousands(apples),
            None => run.table.shown(best.score),
        });
        panel.fact(Fact::new("Best", best.unwrap_or("none yet".to_owned())));
        if let Some((name, ghost)) = self.ghost_name().zip(self.ghost(context)) {
            panel.fact(Fact::new(format!("Ghost {name}"), ghost.apples()));
        }
        if run.game.fixed_step_time().is_none() {
            panel.fact(Fact::new("Speed", run.recorded_speed()));
        }
        panel.fact(Fact::new("Player", &context.player.name));
        panel.gap();
        match (run.unranked_because(), self.prospects.placing()) {
            _ if let Some(score) = self.score_to_beat() => {
                panel.fact(Fact::new("To beat", score).styled(styles.accent));
            }
            _ if self.is_over() => {}
            (Some(reason), _) => panel.fact(Fact::new("Not ranked", reason).styled(styles.accent)),
            (None, _) if run.table.mode.is_timed() => {}
            (None, Some(placing)) => self.add_chase(&mut panel, placing, styles),
            (None, None) => {}
        }
        self.add_marks(&mut panel, styles);
        panel
    }

    /// They light up as this game passes them.
    fn add_marks(&self, panel: &mut Panel<'_>, styles: &Styles) {
        let marks = self.prospects.marks();
        if !marks.is_empty() {
            panel.gap();
            panel.line(Line::styled("Pilots to pass", styles.text));
        }
        for mark in marks {
            let style = if self.run.game.score() > mark.score { styles.good } else { styles.dim };
            panel.pair(Line::styled(mark.pilot.name, style), Line::styled(mark.to_string(), style));
        }
    }

    fn add_chase(&self, panel: &mut Panel<'_>, placing: &Placing, styles: &Styles) {
        let Placing { rank, of, .. } = *placing;
        // Before the first apple everyone is last, which is no news.
        if self.run.game.apples() > 0 && of > 1 {
            let label =
                if self.run.table.has_rivals() { Division::of(rank, of).title() } else { "Rank" };
            panel.fact(Fact::new(label, ordinal(rank)));
        }
        if let Some(goal) = placing.goals.first() {
            panel.line(Line::styled(goal.effort(), styles.accent));
            panel.line(goal.reward());
        }
    }
}
