//! The champion: it keeps to one-way streets, on which no snake can get stuck, and searches them
//! for a quick and tidy route to each apple. `docs/pilots.md` explains why it never loses.

mod beam;
mod costs;
mod endgame;
mod flood;
mod rescue;
mod streets;
#[cfg(test)]
mod tests;
mod timetable;
mod tour;
mod traffic;
mod weights;

use super::cautious::Cautious;
use super::plan::Plan;
use super::{Forfeit, Mind, Outlook, Pilot, View, Watchable};
use crate::game::Direction;
use endgame::Lap;
use streets::Streets;
use traffic::Traffic;

#[derive(Debug, Default)]
pub(super) struct Champion {
    /// The streets of the board, both ways round.
    maps: Option<[Streets; 2]>,
    /// Which of the two the plan keeps to.
    way: usize,
    /// `None` while the understudy steers.
    plan: Option<Plan>,
    /// In the endgame, the loop as it will be at the next step.
    lap: Option<Lap>,
    outlook: Option<Outlook>,
    understudy: Cautious,
}

impl Pilot for Champion {
    fn steer(&mut self, view: &View<'_>) -> Result<Direction, Forfeit> {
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
        let size = view.board.size();
        self.maps.take_if(|maps| maps[0].size != size);
        if view.board.walls().next().is_some() || !view.variant.moves_plainly() {
            return (None, Outlook::NoGuarantee);
        }
        // The streets of an odd board have one lane for two cells, which two apples could both fill.
        let has_guarantee = size.area().is_multiple_of(2) || view.foods.len() == 1;
        let on_streets = if has_guarantee { Outlook::Certain } else { Outlook::NoGuarantee };
        if view.snake.length() < 2 {
            return (None, Outlook::Rescuing);
        }
        let maps = &*self.maps.get_or_insert_with(|| Streets::both_ways(size));
        let ways = [self.way, 1 - self.way];
        for way in ways {
            if let Some(traffic) = Traffic::of(&maps[way], view) {
                self.way = way;
                let (route, doing) = match beam::best_route(&traffic) {
                    Some(route) => (route, "on the streets"),
                    None => (tour::to_apple(&traffic), "taking the long way"),
                };
                return (Some(Plan::new(view, &traffic.spots(&route), doing)), on_streets);
            }
        }
        for way in ways {
            if let Some(walk) = rescue::walk_onto(&maps[way], view) {
                self.way = way;
                return (Some(Plan::new(view, &walk, "joining the streets")), Outlook::Rescuing);
            }
        }
        (None, Outlook::Rescuing)
    }
}

impl Watchable for Champion {
    fn mind(&self) -> Mind {
        let mind = match &self.plan {
            Some(plan) => Mind { route: plan.route.clone(), doing: plan.doing, ..Mind::default() },
            None => self.understudy.mind(),
        };
        let maps = self
            .maps
            .as_ref()
            .filter(|_| self.lap.is_none() && self.outlook != Some(Outlook::NoGuarantee));
        Mind {
            outlook: self.outlook,
            streets: maps.map(|maps| maps[self.way].signs.clone()),
            ..mind
        }
    }
}
