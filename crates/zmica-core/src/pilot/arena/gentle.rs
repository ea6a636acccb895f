//! The two gentler pilots.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::{ArenaView, Contender};
use crate::game::arena::{ArenaSnake, Position};
use crate::game::{Cell, Direction};

/// Steps towards the nearest food, avoids what is straight in front of it, and thinks no further.
pub(super) struct ArenaGreedy;

impl Contender for ArenaGreedy {
    fn answer(&mut self, view: &ArenaView, me: usize) -> Direction {
        let (position, snake) = (&view.position, &view.position.snakes[me]);
        let is_taken = |cell: Cell| position.living().any(|(_, snake)| snake.body.contains(&cell));
        let is_harmful =
            |cell: Cell| position.hazard_rule.damage > 0 && position.hazards.on(cell) > 0;
        // Food among hazards comes last, and leads it astray only while it is among them too.
        let to_food = |cell: Cell| {
            position.food.iter().map(|&food| (is_harmful(food), food.distance(cell))).min()
        };
        let free = position.board.neighbours(snake.head()).filter(|&(_, to)| !is_taken(to));
        free.min_by_key(|&(_, to)| (harm(position, to), to_food(to)))
            .map_or(snake.heading, |(way, _)| way)
    }
}

/// Takes the cheapest way to food that leaves it room, and keeps away from heads that could win.
pub(super) struct ArenaCautious;

impl Contender for ArenaCautious {
    fn answer(&mut self, view: &ArenaView, me: usize) -> Direction {
        cautious_move(&view.position, me)
    }
}

pub(super) fn cautious_move(position: &Position, me: usize) -> Direction {
    let snake = &position.snakes[me];
    let opens = opening_turns(position);
    let is_contested = |cell: Cell| {
        let mut rivals = position
            .living()
            .filter(|&(seat, other)| seat != me && other.length() >= snake.length());
        rivals.any(|(_, other)| position.board.direction(other.head(), cell).is_some())
    };
    let merit = |&(_, to): &(Direction, Cell)| {
        let Survey { room, to_food } = survey(position, snake, &opens, to);
        let to_food = to_food.filter(|_| !position.rules.always_grows());
        (
            room.min(snake.length() + 1),
            !is_contested(to),
            to_food.map(Reverse),
            Reverse(harm(position, to)),
            room,
        )
    };
    let free = position.board.neighbours(snake.head());
    let free = free.filter(|&(_, to)| opens[position.board.size().index(to)] <= 1);
    free.max_by_key(merit).map_or(snake.heading, |(way, _)| way)
}

/// The health that hazards take from a head on `cell`.
fn harm(position: &Position, cell: Cell) -> usize {
    position.damage_on(cell).clamp(0, ArenaSnake::FULL_HEALTH.into()) as usize
}

/// For each cell, the first turn from now in which it can be entered if nobody eats.
fn opening_turns(position: &Position) -> Vec<usize> {
    let size = position.board.size();
    let mut opens = vec![0; size.area()];
    for (_, snake) in position.living() {
        let has_trail = position.map.leaves_trails() && position.hazard_rule.damage > 0;
        let wait = if has_trail { snake.length() } else { 0 };
        for (turn, &cell) in (1..).zip(snake.body.iter().rev()) {
            opens[size.index(cell)] =
                if position.rules.always_grows() { usize::MAX } else { turn + wait };
        }
    }
    opens
}

/// What lies beyond a first step.
struct Survey {
    room: usize,
    /// In health.
    to_food: Option<usize>,
}

fn survey(position: &Position, snake: &ArenaSnake, opens: &[usize], first: Cell) -> Survey {
    let size = position.board.size();
    let mut survey = Survey { room: 0, to_food: None };
    let mut is_seen = vec![false; size.area()];
    is_seen[size.index(first)] = true;
    // Cheapest first. Away from hazards each new cell belongs at the end, which a heap would not notice.
    let mut queue = VecDeque::from([((1 + harm(position, first), 1), first)]);
    while let Some(((cost, turn), cell)) = queue.pop_front() {
        if cost >= snake.health.into() && harm(position, cell) > 0 {
            continue;
        }
        survey.room += 1;
        if position.food.contains(&cell) {
            survey.to_food.get_or_insert(cost);
        }
        for (_, to) in position.board.neighbours(cell) {
            let index = size.index(to);
            if opens[index] <= turn + 1 && !std::mem::replace(&mut is_seen[index], true) {
                let reached = (cost + 1 + harm(position, to), turn + 1);
                match queue.back().is_none_or(|&(last, _)| last <= reached) {
                    true => queue.push_back((reached, to)),
                    false => queue.insert(
                        queue.partition_point(|&(other, _)| other <= reached),
                        (reached, to),
                    ),
                }
            }
        }
    }
    survey
}
