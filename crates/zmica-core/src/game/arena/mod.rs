//! Several snakes on one board, by Battlesnake's rules. `docs/playing/arena.md` has them in words.

mod food;
mod hazards;
mod map;
mod position;
mod possible;
mod rule_sets;
mod start;
#[cfg(test)]
mod tests;

pub use food::FoodRule;
pub use hazards::{HazardRule, Hazards};
pub use map::ArenaMap;
pub use position::{ArenaSnake, Cause, Elimination, Position};
pub use rule_sets::RuleSet;

use std::ops::RangeInclusive;

use super::{Board, Dice, Direction, Edges, RULES_VERSION, Size};
use rule_sets::royale::SafeArea;

/// Everything that decides a round apart from the moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArenaSetup {
    rules: RuleSet,
    map: ArenaMap,
    board: Board,
    /// With the walls of the map's maze, where neither a snake starts nor food appears.
    floor: Board,
    snakes: usize,
    pub food: FoodRule,
    pub hazard_rule: HazardRule,
    pub seed: u64,
    /// Of the rules. An old round keeps its own.
    pub(crate) version: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ArenaError {
    #[error("the arena is for 1 to 8 snakes, not {0}")]
    Snakes(usize),
    #[error("the arena's board has sides of 5 to 100 cells, not {0}")]
    Size(Size),
    #[error("the maze has no room for {0} snakes to start")]
    Cramped(usize),
}

impl ArenaSetup {
    pub const SNAKES: RangeInclusive<usize> = 1..=8;
    pub const SIDES: RangeInclusive<u32> = 5..=100;
    /// The version of the rules since which food comes just as in the official engine.
    const OFFICIAL_FOOD: u32 = 3;

    pub fn new(
        size: Size,
        rules: RuleSet,
        snakes: usize,
        food: FoodRule,
        seed: u64,
    ) -> Result<ArenaSetup, ArenaError> {
        if !ArenaSetup::SNAKES.contains(&snakes) {
            return Err(ArenaError::Snakes(snakes));
        }
        if ![size.width(), size.height()].iter().all(|side| ArenaSetup::SIDES.contains(side)) {
            return Err(ArenaError::Size(size));
        }
        let empty = Position::new(Board::with_edges(size, rules.edges()), Vec::new(), Vec::new());
        Ok(ArenaSetup { rules, snakes, seed, ..ArenaSetup::of(&empty, food) })
    }

    /// As far as a position tells it.
    pub(crate) fn of(position: &Position, food: FoodRule) -> ArenaSetup {
        ArenaSetup {
            rules: position.rules,
            map: position.map.clone(),
            board: position.board.clone(),
            floor: position.board.clone(),
            snakes: position.snakes.len(),
            food,
            hazard_rule: position.hazard_rule,
            seed: 0,
            version: RULES_VERSION,
        }
    }

    /// The same on another map. A maze brings its own size, and hazards that no snake survives.
    pub fn on(self, map: ArenaMap) -> Result<ArenaSetup, ArenaError> {
        let Some(level) = map.level() else { return Ok(ArenaSetup { map, ..self }) };
        let ArenaSetup { rules, snakes, food, seed, version, .. } = self;
        let open = ArenaSetup::new(level.size(), rules, snakes, food, seed)?;
        let has_room = |floor: &Board| start::free_places(floor).count() >= snakes;
        let floor = Board::maze(level.clone(), rules.edges()).ok().filter(has_room);
        let floor = floor.ok_or(ArenaError::Cramped(snakes))?;
        let hazard_rule = HazardRule { damage: ArenaSnake::FULL_HEALTH.into(), ..self.hazard_rule };
        Ok(ArenaSetup { map, floor, hazard_rule, version, ..open })
    }

    /// Such as `royale, map snail_mode`. `None` for the standard rules on the standard map.
    pub fn way(&self) -> Option<String> {
        let is_standard = self.rules == RuleSet::standard(Edges::Solid);
        let (rules, map) = (self.rules.name(), self.map.name());
        match (is_standard, self.map == ArenaMap::STANDARD) {
            (true, true) => None,
            (true, false) => Some(format!("map {map}")),
            (false, true) => Some(rules.to_owned()),
            (false, false) => Some(format!("{rules}, map {map}")),
        }
    }

    pub fn map(&self) -> &ArenaMap {
        &self.map
    }

    pub fn rules(&self) -> RuleSet {
        self.rules
    }

    pub fn board(&self) -> &Board {
        &self.board
    }
}

/// One round, from its start to its end. Players are shown only its [`Position`].
#[derive(Clone, Debug)]
pub struct Arena {
    position: Position,
    setup: ArenaSetup,
    dice: Dice,
    safe: SafeArea,
}

impl Arena {
    pub fn new(setup: &ArenaSetup) -> Arena {
        let mut dice = Dice::new(setup.seed);
        let position = start::position(setup, &mut dice);
        Arena { dice, ..Arena::at(setup, position) }
    }

    /// A round that has come to `position`, by chances other than its seed's.
    pub(crate) fn at(setup: &ArenaSetup, position: Position) -> Arena {
        let (dice, safe) = (Dice::new(setup.seed), SafeArea::whole(setup.board.size()));
        Arena { position, setup: setup.clone(), dice, safe }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// `moves` has one for each snake; those of snakes that are out are ignored. A round that is
    /// over stays as it is.
    pub fn play_turn(&mut self, moves: &[Direction]) {
        if !self.position.is_over() {
            self.position.resolve(moves);
            for stage in
                self.setup.rules.0.chance_stages.iter().chain(self.setup.map.facts.chance_stages)
            {
                stage(self);
            }
        }
    }
}
