//! The rules that somebody has chosen for the arena.

use zmica_core::game::arena::{ArenaError, ArenaMap, ArenaSetup, FoodRule, HazardRule, RuleSet};
use zmica_core::game::{Edges, Size};

/// `None` is the usual setting.
#[derive(Clone, Debug)]
pub(crate) struct RulesPlan {
    pub(crate) set: RuleSet,
    pub(crate) map: ArenaMap,
    pub(crate) hazard_damage: Option<i32>,
    pub(crate) shrink_every: Option<u32>,
    pub(crate) minimum_food: Option<u8>,
    pub(crate) food_chance: Option<u8>,
}

impl RulesPlan {
    pub(crate) const STANDARD: RulesPlan = RulesPlan {
        set: RuleSet::standard(Edges::Solid),
        map: ArenaMap::STANDARD,
        hazard_damage: None,
        shrink_every: None,
        minimum_food: None,
        food_chance: None,
    };

    /// A maze has its own size.
    pub(crate) fn setup(
        &self,
        size: Size,
        snakes: usize,
        usual_food: FoodRule,
        seed: u64,
    ) -> Result<ArenaSetup, ArenaError> {
        let food = FoodRule {
            minimum: self.minimum_food.unwrap_or(usual_food.minimum),
            chance: self.food_chance.unwrap_or(usual_food.chance),
        };
        let mut setup =
            ArenaSetup::new(size, self.set, snakes, food, seed)?.on(self.map.clone())?;
        setup.hazard_rule = HazardRule {
            damage: self.hazard_damage.unwrap_or(setup.hazard_rule.damage),
            shrink_every: self.shrink_every.unwrap_or(setup.hazard_rule.shrink_every),
        };
        Ok(setup)
    }
}
