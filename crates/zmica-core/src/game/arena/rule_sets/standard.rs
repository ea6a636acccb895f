//! Battlesnake's standard rules. Other rule sets are made of these stages and their own.

use super::RuleSetFacts;
use crate::game::Edges;
use crate::game::arena::{ArenaSnake, Cause, Elimination, Position};

pub(super) const RULES: RuleSetFacts = RuleSetFacts {
    name: "standard",
    edges: Edges::Solid,
    survivors: 1,
    always_grows: false,
    shrinks: false,
    opening: &[],
    stages: &[lose_health, advance, hurt, feed, starve, collide],
    chance_stages: &[],
};

pub(super) fn lose_health(position: &mut Position) {
    for snake in position.snakes.iter_mut().filter(|snake| snake.is_alive()) {
        snake.health -= 1;
    }
}

/// A snake that would leave the board is out where it lies. Hunger counts before the wall.
pub(super) fn advance(Position { board, turn, snakes, .. }: &mut Position) {
    for snake in snakes.iter_mut().filter(|snake| snake.is_alive()) {
        if let Some(to) = board.neighbour(snake.head(), snake.heading) {
            snake.body.push_front(to);
            snake.body.pop_back();
        } else {
            let cause = if snake.health == 0 { Cause::Starved } else { Cause::Wall };
            snake.out = Some(Elimination { cause, by: None, turn: *turn });
        }
    }
}

pub(super) fn hurt(position: &mut Position) {
    for seat in 0..position.snakes.len() {
        let head = position.snakes[seat].head();
        let is_exposed = position.hazards.on(head) > 0 && !position.food.contains(&head);
        if is_exposed && position.snakes[seat].is_alive() {
            let (damage, snake) = (position.damage_on(head), &mut position.snakes[seat]);
            let left = i32::from(snake.health).saturating_sub(damage);
            snake.health = left.clamp(0, ArenaSnake::FULL_HEALTH.into()) as u8;
            if snake.health == 0 {
                snake.out =
                    Some(Elimination { cause: Cause::Hazard, by: None, turn: position.turn });
            }
        }
    }
}

/// Several snakes can eat the same food.
pub(super) fn feed(Position { food, snakes, .. }: &mut Position) {
    food.retain(|&food| {
        let mut is_left = true;
        for snake in snakes.iter_mut().filter(|snake| snake.is_alive() && snake.head() == food) {
            snake.health = ArenaSnake::FULL_HEALTH;
            snake.body.push_back(snake.tail());
            is_left = false;
        }
        is_left
    });
}

pub(super) fn starve(Position { turn, snakes, .. }: &mut Position) {
    for snake in snakes.iter_mut().filter(|snake| snake.is_alive() && snake.health == 0) {
        snake.out = Some(Elimination { cause: Cause::Starved, by: None, turn: *turn });
    }
}

/// All are judged at once, so a snake that crashes is still in the others' way.
pub(super) fn collide(position: &mut Position) {
    let crashed = |(seat, _)| Some((seat, collision(position, seat)?));
    for (seat, out) in position.living().filter_map(crashed).collect::<Vec<_>>() {
        position.snakes[seat].out = Some(out);
    }
}

fn collision(position: &Position, seat: usize) -> Option<Elimination> {
    let snake = &position.snakes[seat];
    let (head, turn) = (snake.head(), position.turn);
    let is_bitten = |snake: &ArenaSnake| snake.body.iter().skip(1).any(|&part| part == head);
    if is_bitten(snake) {
        return Some(Elimination { cause: Cause::OwnBody, by: None, turn });
    }
    let others = || position.living().filter(|&(other, _)| other != seat);
    if let Some((other, _)) = others().find(|(_, other)| is_bitten(other)) {
        return Some(Elimination { cause: Cause::OtherBody, by: Some(other), turn });
    }
    let met =
        others().filter(|(_, other)| other.head() == head && other.length() >= snake.length());
    let (longest, _) = met.max_by_key(|(_, other)| other.length())?;
    Some(Elimination { cause: Cause::HeadOn, by: Some(longest), turn })
}
