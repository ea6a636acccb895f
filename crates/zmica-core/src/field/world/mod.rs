//! The rules. A world is a function of its seed, of who comes and goes, and of their moves.

mod extent;
mod food;

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashMap;

use super::ground::{Ground, Patch};
use super::torus::{beside, between, offset_of, shifted};
use crate::game::{Cell, Dice, Direction, Size};

/// A new snake can neither be caught nor catch for so many steps.
pub(super) const SAFE_STEPS: u8 = 40;
/// A boost is so many steps of two cells each.
pub(super) const BOOST_STEPS: u8 = 5;
pub(super) const BOOST_COST: u32 = 2;
/// On each step a snake loses one part in so many of what it has gained.
pub(super) const HUNGER: u32 = 1500;
/// How far a head moves from the middle of its sight, across and down, before the sight follows.
const SLACK: (i32, i32) = (3, 2);
/// A snake appears where no other is within so many cells.
const CLEARING: i32 = 6;
const TRIES_TO_APPEAR: usize = 16;

/// A player has the same one in all their lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SnakeId(pub u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FieldMove {
    /// Without one, or with the way back, the snake goes straight on.
    pub turn: Option<Direction>,
    pub boosts: bool,
}

/// All of a snake but its body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SnakeFacts {
    pub head: Cell,
    pub heading: Direction,
    /// The body reaches it as the snake moves on.
    pub length: u32,
    pub(crate) eaten: u32,
    pub(crate) safe_steps: u8,
    pub boost_steps: u8,
    /// The middle of its player's sight.
    pub focus: Cell,
}

impl SnakeFacts {
    pub fn is_safe(&self) -> bool {
        self.safe_steps > 0
    }

    pub(crate) fn can_boost(&self) -> bool {
        self.length >= FieldWorld::FIRST_LENGTH + BOOST_COST
    }
}

#[derive(Clone, Debug)]
pub(super) struct FieldSnake {
    pub(super) facts: SnakeFacts,
    /// From the head back.
    pub(super) body: VecDeque<Cell>,
    /// In parts of a cell.
    hunger: u32,
}

/// A head that has met another snake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Collision {
    pub snake: SnakeId,
    /// As it was then.
    pub facts: SnakeFacts,
    pub with: SnakeId,
}

#[derive(Clone, Debug)]
pub struct FieldWorld {
    pub(super) size: Size,
    pub(super) ground: Ground,
    pub(super) snakes: BTreeMap<SnakeId, FieldSnake>,
    pub(super) steps: u32,
    apples: usize,
    /// Where remains were laid, the oldest first.
    remains: VecDeque<(u32, Cell)>,
    dice: Dice,
}

impl FieldWorld {
    pub(crate) const FIRST_LENGTH: u32 = 5;

