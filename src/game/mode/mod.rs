//! The modes. Each is one file that implements [`Rules`] and describes itself in an [`About`].

mod breakout;
mod champions;
mod classic;

use std::fmt::Debug;
use std::time::Duration;

use dyn_clone::DynClone;

use super::field::Field;
use super::{Cell, Score, Setup};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Mode {
    Classic,
    Breakout,
    Champions,
}

impl Mode {
    pub(crate) const ALL: [Mode; 3] = [Mode::Classic, Mode::Breakout, Mode::Champions];

    fn about(self) -> &'static About {
        match self {
            Mode::Classic => &classic::ABOUT,
            Mode::Breakout => &breakout::ABOUT,
            Mode::Champions => &champions::ABOUT,
        }
    }

    /// The word for the mode in flags and files.
    pub(crate) fn id(self) -> &'static str {
        self.about().id
    }

    pub(crate) fn from_id(id: &str) -> Option<Mode> {
        Mode::ALL.into_iter().find(|mode| mode.id().eq_ignore_ascii_case(id.trim()))
    }

    pub(crate) fn title(self) -> &'static str {
        self.about().title
    }

    /// One line that says what the player is in for.
    pub(crate) fn pitch(self) -> &'static str {
        self.about().pitch
    }

    /// How the score comes about, for the help screen.
    pub(crate) fn scoring(self) -> String {
        (self.about().scoring)()
    }

    /// The top of the scale, for a mode of the league.
    pub(crate) fn max_points(self) -> Option<Score> {
        self.about().max_points
    }

    pub(super) fn start(self, setup: &Setup) -> (Box<dyn Rules>, Field) {
        (self.about().start)(setup)
    }
}

/// The facts about a mode that hold for every game of it.
struct About {
    id: &'static str,
    title: &'static str,
    pitch: &'static str,
    scoring: fn() -> String,
    max_points: Option<Score>,
    start: fn(&Setup) -> (Box<dyn Rules>, Field),
}

/// What a mode adds to the shared step: where food comes from, what it is worth, when it ends.
pub(super) trait Rules: Debug + DynClone + Send + Sync {
    /// Places the next food, or moves the game on. `steps` includes the step that ate.
    fn after_eating(&mut self, field: &mut Field, steps: u64) -> Verdict;

    fn score(&self, apples: u32) -> Score;

    fn step_limit(&self) -> Option<u64> {
        None
    }

    fn step_time(&self) -> Option<Duration> {
        None
    }

    fn exit(&self) -> Option<Exit> {
        None
    }

    fn gauges(&self, _apples: u32, _steps: u64) -> Vec<Gauge> {
        Vec::new()
    }
}

dyn_clone::clone_trait_object!(Rules);

pub(super) enum Verdict {
    GoOn,
    NewRoom,
    Won,
}

impl Verdict {
    /// The game is won when there is no place left for food.
    fn unless_full(field: &Field) -> Verdict {
        if field.food.is_some() { Verdict::GoOn } else { Verdict::Won }
    }
}

/// The way out of a room: a wall while it is shut, and the game's food once it is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Exit {
    pub(crate) cell: Cell,
    pub(crate) open: bool,
}

/// A labelled reading, such as "Room" and "3/10".
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Gauge {
    pub(crate) label: &'static str,
    pub(crate) value: String,
}
