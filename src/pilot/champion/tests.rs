use super::*;
use crate::game::{Board, Cell, Dice, Edges, Game, Outcome, Setup, Size};
use crate::pilot::greedy::Greedy;
use crate::pilot::grid::Grid;
use crate::pilot::has_stalled;
use crate::pilot::position::Position;
use crate::testing::variant;

fn new_game(width: u32, height: u32, edges: Edges, seed: u64) -> Game {
    Game::new(Setup::classic(Board::with_edges(Size::new(width, height).unwrap(), edges), seed))
}

/// Lets the champion finish `game`, and shows it to `check` before each step.
fn wins(mut game: Game, mut check: impl FnMut(&View<'_>, &Champion)) -> bool {
    let mut champion = Champion::default();
    while let Some(view) = View::of(&game).filter(|_| !has_stalled(&game)) {
        let direction = champion.steer(&view).unwrap();
        check(&view, &champion);
        game.step(direction);
    }
    game.outcome() == Some(Outcome::Won)
}

/// The invariant on the streets: a tour of every lane, each free by the time that it is entered.
fn assert_has_tour(view: &View<'_>, streets: &Streets) {
    let traffic = Traffic::of(streets, view).expect("the snake obeys the streets");
    let mut tour = tour::whole(&traffic);
    let mut from = traffic.head();
    for (step, &lane) in (1..).zip(&tour) {
        assert!(streets.after(from).contains(&lane) && traffic.opens[lane] <= step);
        from = lane;
    }
    tour.sort_unstable();
    tour.dedup();
    assert_eq!(tour.len(), streets.capacity(), "the tour passes every lane");
}

/// The invariant of the endgame: a loop through all cells but one, which can stand in for another.
fn assert_is_loop(view: &View<'_>, lap: &Lap) {
    let size = view.board.size();
    let mut cells: Vec<Cell> =
        view.snake.cells().rev().chain(lap.path.iter().map(|&spot| size.cell(spot))).collect();
    let (spare, at) = (size.cell(lap.spare), |index: usize| cells[index % cells.len()]);
    assert!((0..cells.len()).all(|index| at(index).distance(at(index + 1)) == 1));
    assert!(
        (0..cells.len())
            .any(|index| [index, index + 2].map(|index| at(index).distance(spare)) == [1, 1])
    );
    cells.push(spare);
    cells.sort_by_key(|&cell| size.index(cell));
    assert!(cells.into_iter().eq(size.cells()));
}

#[test]
fn it_wins_on_every_small_board_and_always_has_a_way_round() {
    for (width, height) in (2..=9).flat_map(|width| (2..=9).map(move |height| (width, height))) {
        for seed in 0..20 {
            let mut promised = None;
            let invariant = |view: &View<'_>, champion: &Champion| {
                match std::mem::replace(&mut promised, champion.lap.clone()) {
                    Some(lap) => assert_is_loop(view, &lap),
                    None => assert_has_tour(view, &champion.maps.as_ref().unwrap()[champion.way]),
                }
                assert_eq!(champion.mind().outlook, Some(Outlook::Certain));
            };
            let game = new_game(width, height, Edges::Solid, seed);
            assert!(wins(game, invariant), "{width}x{height}, seed {seed}");
        }
    }
}

#[test]
fn it_wins_with_any_number_of_apples_if_a_side_is_even() {
    let sizes = (2..=9).flat_map(|width| (2..=9).map(move |height| (width, height)));
    for (width, height) in sizes.filter(|(width, height)| width * height % 2 == 0) {
        for apples in 2..=10 {
            let twists: &[&str] = if apples % 2 == 0 { &["bonus", "faster"] } else { &[] };
            let setup = new_game(width, height, Edges::Solid, apples as u64).setup().clone();
            let invariant = |view: &View<'_>, champion: &Champion| {
                assert_has_tour(view, &champion.maps.as_ref().unwrap()[champion.way]);
                assert_eq!(champion.mind().outlook, Some(Outlook::Certain));
            };
            let game = Game::new(setup.with_variant(variant(apples, twists)));
            assert!(wins(game, invariant), "{width}x{height}, {apples} apples");
        }
    }
}

