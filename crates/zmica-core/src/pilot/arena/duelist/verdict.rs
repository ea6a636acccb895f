//! What the duelist makes of a move, for people to read.

use std::cmp::Ordering;

use super::budget::SearchBudget;
use super::network::FITTED;
use super::score::{DECIDED, POINTS, WIN, draw_score};
use super::{POSITIONS, Wanted, think};
use crate::game::Direction;
use crate::game::arena::Position;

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
    /// In a crowd they are the odds of a share of the points, of which second place gets some.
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

/// What the duelist makes of each move of the living snake `me`, in the order of
/// [`Direction::ALL`]. The same position always gets the same verdicts.
pub fn judge_moves(position: &Position, me: usize) -> [(Direction, MoveVerdict); 4] {
    Direction::ALL.map(|way| {
        let budget = SearchBudget::of(POSITIONS);
        let score = think(position, me, &FITTED, budget, Wanted::ScoreOf(way)).score;
        let verdict = if score > DECIDED {
            MoveVerdict::Wins { turns: score.abs_diff(WIN) }
        } else if score < -DECIDED {
            MoveVerdict::Loses { turns: score.abs_diff(-WIN) }
        } else if score % 2 != 0 {
            MoveVerdict::Draws { turns: score.abs_diff(draw_score(position)) / 2 }
        } else if must_starve(position, me, way) {
            MoveVerdict::Loses { turns: position.snakes[me].health.into() }
        } else {
            MoveVerdict::Open { score: score * 100 / POINTS }
        };
        (way, verdict)
    })
}

/// Whether all food is too far after this move, and a rival has the health to see that out. It
/// can be further ahead than the search gets.
fn must_starve(position: &Position, me: usize, way: Direction) -> bool {
    let snake = &position.snakes[me];
    let Some(to) = position.board.neighbour(snake.head(), way) else { return false };
    let is_too_far = |&food| position.board.distance(to, food) >= snake.health.into();
    let has_other_means = position.rules.always_grows() || position.hazard_rule.damage < 0;
    let is_outlived = position.living().any(|(_, other)| other.health > snake.health);
    !has_other_means
        && position.food.iter().all(is_too_far)
        && (is_outlived || position.survivors() == 0)
}
