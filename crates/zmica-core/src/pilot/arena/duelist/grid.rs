//! The board with its cells numbered in reading order.

use super::cell_bits::{CellBits, WORD_BITS};
use crate::game::{Board, Cell, Direction, Edges, Size};

pub(super) struct BitGrid<const WORDS: usize> {
    pub(super) size: Size,
    pub(super) wraps: bool,
    /// For each cell, by direction.
    neighbours: Vec<[Option<u16>; 4]>,
    /// For each cell, which saves a division.
    places: Vec<Cell>,
    pub(super) all: CellBits<WORDS>,
    /// The cells beside a solid edge.
    pub(super) rim: CellBits<WORDS>,
    /// One colour of the chequer.
    pub(super) dark: CellBits<WORDS>,
    left_column: CellBits<WORDS>,
    right_column: CellBits<WORDS>,
}

impl<const WORDS: usize> BitGrid<WORDS> {
    pub(super) fn new(board: &Board) -> Self {
        let size = board.size();
        let number = |cell: Cell| size.index(cell) as u16;
        let places: Vec<Cell> = size.cells().collect();
        let around = |&cell: &Cell| Direction::ALL.map(|way| board.beyond(cell, way).map(number));
        let column = |x| (0..size.height()).map(|y| number(Cell::new(x, y))).collect();
        let row = |y| (0..size.width()).map(|x| number(Cell::new(x, y))).collect();
        let (left_column, right_column) = (column(0), column(size.width() - 1));
        let rim = left_column | right_column | row(0) | row(size.height() - 1);
        let wraps = board.edges() == Edges::Wrap;
        BitGrid {
            size,
            wraps,
            neighbours: places.iter().map(around).collect(),
            all: (0..size.area() as u16).collect(),
            rim: if wraps { CellBits::EMPTY } else { rim },
            dark: places.iter().copied().filter(|at| (at.x + at.y) % 2 == 0).map(number).collect(),
            places,
            left_column,
            right_column,
        }
    }

    pub(super) fn number(&self, cell: Cell) -> u16 {
        self.size.index(cell) as u16
    }

    pub(super) fn place(&self, cell: u16) -> Cell {
        self.places[usize::from(cell)]
    }

    pub(super) fn neighbour(&self, cell: u16, way: Direction) -> Option<u16> {
        self.neighbours[usize::from(cell)][way as usize]
    }

    /// The columns and the rows between two cells, the shorter way round.
    pub(super) fn gaps(&self, from: u16, to: u16) -> [u32; 2] {
        let (from, to) = (self.place(from), self.place(to));
        let along = |gap: u32, side: u32| if self.wraps { gap.min(side - gap) } else { gap };
        [
            along(from.x.abs_diff(to.x), self.size.width()),
            along(from.y.abs_diff(to.y), self.size.height()),
        ]
    }

    /// In steps, if no snake were in the way.
    pub(super) fn distance(&self, from: u16, to: u16) -> u32 {
        let [across, down] = self.gaps(from, to);
        across + down
    }

    /// Every cell that is one step from one of `cells`.
    #[inline(always)]
    pub(super) fn beside(&self, cells: CellBits<WORDS>) -> CellBits<WORDS> {
        let [left, right, up, down] = self.stepped(cells);
        (left | right | up | down) & self.all
    }

    /// `cells` moved a step in each direction. Some may land past the last row.
    #[inline(always)]
    pub(super) fn stepped(&self, cells: CellBits<WORDS>) -> [CellBits<WORDS>; 4] {
        self.stepped_on(self.size, self.wraps, cells)
    }

    /// The same, for a caller that has the grid's own size as a constant, which is much quicker.
    #[inline(always)]
    pub(super) fn stepped_on(
        &self,
        size: Size,
        wraps: bool,
        cells: CellBits<WORDS>,
    ) -> [CellBits<WORDS>; 4] {
        // The `%` tells the compiler that a row is shorter than a word.
        let (width, last_row) =
            (size.width() as usize % WORD_BITS, size.area() - size.width() as usize);
        let mut left = (cells - self.left_column).back(1);
        let mut right = (cells - self.right_column).forward(1);
        let (mut up, mut down) = (cells.back(width), cells.forward(width));
        if wraps {
            left = left | (cells & self.left_column).forward((width - 1) % WORD_BITS);
            right = right | (cells & self.right_column).back((width - 1) % WORD_BITS);
            (up, down) = (up | cells.forward(last_row), down | cells.back(last_row));
        }
        [left, right, up, down]
    }
}
