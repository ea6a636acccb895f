//! The flags that choose the arena's rules.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};

use crate::cli::args::Places;
use crate::gameplay::RulesPlan;
use zmica_core::game::arena::{ArenaError, ArenaMap, ArenaSetup, FoodRule, RuleSet};
use zmica_core::game::{Edges, Size};

#[derive(Debug, Args)]
#[command(next_help_heading = "Rules")]
pub(in crate::cli) struct RulesArgs {
    /// The rule set [default: standard]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(RuleSet::ALL.iter().map(|rules| rules.name())).try_map(|name| name.parse::<RuleSet>()))]
    rules: Option<RuleSet>,
    /// standard, empty, royale, snail_mode, or a maze by name or file, whose walls are hazards [default: standard]
    #[arg(long, value_name = "NAME")]
    map: Option<PathBuf>,
    /// The health that each hazard takes in a turn; below 0 it heals [default: 14, or 100 in a maze]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    hazard_damage: Option<i32>,
    /// The turns until royale's hazards move in by another row or column [default: 25]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    shrink_every: Option<u32>,
    /// Food is topped up to this [default: 1, or 4 with people]
    #[arg(long, value_name = "N")]
    minimum_food: Option<u8>,
    /// The chance in 100 of more food in a turn [default: 15, or 4 with people]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=100))]
    food_chance: Option<u8>,
}

impl RulesArgs {
    /// The flags that were given, as they could be given again from the folder of a maze's file.
    pub(in crate::cli) fn flags(&self) -> Vec<String> {
        let map = self.map.as_deref().and_then(Path::file_name);
        let values = [
            ("rules", self.rules.map(|rules| rules.name().to_owned())),
            ("map", map.map(|map| shell_words::quote(&map.to_string_lossy()).into_owned())),
            ("hazard-damage", self.hazard_damage.map(|it| it.to_string())),
            ("shrink-every", self.shrink_every.map(|it| it.to_string())),
            ("minimum-food", self.minimum_food.map(|it| it.to_string())),
            ("food-chance", self.food_chance.map(|it| it.to_string())),
        ];
        values
            .into_iter()
            .filter_map(|(flag, value)| Some(format!("--{flag} {}", value?)))
            .collect()
    }

    /// As it is without people. It fails on a board or a number of players that no game can have.
    pub(in crate::cli) fn setup(
        plan: &RulesPlan,
        board: Option<Size>,
        snakes: usize,
        seed: u64,
    ) -> Result<ArenaSetup> {
        let maze = plan.map.level().map(|level| level.size());
        if let Some((maze, board)) = maze.zip(board) {
            ensure!(maze == board, "--board: the maze is {maze}, and brings its own size");
        }
        let setup = plan.setup(board.unwrap_or(Size::ARENA), snakes, FoodRule::BATTLESNAKE, seed);
        setup.map_err(|error| {
            let flag = match error {
                ArenaError::Snakes(_) => "--player",
                ArenaError::Size(_) if maze.is_none() => "--board",
                ArenaError::Size(_) | ArenaError::Cramped(_) => "--map",
            };
            anyhow!("{flag}: {error}")
        })
    }

    pub(in crate::cli) fn plan(&self, wraps: bool, places: &Places) -> Result<RulesPlan> {
        let mut set = self.rules.unwrap_or(RuleSet::standard(Edges::Solid));
        if wraps {
            let lacking = || format!("--wrap: {} has no wrapping form", set.name());
            set = set.with_edges(Edges::Wrap).with_context(lacking)?;
        }
        let map = match &self.map {
            None => ArenaMap::STANDARD,
            Some(name) => name.to_string_lossy().parse().or_else(|_: anyhow::Error| {
                let names = ArenaMap::ALL.map(|map| map.name().to_owned()).join(", ");
                let maze = places.maze(name, set.edges());
                let maze = maze.with_context(|| format!("--map: expected {names} or a maze"))?;
                anyhow::Ok(maze.level().cloned().map_or(ArenaMap::STANDARD, ArenaMap::maze))
            })?,
        };
        let RulesArgs { hazard_damage, shrink_every, minimum_food, food_chance, .. } = *self;
        Ok(RulesPlan { set, map, hazard_damage, shrink_every, minimum_food, food_chance })
    }
}
