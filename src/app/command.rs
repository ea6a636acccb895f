//! What a screen says about its keys, for the footer and the help.

use crate::config::{Action, Key, KeyTable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Command {
    pub(crate) actions: &'static [Action],
    pub(crate) label: &'static str,
}

impl Command {
    pub(super) const BACK: Command = Command::new(&[Action::Back], "back");
    pub(super) const LEADERBOARD: Command = Command::new(&[Action::Leaderboard], "leaderboard");
    pub(super) const TITLE: Command = Command::new(&[Action::Title], "title");
    pub(super) const CHOOSE: Command = Command::new(&[Action::Up, Action::Down], "choose");
    pub(super) const PACE: Command = Command::new(&[Action::Slower, Action::Faster], "speed");
    pub(super) const TEXT_FIELD: [Command; 2] =
        [Command::new(&[Action::Confirm], "done"), Command::new(&[Action::Back], "cancel")];
    /// These work on every screen, unless it is taking text.
    pub(crate) const EVERYWHERE: [Command; 2] =
        [Command::new(&[Action::Help], "help"), Command::new(&[Action::Quit], "quit")];

    pub(super) const fn new(actions: &'static [Action], label: &'static str) -> Command {
        Command { actions, label }
    }

    /// Space, which either pauses or goes on.
    pub(super) fn pause(is_paused: bool) -> Command {
        Command::new(&[Action::Pause], if is_paused { "go on" } else { "pause" })
    }

    /// Each set of keys that does it: the first key of every action, then the second, and so on.
    pub(crate) fn key_sets(&self, table: &KeyTable) -> Vec<String> {
        let set = |index: usize| {
            let keys: Vec<String> = self
                .actions
                .iter()
                .filter_map(|&action| table.keys(action).nth(index))
                .map(key_label)
                .collect();
            let are_single = keys.iter().all(|key| key.chars().count() == 1);
            (!keys.is_empty()).then(|| keys.join(if are_single { "" } else { " " }))
        };
        (0..).map_while(set).collect()
    }
}

pub(crate) fn key_label(key: Key) -> String {
    match key {
        Key::Up => "↑".to_owned(),
        Key::Down => "↓".to_owned(),
        Key::Left => "←".to_owned(),
        Key::Right => "→".to_owned(),
        other => other.to_string(),
    }
}
