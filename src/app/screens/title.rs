//! The title: the menu, and the champion playing beside it.

use std::time::Duration;

use super::{
    Behaviour, Leaderboard, Mazes, Nav, Play, Race, Replays, SettingsScreen, Statistics, Watch,
    cycled, scrolled,
};
use crate::app::fit::Stage;
use crate::app::{Autopilot, Command, Demo, GamePlan, Ground, Shared, Window};
use crate::config::Action;
use crate::game::{Edges, Mode, Size};
use crate::league::TableId;
use crate::pilot::PilotChoice;
use crate::pilot::PilotKind;

const STEP_TIME: Duration = Duration::from_millis(40);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MenuItem {
    Continue,
    Play(Mode),
    Mazes,
    Watch,
    Race,
    Leaderboard,
    Replays,
    Statistics,
    Settings,
    Quit,
}

#[derive(Debug)]
pub(crate) struct Title {
    pub(crate) selected: MenuItem,
    pub(crate) attract: Demo,
}

impl Title {
    /// What the menu takes beside the board.
    pub(crate) const MENU_COLUMNS: u16 = 40;

    pub(crate) fn new(cx: &mut Shared) -> Title {
        let plan = GamePlan::on(Mode::default(), Ground::Fit(Edges::Solid));
        let attract =
            Demo::new(plan, attract_size(cx.window), PilotChoice::BuiltIn(PilotKind::CHAMPION), cx);
        Title { selected: MenuItem::Play(Mode::default()), attract }
    }

    pub(crate) fn menu(cx: &Shared) -> Vec<MenuItem> {
        use MenuItem::*;
        let rest = [Mazes, Watch, Race, Leaderboard, Replays, Statistics, Settings, Quit];
        cx.saved.iter().map(|_| Continue).chain(Mode::ALL.map(Play)).chain(rest).collect()
    }

    /// The table that a game of `mode` from the menu goes into.
    pub(crate) fn table_of(mode: Mode, cx: &Shared) -> TableId {
        TableId::new(
            mode,
            &GamePlan::new(mode, &cx.settings).ground.board(Stage::filling(cx.window)),
        )
    }

    fn open(&self, cx: &mut Shared) -> Nav {
        let classic = GamePlan::new(Mode::default(), &cx.settings);
        match self.selected {
            MenuItem::Continue => {
                cx.saved.take().map_or(Nav::Stay, |saved| Nav::start(Play::continued(saved, cx)))
            }
            MenuItem::Play(mode) => Nav::start(Play::new(GamePlan { mode, ..classic }, cx)),
            MenuItem::Mazes => Nav::push(Mazes::new(cx)),
            MenuItem::Watch => Nav::start(Watch::new(classic, cx)),
            MenuItem::Race => {
                let plan = GamePlan { ground: Ground::Fit(cx.settings.edges), ..classic };
                let champion = PilotChoice::BuiltIn(PilotKind::CHAMPION);
                let challenger = if cx.driver == champion {
                    PilotChoice::BuiltIn(PilotKind::CAUTIOUS)
                } else {
                    cx.driver.clone()
                };
                Nav::start(Race::new(plan, [challenger, champion], cx))
            }
            MenuItem::Leaderboard => Nav::push(Leaderboard::new(None, cx)),
            MenuItem::Replays => Nav::push(Replays::new(cx)),
            MenuItem::Statistics => Nav::push(Statistics::new(cx)),
            MenuItem::Settings => Nav::push(SettingsScreen::new(cx)),
            MenuItem::Quit => Nav::Quit,
        }
    }
}

/// Even sides, on which the champion is at its best.
fn attract_size(window: Window) -> Size {
    let room = window.minus(Title::MENU_COLUMNS + 4, 6).cells();
    Size::clamped(room.width().min(24) & !1, room.height().min(18) & !1)
}

impl Behaviour for Title {
    fn commands(&self, _cx: &Shared) -> Vec<Command> {
        let mut commands = vec![Command::CHOOSE, Command::new(&[Action::Confirm], "start")];
        if matches!(self.selected, MenuItem::Play(_)) {
            commands.push(Command::new(&[Action::Autopilot], "watch it"));
        }
        commands.push(Command::LEADERBOARD);
        commands
    }

    fn act(&mut self, action: Action, cx: &mut Shared) -> Nav {
        let menu = Title::menu(cx);
        let selected = match (action, self.selected) {
            (Action::Confirm, _) => return self.open(cx),
            (Action::Autopilot, MenuItem::Play(mode)) => {
                return Nav::start(Watch::new(GamePlan::new(mode, &cx.settings), cx));
            }
            (Action::Up, _) => cycled(&menu, &self.selected, Action::Left),
            (Action::Down, _) => cycled(&menu, &self.selected, Action::Right),
            _ => {
                let index = menu.iter().position(|&item| item == self.selected).unwrap_or(0);
                menu.get(scrolled(index, menu.len(), menu.len(), action))
            }
        };
        self.selected = selected.copied().unwrap_or(self.selected);
        Nav::Stay
    }

    fn tick_period(&self, _cx: &Shared) -> Option<Duration> {
        Some(self.attract.tick_period(STEP_TIME))
    }

    fn tick(&mut self, cx: &mut Shared) -> Nav {
        self.attract.tick(cx);
        Nav::Stay
    }

    fn resize(&mut self, cx: &mut Shared) {
        self.attract.refit(attract_size(cx.window), cx);
    }

    fn refresh(&mut self, cx: &Shared) {
        if !Title::menu(cx).contains(&self.selected) {
            self.selected = MenuItem::Play(Mode::default());
        }
    }

    fn autopilots(&mut self) -> Vec<&mut Autopilot> {
        vec![&mut self.attract.flight.pilot]
    }
}
