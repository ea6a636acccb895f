//! The state machine. It reads no clock, file or terminal: [`App::update`] takes an [`Event`] and
//! the time, and returns the [`Effect`]s that it wants run.

mod autopilot;
mod command;
mod demo;
mod effect;
mod event;
mod finale;
pub(crate) mod fit;
mod flight;
mod game_plan;
mod pace;
mod run;
pub(crate) mod screens;
mod shared;
mod text_field;
mod turn_queue;

pub(crate) use autopilot::{Autopilot, Thought, Ticket};
pub(crate) use command::{Command, key_label};
pub(crate) use demo::Demo;
pub(crate) use effect::{Effect, FileJob, LeagueJob, PilotJob, WantedReplay};
pub(crate) use event::{Event, Records, Report, SavedGame};
pub(crate) use finale::Finale;
pub(crate) use fit::Window;
pub(crate) use flight::Flight;
pub(crate) use game_plan::{GamePlan, Ground};
pub(crate) use run::Run;
pub(crate) use shared::{Shared, Start};
pub(crate) use text_field::TextField;

use std::time::Duration;

use chrono::{DateTime, Utc};

use crate::config::Action;
use crate::pilot::PilotChoice;
use crate::replay::{Replay, Timeline};
use screens::{
    Behaviour, Help, Leaderboard, Nav, Play, Race, Screen, Screensaver, Title, Viewer, Watch,
};

/// The screen that a command opens on.
#[derive(Debug)]
pub(crate) enum Opening {
    Title,
    Play(GamePlan),
    Watch(GamePlan),
    Race(GamePlan, [PilotChoice; 2]),
    Screensaver(GamePlan),
    Replay(Box<Replay>),
}

#[derive(Debug)]
pub(crate) struct App {
    pub(crate) shared: Shared,
    /// The title, and the screens opened from it. Only the last one gets keys and ticks.
    stack: Vec<Screen>,
    /// The pilots that have been hired and not dismissed.
    hired: Vec<Ticket>,
    has_quit: bool,
}

impl App {
    /// The app before its first event, which should be [`Event::Started`].
    pub(crate) fn new(start: Start, opening: Opening, window: Window, now: DateTime<Utc>) -> App {
        let mut shared = Shared::new(start, window, now);
        let cx = &mut shared;
        let mut stack: Vec<Screen> = vec![Title::new(cx).into()];
        stack.extend(match opening {
            Opening::Title => None,
            Opening::Play(plan) => Some(Play::new(plan, cx).into()),
            Opening::Watch(plan) => Some(Watch::new(plan, cx).into()),
            Opening::Race(plan, drivers) => Some(Race::new(plan, drivers, cx).into()),
            Opening::Screensaver(plan) => Some(Screensaver::new(plan, cx).into()),
            Opening::Replay(replay) => Some(Viewer::new(Timeline::new(*replay)).into()),
        });
        App { shared, stack, hired: Vec::new(), has_quit: false }
    }

    pub(crate) fn update(&mut self, event: Event, now: DateTime<Utc>) -> Vec<Effect> {
        if self.has_quit {
            return Vec::new();
        }
        self.shared.now = now;
        let nav = self.handle(event);
        self.navigate(nav);
        self.manage_pilots();
        std::mem::take(&mut self.shared.effects)
    }

    /// How often [`Event::Tick`] is wanted. `None` while nothing moves.
    pub(crate) fn tick_period(&self) -> Option<Duration> {
        self.top().tick_period(&self.shared).filter(|_| self.lacking_room().is_none())
    }

    pub(crate) fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub(crate) fn top(&self) -> &Screen {
        &self.stack[self.stack.len() - 1]
    }

    /// The screen that is drawn under the help, or else the top one.
    pub(crate) fn backdrop(&self) -> &Screen {
        self.stack.iter().rfind(|screen| !matches!(screen, Screen::Help(_))).unwrap_or(self.top())
    }

    /// The window that the screen needs, if the present one is too small.
    pub(crate) fn lacking_room(&self) -> Option<Window> {
        Some(self.backdrop().needs(&self.shared)).filter(|&needs| !self.shared.window.holds(needs))
    }

