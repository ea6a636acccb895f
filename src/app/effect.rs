//! Slow work that the app asks for. Each kind is done on a thread of its own, in order.

use chrono::NaiveDate;

use super::Ticket;
use crate::config::Setting;
use crate::game::Game;
use crate::league::TableId;
use crate::pilot::PilotChoice;
use crate::ranking::Name;
use crate::replay::{GameId, Replay};

#[derive(Debug)]
pub(crate) enum Effect {
    File(FileJob),
    League(LeagueJob),
    Pilot(PilotJob),
}

#[derive(Debug)]
pub(crate) enum FileJob {
    /// Report the records, unless they are as they were last reported.
    Refresh,
    Record(Box<Replay>),
    /// Record an unfinished game, and keep it to be continued.
    Save(Box<Replay>),
    TakeSaved(GameId),
    ListRecent,
    Statistics,
    OpenReplay(WantedReplay),
    Ghost(NaiveDate),
    ListLevels,
    ListThemes,
    SaveSetting(Setting),
}

#[derive(Debug)]
pub(crate) enum WantedReplay {
    Listed(i64),
    Best(TableId, Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LeagueJob {
    /// Make the league if there is none.
    Load,
    /// Load it again if another window has changed it.
    Refresh,
    PlaySeason,
}

#[derive(Debug)]
pub(crate) enum PilotJob {
    /// The pilot plays its own copy of the game, ahead of the screen. It is shown only a `View`.
    Hire {
        ticket: Ticket,
        driver: PilotChoice,
        game: Box<Game>,
    },
    Think {
        ticket: Ticket,
        steps: usize,
    },
    Dismiss(Ticket),
}

impl From<FileJob> for Effect {
    fn from(job: FileJob) -> Effect {
        Effect::File(job)
    }
}

impl From<LeagueJob> for Effect {
    fn from(job: LeagueJob) -> Effect {
        Effect::League(job)
    }
}

impl From<PilotJob> for Effect {
    fn from(job: PilotJob) -> Effect {
        Effect::Pilot(job)
    }
}
