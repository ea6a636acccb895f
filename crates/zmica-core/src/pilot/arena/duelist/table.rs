//! What the search has found out at each choice, for when it comes there again.
//!
//! A body shows the way that its snake came, so two lines of play seldom lead to one position.
//! A choice is therefore known by the moves that lead to it.

use super::choices::SnakeMove;
use super::score::DECIDED;
use super::simulator::Moves;

const MOST_FINDINGS: usize = 1 << 16;

/// A hash of the moves since the first position.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct LineKey(u64);

impl LineKey {
    pub(super) fn then(self, moves: &Moves) -> LineKey {
        let turn = u64::from_le_bytes(moves.map(|way| way as u8 + 1));
        LineKey((self.0.rotate_left(29) ^ turn).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }
}

#[derive(Clone, Copy)]
pub(super) struct ChoiceFinding {
    pub(super) line: LineKey,
    /// For whoever chooses.
    pub(super) value: i32,
    /// Whether the true value can be higher, and whether it can be lower.
    pub(super) may_be_higher: bool,
    pub(super) may_be_lower: bool,
    pub(super) depth: i8,
    pub(super) best: SnakeMove,
}

impl ChoiceFinding {
    /// Its value, if a search of `depth` between `alpha` and `beta` would tell no more.
    pub(super) fn settles(&self, depth: i32, alpha: i32, beta: i32) -> Option<i32> {
        let is_deep_enough = i32::from(self.depth) >= depth;
        let is_floor = !self.may_be_lower && (is_deep_enough || self.value > DECIDED);
        let is_ceiling = !self.may_be_higher && (is_deep_enough || self.value < -DECIDED);
        let is_settled = (is_floor || self.value <= alpha) && (is_ceiling || self.value >= beta);
        (is_settled && (is_floor || is_ceiling)).then_some(self.value)
    }
}

pub(super) struct FindingTable(Vec<Option<ChoiceFinding>>);

impl FindingTable {
    /// For a search of so many positions.
    pub(super) fn new(positions: u32) -> FindingTable {
        FindingTable(vec![None; (positions as usize).clamp(1, MOST_FINDINGS).next_power_of_two()])
    }

    pub(super) fn clear(&mut self) {
        self.0.fill(None);
    }

    pub(super) fn get(&self, line: LineKey) -> Option<ChoiceFinding> {
        self.0[self.place(line)].filter(|finding| finding.line == line)
    }

    /// It does not push out one of another line that took more work.
    pub(super) fn put(&mut self, finding: ChoiceFinding) {
        let place = self.place(finding.line);
        if self.0[place].is_none_or(|old| old.line == finding.line || old.depth <= finding.depth) {
            self.0[place] = Some(finding);
        }
    }

    fn place(&self, line: LineKey) -> usize {
        (line.0 >> 40) as usize & (self.0.len() - 1)
    }
}
