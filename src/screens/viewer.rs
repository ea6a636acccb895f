//! A replay above its progress bar, with a pause, steps both ways and seeking.

use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Span;

use super::{Play, SIDEWAYS};
use crate::config::Action;
use crate::framework::{Binding, Context, Keys, Screen};
use crate::league::TableId;
use crate::live::{GamePlan, Pace, Run, verdict};
use crate::replay::Timeline;
use crate::text::thousands;
use crate::widgets::{BoardView, Fact, GameLayout, Panel, Scene, Styles, Window, charts};

/// Left and right move by one of so many parts of the game, and the page keys by five.
const PARTS: usize = 50;

pub(crate) struct Viewer {
    timeline: Timeline,
    table: TableId,
    pace: Pace,
    is_paused: bool,
}

impl Viewer {
    pub(crate) fn new(timeline: Timeline) -> Viewer {
        let replay = timeline.replay();
        Viewer {
            pace: replay.speed.into(),
            table: TableId::of(&replay.setup),
            is_paused: timeline.len() == 0,
            timeline,
        }
    }

    fn is_at_end(&self) -> bool {
        self.timeline.position() == self.timeline.len()
    }

    fn shift(&mut self, steps: isize) {
        self.timeline.seek(self.timeline.position().saturating_add_signed(steps));
        self.is_paused |= self.is_at_end();
    }

    fn seek(&mut self, action: Action, _: &mut Context) {
        let part = self.timeline.len().div_ceil(PARTS) as isize;
        self.shift(match action {
            Action::Left => -part,
            Action::Right => part,
            Action::PageUp => -5 * part,
            Action::PageDown => 5 * part,
            Action::First => isize::MIN,
            _ => isize::MAX,
        });
    }

    fn step(&mut self, action: Action, _: &mut Context) {
        self.is_paused = true;
        self.shift(if action == Action::Step { 1 } else { -1 });
    }

    fn toggle_pause(&mut self, action: Action, context: &mut Context) {
        match self.is_at_end() {
            true => self.restart(action, context),
            false => self.is_paused = !self.is_paused,
        }
    }

    fn restart(&mut self, _: Action, _: &mut Context) {
        self.is_paused = false;
        self.shift(isize::MIN);
    }

    fn take_over(&mut self, _: Action, context: &mut Context) {
        // From the end of a game that is over, the last step is taken back.
        if self.timeline.game().outcome().is_some() {
            self.shift(-1);
        }
        let plan = GamePlan::like(&self.timeline.replay().setup);
        let run = Run::branching_from(&self.timeline, context);
        let play = Play::taking_over(run, plan, context);
        context.start(play);
    }

    fn panel<'a>(&self, styles: &'a Styles) -> Panel<'a> {
        let replay = self.timeline.replay();
        let mut panel = Panel::new(self.table.title(), styles);
        panel.gap();
        panel.apples(self.timeline.game());
        panel.readings(self.timeline.game());
        panel.gap();
        panel.fact(Fact::new("Replay", &replay.name).styled(styles.accent));
        panel.fact(Fact::new("Speed", self.pace));
        panel.fact(Fact::new("Played", replay.played_at.date_naive()));
        panel.fact(Fact::new("Apples in all", thousands(replay.apples)));
        panel.fact(Fact::new("Ranked", if replay.is_ranked() { "yes" } else { "no" }));
        panel
    }

    fn banner(&self, styles: &Styles) -> Option<Span<'static>> {
        let words = match verdict(self.timeline.game(), styles) {
            Some(verdict) => return Some(verdict),
            None if self.is_at_end() => "The game was left here",
            None if self.is_paused => "Paused",
            None => return None,
        };
        Some(Span::styled(words, styles.accent))
    }
}

impl Keys for Viewer {
    fn bindings(&self) -> Vec<Binding<Viewer>> {
        let pause = if self.is_paused { "go on" } else { "pause" };
        vec![
            Binding::back(),
            Binding::new(&[Action::Pause], pause, Viewer::toggle_pause),
            Binding::new(SIDEWAYS, "seek", Viewer::seek),
            Binding::new(&[Action::StepBack, Action::Step], "step", Viewer::step),
            Binding::new(Pace::KEYS, "speed", |viewer, action, _| viewer.pace.adjust(action)),
            Binding::new(&[Action::Autopilot], "take over", Viewer::take_over),
            Binding::new(&[Action::PageUp, Action::PageDown], "seek far", Viewer::seek),
            Binding::new(&[Action::First, Action::Last], "start, end", Viewer::seek),
            Binding::new(&[Action::Restart], "from the start", Viewer::restart),
        ]
    }
}

impl Screen for Viewer {
    fn tick_period(&self, _: &Context) -> Option<Duration> {
        (!self.is_paused).then(|| self.pace.period())
    }

    fn tick(&mut self, _: &mut Context) {
        self.shift(self.pace.steps_a_tick() as isize);
    }

    fn pause(&mut self) {
        self.is_paused = true;
    }

    /// The progress bar takes a row more than the game did, if the board has left none.
    fn needs(&self, context: &Context) -> Window {
        GameLayout::needs_with(1, self.timeline.game().board().size(), &context.styles.theme)
    }

    fn table(&self) -> Option<TableId> {
        Some(self.table.clone())
    }

    fn glides(&self) -> bool {
        true
    }

    fn about(&self) -> Vec<String> {
        vec!["Taking over starts an unranked game from the moment shown.".to_owned()]
    }

    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, context: &Context) {
        let (styles, timeline) = (&context.styles, &self.timeline);
        let [above, _] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        let layout = GameLayout::new(above, timeline.game().board().size(), &styles.theme);
        let mut scene = Scene { glide: context.glide, ..Scene::of(timeline.game()) };
        let turns = timeline.replay().turns.as_deref().unwrap_or_default();
        scene.facing = turns.get(timeline.position()).copied().unwrap_or(scene.facing);
        let board = BoardView::new(scene, layout.scale, styles);
        frame.render_widget(board.banner(self.banner(styles)), layout.board);
        frame.render_widget(self.panel(styles), layout.panel);

        let total = thousands(timeline.len());
        let step = thousands(timeline.position());
        let label = format!("step {step:>width$} of {total}", width = total.len());
        let share = timeline.position() as f64 / timeline.len().max(1) as f64;
        let game = layout.board.union(layout.panel);
        let place = Rect { y: game.bottom(), height: 1, ..game };
        frame.render_widget(charts::gauge(label, share, styles.good, styles), place);
    }
}
