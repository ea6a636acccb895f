//! What kind of game to start, and to start again after it.

use std::sync::Arc;

use chrono::NaiveDate;

use super::Run;
use crate::config::{BoardChoice, Settings};
use crate::framework::Context;
use crate::game::{Board, Edges, Mode, SeedRule, Setup, Size, Speed};
use crate::league::TableId;
use crate::replay::Replay;
use crate::widgets::GameLayout;

/// Where a mode that leaves the board to the player is played.
#[derive(Clone, Debug)]
pub(crate) enum BoardPlan {
    Exact(Board),
    /// An open board that is made to fit the window when each game starts.
    Fit(Edges),
}

impl BoardPlan {
    pub(crate) fn open(choice: BoardChoice, edges: Edges) -> BoardPlan {
        match choice {
            BoardChoice::Fixed(size) => BoardPlan::Exact(Board::with_edges(size, edges)),
            BoardChoice::Fit => BoardPlan::Fit(edges),
        }
    }

    pub(crate) fn made(&self, fitting: Size) -> Board {
        match self {
            BoardPlan::Exact(board) => board.clone(),
            BoardPlan::Fit(edges) => Board::with_edges(fitting, *edges),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct GamePlan {
    pub(crate) mode: Mode,
    pub(crate) board: BoardPlan,
    /// `None` is the setting for a person, and the fastest for a pilot.
    pub(crate) speed: Option<Speed>,
    /// With a chosen seed the food can be learnt by heart, so the game is not ranked.
    pub(crate) seed: Option<u64>,
    /// The day of a daily mode; today's if `None`.
    pub(crate) day: Option<NaiveDate>,
    /// The run that plays beside a person in a daily mode; the day's best if `None`.
    pub(crate) ghost: Option<Arc<Replay>>,
}

impl GamePlan {
    pub(crate) fn new(mode: Mode, settings: &Settings) -> GamePlan {
        GamePlan::on(mode, BoardPlan::open(settings.board, settings.edges))
    }

    pub(crate) fn on(mode: Mode, board: BoardPlan) -> GamePlan {
        GamePlan { mode, board, speed: None, seed: None, day: None, ghost: None }
    }

    /// New games of the kind that `setup` is.
    pub(crate) fn like(setup: &Setup) -> GamePlan {
        GamePlan::on(setup.mode(), BoardPlan::Exact(setup.board().clone()))
    }

    pub(crate) fn start(&self, context: &mut Context) -> Run {
        self.start_fitting(GameLayout::filling(context.window), context)
    }

    /// As [`GamePlan::start`], for a screen on which a board of `fitting` fits.
    pub(crate) fn start_fitting(&self, fitting: Size, context: &mut Context) -> Run {
        let today = context.now.date_naive();
        let day = self.day.unwrap_or(today);
        let seed = match self.mode.seed() {
            SeedRule::Daily => Setup::seed_of(day),
            SeedRule::Random => self.seed.unwrap_or_else(|| context.random()),
        };
        let setup = Setup::new(self.mode, self.board.made(context.player.role.fit(fitting)), seed);
        Run::new(
            setup,
            self.seed.is_none() && day == today,
            self.speed.unwrap_or(context.settings.speed),
            context,
        )
    }

    /// The table that its games go into.
    pub(crate) fn table(&self, context: &Context) -> TableId {
        let fitting = context.player.role.fit(GameLayout::filling(context.window));
        TableId::new(self.mode, &self.board.made(fitting))
    }

    /// Moves on to the next seed, as `zmica sim` does, if one was chosen.
    pub(crate) fn next_seed(&mut self) {
        self.seed = self.seed.map(|seed| seed.wrapping_add(1));
    }
}
