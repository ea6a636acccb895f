//! The streets that the champion has for a board.

use super::streets::Streets;
use super::{maze, signs};
use crate::game::Board;
use crate::pilot::grid::{Grid, Spot};

#[derive(Debug)]
pub(super) struct Map {
    pub(super) grid: Grid,
    pub(super) streets: Streets,
    /// The same streets with the traffic going the other way.
    reversed: Streets,
    /// Whether they pass every cell where an apple can fall.
    pub(super) is_whole: bool,
}

impl Map {
    /// `None` for a maze in which it finds no streets through every cell.
    pub(super) fn of(board: &Board) -> Option<Map> {
        let grid = Grid::new(board);
        let (signs, is_whole) = if board.walls().next().is_none() {
            (signs::of_open_board(board.size()), true)
        } else {
            let (layout, cells) = (maze::lay_out(&grid)?, board.food_cell_count());
            if layout.cells < cells {
                return None;
            }
            (layout.signs, layout.cells == cells)
        };
        let [streets, reversed] = Streets::both_ways(&grid, signs);
        Some(Map { grid, streets, reversed, is_whole })
    }

    pub(super) fn both_ways(&self) -> [&Streets; 2] {
        [&self.streets, &self.reversed]
    }

    /// Turns the traffic round if `body` lies that way. False if it lies across the streets.
    pub(super) fn face(&mut self, body: &[Spot]) -> bool {
        let way = self.both_ways().iter().position(|streets| streets.carries(body));
        if way == Some(1) {
            std::mem::swap(&mut self.streets, &mut self.reversed);
        }
        way.is_some()
    }
}
