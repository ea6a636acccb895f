//! The screens. Each is one file, or one folder, with its state, the data that it loads, its keys
//! and help, and its drawing.

mod arena;
mod arena_setup;
mod challenges;
mod duel_invitation;
mod field;
mod hall_of_fame;
mod help;
mod key_list;
mod ladder;
mod leaderboard;
mod link_key;
mod match_picture;
mod name_prompt;
mod online;
mod play;
mod players;
mod projector;
mod race;
mod replays;
mod screensaver;
mod secret_run;
mod settings;
mod share;
mod spectator;
mod statistics;
mod title;
mod viewer;
mod wall;
mod watch;
mod ways;
mod welcome;

pub(crate) use arena::ArenaMatch;
pub(crate) use arena_setup::ArenaSetupScreen;
pub(crate) use duel_invitation::DuelInvitation;
pub(crate) use field::FieldScreen;
pub(crate) use help::Help;
pub(crate) use ladder::BotScreen;
pub(crate) use leaderboard::Leaderboard;
#[cfg(test)]
pub(crate) use play::Phase;
pub(crate) use play::Play;
pub(crate) use projector::Projector;
pub(crate) use race::Race;
pub(crate) use screensaver::Screensaver;
pub(crate) use share::Share;
pub(crate) use title::Title;
pub(crate) use viewer::{Viewer, viewer_of};
pub(crate) use wall::Wall;
pub(crate) use watch::Watch;
pub(crate) use welcome::{Invitation, Welcome};

use crate::config::Action;

const STEERING: &[Action] = &[Action::Up, Action::Left, Action::Down, Action::Right];
const SIDEWAYS: &[Action] = &[Action::Left, Action::Right];

/// The thing before `current` on Left or Up, and else the one after it, going round. The first if
/// `current` is not among them.
fn cycled<'a, T: PartialEq>(all: &'a [T], current: &T, action: Action) -> Option<&'a T> {
    let Some(index) = all.iter().position(|known| known == current) else { return all.first() };
    let by = if matches!(action, Action::Left | Action::Up) { all.len() - 1 } else { 1 };
    all.get((index + by) % all.len())
}
