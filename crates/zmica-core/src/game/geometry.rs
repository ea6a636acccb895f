//! Cells, directions and board sizes.

use std::fmt;
use std::str::FromStr;

/// A place on the board. `0,0` is the top left playable cell, and `y` grows downwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The column.
    pub x: u32,
    /// The row.
    pub y: u32,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: u32, y: u32) -> Cell {
        Cell { x, y }
    }

    /// The Manhattan distance, whatever lies between.
    pub fn distance(self, other: Cell) -> u32 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }
}

/// One of the four ways to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
    /// Towards row 0.
    Up,
    /// Away from row 0.
    Down,
}

impl Direction {
    /// Left, right, up and down, in that order.
    pub const ALL: [Direction; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// The way back.
    pub fn opposite(self) -> Direction {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Up => Self::Down,
            Self::Down => Self::Up,
        }
    }

    /// `L`, `R`, `U` or `D`.
    pub fn letter(self) -> char {
        match self {
            Self::Left => 'L',
            Self::Right => 'R',
            Self::Up => 'U',
            Self::Down => 'D',
        }
    }

    /// `left`, `right`, `up` or `down`.
    pub fn word(self) -> &'static str {
        ["left", "right", "up", "down"][self as usize]
    }

    /// The direction whose [`Direction::word`] is `word`.
    pub fn from_word(word: &str) -> Option<Direction> {
        Self::ALL.into_iter().find(|direction| direction.word() == word)
    }

    /// The direction that a capital `L`, `R`, `U` or `D` stands for.
    pub fn from_letter(letter: char) -> Option<Direction> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter)
    }
}

/// The playable cells of a board, across and down. It is written `24x18`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    width: u32,
    height: u32,
}

/// Why a [`Size`] was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    /// The text is not two numbers around an `x`.
    #[error("expected a size such as 24x18")]
    Malformed,
    /// A side is too short or too long.
    #[error("each side of a board must be from {} to {}", Size::MIN_SIDE, Size::MAX_SIDE)]
    OutOfRange,
}

impl Size {
    pub const MIN_SIDE: u32 = 2;
    pub const MAX_SIDE: u32 = 1000;
    pub const DEFAULT: Size = Size { width: 24, height: 18 };
    /// Battlesnake's usual board.
    pub const ARENA: Size = Size::fixed(11, 11);

    /// For a constant, whose sides are known to be in range.
    pub const fn fixed(width: u32, height: u32) -> Size {
        Size { width, height }
    }

    /// A size whose sides are both from 2 to 1,000.
    pub fn new(width: u32, height: u32) -> Result<Size, SizeError> {
        let size = Size::clamped(width, height);
        if size == (Size { width, height }) { Ok(size) } else { Err(SizeError::OutOfRange) }
    }

    /// The nearest size that is allowed.
    pub fn clamped(width: u32, height: u32) -> Size {
        let clamp = |side: u32| side.clamp(Size::MIN_SIDE, Size::MAX_SIDE);
        Size { width: clamp(width), height: clamp(height) }
    }

    /// The largest size within this one and `limit` whose sides are even, which is where the
    /// champion is at its best.
    pub fn even_within(self, limit: Size) -> Size {
        Size::clamped(self.width.min(limit.width) & !1, self.height.min(limit.height) & !1)
    }

    /// A square of any side, for the exercise, which keeps nothing for each cell.
    pub(super) const fn square(side: u32) -> Size {
        Size { width: side, height: side }
    }

    /// The number of columns.
    pub const fn width(self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub const fn height(self) -> u32 {
        self.height
    }

    /// The number of cells, walls included.
    pub fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Cell { x, y }))
    }

    /// The place of `cell` in reading order, for a grid kept in a `Vec`.
    pub fn index(self, cell: Cell) -> usize {
        cell.y as usize * self.width as usize + cell.x as usize
    }

    /// The inverse of [`Size::index`].
    pub fn cell(self, index: usize) -> Cell {
        let width = self.width as usize;
        Cell { x: (index % width) as u32, y: (index / width) as u32 }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Size, SizeError> {
        let (width, height) = text.split_once(['x', 'X', '×']).ok_or(SizeError::Malformed)?;
        let side = |digits: &str| match digits.trim().parse::<u128>() {
            Ok(side) => u32::try_from(side).map_err(|_| SizeError::OutOfRange),
            Err(_) => Err(SizeError::Malformed),
        };
        Size::new(side(width)?, side(height)?)
    }
}
