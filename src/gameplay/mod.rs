//! Games under way on a screen: what to start, who steers, and what is recorded.

mod autopilot;
mod demo;
mod game_plan;
mod live_match;
mod match_plan;
mod notebook;
mod pace;
mod pauses;
mod pilot_game;
mod rival;
mod rules_plan;
mod run;
mod turn_queue;
mod verdict;

pub(crate) use demo::Demo;
pub(crate) use game_plan::{BoardPlan, GamePlan};
pub(crate) use live_match::LiveMatch;
pub(crate) use match_plan::MatchPlan;
pub(crate) use notebook::Notebook;
pub(crate) use pace::Pace;
pub(crate) use pilot_game::PilotGame;
pub(crate) use rival::Rival;
pub(crate) use rules_plan::RulesPlan;
pub(crate) use run::{Run, SavedGame};
pub(crate) use turn_queue::TurnQueue;
pub(crate) use verdict::verdict;
