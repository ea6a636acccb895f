//! What a screen is, what it is given, and what it can ask for. `docs/architecture.md` builds a
//! screen from these parts.

mod binding;
mod context;
mod effect;
mod loaded;
mod match_view;
mod online;
mod role;
mod screen;

pub(crate) use binding::{Binding, Dispatch, Keys};
pub(crate) use context::{Context, Start};
pub(crate) use effect::{
    ContenderJob, Effect, Heard, LeagueJob, PilotJob, Query, Rankings, Reply, Report, SavedFile,
    StoreJob, Thoughts, Ticket,
};
pub(crate) use loaded::Loaded;
pub(crate) use match_view::{MatchPhase, MatchView, ROUNDS_TO_WIN, SeatNote, SeatView};
pub(crate) use online::{Crowd, LobbyJob, Presence, Seen, Show, SoloView, VisitId};
pub(crate) use role::Role;
pub(crate) use screen::{Keyboard, Nav, Screen};
