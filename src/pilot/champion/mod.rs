//! The champion: it keeps to one-way streets, on which no snake can get stuck, and searches them
//! for a quick and tidy route to each apple. `docs/pilots.md` explains why it never loses.
//!
//! - Where the streets run: [`signs`] on an open board; [`cover`], [`loops`], [`layout`] and
//!   [`maze`] in a maze. [`streets`] numbers them for the searches, and a [`map`] holds them.
//! - Which way to go: [`course`] chooses between the [`beam`] search, the [`tour`] and a [`rescue`].
//! - Off the streets: the [`endgame`] of a board with two odd sides.

mod beam;
mod costs;
mod course;
mod cover;
mod endgame;
mod flood;
mod layout;
mod loops;
mod map;
mod maze;
mod rescue;
mod signs;
mod streets;
#[cfg(test)]
mod tests;
mod timetable;
mod tour;
mod traffic;
mod trails;
mod weights;

use super::cautious::Cautious;
use super::plan::Plan;
use super::{Forfeit, Mind, Outlook, Pilot, View, Watchable};
use crate::game::{Board, Direction};
use endgame::Lap;
use map::Map;

#[derive(Debug, Default)]
pub(super) struct Champion {
    /// The board that `map` was sought for.
    board: Option<Board>,
    map: Option<Map>,
    /// `None` while the understudy steers.
    plan: Option<Plan>,
    /// In the endgame, the loop as it will be at the next step.
    lap: Option<Lap>,
    outlook: Option<Outlook>,
    understudy: Cautious,
    /// The snake's length, and the steps for which it has had it.
    length: usize,
    hunger: usize,
}

impl Pilot for Champion {
    fn steer(&mut self, view: &View<'_>) -> Result<Direction, Forfeit> {
        self.hunger = if view.snake.length() == self.length { self.hunger + 1 } else { 0 };
        self.length = view.snake.length();
        let known = self.lap.take().filter(|_| self.expects(view));
        if let Some(lap) = Lap::find(view, known) {
            let plan = self.plan.insert(Plan::new(view, &lap.route(view), "closing the loop"));
            (self.lap, self.outlook) = (Some(lap.after_step(view)), Some(Outlook::Certain));
            return Ok(plan.direction(view));
        }
        if !self.plan.as_mut().is_some_and(|plan| plan.advance(view)) {
            let outlook;
            (self.plan, outlook) = self.think(view);
            self.outlook = Some(outlook);
        }
        match &self.plan {
            Some(plan) => Ok(plan.direction(view)),
            None => self.understudy.steer(view),
        }
    }
}

impl Champion {
    /// Whether the head is where the last choice put it.
    fn expects(&self, view: &View<'_>) -> bool {
        self.plan
            .as_ref()
            .is_some_and(|plan| plan.route.cells().first() == Some(&view.snake.head()))
    }

    fn think(&mut self, view: &View<'_>) -> (Option<Plan>, Outlook) {
        if view.has_exit || !view.variant.moves_plainly() {
            (self.board, self.map) = (None, None);
        } else if self.board.as_ref() != Some(view.board) {
            (self.board, self.map) = (Some(view.board.clone()), Map::of(view.board));
        }
        let Some(map) = &mut self.map else { return (None, Outlook::NoGuarantee) };
        // Twins are one lane for two cells, and two apples could fill both.
        let has_guarantee = map.is_whole && (map.streets.twins.is_none() || view.foods.len() == 1);
        let course = course::choose(map, view, self.hunger);
        let outlook = match (has_guarantee, &course) {
            (true, Some(_)) => Outlook::Certain,
            (true, None) => Outlook::Rescuing,
            (false, _) => Outlook::NoGuarantee,
        };
        (course.map(|course| Plan::new(view, &course.route, course.doing)), outlook)
    }
}

impl Watchable for Champion {
    fn mind(&self) -> Mind {
        let mind = match &self.plan {
            Some(plan) => Mind { route: plan.route.clone(), doing: plan.doing, ..Mind::default() },
            None => self.understudy.mind(),
        };
        let map = self.map.as_ref().filter(|_| self.lap.is_none());
        Mind { outlook: self.outlook, streets: map.map(|map| map.streets.signs.clone()), ..mind }
    }
}
