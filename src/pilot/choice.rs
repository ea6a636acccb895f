//! A pilot as a user chooses one: built in, or a program of their own.

use std::fmt;

use super::{BotCommand, Forfeit, PilotKind, Watchable};
use crate::ranking::Name;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PilotChoice {
    BuiltIn(PilotKind),
    Bot(BotCommand),
}

impl PilotChoice {
    /// A pilot for one game. Only a program can fail to start.
    pub(crate) fn start(&self) -> Result<Box<dyn Watchable>, Forfeit> {
        match self {
            PilotChoice::BuiltIn(kind) => Ok(kind.make()),
            PilotChoice::Bot(command) => Ok(Box::new(command.start()?)),
        }
    }

    /// What the screens call it.
    pub(crate) fn title(&self) -> &'static str {
        match self {
            PilotChoice::BuiltIn(kind) => kind.name,
            PilotChoice::Bot(_) => "your bot",
        }
    }

    /// Its name in the leaderboard.
    pub(crate) fn name(&self) -> Name {
        let name = match self {
            PilotChoice::BuiltIn(kind) => kind.name,
            PilotChoice::Bot(_) => PilotKind::OWN_BOT,
        };
        name.parse().expect("the pilots' names are valid")
    }
}

/// As it was written on the command line.
impl fmt::Display for PilotChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            PilotChoice::BuiltIn(kind) => kind.fmt(f),
            PilotChoice::Bot(command) => command.fmt(f),
        }
    }
}
