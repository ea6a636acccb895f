//! The positions that the duelist plays and scores in a second, against the arena's own turn.

use std::cell::Cell;
use std::hint::black_box;

use crate::nanos;
use zmica_core::game::arena::{Arena, ArenaSetup, FoodRule, Position, RuleSet};
use zmica_core::game::{Direction, Edges, Size};
use zmica_core::pilot::arena::{ArenaPilot, ArenaView};

const ROUNDS: usize = 11;
/// The duelist looks at the clock once in so many positions of 11x11.
const POSITIONS_A_LOOK: u32 = 64;
const LOOKS_A_MOVE: u32 = 100;

/// Each turn of a game between cautious pilots, for as long as all live, and the moves made in it.
fn game(snakes: usize, cautious: ArenaPilot) -> Vec<(ArenaView, Vec<Direction>)> {
    let (rules, food) = (RuleSet::standard(Edges::Solid), FoodRule::BATTLESNAKE);
    let mut arena = Arena::new(&ArenaSetup::new(Size::ARENA, rules, snakes, food, 1).unwrap());
    let mut turns = Vec::new();
    while arena.position().living().count() == snakes {
        let (position, timeout) = (arena.position().clone(), ArenaView::USUAL_TIMEOUT);
        let view = ArenaView { position, players: Vec::new(), food, timeout, round_id: 0 };
        let moves = Vec::from_iter((0..snakes).map(|me| cautious.make().answer(&view, me)));
        arena.play_turn(&moves);
        turns.push((view, moves));
    }
    turns
}

pub fn run() {
    let &[_, cautious, .., duelist] = ArenaPilot::ALL else { panic!("a pilot is missing") };
    println!(
        "| snakes | million positions a second, played and scored | the arena's turn, not scored | ratio |"
    );
    println!("|---|---|---|---|");
    for snakes in [2, 4] {
        let (turns, looks) = (game(snakes, cautious), Cell::new(0));
        let search = nanos(
            ROUNDS,
            || looks.set(0),
            |()| {
                for (view, _) in &turns {
                    let last = looks.get() + LOOKS_A_MOVE;
                    black_box(
                        duelist
                            .make()
                            .answer_in_time(view, 0, &|| looks.replace(looks.get() + 1) >= last),
                    );
                }
            },
        );
        // A search has to keep the position that it plays on from, so each turn begins with a copy.
        let plain = nanos(
            ROUNDS,
            || (),
            |()| {
                for (view, moves) in &turns {
                    let mut position: Position = black_box(view.position.clone());
                    position.resolve(moves);
                    black_box(position);
                }
            },
        );
        let ours = f64::from(looks.get() * POSITIONS_A_LOOK) * 1000.0 / search;
        let plain = turns.len() as f64 * 1000.0 / plain;
        println!("| {snakes} | {ours:.1} | {plain:.1} | {:.2} |", ours / plain);
    }
}
