//! The state machine. It reads no clock, file or terminal: [`App::update`] takes an [`Event`] and
//! the time, and returns the [`Effect`]s that it wants run.

mod binding;
mod context;
#[cfg(feature = "server")]
mod controls;
mod draw;
mod effect;
mod event;
pub(crate) mod event_loop;
mod field_view;
mod loaded;
mod match_view;
mod online;
mod role;
mod screen;
mod stack;
mod store_write;
#[cfg(test)]
mod tests;
pub(crate) mod ticker;

pub(crate) use binding::{Binding, Dispatch, Keys};
pub(crate) use context::{Context, ScreenChange, Start};
#[cfg(feature = "server")]
pub(crate) use controls::Controls;
pub(crate) use effect::{
    Effect, Heard, LeagueJob, PlayerJob, PlayerPlace, Query, Rankings, Reply, Report, SavedFile,
    StoreJob, Thoughts, Ticket,
};
pub(crate) use event::{Event, Mouse};
pub(crate) use field_view::{FieldJob, FieldNews, FieldView};
pub(crate) use loaded::Loaded;
pub(crate) use match_view::{
    MatchCommand, MatchKind, MatchPhase, MatchView, ROUNDS_TO_WIN, Readiness, SeatNote, SeatView,
};
pub(crate) use online::{
    Crowd, LobbyJob, Presence, SeatWanted, SecretView, Seen, Show, SoloView, VisitId,
};
pub(crate) use role::{Role, SENT_BYTES, SENT_GAMES, check_sent_game};
pub(crate) use screen::{Keyboard, Nav, Screen};
pub(crate) use store_write::{ClaimQuota, Newcomer, StoreWrite};

use std::sync::Arc;
use std::time::Duration;

use chrono::{DateTime, Utc};
use ratatui::layout::Position;

use crate::config::{Action, Key, LayoutGuess};
use crate::gameplay::{GamePlan, MatchPlan};
use crate::screens::{
    ArenaMatch, ArenaSetupScreen, BotScreen, DuelInvitation, FieldScreen, Invitation, Play,
    Projector, Race, Screensaver, Viewer, Wall, Watch, Welcome, viewer_of,
};
use crate::widgets::{ClickTargets, Glide, Hint, TextField, Window};
use stack::Stack;
use zmica_core::league::Calendar;
use zmica_core::ranking::Name;
use zmica_core::replay::AnyReplay;
use zmica_match::tournament::Tournament;
use zmica_match::{Seat, Steerer};

const MAX_NOTICES: usize = 3;

/// The screen that a command opens on.
#[derive(Debug)]
pub(crate) enum Opening {
    Title,
    Play(GamePlan),
    Watch(GamePlan),
    Race(GamePlan, Box<[Steerer; 2]>),
    Screensaver(GamePlan),
    /// With a bot to ask about the positions of a round.
    Replay(Box<AnyReplay>, Option<Box<Seat>>),
    ArenaSetup,
    Arena(MatchPlan),
    SharedArena,
    /// To play in it, or else to watch.
    Field {
        plays: bool,
    },
    Tournament(Arc<Tournament>),
    Welcome(Invitation),
    Wall,
    /// A match against this bot of the ladder.
    Sparring(zmica_core::ranking::Name),
}

impl Opening {
    /// What lies over the title.
    fn screen(self, context: &mut Context) -> Option<Box<dyn Screen>> {
        Some(match self {
            Opening::Title => return None,
            Opening::Play(plan) => Box::new(Play::new(plan, context)),
            Opening::Watch(plan) => Box::new(Watch::new(plan, context)),
            Opening::Race(plan, pilots) => Box::new(Race::new(plan, *pilots, context)),
            Opening::Screensaver(plan) => Box::new(Screensaver::new(plan, context)),
            Opening::Replay(replay, bot) => match *replay {
                AnyReplay::Round(round) => {
                    round.caveat.iter().for_each(|it| context.notify(format!("Note: {it}.")));
                    Box::new(Viewer::of_round(round, bot.map(|bot| *bot)))
                }
                solo => viewer_of(solo),
            },
            Opening::ArenaSetup => Box::new(ArenaSetupScreen::new(context)),
            Opening::Arena(plan) => match ArenaMatch::new(plan, context) {
                Ok(arena) => Box::new(arena),
                Err(error) => {
                    context.notify(error.to_string());
                    return None;
                }
            },
            Opening::SharedArena => Box::new(ArenaMatch::shared(SeatWanted::Any, context)),
            Opening::Field { plays } => Box::new(FieldScreen::new(plays, context)),
            Opening::Tournament(tournament) => Box::new(Projector::new(tournament)),
            Opening::Sparring(name) => Box::new(BotScreen::to_play(name)),
            Opening::Wall => Box::new(Wall::new(context)),
            Opening::Welcome(invitation) => Box::new(Welcome::new(invitation)),
        })
    }
}

