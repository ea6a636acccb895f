//! A replay above its progress bar, with a pause, steps both ways and seeking.

mod game;
mod round;

use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::text::Span;

use super::SIDEWAYS;
use crate::app::{Binding, Context, Keys, Screen};
use crate::config::Action;
use crate::gameplay::Pace;
use crate::widgets::{BoardView, Fact, GameLayout, Panel, Scale, Styles, Window, charts};
use zmica_core::game::{Game, Setup, Speed};
use zmica_core::playable::{ArenaGame, Playable};
use zmica_core::replay::{AnyReplay, Timeline};
use zmica_core::text::thousands;

/// Left and right move by one of so many parts of the game, and the page keys by five.
const PARTS: usize = 50;

/// How a kind of game is shown.
pub(crate) trait Viewable: Playable {
    /// Starts a game from the moment shown, if this kind allows that.
    const TAKE_OVER: Option<fn(&mut Timeline<Self>, &mut Context)>;
    const ABOUT: &str;

    fn speed(record: &Self::Record) -> Speed;

    fn setup(record: &Self::Record) -> Option<&Setup>;

    fn board<'a>(timeline: &Timeline<Self>, scale: Scale, context: &'a Context) -> BoardView<'a>;

    fn panel<'a>(timeline: &Timeline<Self>, styles: &'a Styles) -> Panel<'a>;

    /// How the game has ended, if it has by the moment shown.
    fn verdict(timeline: &Timeline<Self>, styles: &Styles) -> Option<Span<'static>>;
}

pub(crate) fn viewer_of(replay: AnyReplay) -> Box<dyn Screen> {
    match replay {
        AnyReplay::Solo(game) => Box::new(Viewer::<Game>::new(Timeline::new(game))),
        AnyReplay::Round(round) => Box::new(Viewer::<ArenaGame>::new(Timeline::new(round))),
    }
}

pub(crate) struct Viewer<G: Viewable> {
    timeline: Timeline<G>,
    pace: Pace,
    is_paused: bool,
    /// Where the progress bar was drawn, without its label.
    bar: Rect,
}

impl<G: Viewable> Viewer<G> {
    pub(crate) fn new(timeline: Timeline<G>) -> Viewer<G> {
        Viewer {
            pace: G::speed(timeline.replay()).into(),
            is_paused: timeline.len() == 0,
            bar: Rect::ZERO,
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
        if let Some(take_over) = G::TAKE_OVER {
            take_over(&mut self.timeline, context);
        }
    }

    fn banner(&self, styles: &Styles) -> Option<Span<'static>> {
        let words = match G::verdict(&self.timeline, styles) {
            Some(verdict) => return Some(verdict),
            None if self.is_at_end() => "The game was left here",
            None if self.is_paused => "Paused",
            None => return None,
        };
        Some(Span::styled(words, styles.accent))
    }
}

impl<G: Viewable> Keys for Viewer<G> {
    fn bindings(&self) -> Vec<Binding<Self>> {
        let pause = if self.is_paused { "go on" } else { "pause" };
        vec![
            Binding::back(),
            Binding::new(&[Action::Pause], pause, Viewer::toggle_pause),
            Binding::new(SIDEWAYS, "seek", Viewer::seek),
            Binding::new(&[Action::StepBack, Action::Step], "step", Viewer::step),
            Binding::new(Pace::KEYS, "speed", |viewer, action, _| viewer.pace.adjust(action)),
            Binding::new(&[Action::Autopilot], "take over", Viewer::take_over)
                .when(G::TAKE_OVER.is_some()),
            Binding::new(&[Action::PageUp, Action::PageDown], "seek far", Viewer::seek),
            Binding::new(&[Action::First, Action::Last], "start, end", Viewer::seek),
            Binding::new(&[Action::Restart], "from the start", Viewer::restart),
        ]
    }
}

impl<G: Viewable> Screen for Viewer<G> {
    fn tick_period(&self, _: &Context) -> Option<Duration> {
        (!self.is_paused).then(|| self.pace.period())
    }

    fn tick(&mut self, _: &mut Context) {
        self.shift(self.pace.steps_a_tick() as isize);
    }

    fn click(&mut self, position: Position, _: &mut Context) -> Option<Action> {
        if self.bar.contains(position) {
            let along = usize::from(position.x - self.bar.x) * self.timeline.len();
            self.timeline.seek(along / usize::from(self.bar.width.max(2) - 1));
            self.is_paused |= self.is_at_end();
        }
        None
    }

    fn pause(&mut self) {
        self.is_paused = true;
    }

    /// The progress bar takes a row more than the game did, if the board has left none.
    fn needs(&self, context: &Context) -> Window {
        GameLayout::needs_with(1, self.timeline.game().size(), &context.styles.theme)
    }

    fn setup(&self) -> Option<&Setup> {
        G::setup(self.timeline.replay())
    }

    fn glides(&self) -> bool {
        true
    }

    fn about(&self) -> Vec<String> {
        vec![G::ABOUT.to_owned()]
    }

    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, context: &Context) {
        let (styles, timeline) = (&context.styles, &self.timeline);
        let [above, _] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        let layout = GameLayout::new(above, timeline.game().size(), &styles.theme);
        let board = G::board(timeline, layout.scale, context);
        frame.render_widget(board.banner(self.banner(styles)), layout.board);
        let mut panel = G::panel(timeline, styles);
        panel.fact(Fact::new("Speed", self.pace));
        frame.render_widget(panel, layout.panel);

        let total = thousands(timeline.len());
        let step = thousands(timeline.position());
        let label = format!("step {step:>width$} of {total}", width = total.len());
        let share = timeline.position() as f64 / timeline.len().max(1) as f64;
        let game = layout.board.union(layout.panel);
        let place = Rect { y: game.bottom(), height: 1, ..game };
        let [_, bar] =
            Layout::horizontal([Constraint::Length(label.len() as u16 + 1), Constraint::Fill(1)])
                .areas(place);
        self.bar = bar;
        frame.render_widget(charts::gauge(label, share, styles.good, styles), place);
    }
}
