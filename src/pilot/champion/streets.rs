//! The one-way streets that the champion keeps to. `docs/pilots.md` draws them.
//!
//! Every cell is a *lane* from one *junction* to another, and each junction has as many lanes in
//! as out: one or two. That balance is the whole guarantee.

use std::sync::Arc;

use crate::game::Direction::{self, Down, Left, Right, Up};
use crate::game::{Board, Cell, Size};
use crate::pilot::grid::Spot;

/// A cell, numbered so that junction `j` has the exits `2j` and `2j + 1`.
pub(super) type Lane = usize;
pub(super) type Junction = usize;
/// A 2x2 block that the streets run round. The outside of the board is block 0.
pub(super) type Block = usize;

/// On a board with two odd sides no loop covers every cell. The corner and its diagonal neighbour
/// then share one lane, and the snake lies on at most one of them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Twins {
    pub(super) lane: Lane,
    pub(super) corner: Spot,
}

#[derive(Debug)]
pub(super) struct Streets {
    pub(super) size: Size,
    pub(super) twins: Option<Twins>,
    /// The ways out of each cell, for the screen.
    pub(super) signs: Arc<[[Option<Direction>; 2]]>,
    lane_at: Vec<Lane>,
    /// `None` is the missing second exit of a junction that has one.
    spot_of: Vec<Option<Spot>>,
    ends: Vec<u32>,
    entries: Vec<[u32; 2]>,
    blocks: Vec<[u32; 2]>,
}

impl Streets {
    /// The streets of an open board, with the traffic going one way round or the other.
    pub(super) fn both_ways(size: Size) -> [Streets; 2] {
        let board = Board::open(size);
        let (mut forwards, mut backwards) =
            (vec![[None; 2]; size.area()], vec![[None; 2]; size.area()]);
        let post = |signs: &mut [Option<Direction>; 2], way: Direction| {
            signs[usize::from(signs[0].is_some())] = Some(way);
        };
        for from in size.cells() {
            for way in ways_out(size, from) {
                if let Some(to) = board.neighbour(from, way) {
                    post(&mut forwards[size.index(from)], way);
                    post(&mut backwards[size.index(to)], way.opposite());
                }
            }
        }
        [forwards, backwards].map(|signs| Streets::from_signs(&board, signs.into()))
    }

    fn from_signs(board: &Board, signs: Arc<[[Option<Direction>; 2]]>) -> Streets {
        let size = board.size();
        let exits = |spot: Spot| {
            signs[spot].map(|way| Some(size.index(board.neighbour(size.cell(spot), way?)?)))
        };
        let (mut lane_at, mut spot_of) = (vec![Lane::MAX; size.area()], Vec::new());
        for pair in (0..size.area()).map(exits) {
            if pair[0].is_some_and(|first| lane_at[first] == Lane::MAX) {
                for spot in pair {
                    spot.inspect(|&spot| lane_at[spot] = spot_of.len());
                    spot_of.push(spot);
                }
            }
        }
        let end_of = |spot: Option<Spot>| Some(lane_at[exits(spot?)[0]?] as u32 / 2);
        let ends: Vec<Option<u32>> = spot_of.iter().copied().map(end_of).collect();
        let mut entries = vec![None::<[u32; 2]>; ends.len() / 2];
        for (lane, end) in (0..).zip(&ends).filter_map(|(lane, end)| Some((lane, (*end)?))) {
            entries[end as usize].get_or_insert([lane; 2])[1] = lane;
        }
        let beside =
            |spot: &Option<Spot>| spot.map_or([0; 2], |spot| blocks(size, size.cell(spot)));
        let twins = (size.area() % 2 == 1).then(|| {
            let (inner, corner) = (size.area() - size.width() as usize - 2, size.area() - 1);
            lane_at[corner] = lane_at[inner];
            Twins { lane: lane_at[inner], corner }
        });
        Streets {
            ends: ends.into_iter().map(Option::unwrap_or_default).collect(),
            entries: entries.into_iter().map(Option::unwrap_or_default).collect(),
            blocks: spot_of.iter().map(beside).collect(),
            size,
            twins,
            signs,
            lane_at,
            spot_of,
        }
    }

