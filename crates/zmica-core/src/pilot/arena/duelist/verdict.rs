//! What the duelist makes of a move, for people to read.

use std::cmp::Ordering;

/// The outcome of a move if the rivals answer it as well as they can, and no new food appears.
/// The greater of two is the better. `turns` is 1 for the turn of the move itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveVerdict {
    Loses {
        turns: u32,
    },
    /// The last snakes all go out at once.
    Draws {
        turns: u32,
    },
    /// Nothing is forced. 0 is an even chance to win, and each 100 multiplies the odds by 2.7.
    Open {
        score: i32,
    },
    Wins {
        turns: u32,
    },
}

impl Ord for MoveVerdict {
    fn cmp(&self, other: &MoveVerdict) -> Ordering {
        let rank = |verdict: &MoveVerdict| match *verdict {
            MoveVerdict::Loses { turns } => (0, i64::from(turns)),
            MoveVerdict::Draws { turns } => (1, i64::from(turns)),
            MoveVerdict::Open { score } => (2, i64::from(score)),
            MoveVerdict::Wins { turns } => (3, -i64::from(turns)),
        };
        rank(self).cmp(&rank(other))
    }
}

impl PartialOrd for MoveVerdict {
    fn partial_cmp(&self, other: &MoveVerdict) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
