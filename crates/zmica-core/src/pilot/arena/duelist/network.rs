//! Turns the features of a position into its odds: a weighted sum, and one hidden layer on top.
//!
//! A hidden unit counts with the square of its sum, or not at all if that is below 0. A square has
//! the product of each two features in it, so one can decide what another is worth.
//!
//! It only adds and multiplies, in a fixed order, so every platform gets the same number.

use std::sync::LazyLock;

use super::features::{FEATURES, OF_DUEL};

pub const HIDDEN: usize = 64;
/// The largest board that the networks know, 19x19, has its cells in so many words.
pub(super) const FITTED_WORDS: usize = 3;

/// The kinds of game that have a network each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NetworkKind {
    Standard,
    Wrapped,
    /// A duel among hazards that a snake can cross.
    Hazards,
    /// With any number of snakes.
    Constrictor,
    /// Three snakes or more.
    Crowd,
}

impl NetworkKind {
    /// Each with its file in `networks/`, and what that held when this was built.
    pub const ALL: [(NetworkKind, &str, &str); 5] = [
        (NetworkKind::Standard, "standard", include_str!("networks/standard.txt")),
        (NetworkKind::Wrapped, "wrapped", include_str!("networks/wrapped.txt")),
        (NetworkKind::Hazards, "hazards", include_str!("networks/hazards.txt")),
        (NetworkKind::Constrictor, "constrictor", include_str!("networks/constrictor.txt")),
        (NetworkKind::Crowd, "crowd", include_str!("networks/crowd.txt")),
    ];
}

/// One for each [`NetworkKind`], in that order.
pub type Networks = [Network; 5];

pub(super) static FITTED: LazyLock<Networks> =
    LazyLock::new(|| NetworkKind::ALL.map(|(_, _, text)| Network::read(text)));

#[derive(Clone)]
pub struct Network {
    /// One for each feature.
    pub inputs: [WeightRow; FEATURES],
    /// As if of a feature that is always 1.
    pub bias: WeightRow,
    /// What each hidden unit adds to the result.
    pub outputs: [f32; HIDDEN],
}

/// What one feature adds to the result, and to each hidden unit.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct WeightRow {
    pub hidden: [f32; HIDDEN],
    pub direct: f32,
}

impl Network {
    /// A line is a name and its weights in thousandths, with the direct one first. A feature that
    /// has no line counts for nothing.
    pub fn read(text: &str) -> Network {
        let row = |name: &str| {
            let line = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
            let numbers =
                line.unwrap_or_default().split_whitespace().map_while(|word| word.parse().ok());
            let mut weights = numbers.map(|thousandths: i16| f32::from(thousandths) / 1000.0);
            let mut next = || weights.next().unwrap_or(0.0);
            WeightRow { direct: next(), hidden: std::array::from_fn(|_| next()) }
        };
        let inputs = super::fitting::feature_names().map(|name| row(&name));
        Network { inputs, bias: row("bias"), outputs: row("outputs").hidden }
    }

    /// The logarithm of the odds that the duelist wins, and the hidden units before squaring.
    /// Features past the end of the list count as 0.
    #[inline(always)]
    pub fn log_odds(&self, features: &[f32]) -> (f32, [f32; HIDDEN]) {
        let mut hidden = self.bias.hidden;
        // Several sums, so that each addition need not wait for the last.
        let mut sums = [self.bias.direct, 0.0, 0.0, 0.0];
        for (rows, features) in
            self.inputs.as_chunks::<4>().0.iter().zip(features.as_chunks::<4>().0)
        {
            for lane in 0..4 {
                sums[lane] += features[lane] * rows[lane].direct;
                for (unit, weight) in hidden.iter_mut().zip(&rows[lane].hidden) {
                    *unit += features[lane] * weight;
                }
            }
        }
        for (units, weights) in
            hidden.as_chunks_mut::<4>().0.iter_mut().zip(self.outputs.as_chunks::<4>().0)
        {
            for lane in 0..4 {
                units[lane] = if units[lane] > 0.0 { units[lane] } else { 0.0 };
                sums[lane] += units[lane] * units[lane] * weights[lane];
            }
        }
        (sums[0] + sums[1] + sums[2] + sums[3], hidden)
    }
}

const _: () = assert!(FEATURES.is_multiple_of(4) && OF_DUEL.is_multiple_of(4));
