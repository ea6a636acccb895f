//! Maps: what lies on the board under any rule set. Each is a list of stages too.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::rule_sets::{ChanceStage, Stage, royale};
use super::{Position, food};
use crate::game::Level;

#[derive(Clone)]
pub struct ArenaMap {
    pub(super) facts: &'static MapFacts,
    /// Of a maze, or of a map that is not ours.
    own_name: Option<Arc<str>>,
    level: Option<Arc<Level>>,
}

pub(super) struct MapFacts {
    /// Battlesnake's.
    name: &'static str,
    pub(super) has_food: bool,
    pub(super) shrinks: bool,
    leaves_trails: bool,
    /// They come after the rule set's.
    pub(super) stages: &'static [Stage],
    pub(super) chance_stages: &'static [ChanceStage],
}

const STANDARD: MapFacts = MapFacts {
    name: "standard",
    has_food: true,
    shrinks: false,
    leaves_trails: false,
    stages: &[],
    chance_stages: &[food::serve],
};
const EMPTY: MapFacts = MapFacts { name: "empty", has_food: false, chance_stages: &[], ..STANDARD };
const ROYALE: MapFacts = MapFacts {
    name: "royale",
    shrinks: true,
    chance_stages: &[food::serve, royale::shrink],
    ..STANDARD
};
const SNAIL: MapFacts =
    MapFacts { name: "snail_mode", leaves_trails: true, stages: &[lay_trails], ..STANDARD };

impl ArenaMap {
    pub const STANDARD: ArenaMap = ArenaMap::of(&STANDARD);
    pub const ROYALE: ArenaMap = ArenaMap::of(&ROYALE);
    pub const SNAIL: ArenaMap = ArenaMap::of(&SNAIL);
    /// Apart from mazes.
    pub const ALL: [ArenaMap; 4] =
        [ArenaMap::STANDARD, ArenaMap::of(&EMPTY), ArenaMap::ROYALE, ArenaMap::SNAIL];

    const fn of(facts: &'static MapFacts) -> ArenaMap {
        ArenaMap { facts, own_name: None, level: None }
    }

    /// Its walls become hazards.
    pub fn maze(level: Level) -> ArenaMap {
        let mut name = level.name().to_lowercase().replace(' ', "_");
        if name.is_empty() || name.parse::<ArenaMap>().is_ok() {
            name += "_maze";
        }
        ArenaMap { facts: &STANDARD, own_name: Some(name.into()), level: Some(level.into()) }
    }

    /// Any map that a request can name. On one that is not ours, hazards stay as they are.
    pub fn named(name: &str) -> ArenaMap {
        name.parse().unwrap_or(ArenaMap { own_name: Some(name.into()), ..ArenaMap::STANDARD })
    }

    /// Files store it, and bots are told it.
    pub fn name(&self) -> &str {
        self.own_name.as_deref().unwrap_or(self.facts.name)
    }

    pub fn level(&self) -> Option<&Level> {
        self.level.as_deref()
    }

    /// Whether its name alone tells what it does.
    pub(crate) fn is_known(&self) -> bool {
        self.own_name.is_none()
    }

    pub fn leaves_trails(&self) -> bool {
        self.facts.leaves_trails
    }
}

/// Each stack loses one. The cell that a tail has left gets as many as its snake was long, unless
/// a head is on it.
fn lay_trails(position: &mut Position) {
    position.hazards.fade();
    for (cell, stack) in std::mem::take(&mut position.trails).iter() {
        if position.living().all(|(_, snake)| snake.head() != cell) {
            position.hazards.add(cell, stack);
        }
    }
    for snake in position.snakes.iter().filter(|snake| snake.is_alive()) {
        if !snake.is_growing() {
            position.trails.add(snake.tail(), snake.length() as u32);
        }
    }
}

impl FromStr for ArenaMap {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<ArenaMap> {
        let is_meant = |map: &ArenaMap| map.name().eq_ignore_ascii_case(name.trim());
        ArenaMap::ALL.into_iter().find(is_meant).with_context(|| {
            format!("expected one of {}", ArenaMap::ALL.map(|map| map.facts.name).join(", "))
        })
    }
}

impl PartialEq for ArenaMap {
    fn eq(&self, other: &ArenaMap) -> bool {
        (self.name(), &self.level) == (other.name(), &other.level)
    }
}

impl Eq for ArenaMap {}

impl fmt::Debug for ArenaMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
