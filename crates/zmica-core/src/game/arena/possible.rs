//! Whether chance could have brought a position about, for a round whose seed is not known.

use std::collections::HashSet;

use anyhow::{Result, ensure};

use super::start::START_LENGTH;
use super::{ArenaSetup, ArenaSnake, Hazards, Position};
use crate::game::Cell;
use crate::ranking::Name;

impl Position {
    pub(crate) fn check_start(&self, names: &[Name]) -> Result<()> {
        for (snake, name) in self.snakes.iter().zip(names) {
            let is_fresh = *snake == ArenaSnake::new([snake.head(); START_LENGTH]);
            ensure!(is_fresh, "{name} does not start with health 100 and three parts on one cell");
        }
        ensure!(
            !self.map.is_known() || self.hazards.is_empty() && self.trails.is_empty(),
            "it has hazards, and its map starts with none"
        );
        Ok(())
    }

    /// Whether its food and hazards can follow from those that the moves have left in `played`. A map
    /// that is not ours may place them as it likes.
    pub(crate) fn check_chance(&self, played: &Position, setup: &ArenaSetup) -> Result<()> {
        let [left, food] = [played, self].map(|it| HashSet::<&Cell>::from_iter(&it.food));
        ensure!(left.is_subset(&food), "food has gone that no snake ate");
        if !self.map.is_known() {
            return Ok(());
        }
        let lacking = usize::from(setup.food.minimum).saturating_sub(left.len());
        let most =
            if self.map.facts.has_food { lacking.max((setup.food.chance > 0).into()) } else { 0 };
        ensure!(food.len() - left.len() <= most, "more food has appeared than the settings allow");
        let living = || self.snakes.iter();
        let taken = HashSet::<&Cell>::from_iter(living().flat_map(|snake| &snake.body));
        let is_clear = |cell: &Cell| {
            !taken.contains(cell) && living().all(|snake| snake.head().distance(*cell) > 1)
        };
        ensure!(
            food.difference(&left).all(|new| is_clear(new)),
            "food has appeared on a snake or beside a head"
        );
        // Our own engine also keeps clear of a head across the border.
        let has_room = |cell: Cell| {
            let is_far = |snake: &ArenaSnake| self.board.distance(snake.head(), cell) > 1;
            is_clear(&cell)
                && !food.contains(&cell)
                && self.hazards.on(cell) == 0
                && living().all(is_far)
        };
        let is_short = self.map.facts.has_food && food.len() < setup.food.minimum.into();
        ensure!(
            !(is_short && self.board.size().cells().any(has_room)),
            "it has less food than the minimum"
        );
        let is_due = played.turn.is_multiple_of(self.hazard_rule.shrink_every);
        let are_possible = match (self.shrinks(), self.map.leaves_trails()) {
            // The official engine lets each wipe out the other.
            (true, true) => true,
            (true, false) if is_due => self.has_shrunk_from(&played.hazards),
            _ => (&self.hazards, &self.trails) == (&played.hazards, &played.trails),
        };
        ensure!(are_possible, "its hazards do not follow from those of the turn before");
        Ok(())
    }

    /// Whether its hazards are those of `before`, and one side of the rectangle that they leave.
    fn has_shrunk_from(&self, before: &Hazards) -> bool {
        let safe = Vec::from_iter(self.board.size().cells().filter(|&cell| before.on(cell) == 0));
        let (Some(first), Some(last)) = (safe.first(), safe.last()) else {
            return self.hazards == *before;
        };
        let with = |is_side: &dyn Fn(&Cell) -> bool| {
            before.listed().chain(safe.iter().copied().filter(is_side)).collect::<Hazards>()
        };
        [first, last].into_iter().any(|corner| {
            self.hazards == with(&|cell| cell.x == corner.x)
                || self.hazards == with(&|cell| cell.y == corner.y)
        })
    }
}
