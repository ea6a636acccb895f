//! The settings, with a game beside them that shows each change. Changes are saved as they are made.

use std::time::Duration;

use super::{Behaviour, Nav, cycled, scrolled};
use crate::app::{Autopilot, Command, Demo, FileJob, GamePlan, Ground, Shared, TextField};
use crate::config::{Action, BoardChoice, Key, Setting, Settings};
use crate::game::{Edges, Mode, Size};
use crate::pilot::PilotChoice;
use crate::pilot::PilotKind;

const BOARDS: [&str; 7] = ["10x10", "16x12", "23x10", "24x18", "32x20", "38x20", "fit"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Name,
    Board,
    Speed,
    Edges,
    Pilot,
    Theme,
    Ghost,
    Keys(Action),
}

impl Field {
    pub(crate) fn all() -> Vec<Field> {
        use Field::*;
        [Name, Board, Speed, Edges, Pilot, Theme, Ghost]
            .into_iter()
            .chain(Action::rebindable().map(Keys))
            .collect()
    }
}

#[derive(Debug)]
pub(crate) struct SettingsScreen {
    pub(crate) selected: usize,
    /// The name or the board, while it is being typed.
    pub(crate) text_field: Option<TextField>,
    pub(crate) awaits_key: bool,
    pub(crate) preview: Demo,
}

impl SettingsScreen {
    pub(super) fn new(cx: &mut Shared) -> SettingsScreen {
        cx.ask(FileJob::ListThemes);
        SettingsScreen { selected: 0, text_field: None, awaits_key: false, preview: preview(cx) }
    }

    pub(crate) fn field(&self) -> Field {
        Field::all()[self.selected]
    }

    /// The value before or after the present one.
    fn neighbour(&self, action: Action, cx: &mut Shared) -> Option<Setting> {
        let settings = &cx.settings;
        Some(match self.field() {
            Field::Board => {
                let boards: Vec<BoardChoice> =
                    BOARDS.iter().filter_map(|board| board.parse().ok()).collect();
                Setting::Board(*cycled(&boards, &settings.board, action)?)
            }
            Field::Speed => {
                Setting::Speed(settings.speed.shifted(if action == Action::Left { -1 } else { 1 }))
            }
            Field::Edges => Setting::Edges(Edges::wrapping(settings.edges == Edges::Solid)),
            Field::Pilot => Setting::Pilot(*cycled(PilotKind::ALL, &settings.pilot, action)?),
            Field::Theme => {
                let shown =
                    cx.themes.iter().find(|theme| theme.id == cx.theme.id).unwrap_or(&cx.theme);
                cx.theme = cycled(&cx.themes, shown, action)?.clone();
                Setting::Theme(cx.theme.id.clone())
            }
            Field::Ghost => Setting::Ghost(!settings.ghost),
            Field::Name | Field::Keys(_) => return None,
        })
    }

    fn change(&mut self, setting: Setting, cx: &mut Shared) {
        cx.change(setting.clone());
        match setting {
            Setting::Name(name) => (cx.name, cx.is_name_saved) = (name, true),
            Setting::Pilot(pilot) => {
                cx.driver = PilotChoice::BuiltIn(pilot);
                self.preview = preview(cx);
            }
            Setting::Edges(_) => self.preview = preview(cx),
            _ => {}
        }
    }
}

fn preview(cx: &mut Shared) -> Demo {
    let plan = GamePlan::on(Mode::default(), Ground::Fit(cx.settings.edges));
    Demo::new(plan, Size::clamped(12, 10), PilotChoice::BuiltIn(cx.settings.pilot), cx)
}

impl Behaviour for SettingsScreen {
    fn commands(&self, _cx: &Shared) -> Vec<Command> {
        let change = Command::new(&[Action::Left, Action::Right], "change");
        let type_it = Command::new(&[Action::Confirm], "type");
        let own: &[Command] = match self.field() {
            _ if self.awaits_key => return vec![Command::new(&[Action::Back], "cancel")],
            _ if self.text_field.is_some() => return Command::TEXT_FIELD.to_vec(),
            Field::Name => &[type_it],
            Field::Board => &[change, type_it],
            Field::Keys(_) => &[
                Command::new(&[Action::Confirm], "rebind"),
                Command::new(&[Action::Left], "reset"),
            ],
            _ => &[change],
        };
        [&[Command::CHOOSE], own, &[Command::BACK]].concat()
    }

    fn act(&mut self, action: Action, cx: &mut Shared) -> Nav {
        match (action, self.field()) {
            (Action::Back, _) => return Nav::Pop,
            (Action::Confirm, Field::Name) => {
                self.text_field = Some(TextField::new(cx.name.as_str()))
            }
            (Action::Confirm, Field::Board) => {
                self.text_field = Some(TextField::new(&cx.settings.board.to_string()))
            }
            (Action::Confirm, Field::Keys(_)) => self.awaits_key = true,
            (Action::Left, Field::Keys(bound)) => {
                self.change(Setting::Keys(bound, bound.default_keys().to_vec()), cx)
            }
            (Action::Left | Action::Right | Action::Confirm, _) => {
                if let Some(setting) = self.neighbour(action, cx) {
                    self.change(setting, cx);
                }
            }
            _ => self.selected = scrolled(self.selected, Field::all().len(), 10, action),
        }
        Nav::Stay
    }

    fn is_capturing(&self) -> bool {
        self.awaits_key || self.text_field.is_some()
    }

    fn capture(&mut self, key: Key, cx: &mut Shared) -> Nav {
        self.awaits_key = false;
        let setting = match self.field() {
            Field::Keys(action) => (!matches!(key, Key::Esc | Key::Other))
                .then(|| Setting::Keys(action, vec![key.folded()])),
            Field::Board => {
                TextField::edit(&mut self.text_field, key, str::parse).map(Setting::Board)
            }
            _ => {
                TextField::edit(&mut self.text_field, key, Settings::person_name).map(Setting::Name)
            }
        };
        setting.into_iter().for_each(|setting| self.change(setting, cx));
        Nav::Stay
    }

    fn paste(&mut self, text: &str, _cx: &mut Shared) {
        self.text_field.iter_mut().for_each(|field| field.paste(text));
    }

    fn tick_period(&self, cx: &Shared) -> Option<Duration> {
        Some(self.preview.tick_period(cx.settings.speed.step_time()))
    }

    fn tick(&mut self, cx: &mut Shared) -> Nav {
        self.preview.tick(cx);
        Nav::Stay
    }

    fn autopilots(&mut self) -> Vec<&mut Autopilot> {
        vec![&mut self.preview.flight.pilot]
    }
}
