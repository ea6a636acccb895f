//! Mazes, and the `.nsnake` text format that they are written in.

use super::{Cell, Size};
use crate::text::{clip, printable};

/// The columns kept of a level's name and author.
const LABEL_COLUMNS: usize = 32;
/// The border takes a cell on each side.
const MAX_GRID_SIDE: usize = Size::MAX_SIDE as usize + 2;

/// A maze as its file draws it, without the ring of border cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    name: String,
    author: Option<String>,
    size: Size,
    walls: Vec<bool>,
    start: Cell,
    exit: Option<Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LevelError {
    #[error("no line says `start`; the grid goes between a `start` line and an `end` line")]
    NoStart,
    #[error("line {0}: the grid that starts here has no `end` line")]
    NoEnd(usize),
    #[error("line {0}: a second grid starts here, and a file holds one level")]
    SecondGrid(usize),
    #[error("line {0}: the grid is larger than {MAX_GRID_SIDE} characters a side")]
    TooLarge(usize),
    #[error("line {0}: the grid that starts here needs at least 4 rows of 4, border included")]
    TooSmall(usize),
    #[error("line {0}: the head `@` is on the border; move it inside")]
    HeadOnBorder(usize),
    #[error("line {0}: with no `@` the head starts in column 1 of this row, which is a wall")]
    HeadInWall(usize),
    #[error("there is no place for food: all that the snake can reach is a dead end")]
    NoPlaceForFood,
}

/// A trimmed line that is not blank, and its number in the file.
type NumberedLine<'a> = (usize, &'a str);

impl Level {
    /// Reads a level. It is called `fallback_name` unless it names itself.
    pub fn parse(text: &str, fallback_name: &str) -> Result<Level, LevelError> {
        let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
        let (mut name, mut author, mut grid) = (None, None, None);
        while let Some((number, line)) = lines.next() {
            if is_keyword(line, "start") {
                if grid.replace((number, take_grid(number, &mut lines)?)).is_some() {
                    return Err(LevelError::SecondGrid(number));
                }
            } else if let Some((key, value)) = line.split_once('=') {
                match key.trim().to_ascii_lowercase().as_str() {
                    "name" => name = label(value),
                    "author" => author = label(value),
                    _ => {}
                }
            }
        }
        let (start_line, rows) = grid.ok_or(LevelError::NoStart)?;
        let name = name.unwrap_or_else(|| shown(fallback_name));
        Ok(Level { name, author, ..Level::from_grid(start_line, &rows)? })
    }

    /// The inverse of `rows`, for rows with a line break between them.
    pub fn from_rows(grid: &str, name: &str, author: Option<&str>) -> Result<Level, LevelError> {
        let rows = take_grid(1, (1..).zip(grid.lines().chain(["end"])))?;
        Ok(Level { name: shown(name), author: author.map(shown), ..Level::from_grid(1, &rows)? })
    }

    fn from_grid(start_line: usize, rows: &[NumberedLine<'_>]) -> Result<Level, LevelError> {
        let columns = rows.iter().map(|(_, row)| row.chars().count()).max().unwrap_or(0);
        let inner = |side: usize| side.saturating_sub(2) as u32;
        let size = Size::new(inner(columns), inner(rows.len()))
            .map_err(|_| LevelError::TooSmall(start_line))?;
        let mut walls = vec![false; size.area()];
        let (mut head, mut exit) = (None, None);
        for (y, &(number, row)) in (0u32..).zip(rows) {
            for (x, character) in (0u32..).zip(row.chars()) {
                let inside = (1..=size.width()).contains(&x) && (1..=size.height()).contains(&y);
                match (character, inside.then(|| Cell::new(x - 1, y - 1))) {
                    ('@', cell) => head = Some(cell.ok_or(LevelError::HeadOnBorder(number))),
                    ('#', Some(cell)) => walls[size.index(cell)] = true,
                    ('E', Some(cell)) => exit = Some(cell),
                    _ => {}
                }
            }
        }
        let start = match head {
            Some(head) => head?,
            None if walls[0] => return Err(LevelError::HeadInWall(rows[1].0)),
            None => Cell::new(0, 0),
        };
        Ok(Level { name: String::new(), author: None, size, walls, start, exit })
    }

    /// Printable, and at most 32 columns.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn author(&self) -> Option<&str> {
        self.author.as_deref()
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Where the head starts.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The floor cell marked `E`, which only Breakout gives a meaning.
    pub(super) fn exit(&self) -> Option<Cell> {
        self.exit
    }

    #[inline]
    pub(super) fn is_wall(&self, cell: Cell) -> bool {
        self.walls[self.size.index(cell)]
    }

    pub(super) fn walls(&self) -> impl Iterator<Item = Cell> + '_ {
        self.size.cells().filter(|&cell| self.is_wall(cell))
    }

    pub(super) fn with_wall(&self, cell: Cell) -> Level {
        let mut level = self.clone();
        level.walls[self.size.index(cell)] = true;
        level
    }

    /// The grid, border included, in its one plain spelling: two levels play alike exactly when
    /// their rows are equal.
    pub(crate) fn rows(&self) -> Vec<String> {
        let border = "#".repeat(self.size.width() as usize + 2);
        let character = |cell: Cell| match self.is_wall(cell) {
            true => '#',
            false if cell == self.start => '@',
            false => ' ',
        };
        let inner = (0..self.size.height()).map(|y| {
            let row: String = (0..self.size.width()).map(|x| character(Cell::new(x, y))).collect();
            format!("#{row}#")
        });
        [border.clone()].into_iter().chain(inner).chain([border]).collect()
    }
}

/// Whether `line` is `keyword`, with or without a comment after it.
fn is_keyword(line: &str, keyword: &str) -> bool {
    line.split([';', '#']).next().is_some_and(|word| word.trim().eq_ignore_ascii_case(keyword))
}

fn take_grid<'a>(
    start_line: usize,
    lines: impl Iterator<Item = NumberedLine<'a>>,
) -> Result<Vec<NumberedLine<'a>>, LevelError> {
    let mut rows = Vec::new();
    for (number, row) in lines {
        if is_keyword(row, "end") {
            return Ok(rows);
        }
        if rows.len() == MAX_GRID_SIDE || row.chars().nth(MAX_GRID_SIDE).is_some() {
            return Err(LevelError::TooLarge(number));
        }
        rows.push((number, row));
    }
    Err(LevelError::NoEnd(start_line))
}

/// An INI value as a name to show.
fn label(value: &str) -> Option<String> {
    let value = value.split([';', '#']).next().unwrap_or_default().trim().trim_matches('"');
    (!value.is_empty()).then(|| shown(value))
}

fn shown(label: &str) -> String {
    clip(&printable(label), LABEL_COLUMNS)
}
