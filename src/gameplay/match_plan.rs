//! Who plays a match in the arena, and on what.

use std::time::Duration;

use super::RulesPlan;
use crate::app::Context;
use crate::widgets::Window;
use zmica_core::game::arena::{ArenaError, ArenaSetup, FoodRule};
use zmica_core::game::{Level, Size, Speed};
use zmica_core::pilot::arena::{ArenaPilot, ArenaView};
use zmica_core::pilot::bot_name;
use zmica_core::ranking::Name;
use zmica_match::{Seat, Steerer};

/// The sides of the boards for people, from the one that they get where there is room.
const PEOPLES_SIDES: [u32; 3] = [19, 15, 11];
const BOTS_SIDE: u32 = 11;
/// The border, the status line and the footer.
const AROUND_THE_BOARD: Window = Window::new(2, 4);

#[derive(Clone, Debug)]
pub(crate) struct MatchPlan {
    pub(crate) seats: Vec<Seat>,
    /// `None` is the usual board: Battlesnake's without people, and a larger one with them.
    pub(crate) size: Option<Size>,
    pub(crate) rules: RulesPlan,
    /// Of the first round. Each further one takes the next.
    pub(crate) seed: Option<u64>,
    /// For a bot's answer. With a person playing it is cut to fit inside a step.
    pub(crate) timeout: Duration,
    pub(crate) speed: Option<Speed>,
}

impl MatchPlan {
    pub(crate) const MOST_PEOPLE: usize = 2;
    pub(crate) const USUAL_TIMEOUT: Duration = ArenaView::USUAL_TIMEOUT;

    pub(crate) fn usual(seats: Vec<Seat>) -> MatchPlan {
        let timeout = MatchPlan::USUAL_TIMEOUT;
        MatchPlan {
            seats,
            size: None,
            rules: RulesPlan::STANDARD,
            seed: None,
            timeout,
            speed: None,
        }
    }

    pub(crate) fn seat_of(pilot: ArenaPilot) -> Seat {
        Seat { name: bot_name(pilot.name), steerer: Steerer::Pilot(pilot) }
    }

    /// Gives the seat of the person who is only called `me` their name.
    pub(crate) fn name_me(&mut self, name: &Name) {
        let is_me =
            |seat: &&mut Seat| seat.steerer == Steerer::Person && seat.name.as_str() == "me";
        if let Some(seat) = self.seats.iter_mut().find(is_me) {
            seat.name = name.clone();
        }
    }

    pub(crate) fn peoples_seats(&self) -> Vec<usize> {
        (0..self.seats.len()).filter(|&seat| self.seats[seat].steerer == Steerer::Person).collect()
    }

    pub(crate) fn people(&self) -> usize {
        self.peoples_seats().len()
    }

    /// There is more to keep an eye on than in a game alone, so the usual speed is lower.
    pub(crate) fn speed(&self) -> Speed {
        self.speed.unwrap_or(Speed::DEFAULT.shifted(if self.people() > 0 { -2 } else { 0 }))
    }

    /// With people, the rest of the step is for the way from the bot to the screen.
    pub(crate) fn answer_time(&self) -> Duration {
        let within_a_step = self.speed().step_time() * 4 / 5;
        if self.people() > 0 { self.timeout.min(within_a_step) } else { self.timeout }
    }

    pub(crate) fn size_in(&self, window: Window) -> Size {
        let room = window.minus(AROUND_THE_BOARD.columns, AROUND_THE_BOARD.rows).cells();
        let fits = |&side: &u32| side <= room.width().min(room.height()) && self.people() > 0;
        let side = PEOPLES_SIDES.into_iter().find(fits).unwrap_or(BOTS_SIDE);
        self.rules.map.level().map(Level::size).or(self.size).unwrap_or(Size::clamped(side, side))
    }

    pub(crate) fn setup(&self, seed: u64, context: &Context) -> Result<ArenaSetup, ArenaError> {
        let food = if self.people() > 0 { FoodRule::PEOPLE } else { FoodRule::BATTLESNAKE };
        self.rules.setup(self.size_in(context.window), self.seats.len(), food, seed)
    }
}
