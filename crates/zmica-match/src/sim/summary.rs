//! What many games of one pilot add up to.

use std::collections::BTreeMap;

use crate::runner::{Played, RoundResult, SeatEnding, ThinkingTime};
use zmica_core::game::Score;

/// The results of one player in a [`Comparison`](super::Comparison).
#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub(super) scores: Sample,
    pub(super) steps_to_win: Sample,
    /// In a timed mode.
    pub(super) seconds_to_win: Sample,
    /// 100 for a win, and 0 for any other game.
    pub(super) win_rate: Sample,
    /// Games without a winner in which it was among the last.
    pub(super) draws: u64,
    pub(super) place_sum: u64,
    pub(super) turns: u64,
    pub(super) turns_a_game: Sample,
    pub(super) lengths: Sample,
    pub(super) last_seed: Option<u64>,
    endings: BTreeMap<SeatEnding, u64>,
    pub(super) by_score: BTreeMap<Score, ScoreTally>,
    pub(super) thinking: ThinkingTime,
    pub(super) late: u64,
    pub(super) bad: u64,
}

/// The games that ended on one score.
#[derive(Clone, Copy, Debug)]
pub(super) struct ScoreTally {
    pub(super) games: u64,
    pub(super) first_seed: u64,
}

impl Summary {
    pub(super) fn add(&mut self, game: &Played, seat: usize) {
        let (side, result) = (&game.sides[seat], game.sides[seat].result);
        if result.verdict == RoundResult::Won {
            self.steps_to_win.add(game.turns as f64);
        }
        if let Some(time) = result.time {
            self.seconds_to_win.add(time.as_secs_f64());
        }
        self.scores.add(result.score.0);
        self.win_rate.add(100 * u32::from(result.verdict == RoundResult::Won));
        self.draws += u64::from(result.verdict == RoundResult::Drawn);
        self.place_sum += result.place as u64;
        self.turns += game.turns;
        self.turns_a_game.add(game.turns as f64);
        self.lengths.add(result.length as f64);
        self.last_seed = Some(game.fixture.contest.seed());
        *self.endings.entry(result.ending).or_default() += 1;
        let first = ScoreTally { games: 0, first_seed: game.fixture.contest.seed() };
        self.by_score.entry(result.score).or_insert(first).games += 1;
        self.thinking.add(side.thinking);
        self.late += side.late;
        self.bad += side.bad;
    }

    pub(super) fn count(&self, ending: SeatEnding) -> u64 {
        self.endings.get(&ending).copied().unwrap_or(0)
    }

    /// The number of games played.
    pub fn games(&self) -> u64 {
        self.scores.count
    }

    /// The number of games in which the snake filled the board.
    pub fn wins(&self) -> u64 {
        self.steps_to_win.count
    }

    /// The mean score, or 0 of no games.
    pub fn mean_score(&self) -> f64 {
        self.scores.mean().unwrap_or_default()
    }

    /// The mean length of the games that were won, if any was.
    pub fn mean_steps_to_win(&self) -> Option<f64> {
        self.steps_to_win.mean()
    }
}

/// A running mean and variance, by Welford's method, which does not cancel on large values.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    count: u64,
    mean: f64,
    squared_deviations: f64,
}

impl Sample {
    pub(crate) fn add(&mut self, value: impl Into<f64>) {
        let value: f64 = value.into();
        let from_old_mean = value - self.mean;
        self.count += 1;
        self.mean += from_old_mean / self.count as f64;
        self.squared_deviations += from_old_mean * (value - self.mean);
    }

    pub(crate) fn count(self) -> u64 {
        self.count
    }

    pub(crate) fn mean(self) -> Option<f64> {
        (self.count > 0).then_some(self.mean)
    }

    pub(crate) fn standard_error(self) -> Option<f64> {
        let count = self.count as f64;
        (self.count > 1).then(|| (self.squared_deviations / (count - 1.0) / count).sqrt())
    }
}

impl FromIterator<f64> for Sample {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Sample {
        let mut sample = Sample::default();
        values.into_iter().for_each(|value| sample.add(value));
        sample
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_standard_error_needs_two_values_and_survives_large_ones() {
        let mut sample = Sample::default();
        assert_eq!(sample.mean(), None);
        sample.add(1_000_000_002);
        assert_eq!(sample.standard_error(), None);
        sample.add(1_000_000_008);
        assert_eq!((sample.mean(), sample.standard_error()), (Some(1_000_000_005.0), Some(3.0)));
    }
}
