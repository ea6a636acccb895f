//! A pilot in Rust, compared with two built-in ones: `cargo run --release --example my_pilot`.

use std::collections::HashSet;

use zmica::game::{Board, SizeError};
use zmica::pilot::{self, Forfeit, Pilot, View};
use zmica::sim::Comparison;
use zmica::{Cell, Direction};

/// Heads for the food, but not into a space that is too small for the snake.
struct Roomy;

impl Pilot for Roomy {
    fn steer(&mut self, view: &View<'_>) -> Result<Direction, Forfeit> {
        let steps =
            view.board.neighbours(view.snake.head()).filter(|&(_, to)| !view.snake.covers(to));
        let best = steps.min_by_key(|&(_, to)| (shortfall(view, to), to.distance(view.food)));
        Ok(best.map_or(view.snake.heading(), |(direction, _)| direction))
    }
}

/// How many cells the free space around `start` lacks to hold the whole snake.
fn shortfall(view: &View<'_>, start: Cell) -> usize {
    let (mut seen, mut pending) = (HashSet::from([start]), vec![start]);
    while let Some(cell) = pending.pop().filter(|_| seen.len() < view.snake.length()) {
        let around = view.board.neighbours(cell).map(|(_, to)| to);
        pending.extend(around.filter(|&to| !view.snake.covers(to) && seen.insert(to)));
    }
    view.snake.length().saturating_sub(seen.len())
}

fn main() -> Result<(), SizeError> {
    let mut comparison = Comparison::new(Board::open("23x10".parse()?), 1..=100);
    comparison.add("roomy", || Box::new(Roomy));
    for name in ["greedy", "cautious"] {
        comparison.add(name, || pilot::built_in(name).expect("it is built in"));
    }
    println!("{comparison}");
    Ok(())
}
