//! Logistic regression by gradient descent, with Adam's step sizes.

use zmica_core::game::Dice;
use zmica_core::pilot::arena::fitting::{FEATURES, HIDDEN, Network, WeightRow};

const BATCH: usize = 256;
/// Pulls the weights towards 0, which keeps a network sane in positions unlike any that it saw.
const DECAY: f32 = 0.01;

/// A position as a network is told it, and the chance to win that it should give.
pub struct Example {
    pub features: [f32; FEATURES],
    pub chance: f32,
}

pub struct Descent {
    network: Network,
    /// For each weight, the running means of its slope and of the square of that.
    means: Vec<(f32, f32)>,
    steps: i32,
}

impl Descent {
    /// Hidden units that count for nothing yet get random weights, or they would all learn alike.
    pub fn new(network: &Network, dice: &mut Dice) -> Descent {
        let mut network = network.clone();
        for unit in (0..HIDDEN).filter(|&unit| network.outputs[unit] == 0.0) {
            network.bias.hidden[unit] = 0.0;
            for row in &mut network.inputs {
                row.hidden[unit] = 0.15 * dice.normal() as f32;
            }
        }
        Descent { means: vec![(0.0, 0.0); weights(&mut network).count()], network, steps: 0 }
    }

    /// Learns from each example once, and returns the network as it is then.
    pub fn pass(&mut self, mut examples: Vec<&Example>, rate: f32, dice: &mut Dice) -> Network {
        for last in (1..examples.len()).rev() {
            examples.swap(last, dice.below(last + 1));
        }
        let batches = examples.len().div_ceil(BATCH);
        for (number, batch) in examples.chunks(BATCH).enumerate() {
            let mut slopes = self.slopes(batch);
            self.steps += 1;
            // The means start at 0, so the first steps are kept small. So are the last of a pass.
            let ramp = (self.steps as f32 / 500.0).min(1.0);
            let rate = rate * ramp * (1.0 - number as f32 / batches as f32);
            let all = weights(&mut self.network).zip(weights(&mut slopes)).zip(&mut self.means);
            for ((weight, slope), (mean, square)) in all {
                *mean += 0.1 * (*slope - *mean);
                *square += 0.002 * (*slope * *slope + 1e-9 - *square);
                *weight -= rate * (*mean / square.sqrt() + DECAY * *weight);
                // Numbers that are nearly 0 are very slow to work with.
                for number in [weight, mean].into_iter().filter(|number| number.abs() < 1e-12) {
                    *number = 0.0;
                }
            }
        }
        self.network.clone()
    }

    /// How fast the error on a batch grows with each weight.
    fn slopes(&self, batch: &[&Example]) -> Network {
        let mut slopes = self.network.clone();
        weights(&mut slopes).for_each(|slope| *slope = 0.0);
        for example in batch {
            let (log_odds, hidden) = self.network.log_odds(&example.features);
            let miss = logistic(log_odds) - example.chance;
            let mut blame = [0.0; HIDDEN];
            for unit in 0..HIDDEN {
                slopes.outputs[unit] += miss * hidden[unit] * hidden[unit];
                blame[unit] = miss * 2.0 * hidden[unit] * self.network.outputs[unit];
            }
            let add = |row: &mut WeightRow, feature: f32| {
                row.direct += miss * feature;
                row.hidden
                    .iter_mut()
                    .zip(blame)
                    .for_each(|(slope, blame)| *slope += blame * feature);
            };
            slopes
                .inputs
                .iter_mut()
                .zip(example.features)
                .for_each(|(row, feature)| add(row, feature));
            add(&mut slopes.bias, 1.0);
        }
        slopes
    }
}

/// The mean square of the misses.
pub fn mean_error(network: &Network, examples: &[Example]) -> f64 {
    let miss = |example: &Example| logistic(network.log_odds(&example.features).0) - example.chance;
    examples.iter().map(|example| f64::from(miss(example)).powi(2)).sum::<f64>()
        / examples.len() as f64
}

fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds.clamp(-20.0, 20.0)).exp())
}

fn weights(network: &mut Network) -> impl Iterator<Item = &mut f32> {
    let rows = network.inputs.iter_mut().chain([&mut network.bias]);
    rows.flat_map(|row| row.hidden.iter_mut().chain([&mut row.direct])).chain(&mut network.outputs)
}
