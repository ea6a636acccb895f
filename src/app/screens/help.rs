//! The help, over the screen that it is about.

use super::{Behaviour, Nav};
use crate::app::{Command, Shared};
use crate::config::Action;

#[derive(Debug)]
pub(crate) struct Help;

impl Behaviour for Help {
    fn commands(&self, _cx: &Shared) -> Vec<Command> {
        vec![Command::BACK]
    }

    fn act(&mut self, action: Action, _cx: &mut Shared) -> Nav {
        if matches!(action, Action::Back | Action::Confirm | Action::Pause) {
            Nav::Pop
        } else {
            Nav::Stay
        }
    }
}