    /// One more than the highest lane, missing ones included.
    pub(super) fn lanes(&self) -> usize {
        self.ends.len()
    }

    pub(super) fn junctions(&self) -> usize {
        self.entries.len()
    }

    /// One more than the highest block.
    pub(super) fn block_count(&self) -> usize {
        let (columns, rows) = block_grid(self.size);
        1 + 2 * (columns * rows) as usize
    }

    /// The longest snake that the streets hold: the twins count once.
    pub(super) fn capacity(&self) -> usize {
        self.size.area() & !1
    }

    pub(super) fn lane_at(&self, spot: Spot) -> Lane {
        self.lane_at[spot]
    }

    /// The lane's cell, or the inner one of the twins.
    pub(super) fn spot_of(&self, lane: Lane) -> Option<Spot> {
        self.spot_of[lane]
    }

    #[inline]
    pub(super) fn end_of(&self, lane: Lane) -> Junction {
        self.ends[lane] as Junction
    }

    /// The lanes that may follow `lane`.
    #[inline]
    pub(super) fn after(&self, lane: Lane) -> [Lane; 2] {
        exits_of(self.end_of(lane))
    }

    /// The lanes that end at `junction`; the same one twice if there is only one.
    #[inline]
    pub(super) fn entries_of(&self, junction: Junction) -> [Lane; 2] {
        self.entries[junction].map(|lane| lane as Lane)
    }

    /// The blocks on the two sides of `lane`.
    #[inline]
    pub(super) fn blocks_beside(&self, lane: Lane) -> [Block; 2] {
        self.blocks[lane].map(|block| block as Block)
    }
}

#[inline]
pub(super) fn exits_of(junction: Junction) -> [Lane; 2] {
    [2 * junction, 2 * junction + 1]
}

#[inline]
pub(super) fn start_of(lane: Lane) -> Junction {
    lane / 2
}

/// The other exit of the junction that `lane` starts at.
#[inline]
pub(super) fn sibling(lane: Lane) -> Lane {
    lane ^ 1
}

/// Even rows run right and odd rows left; even columns run up and odd columns down. An odd side
/// leaves a spare column or row, which is cut into side streets of two cells.
fn ways_out(size: Size, Cell { x, y }: Cell) -> Vec<Direction> {
    let (width, height) = (size.width() & !1, size.height() & !1);
    let (along, across) =
        (if y % 2 == 0 { Right } else { Left }, if x % 2 == 0 { Up } else { Down });
    let mut ways = match (x == width, y == height) {
        (false, false) => vec![along, across],
        (true, false) if y % 2 == 0 => vec![Down],
        (true, false) => vec![Left, Up],
        (false, true) if x % 2 == 1 => vec![Left],
        (false, true) => vec![Up, Right],
        (true, true) => vec![],
    };
    if size.area() % 2 == 1 {
        // The two side streets by the twins are joined into one, with no way round it.
        let barred = match (width - x, height - y) {
            (1, 2) => Some(Down),
            (1, 1) => Some(Left),
            (0, 1) => Some(Up),
            (2, 0) => Some(Right),
            _ => None,
        };
        ways.retain(|&way| Some(way) != barred);
    }
    ways
}

fn block_grid(size: Size) -> (u32, u32) {
    (size.width().div_ceil(2), size.height().div_ceil(2))
}

/// The block whose top left cell is even in both coordinates, then the one where both are odd.
fn blocks(size: Size, Cell { x, y }: Cell) -> [u32; 2] {
    let (columns, rows) = block_grid(size);
    let number = |x: u32, y: u32| 1 + y / 2 * columns + x / 2;
    let is_inside = |at: u32, side: u32| at > 0 && at + 1 < (side & !1);
    let inside = is_inside(x, size.width()) && is_inside(y, size.height());
    [number(x, y), if inside { columns * rows + number(x - 1, y - 1) } else { 0 }]
}
