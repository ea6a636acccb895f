//! Elo ratings from duels: the strengths under which all results together are likeliest (the
//! Bradley-Terry model), so the order of the games does not matter.

use std::collections::BTreeMap;
use std::f64::consts::LN_10;

/// Elo points in one unit of the logarithm of the odds.
const POINTS: f64 = 400.0 / LN_10;
const MEAN: f64 = 1500.0;
/// How far bots may lie from the mean, before any game. It keeps the rating of one that never loses
/// finite. A narrower one would squeeze a class of very unequal bots by more than their errors.
const SPREAD: f64 = 1200.0;
/// The standard errors by which luck makes two equals differ once in twenty times.
pub(super) const CLEAR_LEAD: f64 = 1.96;
/// In the logarithm of the likelihood. Six wins in six duels are enough, and four in four are not.
const CLEAR_EVIDENCE: f64 = 3.3;
const MOST_STEPS: usize = 200;

/// What is believed of a bot before any game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ExpectedRating {
    pub(crate) rating: f64,
    pub(crate) error: f64,
}

impl ExpectedRating {
    fn strength(self) -> f64 {
        (self.rating - MEAN) / POINTS
    }

    fn weight(self) -> f64 {
        (POINTS / self.error).powi(2)
    }
}

#[derive(Debug)]
pub(crate) struct RatingFit {
    expected: Vec<ExpectedRating>,
    strengths: Vec<f64>,
    /// For two bots, their games and the first one's points.
    pairs: BTreeMap<(usize, usize), (f64, f64)>,
    /// The pairs that have met, each with how much its games say of its difference.
    links: Vec<(usize, usize, f64)>,
    /// For each bot, the sum of its links and of the prior.
    weights: Vec<f64>,
}

impl RatingFit {
    /// A duel is two of `bots` and the first one's points: 1, 0.5 or 0.
    pub(super) fn of(bots: usize, duels: impl Iterator<Item = (usize, usize, f64)>) -> RatingFit {
        let expected = vec![ExpectedRating { rating: MEAN, error: SPREAD }; bots];
        RatingFit::around(expected, duels.map(|(one, other, points)| (one, other, 1.0, points)))
    }

    /// A result is two bots, their games, and the first one's points.
    pub(crate) fn around(
        expected: Vec<ExpectedRating>,
        results: impl Iterator<Item = (usize, usize, f64, f64)>,
    ) -> RatingFit {
        let mut pairs: BTreeMap<(usize, usize), (f64, f64)> = BTreeMap::new();
        for (one, other, games, points) in results {
            let sums = pairs.entry((one, other)).or_default();
            *sums = (sums.0 + games, sums.1 + points);
        }
        let strengths = expected.iter().map(|bot| bot.strength()).collect();
        let mut fit =
            RatingFit { expected, strengths, pairs, links: Vec::new(), weights: Vec::new() };
        // Newton's method, in steps short enough not to overshoot.
        for _ in 0..MOST_STEPS {
            let pull = |(bot, own): (&ExpectedRating, &f64)| (bot.strength() - own) * bot.weight();
            let mut slope = Vec::from_iter(fit.expected.iter().zip(&fit.strengths).map(pull));
            fit.links.clear();
            fit.weights = fit.expected.iter().map(|bot| bot.weight()).collect();
            for (&(one, other), &(games, points)) in &fit.pairs {
                let chance = 1.0 / (1.0 + (fit.strengths[other] - fit.strengths[one]).exp());
                let weight = games * chance * (1.0 - chance);
                for (bot, sign) in [(one, 1.0), (other, -1.0)] {
                    slope[bot] += sign * (points - games * chance);
                    fit.weights[bot] += weight;
                }
                fit.links.push((one, other, weight));
            }
            let step = fit.solve(slope);
            let longest = step.iter().fold(0.0, |longest, part| part.abs().max(longest));
            add_scaled(&mut fit.strengths, 1.0 / longest.max(1.0), &step);
            if longest < 1e-7 {
                break;
            }
        }
        fit
    }

    pub(crate) fn rating(&self, bot: usize) -> f64 {
        MEAN + POINTS * self.strengths[bot]
    }

    /// The standard error of `bot`'s rating, where what is expected of some holds the scale.
    pub(crate) fn own_error(&self, bot: usize) -> f64 {
        let mut unit = vec![0.0; self.strengths.len()];
        unit[bot] = 1.0;
        POINTS * self.solve(unit)[bot].sqrt()
    }

    /// The standard error of `bot`'s lead over the mean of all.
    pub(super) fn error(&self, bot: usize) -> f64 {
        let mut contrast = vec![-1.0 / self.strengths.len() as f64; self.strengths.len()];
        contrast[bot] += 1.0;
        POINTS * dot(&self.solve(contrast.clone()), &contrast).sqrt()
    }

    /// Whether luck would give two equal bots such a lead less than once in twenty times.
    pub(super) fn is_clear_lead(&self, bot: usize, other: usize) -> bool {
        let mut contrast = vec![0.0; self.strengths.len()];
        (contrast[bot], contrast[other]) = (1.0, -1.0);
        let (lead, way) = (dot(&self.strengths, &contrast), self.solve(contrast.clone()));
        let variance = dot(&way, &contrast);
        // After 40 to 0 the error is huge, since the lead could be any larger. It could not be none.
        let mut level = self.strengths.clone();
        add_scaled(&mut level, -lead / variance, &way);
        let evidence = self.log_likelihood(&self.strengths) - self.log_likelihood(&level);
        lead > CLEAR_LEAD * variance.sqrt() || evidence > CLEAR_EVIDENCE
    }

    fn log_likelihood(&self, strengths: &[f64]) -> f64 {
        let of_pair = |(&(one, other), &(games, points)): (&(usize, usize), &(f64, f64))| {
            let lead: f64 = strengths[one] - strengths[other];
            points * lead - games * lead.exp().ln_1p()
        };
        let surprise =
            |(bot, own): (&ExpectedRating, &f64)| bot.weight() * (own - bot.strength()).powi(2);
        self.pairs.iter().map(of_pair).sum::<f64>()
            - self.expected.iter().zip(strengths).map(surprise).sum::<f64>() / 2.0
    }

    /// Divides `rest` by the curvature of the likelihood. Conjugate gradients need no matrix, which
    /// would grow with the square of the class.
    fn solve(&self, mut rest: Vec<f64>) -> Vec<f64> {
        let scaled =
            |rest: &[f64]| Vec::from_iter(rest.iter().zip(&self.weights).map(|(r, w)| r / w));
        let (mut solution, mut direction) = (vec![0.0; rest.len()], scaled(&rest));
        let mut size = dot(&rest, &direction);
        let enough = size * 1e-5;
        while size > enough {
            let mut image = Vec::from_iter(direction.iter().zip(&self.weights).map(|(d, w)| d * w));
            for &(one, other, weight) in &self.links {
                image[one] -= weight * direction[other];
                image[other] -= weight * direction[one];
            }
            let length = size / dot(&direction, &image);
            add_scaled(&mut solution, length, &direction);
            add_scaled(&mut rest, -length, &image);
            let mut next = scaled(&rest);
            let next_size = dot(&rest, &next);
            add_scaled(&mut next, next_size / size, &direction);
            (direction, size) = (next, next_size);
        }
        solution
    }
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

fn add_scaled(sum: &mut [f64], factor: f64, more: &[f64]) {
    sum.iter_mut().zip(more).for_each(|(sum, more)| *sum += factor * more);
}
