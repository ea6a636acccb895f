//! Who plays.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use zmica_core::pilot::arena::{ArenaPilot, Looks, PlayerView};
use zmica_core::pilot::{PilotKind, bot_name};
use zmica_core::ranking::Name;
use zmica_core::replay::Steering;

use crate::program::question;
use crate::{BotCommand, HttpBot, Sight, is_url};

#[derive(Clone, Debug, PartialEq)]
pub enum Steerer {
    Person,
    SoloPilot(PilotKind),
    Pilot(ArenaPilot),
    /// A program on the line protocol.
    Program(BotCommand),
    /// A Battlesnake server.
    Server(HttpBot),
    /// With the reason. It forfeits every game.
    Absent(String),
}

impl Steerer {
    /// A URL or a command line. It fails unless the server answers, or the program exists.
    pub fn bot(text: &str, timeout: Duration) -> Result<Steerer> {
        Ok(match is_url(text) {
            true => Steerer::Server(HttpBot::connect(text.trim(), timeout)?),
            false => Steerer::Program(BotCommand::new(text, timeout)?),
        })
    }

    /// Whether it is a user's own, and runs outside of this process.
    pub fn is_bot(&self) -> bool {
        matches!(self, Steerer::Program(_) | Steerer::Server(_))
    }

    /// What it is called where no seat gives it a name.
    pub fn name(&self) -> Name {
        match self {
            Steerer::Program(command) => command.name.clone(),
            Steerer::Server(bot) => bot.name.clone(),
            _ => bot_name(&self.to_string()),
        }
    }

    /// What it is sent before a move. A server's request has another game's ID than it was sent.
    pub fn question(&self, sight: Sight<'_>) -> Vec<u8> {
        match self {
            Steerer::Server(bot) => bot.question(sight),
            _ => question(sight),
        }
    }

    pub fn looks(&self) -> Option<&Arc<Looks>> {
        if let Steerer::Server(bot) = self { Some(&bot.looks) } else { None }
    }

    pub fn name_mut(&mut self) -> Option<&mut Name> {
        match self {
            Steerer::Program(command) => Some(&mut command.name),
            Steerer::Server(bot) => Some(&mut bot.name),
            _ => None,
        }
    }
}

/// As it was written on the command line.
impl fmt::Display for Steerer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Steerer::Person => f.write_str("me"),
            Steerer::SoloPilot(kind) => kind.fmt(f),
            Steerer::Pilot(pilot) => pilot.fmt(f),
            Steerer::Program(command) => command.fmt(f),
            Steerer::Server(bot) => bot.fmt(f),
            Steerer::Absent(_) => f.write_str("absent"),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Seat {
    pub name: Name,
    pub steerer: Steerer,
}

impl From<Steerer> for Seat {
    fn from(steerer: Steerer) -> Seat {
        Seat { name: steerer.name(), steerer }
    }
}

impl Seat {
    /// As a round's record names them.
    pub fn on_record(&self) -> (Name, Steering) {
        let is_person = self.steerer == Steerer::Person;
        (self.name.clone(), if is_person { Steering::Person } else { Steering::Bot })
    }

    /// As the other players see it before the first turn.
    pub(crate) fn view(&self) -> PlayerView {
        PlayerView { looks: self.steerer.looks().cloned(), ..PlayerView::new(self.name.clone()) }
    }
}
