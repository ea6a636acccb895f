//! What everyone can see of a round, and how a turn changes it.

use std::collections::VecDeque;

use super::{ArenaMap, HazardRule, Hazards, RuleSet};
use crate::game::{Board, Cell, Direction};

/// Why a snake is out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    Starved,
    Wall,
    OwnBody,
    OtherBody,
    HeadOn,
    Hazard,
}

impl Cause {
    /// Battlesnake's word for it.
    pub fn word(self) -> &'static str {
        match self {
            Cause::Starved => "out-of-health",
            Cause::Wall => "wall-collision",
            Cause::OwnBody => "snake-self-collision",
            Cause::OtherBody => "snake-collision",
            Cause::HeadOn => "head-collision",
            Cause::Hazard => "hazard",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Elimination {
    pub cause: Cause,
    /// The other snake that it ran into.
    pub by: Option<usize>,
    /// Counted from 1.
    pub turn: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArenaSnake {
    /// From the head. A part that has yet to unfold lies on the same cell as the one before it.
    pub body: VecDeque<Cell>,
    pub health: u8,
    /// Its last move, which is up before the first.
    pub heading: Direction,
    pub out: Option<Elimination>,
}

impl ArenaSnake {
    pub const FULL_HEALTH: u8 = 100;

    /// `body` is not empty.
    pub fn new(body: impl IntoIterator<Item = Cell>) -> ArenaSnake {
        let body = body.into_iter().collect();
        ArenaSnake { body, health: ArenaSnake::FULL_HEALTH, heading: Direction::Up, out: None }
    }

    pub fn head(&self) -> Cell {
        self.body[0]
    }

    pub fn tail(&self) -> Cell {
        self.body[self.length() - 1]
    }

    /// Whether its tail stays where it is in the next turn.
    pub fn is_growing(&self) -> bool {
        self.body.iter().nth_back(1) == Some(&self.tail())
    }

    pub fn length(&self) -> usize {
        self.body.len()
    }

    pub fn is_alive(&self) -> bool {
        self.out.is_none()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub rules: RuleSet,
    pub map: ArenaMap,
    pub hazard_rule: HazardRule,
    /// It has no walls inside: those of a maze are hazards.
    pub board: Board,
    /// The turns played so far.
    pub turn: u32,
    pub food: Vec<Cell>,
    pub hazards: Hazards,
    /// On a map with trails, the hazards that the tails leave in the next turn.
    pub trails: Hazards,
    /// In the order of the seats. A snake that is out keeps its place, and lies where it ended.
    pub snakes: Vec<ArenaSnake>,
}

impl Position {
    /// Only hazards that heal can make a round this long. It ends there.
    pub const MOST_TURNS: u32 = 1_000_000;

    /// Before the first turn, under the standard rules for the board's edges.
    pub fn new(board: Board, snakes: Vec<ArenaSnake>, food: Vec<Cell>) -> Position {
        Position {
            rules: RuleSet::standard(board.edges()),
            map: ArenaMap::STANDARD,
            hazard_rule: HazardRule::BATTLESNAKE,
            board,
            turn: 0,
            food,
            hazards: Hazards::default(),
            trails: Hazards::default(),
            snakes,
        }
    }

    /// Each with the number of its seat.
    pub fn living(&self) -> impl Iterator<Item = (usize, &ArenaSnake)> {
        self.snakes.iter().enumerate().filter(|(_, snake)| snake.is_alive())
    }

    /// The round goes on while more snakes than this live. A snake alone plays until it is out.
    pub fn survivors(&self) -> usize {
        self.rules.0.survivors.min(self.snakes.len().saturating_sub(1))
    }

    /// Whether hazards close in from the sides.
    pub fn shrinks(&self) -> bool {
        self.rules.0.shrinks || self.map.facts.shrinks
    }

    /// The health that hazards take from a head that comes to `cell`. Food shields it.
    pub fn damage_on(&self, cell: Cell) -> i32 {
        let stack = self.hazards.on(cell);
        let stack = if stack > 0 && self.food.contains(&cell) { 0 } else { stack };
        self.hazard_rule.damage.saturating_mul(stack.try_into().unwrap_or(i32::MAX))
    }

    pub fn is_over(&self) -> bool {
        self.living().count() <= self.survivors() || self.turn == Position::MOST_TURNS
    }

    /// The seat of the last snake alive. `None` in a draw, and while the round goes on.
    pub fn winner(&self) -> Option<usize> {
        let (seat, _) = self.living().next()?;
        (self.is_over() && self.living().count() == 1).then_some(seat)
    }

    /// From 1. Snakes that went out in the same turn share a place.
    pub fn place(&self, seat: usize) -> usize {
        let lasted = |snake: &ArenaSnake| snake.out.map_or(u32::MAX, |out| out.turn);
        1 + self.snakes.iter().filter(|other| lasted(other) > lasted(&self.snakes[seat])).count()
    }

    /// A whole turn, but for what chance brings. `moves` has one for each snake.
    pub fn resolve(&mut self, moves: &[Direction]) {
        self.turn += 1;
        for (snake, &way) in self.snakes.iter_mut().zip(moves).filter(|(snake, _)| snake.is_alive())
        {
            snake.heading = way;
        }
        for stage in self.rules.0.stages.iter().chain(self.map.facts.stages) {
            stage(self);
        }
    }
}
