//! Many bots on the same games, or against each other. `docs/bots/tournaments.md` has the rules.

mod kept;
pub(crate) mod rating;
pub mod report;
mod results;
mod schedule;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use kept::KeptGame;
pub use table::{MarkRow, MarkTable};

use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;

use crate::runner::{Contest, LiveGames, Runner};
use crate::{Steerer, lock};
use schedule::TournamentSchedule;

/// The games that may be under way while their bots sleep. Each takes its memory.
const MOST_SLEEPING: usize = 48;

#[derive(Clone, Debug)]
pub struct Entrant {
    /// Safe to show, and of any length.
    pub name: String,
    /// The path of its hand-in.
    pub source: Option<String>,
    pub steerer: Steerer,
    /// Why this machine cannot run it. It then gets no mark.
    pub unmarked: Option<String>,
}

#[derive(Debug)]
pub struct Plan {
    pub entrants: Vec<Entrant>,
    /// With the first seed. In the arena it is for two, and there are at least two entrants.
    pub contest: Contest,
    /// Of each bot. Duels are rounded up.
    pub games_each: u64,
    /// For one answer.
    pub timeout: Duration,
    /// For all answers of one game, but for the first.
    pub budget: Duration,
    /// The games that think at one time.
    pub threads: usize,
    pub is_watched: bool,
    /// Each bot's best and worst.
    pub keeps_games: bool,
}

impl Plan {
    pub fn has_duels(&self) -> bool {
        !self.contest.is_solo()
    }

    /// In a round each bot has one game in the first seat, and in duels another in the second. If
    /// there are enough for all pairs to meet, they all meet equally often.
    fn rounds(&self) -> u64 {
        let (rounds, others) = (self.games_each.div_ceil(2), self.entrants.len() as u64 - 1);
        match self.has_duels() {
            true if rounds >= others => rounds.next_multiple_of(others),
            true => rounds,
            false => self.games_each,
        }
    }

    /// In all.
    pub fn games(&self) -> u64 {
        self.rounds() * self.entrants.len() as u64
    }

    /// Alone, all play the same seeds. Each duel has its own, so that no two share their luck.
    pub fn seeds(&self) -> u64 {
        if self.has_duels() { self.games() } else { self.rounds() }
    }
}

#[derive(Debug)]
pub struct Tournament {
    pub plan: Arc<Plan>,
    pub runner: Runner,
    schedule: Mutex<TournamentSchedule>,
}

impl Tournament {
    pub fn new(plan: Plan) -> Result<Tournament> {
        let (count, plan) = (plan.entrants.len(), Arc::new(plan));
        let places = if plan.is_watched && !plan.has_duels() { count } else { 1 };
        let runner = Runner {
            threads: plan.threads,
            spare_threads: count.min(MOST_SLEEPING),
            arena_timeout: plan.timeout.min(plan.budget),
            budget: Some(plan.budget),
            keeps_moves: plan.keeps_games,
            live: Arc::new(LiveGames::new(places, plan.is_watched)),
            ..Runner::default()
        };
        let schedule = TournamentSchedule::new(Arc::clone(&plan), Arc::clone(&runner.live))?;
        Ok(Tournament { plan, runner, schedule: Mutex::new(schedule) })
    }

    /// Returns after the last game, or when its runner is stopped.
    pub fn run(&self, after_game: impl Fn() + Sync) -> Result<()> {
        self.runner.run(&self.schedule, after_game)
    }

    /// Of the games that are finished.
    pub fn table(&self) -> MarkTable {
        MarkTable::of(&self.plan, &lock(&self.schedule).results, self.runner.stop.is_pressed())
    }
}
