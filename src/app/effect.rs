//! Slow work that a screen asks the services for, and what comes back.

use std::any::Any;
use std::sync::{Arc, Weak};

use anyhow::Result;
use chrono::{DateTime, Utc};

use super::{LobbyJob, StoreWrite};
use crate::config::{ConfigPaths, Setting};
use zmica_core::game::{Game, Setup};
use zmica_core::league::Standings;
use zmica_core::pilot::arena::ArenaView;
use zmica_core::pilot::{Forfeit, Thought};
use zmica_core::replay::{Replay, Round};
use zmica_match::{Steerer, TimedAnswer};
use zmica_store::{PersonId, Roster, StoreReader};

/// Effects of one kind are carried out in the order that they were asked for.
pub(crate) enum Effect {
    Store(StoreJob),
    League(LeagueJob),
    /// For the pilot or bot that has this ticket.
    Player(Ticket, PlayerJob),
    /// Look something up in the tables, which are in memory.
    Rank(Query<Rankings>),
    /// Read the user's levels or themes.
    Files(Query<ConfigPaths>),
    /// Work on what the query itself holds, such as a tournament.
    Aside(Query<()>),
    /// A pilot's work, which is charged as its moves are. It is dropped if nothing holds the `Weak`.
    Think(Query<()>, Weak<()>),
    /// The reply is a `Vec<PilotMark>`, for the table of the setup.
    PilotMarks(Ticket, Box<Setup>),
    /// The ladder's bot of this author, to play against. The reply is a `Result<Steerer, String>`.
    LendBot(Ticket, PersonId),
    SaveSetting(Setting),
    /// Into the folder that the program was started in. The reply is a [`SavedFile`].
    SaveFile {
        ticket: Ticket,
        name: String,
        content: Vec<u8>,
    },
    Lobby(LobbyJob),
    Field(super::FieldJob),
    /// A round trip to the player's terminal. The reply, which is `()`, comes after every key that
    /// they had pressed when it arrived there.
    Echo(Ticket),
    /// Puts text on the clipboard of the player's own machine, if their terminal allows that.
    Copy(String),
}

/// With its name.
pub(crate) struct SavedFile(pub(crate) String);

/// A question to `Source`, written where its answer is used and run where the source lives.
pub(crate) type Query<Source> = Box<dyn FnOnce(&Source) -> Result<Reply> + Send>;

pub(crate) enum StoreJob {
    /// Take in what another program has written.
    Refresh,
    /// No frame is shown until the game is on the disk.
    Record(Box<Replay>),
    /// For a game that goes on and cannot wait for the disk.
    RecordSoFar(Box<Replay>),
    /// Record an unfinished game, and keep it to be continued.
    Save(Box<Replay>),
    RecordRound(Box<Round>),
    /// A game that goes on. If the program is killed, it is under Continue as it is now.
    UnderWay(Box<Replay>),
    Write(Ticket, StoreWrite),
    Query(Query<StoreReader>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LeagueJob {
    /// Load the league, or make it, unless the one that is loaded is still the latest.
    Refresh,
    EndSeason(DateTime<Utc>),
}

pub(crate) enum PlayerJob {
    /// It is dismissed when nothing holds `employer` any more.
    Hire {
        steerer: Steerer,
        place: PlayerPlace,
        employer: Weak<()>,
    },
    /// Alone: about so many further steps. The replies are [`Thoughts`].
    Think(usize),
    /// In the arena. The reply is [`Heard`]. A question that still waits when the next comes is dropped.
    Ask(Arc<ArenaView>),
    End(Arc<ArenaView>),
}

pub(crate) enum PlayerPlace {
    /// It plays its own copy of the game, ahead of the screen, and is shown only a `View`.
    Alone(Box<Game>),
    /// That seat of one round.
    Arena(Arc<ArenaView>, usize),
}

pub(crate) enum Heard {
    Ready,
    /// To the position after `turn` turns.
    Answer {
        turn: u32,
        answer: TimedAnswer,
        notes: String,
    },
}

/// A pilot's next moves. A forfeit is its last.
pub(crate) type Thoughts = Vec<Result<Thought, Forfeit>>;

/// Every table, as all sessions see it.
#[derive(Debug)]
pub(crate) struct Rankings {
    pub(crate) standings: Standings,
    /// Whether the rivals are being loaded, or are playing a season.
    pub(crate) is_league_busy: bool,
    /// Whether scores are kept only until the program ends, or wait for a disk that failed.
    pub(crate) is_unsaved: bool,
    /// Of the store that the tables were filled from. `None` until they have been.
    pub(crate) roster: Option<Roster>,
}

pub(crate) enum Report {
    Reply(Reply),
    /// A message for the player.
    Failed(String),
    /// The server's database is away, so a question gets no reply.
    Unanswered,
}

/// Tells one request of a session from every other, so that a late reply is not taken for the
/// answer to a newer one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ticket(pub(super) u64);

/// An answer, of whatever type the request with its ticket expects.
pub(crate) struct Reply {
    ticket: Ticket,
    value: Option<Box<dyn Any + Send>>,
}

impl Reply {
    pub(crate) fn new(ticket: Ticket, value: impl Any + Send) -> Reply {
        Reply::boxed(ticket, Box::new(value))
    }

    pub(crate) fn boxed(ticket: Ticket, value: Box<dyn Any + Send>) -> Reply {
        Reply { ticket, value: Some(value) }
    }

    /// The answer, if it is the one to `ticket`.
    pub(crate) fn take<T: Any>(&mut self, ticket: Ticket) -> Option<T> {
        let value = self.value.take_if(|_| self.ticket == ticket)?;
        value.downcast().ok().map(|value| *value)
    }
}
