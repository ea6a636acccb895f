//! Who sits in a seat of the arena.

use std::fmt;

use super::duelist::Duelist;
use super::gentle::{Cautious, Greedy};
use super::line::LineBot;
use super::{Contender, HttpBot};
use crate::pilot::{BotCommand, Forfeit};
use crate::ranking::Name;

/// A built-in pilot of the arena. Its name is no person's, even if a person is called the same.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ArenaPilot {
    pub(crate) name: &'static str,
    /// How hard it is to beat, in a word.
    pub(crate) strength: &'static str,
    make: fn() -> Box<dyn Contender>,
}

impl ArenaPilot {
    /// From the gentlest up.
    pub(crate) const ALL: &[ArenaPilot] = &[
        ArenaPilot { name: "greedy", strength: "easy", make: || Box::new(Greedy) },
        ArenaPilot { name: "cautious", strength: "fair", make: || Box::new(Cautious) },
        ArenaPilot { name: "duelist", strength: "hard", make: || Box::new(Duelist::default()) },
    ];
}

impl PartialEq for ArenaPilot {
    fn eq(&self, other: &ArenaPilot) -> bool {
        self.name == other.name
    }
}

impl fmt::Display for ArenaPilot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Steerer {
    Person,
    Pilot(ArenaPilot),
    /// A Battlesnake server.
    Http(HttpBot),
    /// A program on the line protocol.
    Line(BotCommand),
}

impl Steerer {
    /// A contender for one round, or `None` for a person. Only a program can fail to start.
    pub(crate) fn start(&self) -> Result<Option<Box<dyn Contender>>, Forfeit> {
        Ok(match self {
            Steerer::Person => None,
            Steerer::Pilot(pilot) => Some((pilot.make)()),
            Steerer::Http(bot) => Some(Box::new(bot.clone())),
            Steerer::Line(command) => Some(Box::new(LineBot::start(command)?)),
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Seat {
    pub(crate) name: Name,
    pub(crate) steerer: Steerer,
}
