//! A match in the arena at one moment: all that it takes to draw it, wherever it is played, and
//! what people can do to it.

use std::sync::Arc;

use crate::config::Action;
use zmica_core::game::Direction;
use zmica_core::game::arena::Position;
use zmica_core::pilot::arena::Looks;
use zmica_core::ranking::Name;

pub(crate) const ROUNDS_TO_WIN: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MatchKind {
    /// Its people share one keyboard, and can pause it.
    Keyboard,
    /// Visitors join and leave as it goes on.
    Open,
    /// Two visitors, one of whom has invited the other.
    Duel,
}

impl MatchKind {
    pub(crate) fn title(self) -> &'static str {
        if self == MatchKind::Duel { "Duel" } else { "Arena" }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum MatchCommand {
    Steer(Direction),
    TogglePilot,
    TogglePause,
    /// To the next round. In a duel it means that the seat is ready.
    GoOn,
    Pace(Action),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MatchPhase {
    /// For both in a duel to be ready.
    Waiting,
    /// With the beats that are left.
    Countdown(u8),
    Running,
    Paused,
    /// With the beats since the round ended.
    Over(u8),
    /// For a beat after somebody has left a duel.
    Forfeited,
}

impl MatchPhase {
    pub(crate) fn is_countdown(self) -> bool {
        matches!(self, MatchPhase::Countdown(_))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct MatchView {
    pub(crate) kind: MatchKind,
    pub(crate) position: Position,
    pub(crate) phase: MatchPhase,
    /// Of the round, from 1.
    pub(crate) number: u32,
    pub(crate) seats: Vec<SeatView>,
    /// What was wrong with a bot's latest bad answer.
    pub(crate) problem: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct SeatView {
    pub(crate) name: Name,
    pub(crate) looks: Option<Arc<Looks>>,
    pub(crate) wins: usize,
    /// The way of its next move, as far as it is known.
    pub(crate) facing: Direction,
    pub(crate) note: SeatNote,
    /// Its visitor only watches, and its pilot plays.
    pub(crate) is_watched: bool,
    pub(crate) readiness: Readiness,
}

/// Where a seat of a duel stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Readiness {
    Invited,
    NotReady,
    Ready,
    Gone,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SeatNote {
    Nothing,
    /// Its bot has not finished starting.
    Loading,
    /// A pilot steers for its person.
    Piloted,
    Misses {
        late: u32,
        bad: u32,
    },
    Shout(String),
}

impl MatchView {
    /// Whether it is a duel that has not begun, or is over, or stands still until both are ready.
    pub(crate) fn is_idle_duel(&self) -> bool {
        let is_decided =
            matches!(self.phase, MatchPhase::Over(1..)) && self.match_winner().is_some();
        self.kind == MatchKind::Duel && (self.phase == MatchPhase::Waiting || is_decided)
    }

    pub(crate) fn is_in_play(&self, seat: usize) -> bool {
        self.position.snakes[seat].is_alive() && !self.position.is_over()
    }

    pub(crate) fn names(&self) -> Vec<Name> {
        self.seats.iter().map(|seat| seat.name.clone()).collect()
    }

    pub(crate) fn match_winner(&self) -> Option<&SeatView> {
        self.seats.iter().find(|seat| seat.wins >= ROUNDS_TO_WIN)
    }

    pub(crate) fn loading(&self) -> Option<&SeatView> {
        self.seats.iter().find(|seat| seat.note == SeatNote::Loading)
    }
}
