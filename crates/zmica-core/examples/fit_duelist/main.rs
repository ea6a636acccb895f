//! Fits one of the duelist's networks to games that it plays against itself.
//!
//!     cargo run --release -p zmica-core --example fit_duelist -- standard 14 700 100 1
//!
//! That is the network, the rounds, the games in a round, the positions searched for a move, and
//! the first seed. It goes on from the network's file, and rewrites that after each round.

mod descent;
mod self_play;

use std::collections::VecDeque;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result, bail};

use descent::Descent;
use zmica_core::game::Dice;
use zmica_core::pilot::arena::fitting::{Network, NetworkKind, WeightRow, feature_names};

/// Older examples were judged by a worse network, and are dropped.
const ROUNDS_KEPT: usize = 10;

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [name, rounds, games, positions, seed] = &arguments[..] else {
        bail!("expected NETWORK ROUNDS GAMES POSITIONS SEED");
    };
    let (rounds, games): (u32, u64) =
        (rounds.parse().context("ROUNDS")?, games.parse().context("GAMES")?);
    let (positions, mut seed): (u32, u64) =
        (positions.parse().context("POSITIONS")?, seed.parse().context("SEED")?);
    let names = NetworkKind::ALL.map(|(_, name, _)| name);
    let (kind, ..) = (NetworkKind::ALL.into_iter().find(|(_, known, _)| known == name))
        .with_context(|| format!("the networks are {}", names.join(", ")))?;
    let mut networks = names.map(|_| Network::read(""));
    for (network, name) in networks.iter_mut().zip(names) {
        let path = file_of(name);
        *network =
            Network::read(&fs::read_to_string(&path).with_context(|| path.display().to_string())?);
    }

    let mut dice = Dice::new(seed);
    let mut descent = Descent::new(&networks[kind as usize], &mut dice);
    let mut kept = VecDeque::new();
    for round in 1..=rounds {
        let examples: Vec<_> = (seed..seed + games)
            .flat_map(|seed| self_play::play(kind, &networks, positions, seed))
            .collect();
        seed += games;
        let error = descent::mean_error(&networks[kind as usize], &examples);
        println!(
            "round {round}: {} new positions, on which the error was {error:.5}",
            examples.len()
        );
        kept.push_front(examples);
        kept.truncate(ROUNDS_KEPT);
        // Smaller steps towards the end let the weights settle.
        let rate = 0.002 * (1.05 - round as f32 / rounds as f32);
        networks[kind as usize] = descent.pass(kept.iter().flatten().collect(), rate, &mut dice);
        fs::write(file_of(name), text_of(&networks[kind as usize])?)?;
    }
    Ok(())
}

fn file_of(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "src/pilot/arena/duelist/networks", &format!("{name}.txt")]
        .iter()
        .collect()
}

/// As [`Network::read`] takes it.
fn text_of(network: &Network) -> Result<String> {
    let outputs = WeightRow { direct: 0.0, hidden: network.outputs };
    let rows = feature_names().into_iter().zip(network.inputs);
    let mut text = String::new();
    for (name, row) in
        rows.chain([("bias".to_owned(), network.bias), ("outputs".to_owned(), outputs)])
    {
        write!(text, "{name:24}")?;
        for weight in [row.direct].into_iter().chain(row.hidden) {
            write!(text, " {}", (weight * 1000.0).round() as i16)?;
        }
        text.push('\n');
    }
    Ok(text)
}
