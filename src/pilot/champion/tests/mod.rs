mod mazes;
mod open_boards;
mod rescues;

use super::streets::Streets;
use super::traffic::Traffic;
use super::*;
use crate::game::{Cell, Edges, Game, Outcome, Setup, Size};
use crate::pilot::has_stalled;
use crate::pilot::position::Position;

fn new_game(width: u32, height: u32, edges: Edges, seed: u64) -> Game {
    Game::new(Setup::classic(Board::with_edges(Size::new(width, height).unwrap(), edges), seed))
}

/// Lets the champion play `game` to its end, and shows it to `check` before each step.
fn finished(mut game: Game, mut check: impl FnMut(&View<'_>, &Champion)) -> Game {
    let mut champion = Champion::default();
    while let Some(view) = View::of(&game).filter(|_| !has_stalled(&game)) {
        let direction = champion.steer(&view).unwrap();
        check(&view, &champion);
        game.step(direction);
    }
    game
}

fn wins(game: Game, check: impl FnMut(&View<'_>, &Champion)) -> bool {
    finished(game, check).outcome() == Some(Outcome::Won)
}

/// The invariant: the snake has a tour of the streets, or will have one at the end of its plan.
fn assert_is_safe(view: &View<'_>, champion: &Champion) {
    let (map, size) = (champion.map.as_ref().unwrap(), view.board.size());
    let mut body = Position::of(view).body;
    if !map.streets.carries(&body) {
        let route = champion.plan.as_ref().unwrap().route.cells();
        for cell in route {
            assert!(!view.foods.contains(cell), "a new apple could fall in its way");
            body.remove(0);
            assert!(!body.contains(&size.index(*cell)));
            body.push(size.index(*cell));
        }
    }
    let streets = map.both_ways().into_iter().find(|streets| streets.carries(&body));
    assert_has_tour(view.board, streets.expect("the snake obeys the streets"), &body);
}

/// A tour of every lane from neighbour to neighbour, each free by the time that it is entered.
fn assert_has_tour(board: &Board, streets: &Streets, body: &[usize]) {
    let traffic = Traffic::of(streets, body, body[0]).unwrap();
    let mut tour = tour::whole(&traffic);
    let cell = |lane| board.size().cell(streets.spot_of(lane).unwrap());
    let mut from = traffic.head();
    for (step, &lane) in (1..).zip(&tour) {
        assert!(streets.after(from).contains(&lane) && traffic.opens[lane] <= step);
        assert!(board.direction(cell(from), cell(lane)).is_some());
        from = lane;
    }
    tour.sort_unstable();
    tour.dedup();
    assert_eq!(tour.len(), streets.capacity, "the tour passes every lane");
}
