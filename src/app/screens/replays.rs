//! The list of recent games.

use super::{Behaviour, Nav, scrolled};
use crate::app::{Command, FileJob, Shared, WantedReplay};
use crate::config::Action;

#[derive(Debug)]
pub(crate) struct Replays {
    pub(crate) selected: usize,
}

impl Replays {
    pub(super) fn new(cx: &mut Shared) -> Replays {
        cx.recent = None;
        cx.ask(FileJob::ListRecent);
        Replays { selected: 0 }
    }
}

impl Behaviour for Replays {
    fn commands(&self, _cx: &Shared) -> Vec<Command> {
        vec![Command::CHOOSE, Command::new(&[Action::Confirm], "replay"), Command::BACK]
    }

    fn act(&mut self, action: Action, cx: &mut Shared) -> Nav {
        let games = cx.recent.as_deref().unwrap_or_default();
        match (action, games.get(self.selected)) {
            (Action::Back, _) => return Nav::Pop,
            (Action::Confirm, Some(game)) => {
                cx.ask(FileJob::OpenReplay(WantedReplay::Listed(game.number)))
            }
            _ => {
                self.selected = scrolled(
                    self.selected,
                    games.len(),
                    cx.window.rows.saturating_sub(5).into(),
                    action,
                )
            }
        }
        Nav::Stay
    }
}
