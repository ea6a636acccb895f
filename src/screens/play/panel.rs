//! The score beside the board, the live rank, and who is next.

use ratatui::text::Line;

use super::{Placing, Play};
use crate::framework::Context;
use crate::ranking::top_percent;
use crate::text::{clip, ordinal, percent, thousands};
use crate::widgets::{Fact, Panel, Styles, big_text};

impl Play {
    pub(super) fn panel<'a>(&self, context: &'a Context) -> Panel<'a> {
        let (styles, run) = (&context.styles, &self.run);
        let mut panel = Panel::new(run.table.title(), styles);
        panel.gap();
        // The league's points have too many digits to be written large.
        if !run.table.mode.has_rivals() && !styles.theme.is_ascii {
            for row in big_text::number(run.game.score().0) {
                panel.line(Line::styled(row, styles.good).right_aligned());
            }
        }
        panel.score(&run.game);
        let best = self.placing.get().and_then(|placing| placing.best.as_ref());
        panel.fact(Fact::new(
            "Best",
            best.map_or("none yet".to_owned(), |best| thousands(best.row.score)),
        ));
        panel.readings(&run.game);
        if let Some(ghost) = self.ghost(context) {
            panel.fact(Fact::new("Ghost's apples", ghost.apples()));
        }
        panel.gap();
        panel.fact(match run.game.fixed_step_time() {
            Some(time) => Fact::new("Speed", format!("{} ms", time.as_millis())),
            None => Fact::new("Speed", run.speed),
        });
        panel.fact(Fact::new("Steering", run.person(context)));
        panel.gap();
        match (run.unranked_because(), self.placing.get()) {
            _ if self.is_over() => {}
            (Some(reason), _) => panel.fact(Fact::new("Not ranked", reason).styled(styles.accent)),
            (None, Some(placing)) => self.add_chase(&mut panel, placing, styles),
            (None, None) => {}
        }
        panel
    }

    fn add_chase(&self, panel: &mut Panel<'_>, placing: &Placing, styles: &Styles) {
        if placing.of > 1 {
            panel.fact(Fact::new("Rank", ordinal(placing.rank)));
        }
        if self.run.table.mode.has_rivals() {
            panel.fact(Fact::new("Top", percent(top_percent(placing.rank, placing.of))));
        }
        let Some(next) = &placing.next_to_beat else {
            return panel.fact(Fact::new("To beat", "nobody").styled(styles.good));
        };
        let behind = next.score.0.saturating_sub(self.run.game.score().0);
        panel.fact(Fact::new("To beat", thousands(next.score)).styled(styles.accent));
        panel.fact(Fact::new("", clip(&next.label(), 22)).styled(styles.text));
        panel.fact(Fact::new("Behind by", thousands(behind)));
    }
}
