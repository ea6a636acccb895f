//! Every snake grows on every turn, and none goes hungry.

use super::RuleSetFacts;
use super::standard::{self, advance, collide, feed, hurt, lose_health, starve};
use crate::game::Edges;
use crate::game::arena::{ArenaSnake, Position};

pub(super) const RULES: RuleSetFacts = RuleSetFacts {
    name: "constrictor",
    always_grows: true,
    opening: &[grow],
    stages: &[lose_health, advance, hurt, feed, starve, collide, grow],
    ..standard::RULES
};

pub(super) const WRAPPED: RuleSetFacts =
    RuleSetFacts { name: "wrapped_constrictor", edges: Edges::Wrap, ..RULES };

fn grow(Position { food, snakes, .. }: &mut Position) {
    food.clear();
    for snake in snakes.iter_mut().filter(|snake| snake.is_alive()) {
        snake.health = ArenaSnake::FULL_HEALTH;
        if !snake.is_growing() {
            snake.body.push_back(snake.tail());
        }
    }
}
