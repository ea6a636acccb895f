//! Games for the tests of this crate, and what a line bot is shown of the arena.

use std::time::Duration;

use serde_json::{Value, json};

use crate::Sight;
use crate::runner::{Contest, Fixture, Played, RoundResult, SeatResult, Side};
use zmica_core::game::arena::{ArenaSnake, Cause, Elimination, FoodRule, Position};
use zmica_core::game::{Board, Cell, Edges, Score, Setup, Size};
use zmica_core::pilot::arena::{ArenaView, PlayerView};

/// On 7x5: `ana`, who has just eaten, `bob`, and `cid`, who is out.
pub(super) fn view(edges: Edges, turn: u32) -> ArenaView {
    let cells =
        |cells: &[(u32, u32)]| cells.iter().map(|&(x, y)| Cell::new(x, y)).collect::<Vec<_>>();
    let out = Some(Elimination { cause: Cause::Wall, by: None, turn: 1 });
    let snakes = vec![
        ArenaSnake::new(cells(&[(0, 1), (1, 1), (1, 1)])),
        ArenaSnake { health: 7, ..ArenaSnake::new(cells(&[(4, 4), (5, 4), (5, 4)])) },
        ArenaSnake { out, ..ArenaSnake::new(cells(&[(3, 0)])) },
    ];
    let board = Board::with_edges(Size::clamped(7, 5), edges);
    ArenaView {
        position: Position { turn, ..Position::new(board, snakes, cells(&[(6, 1), (0, 4)])) },
        players: ["ana", "bob", "cid"].map(|name| PlayerView::new(name.parse().unwrap())).to_vec(),
        food: FoodRule::BATTLESNAKE,
        timeout: Duration::from_secs(30),
        round_id: 1,
    }
}

pub(super) fn fixture(seed: u64) -> Fixture {
    let contest = Contest::Solo(Setup::classic(Board::open(Size::DEFAULT), seed));
    Fixture { number: 0, contest, seats: Vec::new(), entrants: vec![0] }
}

/// A game of one turn, with a verdict and a score for each seat.
pub(super) fn played(fixture: Fixture, results: &[(RoundResult, u32)]) -> Played {
    let side = |&(verdict, score)| Side {
        result: SeatResult { verdict, score: Score(score), ..SeatResult::default() },
        ..Side::default()
    };
    let (sides, timeout) = (results.iter().map(side).collect(), ArenaView::USUAL_TIMEOUT);
    Played { fixture, turns: 1, moves: Vec::new(), sides, timeout, round_id: 0 }
}

fn question(view: &ArenaView) -> Value {
    serde_json::from_slice(&crate::program::question(Sight::Arena(view, 0))).unwrap()
}

#[test]
fn a_line_bot_is_shown_the_living_others_also_as_walls() {
    let expected = json!({
        "width": 7, "height": 5, "wrap": false, "step": 9, "health": 100,
        "snake": [[0, 1], [1, 1], [1, 1]], "walls": [[4, 4], [5, 4]],
        "food": [0, 4], "foods": [[6, 1], [0, 4]],
        "rules": "standard", "map": "standard", "hazards": [], "hazard_damage": 14, "shrink_every": null,
        "others": [{"name": "bob", "health": 7, "snake": [[4, 4], [5, 4], [5, 4]]}],
    });
    assert_eq!(question(&view(Edges::Solid, 9)), expected);
}

#[test]
fn the_nearest_food_may_be_across_an_edge_and_without_any_it_is_the_tail() {
    let mut view = view(Edges::Wrap, 9);
    assert_eq!(question(&view)["food"], json!([6, 1]));
    view.position.food.clear();
    assert_eq!(question(&view)["food"], json!([1, 1]));
}
