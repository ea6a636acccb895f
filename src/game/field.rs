//! A snake and its food on a board: the step that every mode shares.

use super::{Board, Cell, Dice, Direction, Snake};

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// The border, or a wall of the maze.
    Wall,
    /// The snake itself.
    Body,
}

/// A fatal step. The snake stays where it was before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crash {
    /// What the head ran into.
    pub obstacle: Obstacle,
    /// Where that lies, seen from the head.
    pub direction: Direction,
}

/// Whether the head may enter the cell that the tail leaves in the same step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TailRule {
    Follow,
    Deadly,
}

/// What a step that was not fatal did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Move {
    Slid,
    /// The food is gone; the mode places the next.
    Ate,
}

#[derive(Clone, Debug)]
pub(super) struct Field {
    pub(super) board: Board,
    pub(super) snake: Snake,
    pub(super) food: Option<Cell>,
    pub(super) tail_rule: TailRule,
}

impl Field {
    /// The start of a game on `board`, with no food yet.
    pub(super) fn new(board: Board) -> Field {
        let (head, length) = board.level().map_or((Cell::new(1, 0), 2), |level| (level.start(), 3));
        // A level may start against a wall, and then the snake is as long as there is room for.
        let behind = |&cell: &Cell| board.neighbour(cell, Direction::Left).filter(|&to| to != head);
        let body = std::iter::successors(Some(head), behind).take(length);
        let snake = Snake::new(body, Direction::Right);
        Field { board, snake, food: None, tail_rule: TailRule::Follow }
    }

    #[inline]
    pub(super) fn step(&mut self, direction: Direction) -> Result<Move, Crash> {
        let crash = |obstacle| Crash { obstacle, direction };
        let to = self.board.neighbour(self.snake.head(), direction).ok_or(crash(Obstacle::Wall))?;
        let eats = self.food == Some(to);
        if self.bars_tail(to) || !self.snake.advance(direction, to, eats) {
            return Err(crash(Obstacle::Body));
        }
        if eats {
            self.food = None;
        }
        Ok(if eats { Move::Ate } else { Move::Slid })
    }

    /// Whether [`Field::step`] would succeed.
    pub(super) fn survives(&self, direction: Direction) -> bool {
        self.board.neighbour(self.snake.head(), direction).is_some_and(|to| {
            if to == self.snake.tail() { !self.bars_tail(to) } else { !self.snake.covers(to) }
        })
    }

    /// Whether `to` is the tail and may not be entered. At length 2 the tail is also the neck.
    #[inline]
    fn bars_tail(&self, to: Cell) -> bool {
        to == self.snake.tail() && (self.tail_rule == TailRule::Deadly || self.snake.length() == 2)
    }

    /// Places food uniformly over the free cells that may hold it, if there is one.
    pub(super) fn scatter_food(&mut self, dice: &mut Dice) {
        let count = self.board.food_cell_count();
        let is_free = |cell: &Cell| !self.snake.covers(*cell);
        let any_free = self.snake.length() < count
            || (0..count).any(|index| is_free(&self.board.food_cell(index)));
        // Drawing until a free cell comes up needs no list of the free cells.
        let mut draws = std::iter::repeat_with(|| self.board.food_cell(dice.below(count)));
        self.food = if any_free { draws.find(is_free) } else { None };
    }
}
