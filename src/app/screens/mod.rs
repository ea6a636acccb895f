//! The screens' state and behaviour, one to a file. `ui/` draws each in a file of the same name.

mod help;
mod leaderboard;
mod mazes;
mod play;
mod race;
mod replays;
mod screensaver;
mod settings;
mod statistics;
mod title;
mod viewer;
mod watch;

pub(crate) use help::Help;
pub(crate) use leaderboard::{Leaderboard, Prompt};
pub(crate) use mazes::Mazes;
pub(crate) use play::{Phase, Play};
pub(crate) use race::Race;
pub(crate) use replays::Replays;
pub(crate) use screensaver::Screensaver;
pub(crate) use settings::{Field, SettingsScreen};
pub(crate) use statistics::Statistics;
pub(crate) use title::{MenuItem, Title};
pub(crate) use viewer::Viewer;
pub(crate) use watch::Watch;

use std::time::Duration;

use enum_dispatch::enum_dispatch;

use super::fit::{SMALLEST_MENU, Stage};
use super::{Autopilot, Command, Run, Shared, Window};
use crate::config::{Action, Key};
use crate::league::TableId;

#[enum_dispatch(Behaviour)]
#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "there are never more than a few screens")]
pub(crate) enum Screen {
    Title,
    Play,
    Watch,
    Race,
    Screensaver,
    Leaderboard,
    Replays,
    Viewer,
    Mazes,
    SettingsScreen,
    Statistics,
    Help,
}

/// Where to go next.
#[derive(Debug)]
pub(crate) enum Nav {
    Stay,
    /// Open a screen over this one, which is paused.
    Push(Box<Screen>),
    /// Turn into another screen, which carries this one's game on.
    Become(Box<Screen>),
    /// Leave every screen but the title, and open this one.
    Start(Box<Screen>),
    Pop,
    Home,
    Quit,
}

impl Nav {
    pub(super) fn push(screen: impl Into<Screen>) -> Nav {
        Nav::Push(Box::new(screen.into()))
    }

    fn start(screen: impl Into<Screen>) -> Nav {
        Nav::Start(Box::new(screen.into()))
    }

    pub(super) fn turn_into(screen: impl Into<Screen>) -> Nav {
        Nav::Become(Box::new(screen.into()))
    }
}

/// What a screen does. A simple one needs only the first two.
#[enum_dispatch]
pub(crate) trait Behaviour {
    /// The keys that work now, the most useful first.
    fn commands(&self, cx: &Shared) -> Vec<Command>;

    fn act(&mut self, action: Action, cx: &mut Shared) -> Nav;

    /// Whether keys go to [`Behaviour::capture`], as in a text field, and not through the key table.
    fn is_capturing(&self) -> bool {
        false
    }

    fn capture(&mut self, _key: Key, _cx: &mut Shared) -> Nav {
        Nav::Stay
    }

    fn paste(&mut self, _text: &str, _cx: &mut Shared) {}

    fn tick_period(&self, _cx: &Shared) -> Option<Duration> {
        None
    }

    fn tick(&mut self, _cx: &mut Shared) -> Nav {
        Nav::Stay
    }

    /// The screen is covered, or the program is suspended.
    fn pause(&mut self) {}

    /// The player is looking elsewhere. Only a game that they steer need mind.
    fn lose_attention(&mut self) {}

    fn resize(&mut self, _cx: &mut Shared) {}

    /// Something that was loaded has arrived in `cx`.
    fn refresh(&mut self, _cx: &Shared) {}

    /// The screen is being closed. Whatever must not be lost is handed to the store here.
    fn leave(&mut self, _cx: &mut Shared) {}

    fn autopilots(&mut self) -> Vec<&mut Autopilot> {
        Vec::new()
    }

    /// The game on the screen, if it can be ranked.
    fn run(&self) -> Option<&Run> {
        None
    }

    /// The smallest window that the screen works in.
    fn needs(&self, cx: &Shared) -> Window {
        self.run().map_or(SMALLEST_MENU, |run| Stage::needs(run.game.board().size(), &cx.theme))
    }

    /// The table that the leaderboard opens on from here.
    fn table(&self) -> Option<TableId> {
        self.run().map(|run| run.table.clone())
    }
}

/// Where a selection among `count` things goes on `action`. A page is `page` long.
fn scrolled(selected: usize, count: usize, page: usize, action: Action) -> usize {
    let moved = match action {
        Action::Up => selected.saturating_sub(1),
        Action::Down => selected + 1,
        Action::PageUp => selected.saturating_sub(page),
        Action::PageDown => selected + page,
        Action::First => 0,
        Action::Last => count,
        _ => selected,
    };
    moved.min(count.saturating_sub(1))
}

/// The thing before or after `current` on Left or Right, going round. The first if it is not there.
fn cycled<'a, T: PartialEq>(all: &'a [T], current: &T, action: Action) -> Option<&'a T> {
    let by = if action == Action::Left { all.len().saturating_sub(1) } else { 1 };
    all.get(
        all.iter().position(|known| known == current).map_or(0, |index| (index + by) % all.len()),
    )
}
