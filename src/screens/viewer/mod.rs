//! A replay above its progress bar, with a pause, steps both ways and seeking. While it is
//! paused, a round or a bot's game has a post-mortem beside the board.

mod display;
mod game;
mod inquiry;
mod post_mortem;
mod round;

use std::collections::VecDeque;
use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::text::Span;

use super::SIDEWAYS;
use crate::app::{Binding, Context, Keys, Nav, Reply, Screen};
use crate::config::Action;
use crate::gameplay::Pace;
use crate::widgets::{BoardView, Glide, Panel, Scale, Styles, Window};
use inquiry::Inquiry;
use post_mortem::{ExaminedBot, PostMortem};
use zmica_core::game::{Direction, Game, Setup, Speed};
use zmica_core::playable::Playable;
use zmica_core::replay::{AnyReplay, Timeline};

/// Left and right move by one of so many parts of the game, and the page keys by five.
const PARTS: usize = 50;
const MOST_POSTPONED: usize = 8;

/// How a kind of game is shown.
pub(crate) trait Viewable: Playable {
    /// Starts a game from the moment shown, if this kind allows that.
    const TAKE_OVER: Option<fn(&mut Timeline<Self>, &mut Context)>;
    const ABOUT: &str;

    fn speed(record: &Self::Record) -> Speed;

    fn setup(record: &Self::Record) -> Option<&Setup>;

    fn next_move(timeline: &Timeline<Self>, seat: usize) -> Option<Direction>;

    /// The latest moment, up to the one shown, at which the seat had to move.
    fn latest_question(timeline: &Timeline<Self>, seat: usize) -> usize;

    fn board<'a>(
        timeline: &Timeline<Self>,
        scale: Scale,
        glide: Option<Glide>,
        styles: &'a Styles,
    ) -> BoardView<'a>;

    fn panel<'a>(timeline: &Timeline<Self>, styles: &'a Styles) -> Panel<'a>;

    /// How the game has ended, if it has by the moment shown.
    fn verdict(timeline: &Timeline<Self>, styles: &Styles) -> Option<Span<'static>>;
}

pub(crate) fn viewer_of(replay: AnyReplay) -> Box<dyn Screen> {
    match replay {
        AnyReplay::Solo(game) => Box::new(Viewer::<Game>::new(Timeline::new(game))),
        AnyReplay::Round(round) => Box::new(Viewer::of_round(round, None)),
    }
}

pub(crate) struct Viewer<G: Viewable> {
    timeline: Timeline<G>,
    pace: Pace,
    is_paused: bool,
    /// Where the progress bar was drawn, without its label.
    bar: Rect,
    post_mortem: Option<PostMortem<G>>,
    /// Whether the screen below waits with its game, so that going on is going back.
    holds_a_game: bool,
    /// For a last moment that does not itself show how the game ended.
    last_words: Option<Span<'static>>,
    /// Keys that wait for the duelist, so that quick typing does what slow typing does.
    postponed: VecDeque<Action>,
    may_save: bool,
}

impl<G: Viewable> Viewer<G> {
    pub(crate) fn new(timeline: Timeline<G>) -> Viewer<G> {
        Viewer {
            pace: G::speed(timeline.replay()).into(),
            is_paused: timeline.len() == 0,
            bar: Rect::ZERO,
            post_mortem: None,
            holds_a_game: false,
            last_words: None,
            postponed: VecDeque::new(),
            may_save: false,
            timeline,
        }
    }

    fn with(timeline: Timeline<G>, post_mortem: PostMortem<G>) -> Viewer<G> {
        Viewer { post_mortem: Some(post_mortem), ..Viewer::new(timeline) }
    }

    fn paused_at(mut self, step: usize) -> Viewer<G> {
        self.is_paused = true;
        self.go_to(step);
        self
    }

    fn is_examining(&self) -> bool {
        self.is_paused && self.post_mortem.is_some()
    }

    fn inquiry(&self) -> Option<(&Inquiry, usize)> {
        let PostMortem { inquiry, seat, .. } = self.post_mortem.as_ref()?;
        Some((inquiry.as_ref()?, *seat))
    }

    /// Obeys the keys that need wait no longer, and asks the duelist about what is then on show.
    fn think(&mut self, context: &mut Context) {
        let mut keys = std::mem::take(&mut self.postponed);
        if !self.is_paused {
            return;
        }
        while keys.pop_front_if(|action| self.obey(*action, context).is_some()).is_some() {}
        self.postponed = keys;
        if let Some(post_mortem) = &mut self.post_mortem {
            post_mortem.think(context);
        }
    }

    fn is_at_end(&self) -> bool {
        self.timeline.position() == self.timeline.len()
    }

    fn go_to(&mut self, step: usize) {
        self.timeline.seek(step);
        self.postponed.clear();
        self.is_paused |= self.is_at_end();
        if let Some(post_mortem) = &mut self.post_mortem {
            post_mortem.follow(&self.timeline);
        }
    }

    fn shift(&mut self, steps: isize) {
        self.go_to(self.timeline.position().saturating_add_signed(steps));
    }

    fn seek(&mut self, action: Action, context: &mut Context) {
        let part = self.timeline.len().div_ceil(PARTS) as isize;
        self.shift(match action {
            Action::Left => -part,
            Action::Right => part,
            Action::PageUp => -5 * part,
            Action::PageDown => 5 * part,
            Action::First => isize::MIN,
            _ => isize::MAX,
        });
        self.think(context);
    }

    fn step(&mut self, action: Action, context: &mut Context) {
        self.is_paused = true;
        self.shift(if matches!(action, Action::Step | Action::Right) { 1 } else { -1 });
        self.think(context);
    }