pub(crate) struct App {
    pub(crate) context: Context,
    stack: Stack,
    /// Messages that stay until the next key.
    notices: Vec<String>,
    /// Who plays if nobody has been named.
    last_player: Loaded<Option<Name>>,
    calendar: Loaded<Calendar>,
    layout: LayoutGuess,
    footer: ClickTargets<Action>,
    /// Since the last frame.
    change: ScreenChange,
    has_quit: bool,
}

impl App {
    /// The app before its first event, which should be [`Event::Started`].
    pub(crate) fn new(start: Start, opening: Opening, window: Window, now: DateTime<Utc>) -> App {
        let mut context = Context::new(start, window, now);
        let mut last_player = Loaded::default();
        if context.settings.name.is_none() {
            last_player.ask_store(&mut context, |store| store.last_name());
        }
        context.ask(Effect::League(LeagueJob::Refresh));
        let mut stack = Stack::new(opening.screen(&mut context));
        stack.load(&mut context);
        App {
            context,
            stack,
            notices: Vec::new(),
            last_player,
            calendar: Loaded::default(),
            layout: LayoutGuess::default(),
            footer: ClickTargets::default(),
            change: ScreenChange::Anything,
            has_quit: false,
        }
    }

    pub(crate) fn update(&mut self, event: Event, now: DateTime<Utc>) -> Vec<Effect> {
        if self.has_quit {
            return Vec::new();
        }
        self.context.now = now;
        let (period, had_notices) = (self.tick_period(), !self.notices.is_empty());
        self.handle(event);
        let mut change = std::mem::take(&mut self.context.requests.change);
        if let Some(nav) = self.context.requests.nav.take() {
            (self.has_quit, change) = (matches!(nav, Nav::Quit), ScreenChange::Anything);
            self.stack.navigate(nav, &mut self.context);
        }
        if self.context.inviter.is_some() && !self.has_quit && self.can_be_interrupted() {
            self.stack.navigate(Nav::Open(Box::new(DuelInvitation)), &mut self.context);
            change = ScreenChange::Anything;
        }
        let glided = self.context.glide.filter(|_| self.tick_period() == period);
        self.context.glide = self.glides().then(|| glided.unwrap_or_default());
        for notice in std::mem::take(&mut self.context.requests.notices) {
            self.notices.retain(|earlier| *earlier != notice);
            self.notices.push(notice);
        }
        self.notices.drain(..self.notices.len().saturating_sub(MAX_NOTICES));
        let is_covered = had_notices || !self.notices.is_empty() || self.lacking_room().is_some();
        self.change = if is_covered { ScreenChange::Anything } else { self.change.max(change) };
        std::mem::take(&mut self.context.requests.effects)
    }

    /// How often [`Event::Tick`] is wanted. `None` while nothing moves.
    pub(crate) fn tick_period(&self) -> Option<Duration> {
        self.stack.top().tick_period(&self.context).filter(|_| self.lacking_room().is_none())
    }

    /// Whether [`Event::Glided`] is wanted between ticks.
    pub(crate) fn glides(&self) -> bool {
        let is_slow = self.tick_period().is_some_and(|period| period >= Glide::SHORTEST_STEP);
        let has_effects = self.context.styles.has_effects && !self.context.is_crowded;
        is_slow && has_effects && self.stack.top().glides()
    }

    /// Whether a visitor wants [`Event::RankingsChanged`].
    pub(crate) fn follows_rankings(&self) -> bool {
        self.stack.backdrop().follows_rankings()
    }

    /// What others see who watch this visitor.
    pub(crate) fn show(&self) -> Option<Show> {
        self.stack.show()
    }

    pub(crate) fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// The screen that gets the keys, if it is an `S`.
    #[cfg(test)]
    pub(crate) fn top<S: Screen>(&self) -> Option<&S> {
        (self.stack.top() as &dyn std::any::Any).downcast_ref()
    }

    /// Whether a question may be put over the screen.
    fn can_be_interrupted(&self) -> bool {
        let top = self.stack.top();
        let is_busy = top.is_overlay() || top.keyboard().is_typing() || !top.has_footer();
        !is_busy && !self.show().is_some_and(|show| show.needs_attention())
    }

    /// The window that the screen needs, if the present one is too small.
    pub(crate) fn lacking_room(&self) -> Option<Window> {
        let needs = self.stack.backdrop().needs(&self.context);
        (!self.context.window.holds(needs)).then_some(needs)
    }

