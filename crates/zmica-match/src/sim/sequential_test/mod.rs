//! Whether the first of two players is the better, from as few games as will tell.
//!
//! It is Wald's sequential probability ratio test, between "they are equal" and "the first leads by
//! the Elo that matters". Each is given the chances of the five results of a pair that fit the games
//! best, results that have not come up included. So nothing is divided by a variance, which is 0
//! after a few pairs, and for ever between two copies of a bot that uses no chance.

#[cfg(test)]
mod tests;

use std::cmp::Ordering;

use crate::runner::Played;

/// Of calling an equal player better, and of missing one that leads by the Elo that matters.
const ERROR_RATE: f64 = 0.05;
const HALVINGS: usize = 28;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Better,
    NotBetter,
    Undecided,
}

#[derive(Clone, Debug)]
pub struct SequentialTest {
    /// The difference that matters. It is above 0.
    pub elo: f64,
    /// How many pairs gave the first player 0, ½, 1, 1½ and 2 points.
    pub pairs: [u64; 5],
    /// Its half points in a game whose second has yet to come.
    half_pair: Option<usize>,
    /// The logarithm of the likelihood ratio.
    evidence: f64,
}

impl SequentialTest {
    pub fn new(elo: f64) -> SequentialTest {
        SequentialTest { elo, pairs: [0; 5], half_pair: None, evidence: 0.0 }
    }

    /// Takes the games of a [`Batch`](super::Batch) that swaps seats, in their order.
    pub fn add(&mut self, game: &Played) {
        let verdict = |player: usize| game.sides[game.fixture.entrants[player]].result.verdict;
        let half_points = match verdict(0).cmp(&verdict(1)) {
            Ordering::Less => 0,
            Ordering::Equal => 1,
            Ordering::Greater => 2,
        };
        match self.half_pair.take() {
            Some(earlier) => self.add_pair(earlier + half_points),
            None => self.half_pair = Some(half_points),
        }
    }

    fn add_pair(&mut self, half_points: usize) {
        self.pairs[half_points] += 1;
        self.evidence = self.misfit(0.5) - self.misfit(share_at(self.elo));
    }

    /// From -1, where it is not better, to 1, where it is.
    pub fn leaning(&self) -> f64 {
        (self.evidence / enough_evidence()).clamp(-1.0, 1.0)
    }

    pub fn decision(&self) -> Decision {
        match self.leaning() {
            1.0 => Decision::Better,
            -1.0 => Decision::NotBetter,
            _ => Decision::Undecided,
        }
    }

    /// The first player's lead in Elo, and the ends of its 95% interval. Each is infinite where the
    /// games set it no limit.
    pub fn lead(&self) -> [f64; 3] {
        let pairs = self.pairs.iter().sum::<u64>() as f64;
        if pairs == 0.0 {
            return [0.0, f64::NEG_INFINITY, f64::INFINITY];
        }
        let share = self.results().map(|(result, count)| result * count).sum::<f64>() / pairs;
        // The usual 1.92 is for a fixed number of games. A test stops where luck has just helped.
        let fits = |other| self.misfit(other) < enough_evidence();
        [share, edge(share, 0.0, fits), edge(share, 1.0, fits)].map(elo_at)
    }

    /// Each result that has come up, as a share of the points, and how often it has.
    fn results(&self) -> impl Iterator<Item = (f64, f64)> {
        let seen = (0..5).zip(self.pairs).filter(|&(_, count)| count > 0);
        seen.map(|(half_points, count)| (f64::from(half_points) / 4.0, count as f64))
    }

    /// How much less likely the pairs are if the first player's true share is `share`, as a
    /// logarithm. The best chances with that mean are the observed ones, each divided by its
    /// `factor`, for the `tilt` that makes this sum greatest.
    fn misfit(&self, share: f64) -> f64 {
        let factor = |tilt: f64, result: f64| 1.0 + tilt * (result - share);
        let slope = |tilt| -> f64 {
            let part = |(result, count)| count * (result - share) / factor(tilt, result);
            self.results().map(part).sum()
        };
        let tilt = edge(-1.0 / (1.0 - share), 1.0 / share, |tilt| slope(tilt) > 0.0);
        self.results().map(|(result, count)| count * factor(tilt, result).ln()).sum()
    }
}

fn enough_evidence() -> f64 {
    ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
}

/// Where `holds` stops holding, on the way from `inside` to `outside`.
fn edge(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..HALVINGS {
        let middle = inside.midpoint(outside);
        if holds(middle) { inside = middle } else { outside = middle }
    }
    inside.midpoint(outside)
}

/// The share of the points that a lead of `elo` wins.
fn share_at(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

fn elo_at(share: f64) -> f64 {
    400.0 * (share / (1.0 - share)).log10()
}
