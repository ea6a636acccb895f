//! What kind of game to start, and to start again after it.

use chrono::NaiveDate;

use super::fit::Stage;
use super::{Run, Shared};
use crate::config::{BoardChoice, Settings};
use crate::game::{Board, Edges, Mode, SeedRule, Setup, Size, Speed};

/// Where Classic is played.
#[derive(Clone, Debug)]
pub(crate) enum Ground {
    Board(Board),
    /// An open board that is made to fit the window when each game starts.
    Fit(Edges),
}

impl Ground {
    pub(crate) fn open(choice: BoardChoice, edges: Edges) -> Ground {
        match choice {
            BoardChoice::Fixed(size) => Ground::Board(Board::with_edges(size, edges)),
            BoardChoice::Fit => Ground::Fit(edges),
        }
    }

    pub(super) fn board(&self, fitting: Size) -> Board {
        match self {
            Ground::Board(board) => board.clone(),
            Ground::Fit(edges) => Board::with_edges(fitting, *edges),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct GamePlan {
    pub(crate) mode: Mode,
    pub(crate) ground: Ground,
    /// `None` is the setting for a person, and the fastest for a pilot.
    pub(crate) speed: Option<Speed>,
    /// With a chosen seed the food can be learnt by heart, so the game is not ranked.
    pub(crate) seed: Option<u64>,
    /// A day of the Champions League; today's if `None`.
    pub(crate) day: Option<NaiveDate>,
}

impl GamePlan {
    pub(crate) fn new(mode: Mode, settings: &Settings) -> GamePlan {
        GamePlan::on(mode, Ground::open(settings.board, settings.edges))
    }

    pub(super) fn on(mode: Mode, ground: Ground) -> GamePlan {
        GamePlan { mode, ground, speed: None, seed: None, day: None }
    }

    /// New games of the kind that `setup` is.
    pub(super) fn like(setup: &Setup) -> GamePlan {
        GamePlan::on(setup.mode(), Ground::Board(setup.board().clone()))
    }

    pub(super) fn start(&self, cx: &mut Shared) -> Run {
        self.start_fitting(Stage::filling(cx.window), cx)
    }

    /// As [`GamePlan::start`], for a screen on which a board of `fitting` fits.
    pub(super) fn start_fitting(&self, fitting: Size, cx: &mut Shared) -> Run {
        let today = cx.now.date_naive();
        let day = self.day.unwrap_or(today);
        let seed = match self.mode.seed() {
            SeedRule::Daily => Setup::seed_of(day),
            SeedRule::Random => self.seed.unwrap_or_else(|| cx.random()),
        };
        let setup = Setup::new(self.mode, self.ground.board(fitting), seed);
        Run::new(
            setup,
            self.seed.is_none() && day == today,
            self.speed.unwrap_or(cx.settings.speed),
            cx,
        )
    }

    /// Moves on to the next seed, as `zmica sim` does, if one was chosen.
    pub(super) fn next_seed(&mut self) {
        self.seed = self.seed.map(|seed| seed.wrapping_add(1));
    }
}
