//! Where and how often food appears.

use super::{Arena, ArenaSetup, Position};
use crate::game::{Board, Cell, Dice};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FoodRule {
    /// Food is topped up to this.
    pub minimum: u8,
    /// In a turn that needs no topping up, one more may appear. As in the official engine, the
    /// chance in a hundred is one less than this.
    pub chance: u8,
}

impl FoodRule {
    pub const BATTLESNAKE: FoodRule = FoodRule { minimum: 1, chance: 15 };
    /// Always something to race for on a larger board, without the floor filling up.
    pub const PEOPLE: FoodRule = FoodRule { minimum: 4, chance: 4 };
}

/// Tops the food up, or else adds one by chance.
pub(super) fn serve(Arena { position, setup, dice, .. }: &mut Arena) {
    let FoodRule { minimum, chance } = setup.food;
    let chance = chance.saturating_sub(u8::from(setup.version >= ArenaSetup::OFFICIAL_FOOD));
    let missing = usize::from(minimum).saturating_sub(position.food.len());
    let count = if missing > 0 { missing } else { usize::from(dice.below(100) < chance.into()) };
    scatter(count, position, &setup.floor, dice);
}

/// Adds up to `count` foods where `floor` has places for them, never on a snake or on food, or beside a head.
pub(super) fn scatter(count: usize, position: &mut Position, floor: &Board, dice: &mut Dice) {
    if count == 0 {
        return;
    }
    let (board, size) = (&position.board, position.board.size());
    let mut is_taken = vec![false; size.area()];
    for (_, snake) in position.living() {
        let beside_head = board.neighbours(snake.head()).map(|(_, cell)| cell);
        for cell in snake.body.iter().copied().chain(beside_head) {
            is_taken[size.index(cell)] = true;
        }
    }
    for &food in &position.food {
        is_taken[size.index(food)] = true;
    }
    let mut free: Vec<Cell> =
        floor.food_cells().filter(|&cell| !is_taken[size.index(cell)]).collect();
    for _ in 0..count.min(free.len()) {
        position.food.push(free.swap_remove(dice.below(free.len())));
    }
}