#[test]
fn the_tour_alone_wins_and_reaches_each_apple_within_two_laps() {
    for (width, height, seed) in (0..300).map(|seed| (2 + seed % 7, 2 + seed / 7 % 7, seed)) {
        let mut game = new_game(width, height, Edges::Solid, seed.into());
        let [streets, _] = Streets::both_ways(game.board().size());
        while let Some(view) = View::of(&game) {
            let traffic = Traffic::of(&streets, &view).unwrap();
            for spot in traffic.spots(&tour::to_apple(&traffic)) {
                let (head, to) = (game.snake().head(), streets.size.cell(spot));
                game.step(game.board().direction(head, to).unwrap());
                assert!(game.hunger() < 2 * streets.size.area() as u64);
            }
        }
        assert_eq!(game.outcome(), Some(Outcome::Won), "{width}x{height}, seed {seed}");
    }
}

#[test]
fn wrapping_edges_keep_the_guarantee() {
    for (width, height) in [(2, 2), (2, 5), (5, 2), (3, 3), (7, 7), (10, 6)] {
        assert!(wins(new_game(width, height, Edges::Wrap, 3), |_, _| ()), "{width}x{height}");
    }
}

/// The idiot's game with a random turn now and then, once it is `length` long with its tail in reach.
fn handed_over(width: u32, height: u32, length: usize, dice: &mut Dice) -> Game {
    loop {
        let mut game = new_game(width, height, Edges::Solid, dice.next_u64());
        let whim = 3 + dice.below(30);
        while let Some(view) = View::of(&game) {
            if view.snake.length() >= length
                && Position::of(&view).reaches_tail(&Grid::new(view.board))
            {
                return game;
            }
            let random = Direction::ALL[dice.below(4)];
            let turns = dice.below(whim) == 0 && game.survives(random);
            game.step(if turns { random } else { Greedy::default().steer(&view).unwrap() });
        }
    }
}

/// The games lost of `games` that are taken over at lengths 3 to 40. A game that is back on the
/// streets counts as won, which the tests above justify.
fn failed_rescues(width: u32, height: u32, games: usize, seed: u64) -> usize {
    let mut dice = Dice::new(seed);
    let is_lost = |number: &usize| {
        let mut game = handed_over(width, height, 3 + number % 38, &mut dice);
        let mut champion = Champion::default();
        while let Some(view) = View::of(&game).filter(|_| !has_stalled(&game)) {
            let direction = champion.steer(&view).unwrap();
            if champion.outlook == Some(Outlook::Certain) {
                return false;
            }
            game.step(direction);
        }
        game.outcome() != Some(Outcome::Won)
    };
    (0..games).filter(is_lost).count()
}

#[test]
fn it_rescues_a_game_that_it_is_handed() {
    assert_eq!([failed_rescues(23, 10, 1000, 1), failed_rescues(24, 18, 1000, 2)], [0, 0]);
    let mut dice = Dice::new(3);
    for (width, height) in [(23, 10), (11, 11), (12, 12)] {
        assert!(wins(handed_over(width, height, 25, &mut dice), |_, _| ()));
    }
}

#[test]
#[ignore = "the longer run of docs/pilots.md"]
fn it_rescues_all_but_one_in_a_thousand() {
    for (width, height) in [(23, 10), (24, 18)] {
        let lost = failed_rescues(width, height, 50_000, 1000);
        println!("{width}x{height}: lost {lost} of 50,000");
        assert!(lost <= 50);
    }
}

#[test]
fn it_plays_the_largest_window() {
    let mut game = new_game(232, 141, Edges::Solid, 1);
    let mut champion = Champion::default();
    while game.apples() < 60 {
        game.step(champion.steer(&View::of(&game).unwrap()).unwrap());
    }
    assert!(game.steps() < 60 * (232 + 141), "{} steps", game.steps());
}