    fn handle(&mut self, event: Event) -> Nav {
        let has_room = self.lacking_room().is_none();
        let (top, cx) = (self.stack.len() - 1, &mut self.shared);
        let screen = &mut self.stack[top];
        match event {
            Event::Started => cx.ask(FileJob::Refresh),
            Event::Key(key) => {
                cx.notice = None;
                if screen.is_capturing() {
                    return screen.capture(key, cx);
                }
                let action = cx.settings.keys.action(key);
                let leads_out =
                    |action: &Action| matches!(action, Action::Quit | Action::Title | Action::Back);
                if let Some(action) = action.filter(|action| has_room || leads_out(action)) {
                    return self.act(action);
                }
            }
            Event::Paste(text) => screen.paste(&text, cx),
            Event::Tick => return screen.tick(cx),
            Event::Resized(window) if window != cx.window => {
                cx.window = window;
                screen.lose_attention();
                self.stack.iter_mut().for_each(|screen| screen.resize(cx));
            }
            Event::Resized(_) => {}
            Event::Distracted => screen.lose_attention(),
            Event::Suspended => screen.pause(),
            Event::Report(report) => return self.take_in(report),
            Event::Quit => return Nav::Quit,
        }
        Nav::Stay
    }

    /// The actions that are the same everywhere, and the rest by the screen.
    fn act(&mut self, action: Action) -> Nav {
        let (top, cx) = (self.stack.len() - 1, &mut self.shared);
        match (action, &mut self.stack[top]) {
            (Action::Quit, _) => Nav::Quit,
            (Action::Title, _) => Nav::Home,
            (Action::Help, Screen::Help(_)) | (Action::Leaderboard, Screen::Leaderboard(_)) => {
                Nav::Pop
            }
            (Action::Help, _) => Nav::push(Help),
            (Action::Leaderboard, _) => self.open_leaderboard(),
            (_, screen) => screen.act(action, cx),
        }
    }

    /// Goes back to the leaderboard if it is open below, so that screens cannot pile up.
    fn open_leaderboard(&mut self) -> Nav {
        let open = self.stack.iter().position(|screen| matches!(screen, Screen::Leaderboard(_)));
        if let Some(index) = open {
            self.leave_down_to(index + 1);
            return Nav::Stay;
        }
        let leaderboard = Leaderboard::new(self.backdrop().table(), &mut self.shared);
        if matches!(self.top(), Screen::Help(_)) {
            Nav::turn_into(leaderboard)
        } else {
            Nav::push(leaderboard)
        }
    }

    fn take_in(&mut self, report: Report) -> Nav {
        match report {
            Report::Thoughts { ticket, thoughts } => {
                let mut pilots = self.stack.iter_mut().flat_map(Screen::autopilots);
                if let Some(pilot) = pilots.find(|pilot| pilot.ticket() == ticket) {
                    pilot.receive(thoughts);
                }
            }
            Report::Replay(timeline)
                if matches!(self.top(), Screen::Leaderboard(_) | Screen::Replays(_)) =>
            {
                return Nav::push(Viewer::new(*timeline));
            }
            Report::AlreadyContinued(id) => {
                self.stack.retain(|screen| screen.run().is_none_or(|run| run.id() != id));
                self.shared.notice = Some("Another window has continued that game.".to_owned());
            }
            report => {
                self.shared.take_in(report);
                self.stack.iter_mut().for_each(|screen| screen.refresh(&self.shared));
            }
        }
        Nav::Stay
    }

    fn navigate(&mut self, nav: Nav) {
        let top = self.stack.len() - 1;
        match nav {
            Nav::Stay => {}
            Nav::Push(screen) => {
                self.stack[top].pause();
                self.stack.push(*screen);
            }
            Nav::Become(screen) => self.stack[top] = *screen,
            Nav::Start(screen) => {
                self.leave_down_to(1);
                self.stack.push(*screen);
            }
            Nav::Pop => self.leave_down_to(top.max(1)),
            Nav::Home => self.leave_down_to(1),
            Nav::Quit => {
                self.leave_down_to(1);
                self.has_quit = true;
            }
        }
    }

    fn leave_down_to(&mut self, screens: usize) {
        for mut screen in self.stack.drain(screens..) {
            screen.leave(&mut self.shared);
        }
    }

    /// Keeps the top screen's pilots thinking ahead, and dismisses those whose game is gone.
    fn manage_pilots(&mut self) {
        let top = self.stack.len() - 1;
        let alive: Vec<Ticket> = self
            .stack
            .iter_mut()
            .flat_map(Screen::autopilots)
            .map(|pilot| pilot.ticket())
            .collect();
        for ticket in self.hired.extract_if(.., |ticket| !alive.contains(ticket)) {
            self.shared.ask(PilotJob::Dismiss(ticket));
        }
        for pilot in self.stack[top].autopilots() {
            if !self.hired.contains(&pilot.ticket()) {
                self.hired.push(pilot.ticket());
            }
            pilot.think_ahead(&mut self.shared);
        }
    }
}