    fn toggle_pause(&mut self, action: Action, context: &mut Context) {
        match self.is_at_end() {
            true => self.restart(action, context),
            false => self.is_paused = !self.is_paused,
        }
        self.think(context);
    }

    fn scroll(&mut self, action: Action, _: &mut Context) {
        if let Some(PostMortem { scrolled, .. }) = &mut self.post_mortem {
            *scrolled = scrolled.saturating_add_signed(if action == Action::Up { -2 } else { 2 });
        }
    }

    fn examine(&mut self, action: Action, context: &mut Context) {
        self.is_paused = true;
        self.postponed.push_back(action);
        self.postponed.truncate(MOST_POSTPONED);
        self.think(context);
    }

    /// `None` if the key has to wait for the duelist.
    fn obey(&mut self, action: Action, context: &mut Context) -> Option<()> {
        let post_mortem = self.post_mortem.as_mut()?;
        match action {
            Action::Confirm => post_mortem.save(context)?,
            Action::Pilot => post_mortem.ask_again(context),
            Action::Find => {
                let chance = post_mortem.inquiry.as_ref()?.last_chance(post_mortem.seat)?;
                self.go_to(chance.map_or(self.timeline.position(), |chance| chance.step));
            }
            _ => {
                let seats = post_mortem.inquiry.as_ref()?.round.players.len();
                post_mortem.seat = (post_mortem.seat + 1) % seats;
                self.shift(0);
            }
        }
        Some(())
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
}

impl<G: Viewable> Keys for Viewer<G> {
    fn bindings(&self) -> Vec<Binding<Self>> {
        let pause = if self.is_paused { "go on" } else { "pause" };
        let (is_examining, plays) = (self.is_examining(), !self.holds_a_game);
        let leave = |_: &mut Self, _, context: &mut Context| context.go(Nav::Back);
        let (inquiry, bot) =
            (self.inquiry(), self.post_mortem.as_ref().and_then(PostMortem::bot_to_ask));
        let save = if inquiry.is_some() { "save a test" } else { "save the line" };
        let steps = &[Action::StepBack, Action::Step];
        vec![
            Binding::back().when(plays),
            Binding::new(&[Action::Pause], pause, Viewer::toggle_pause).when(plays),
            Binding::new(&[Action::Pause], "go on", leave)
                .also(&[Action::Back, Action::Restart])
                .when(!plays),
            Binding::new(SIDEWAYS, "seek", Viewer::seek).when(!is_examining),
            Binding::new(steps, "step", Viewer::step).when(!is_examining),
            Binding::new(SIDEWAYS, "step", Viewer::step).also(steps).when(is_examining),
            Binding::new(&[Action::Autopilot], "snake", Viewer::examine)
                .when(inquiry.is_some_and(|(it, _)| it.round.players.len() > 1)),
            Binding::new(&[Action::Find], "last chance", Viewer::examine)
                .when(inquiry.is_some_and(|(it, seat)| it.last_step(seat).is_some())),
            Binding::new(&[Action::Confirm], save, Viewer::examine)
                .when(is_examining && self.may_save),
            Binding::new(&[Action::Pilot], "ask the bot", Viewer::examine).when(bot.is_some()),
            Binding::new(&[Action::Up, Action::Down], "scroll", Viewer::scroll).when(is_examining),
            Binding::new(Pace::KEYS, "speed", |it: &mut Self, action, _| it.pace.adjust(action))
                .when(plays),
            Binding::new(&[Action::Autopilot], "take over", Viewer::take_over)
                .when(G::TAKE_OVER.is_some() && plays),
            Binding::new(&[Action::PageUp, Action::PageDown], "seek far", Viewer::seek),
            Binding::new(&[Action::First, Action::Last], "start, end", Viewer::seek),
            Binding::new(&[Action::Restart], "from the start", Viewer::restart).when(plays),
        ]
    }
}

impl<G: Viewable> Screen for Viewer<G> {
    fn load(&mut self, context: &mut Context) {
        self.may_save = !context.player.role.is_visitor();
        self.think(context);
    }

    fn receive(&mut self, reply: &mut Reply, context: &mut Context) {
        let Some(post_mortem) = &mut self.post_mortem else { return };
        post_mortem.saved.receive(reply);
        if let Some(inquiry) = &mut post_mortem.inquiry {
            inquiry.receive(reply, context);
        }
        self.think(context);
    }

    fn tick_period(&self, _: &Context) -> Option<Duration> {
        (!self.is_paused).then(|| self.pace.period())
    }

    fn tick(&mut self, context: &mut Context) {
        self.shift(self.pace.steps_a_tick() as isize);
        self.think(context);
    }

    fn click(&mut self, position: Position, context: &mut Context) -> Option<Action> {
        if self.bar.contains(position) {
            let along = usize::from(position.x - self.bar.x) * self.timeline.len();
            self.go_to(along / usize::from(self.bar.width.max(2) - 1));
            self.think(context);
        }
        None
    }

    fn pause(&mut self) {
        self.is_paused = true;
    }

    fn needs(&self, context: &Context) -> Window {
        self.smallest_window(context)
    }

    fn setup(&self) -> Option<&Setup> {
        G::setup(self.timeline.replay())
    }

    fn glides(&self) -> bool {
        true
    }

    fn about(&self) -> Vec<String> {
        vec![if self.holds_a_game { game::ABOUT_A_BOT } else { G::ABOUT }.to_owned()]
    }

    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, context: &Context) {
        self.draw_all(frame, area, context);
    }
}
