//! What happens to the app.

use super::{Thought, Ticket, Window};
use crate::config::{Key, Listed, Theme};
use crate::game::{Game, Level};
use crate::league::{Best, League};
use crate::pilot::Forfeit;
use crate::ranking::Name;
use crate::replay::{GameId, Replay, Timeline};
use crate::store::{Listing, PersonStats};

#[derive(Debug)]
pub(crate) enum Event {
    /// The first frame is on the screen, so slow work may begin.
    Started,
    Key(Key),
    Paste(String),
    Tick,
    Resized(Window),
    /// The player cannot be following the game: the window lost focus, or the terminal stalled.
    Distracted,
    /// Ctrl-Z.
    Suspended,
    Report(Report),
    /// Ctrl-C, a signal, or the terminal is gone.
    Quit,
}

/// The result of an [`Effect`](super::Effect).
#[derive(Debug)]
pub(crate) enum Report {
    /// A pilot's next moves. A forfeit is its last.
    Thoughts {
        ticket: Ticket,
        thoughts: Vec<Result<Thought, Forfeit>>,
    },
    Records(Box<Records>),
    League(Box<League>),
    /// The league could not be loaded, or a season could not be saved.
    LeagueFailed(String),
    Recent(Vec<Listing>),
    Statistics(Vec<PersonStats>),
    Replay(Box<Timeline>),
    Ghost(Box<Replay>),
    AlreadyContinued(GameId),
    Levels(Vec<Listed<Level>>),
    Themes(Vec<Listed<Theme>>),
    Failed(String),
}

/// What the store holds that any screen may show. It is sent whenever it has changed.
#[derive(Debug, Default)]
pub(crate) struct Records {
    pub(crate) bests: Vec<Best>,
    pub(crate) last_name: Option<Name>,
    pub(crate) saved: Option<SavedGame>,
    /// Whether scores are kept only until the program ends, or wait for a disk that failed.
    pub(crate) is_unsaved: bool,
}

/// A saved game, and the position that it leads to.
#[derive(Debug)]
pub(crate) struct SavedGame {
    pub(crate) replay: Replay,
    pub(crate) game: Game,
}
