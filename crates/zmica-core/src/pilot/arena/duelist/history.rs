//! Which moves have done well so far. Trying the best move first is what lets the search skip the
//! others.

use super::choices::SnakeMove;
use super::simulator::{MOST_SNAKES, SimulatedSnake};

/// For each snake on each cell, the merit of each move.
pub(super) struct MoveHistory(Vec<[u16; 4]>);

impl MoveHistory {
    pub(super) fn new(cells: usize, snakes: usize) -> MoveHistory {
        MoveHistory(vec![[0; 4]; cells * snakes])
    }

    /// From the most promising down, after `first`.
    pub(super) fn sort(
        &self,
        snakes: &[SimulatedSnake],
        moves: &mut [SnakeMove],
        first: Option<SnakeMove>,
    ) {
        let mut merits = [0; 4 * MOST_SNAKES];
        // By insertion, which for three moves is quicker than the library's sort.
        for next in 0..moves.len() {
            let (tried, mut at) = (moves[next], next);
            let merit = if Some(tried) == first {
                u16::MAX
            } else {
                self.0[place(snakes, tried)][tried.way as usize]
            };
            while at > 0 && merits[at - 1] < merit {
                (merits[at], moves[at]) = (merits[at - 1], moves[at - 1]);
                at -= 1;
            }
            (merits[at], moves[at]) = (merit, tried);
        }
    }

    pub(super) fn credit(&mut self, snakes: &[SimulatedSnake], best: SnakeMove) {
        let merits = &mut self.0[place(snakes, best)];
        // Older successes fade.
        *merits = merits.map(|merit| merit - merit / 4);
        merits[best.way as usize] += 256;
    }
}

fn place(snakes: &[SimulatedSnake], tried: SnakeMove) -> usize {
    let index = usize::from(tried.snake);
    usize::from(snakes[index].head) * snakes.len() + index
}