    pub fn new(seed: u64) -> FieldWorld {
        FieldWorld {
            size: extent::size_for(0),
            ground: Ground::default(),
            snakes: BTreeMap::new(),
            steps: 0,
            apples: 0,
            remains: VecDeque::new(),
            dice: Dice::new(seed),
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn snake(&self, id: SnakeId) -> Option<SnakeFacts> {
        self.snakes.get(&id).map(|snake| snake.facts)
    }

    /// Puts a new snake in a clear place. It gives up after a few tries, until the next call.
    pub fn add(&mut self, id: SnakeId) -> Option<SnakeFacts> {
        let head = (0..TRIES_TO_APPEAR).find_map(|_| {
            let cell = self.random_cell();
            self.is_clearing(cell).then_some(cell)
        })?;
        let heading = Direction::ALL[self.dice.below(4)];
        Some(self.add_at(id, head, heading))
    }

    pub(super) fn add_at(&mut self, id: SnakeId, head: Cell, heading: Direction) -> SnakeFacts {
        self.remove(id);
        let facts = SnakeFacts {
            head,
            heading,
            length: FieldWorld::FIRST_LENGTH,
            eaten: 0,
            safe_steps: SAFE_STEPS,
            boost_steps: 0,
            focus: head,
        };
        self.cover(head, id, heading);
        self.snakes.insert(id, FieldSnake { facts, body: [head].into(), hunger: 0 });
        facts
    }

    /// Its body becomes food, unless it is still safe: coming and going must not feed a friend.
    pub(crate) fn remove(&mut self, id: SnakeId) {
        let Some(snake) = self.snakes.remove(&id) else { return };
        for &cell in &snake.body {
            *self.ground.get_mut(cell) = Patch::Bare;
            if !snake.facts.is_safe() {
                self.leave_remains(cell);
            }
        }
    }

    /// All move at once, and then those who boost move again. Tells who is out.
    pub fn step(&mut self, mut move_of: impl FnMut(SnakeId) -> FieldMove) -> Vec<Collision> {
        self.steps = self.steps.wrapping_add(1);
        let mut dropped = Vec::new();
        for (&id, FieldSnake { facts, body, hunger }) in &mut self.snakes {
            let FieldMove { turn, boosts } = move_of(id);
            let turn = turn.filter(|&turn| turn != facts.heading.opposite());
            facts.heading = turn.unwrap_or(facts.heading);
            if boosts && facts.boost_steps == 0 && facts.can_boost() {
                facts.boost_steps = BOOST_STEPS;
                facts.length -= BOOST_COST;
                dropped.extend(body.back().copied());
            }
            *hunger += facts.length - FieldWorld::FIRST_LENGTH;
            facts.length -= (*hunger / HUNGER).min(facts.length - FieldWorld::FIRST_LENGTH);
            *hunger %= HUNGER;
        }
        let mut collisions = self.advance(|_| true);
        collisions.extend(self.advance(|snake| snake.boost_steps > 0));
        dropped.into_iter().for_each(|tail| self.leave_remains(tail));
        for FieldSnake { facts, .. } in self.snakes.values_mut() {
            facts.safe_steps = facts.safe_steps.saturating_sub(1);
            facts.boost_steps = facts.boost_steps.saturating_sub(1);
            let (right, down) = between(facts.focus, facts.head, self.size);
            let slack = (-right.clamp(-SLACK.0, SLACK.0), -down.clamp(-SLACK.1, SLACK.1));
            facts.focus = shifted(facts.head, slack, self.size);
        }
        self.rot_remains();
        self.grow_apples();
        collisions
    }

    /// Moves the snakes that `moves` picks by one cell. Each is judged by the ground as it was.
    fn advance(&mut self, moves: impl Fn(&SnakeFacts) -> bool) -> Vec<Collision> {
        let movers = self.snakes.iter().filter(|(_, snake)| moves(&snake.facts));
        let aim = |facts: SnakeFacts| beside(facts.head, facts.heading, self.size);
        let aims: Vec<(SnakeId, SnakeFacts, Cell)> =
            movers.map(|(&id, snake)| (id, snake.facts, aim(snake.facts))).collect();
        // A cell has four sides to come from.
        let mut claims = FxHashMap::<Cell, [Option<SnakeId>; 4]>::default();
        claims.reserve(aims.len());
        for &(id, facts, to) in &aims {
            claims.entry(to).or_default()[facts.heading as usize] = Some(id);
        }
        let (mut free, mut collisions) = (Vec::with_capacity(aims.len()), Vec::new());
        for (id, facts, to) in aims {
            let lying = self.ground.get(to).snake().map(|snake| [Some(snake), None, None, None]);
            let met = lying.unwrap_or(claims[&to]).into_iter().flatten().filter(|&met| met != id);
            match met.map(|met| (self.snakes[&met].facts.is_safe(), met)).min() {
                None => free.push((id, to)),
                Some((false, with)) if !facts.is_safe() => {
                    collisions.push(Collision { snake: id, facts, with });
                }
                // It waits.
                Some(_) => {}
            }
        }
        free.into_iter().for_each(|(id, to)| self.move_on(id, to));
        collisions.iter().for_each(|collision| self.remove(collision.snake));
        collisions
    }

    fn move_on(&mut self, id: SnakeId, to: Cell) {
        let Some(FieldSnake { facts, body, .. }) = self.snakes.get_mut(&id) else { return };
        let heading = facts.heading;
        if let Patch::Body { way, .. } = self.ground.get_mut(facts.head) {
            *way = heading;
        }
        let bite = u32::from(self.ground.get(to).is_food());
        (facts.head, facts.length, facts.eaten) = (to, facts.length + bite, facts.eaten + bite);
        body.push_front(to);
        for tail in body.drain(body.len().min(facts.length as usize)..) {
            match self.ground.get_mut(tail) {
                Patch::Body { layers: layers @ 2.., .. } => *layers -= 1,
                patch => *patch = Patch::Bare,
            }
        }
        self.cover(to, id, heading);
    }

    fn cover(&mut self, cell: Cell, snake: SnakeId, way: Direction) {
        let patch = self.ground.get_mut(cell);
        self.apples -= usize::from(*patch == Patch::Apple);
        let below = if let Patch::Body { layers, .. } = *patch { layers } else { 0 };
        *patch = Patch::Body { snake, way, layers: below.saturating_add(1) };
    }

    fn is_clearing(&self, middle: Cell) -> bool {
        let corner = shifted(middle, (-CLEARING, -CLEARING), self.size);
        let mut rows = (0..=2 * CLEARING).map(|down| shifted(corner, (0, down), self.size));
        rows.all(|row| {
            let cell = |right| shifted(row, offset_of(Direction::Right, right), self.size);
            (0..=2 * CLEARING).all(|right| self.ground.get(cell(right)).snake().is_none())
        })
    }

    fn random_cell(&mut self) -> Cell {
        self.size.cell(self.dice.below(self.size.area()))
    }
}