    fn handle(&mut self, event: Event) {
        let context = &mut self.context;
        match event {
            Event::Started => {}
            Event::Key(key) => self.press(key),
            Event::Mouse(Mouse::Click(position)) => self.click(position),
            Event::Mouse(Mouse::WheelUp) => self.turn_wheel(Action::Up),
            Event::Mouse(Mouse::WheelDown) => self.turn_wheel(Action::Down),
            Event::Paste(text) => self.paste(&text),
            Event::Tick => {
                context.glide = None;
                self.stack.top_mut().tick(context);
            }
            Event::Glided(glide) => {
                context.glide = Some(glide);
                context.changes_only(ScreenChange::Step);
            }
            Event::Resized(window) if window == context.window => {}
            Event::Resized(window) => {
                context.window = window;
                self.stack.top_mut().lose_attention();
                self.stack.load(context);
            }
            Event::Distracted => self.stack.top_mut().lose_attention(),
            Event::Suspended => self.stack.top_mut().pause(),
            Event::Report(Report::Failed(message)) => context.notify(message),
            // A game is not covered up for that.
            Event::Report(Report::Unanswered) if self.stack.top().setup().is_some() => {}
            Event::Report(Report::Unanswered) => {
                context.notify("The database is away. Games go on, and are saved when it is back.");
            }
            Event::Renamed(name) => {
                context.player.name = name;
                self.stack.load(context);
            }
            Event::Report(Report::Reply(mut reply)) => {
                self.last_player.receive(&mut reply);
                let last_player = self.last_player.take().flatten();
                if let Some(name) = last_player.filter(|_| !context.player.has_chosen_name) {
                    context.player.has_chosen_name = true;
                    context.player.name = name;
                    self.stack.load(context);
                }
                self.calendar.receive(&mut reply);
                if let Some(calendar) = self.calendar.take().filter(|new| *new != context.calendar)
                {
                    context.calendar = calendar;
                    self.stack.load(context);
                }
                self.stack.offer(&mut reply, context);
            }
            Event::Invited(inviter) => {
                context.inviter = inviter;
                self.stack.load(context);
            }
            Event::RankingsChanged => {
                self.calendar.ask_rankings(context, |rankings| rankings.standings.calendar.clone());
                self.stack.load(context);
            }
            Event::Quit => context.go(Nav::Quit),
        }
    }

    /// The top screen has the first word, and then come the keys that work everywhere.
    fn press(&mut self, key: Key) {
        self.notices.clear();
        let has_room = self.lacking_room().is_none();
        let context = &mut self.context;
        let keys = &context.settings.keys;
        let top = self.stack.top_mut();
        let action_of = |key: Key| match top.keyboard() {
            Keyboard::TwoPeople => keys.action_for_two(key),
            _ => keys.action(key),
        };
        let action = action_of(key).or_else(|| action_of(self.layout.latin(key)?));
        if has_room && top.keyboard().is_typing() {
            let answer = action.filter(|action| matches!(action, Action::Confirm | Action::Back));
            if !answer.is_some_and(|answer| top.dispatch(answer, context)) {
                top.type_key(key, context);
            }
            return;
        }
        // A screen that cannot be seen can only be left.
        let leads_out =
            |action: &Action| matches!(action, Action::Quit | Action::Title | Action::Back);
        if let Some(action) = action.filter(|action| has_room || leads_out(action)) {
            self.act(action);
        }
    }

    fn act(&mut self, action: Action) {
        if !self.stack.top_mut().dispatch(action, &mut self.context) {
            self.stack.dispatch(action, &mut self.context);
        }
    }

    fn click(&mut self, position: Position) {
        self.notices.clear();
        let is_open = self.lacking_room().is_none() && !self.stack.top().keyboard().is_typing();
        let meant = match self.footer.at(position) {
            None if is_open => self.stack.top_mut().click(position, &mut self.context),
            in_footer => in_footer,
        };
        if let Some(action) = meant {
            self.act(action);
        }
    }

    /// The wheel moves through lists, and never steers.
    fn turn_wheel(&mut self, action: Action) {
        if self.lacking_room().is_none() && self.stack.top().hints().iter().any(Hint::scrolls) {
            self.stack.top_mut().dispatch(action, &mut self.context);
        }
    }

    fn paste(&mut self, text: &str) {
        let top = self.stack.top_mut();
        if top.keyboard() == Keyboard::Text {
            for character in text.trim().chars().take(TextField::MAX_CHARACTERS) {
                top.type_key(Key::Char(character), &mut self.context);
            }
        }
    }
}
