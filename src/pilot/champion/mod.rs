//! The champion: it keeps to one-way streets, on which no snake can get stuck, and searches them
//! for a quick and tidy route to each apple. `docs/pilots.md` explains why it never loses.

mod beam;
mod costs;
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
    outlook: Option<Outlook>,
    understudy: Cautious,
}

impl Pilot for Champion {
    fn steer(&mut self, view: &View<'_>) -> Result<Direction, Forfeit> {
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
    fn think(&mut self, view: &View<'_>) -> (Option<Plan>, Outlook) {
        let size = view.board.size();
        self.maps.take_if(|maps| maps[0].size != size);
        if view.board.walls().next().is_some() {
            return (None, Outlook::NoGuarantee);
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
                return (Some(Plan::new(view, &traffic.spots(&route), doing)), Outlook::Certain);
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
        let maps = self.maps.as_ref().filter(|_| self.outlook != Some(Outlook::NoGuarantee));
        Mind {
            outlook: self.outlook,
            streets: maps.map(|maps| maps[self.way].signs.clone()),
            ..mind
        }
    }
}
