use std::cell::Cell as Counter;

use super::cell_bits::CellBits;
use super::grid::BitGrid;
use super::simulator::{MOST_SNAKES, MOST_TURNS, SimulatedState, Simulator};
use super::*;
use crate::game::Direction::{Down, Left, Right, Up};
use crate::game::arena::{Arena, ArenaMap, ArenaSetup, ArenaSnake, FoodRule, Position, RuleSet};
use crate::game::{Board, Cell, Dice, Direction, Edges, Size};
use crate::pilot::arena::tests::view_of;

fn cells(pairs: &[(u32, u32)]) -> Vec<Cell> {
    pairs.iter().map(|&(x, y)| Cell::new(x, y)).collect()
}

/// On 7x7, with the duelist first.
fn position(bodies: &[&[(u32, u32)]], food: &[(u32, u32)]) -> Position {
    let snakes = bodies.iter().map(|body| ArenaSnake::new(cells(body))).collect();
    Position::new(Board::open(Size::clamped(7, 7)), snakes, cells(food))
}

fn choice(position: &Position) -> Direction {
    think(position, 0, &FITTED, SearchBudget::of(2000), Wanted::Move).way
}

fn arena(size: Size, rules: RuleSet, snakes: usize, seed: u64) -> Arena {
    Arena::new(&ArenaSetup::new(size, rules, snakes, FoodRule::BATTLESNAKE, seed).unwrap())
}

/// Mostly one that hits nothing, so that snakes live long enough to grow and to meet.
fn random_move(position: &Position, snake: &ArenaSnake, dice: &mut Dice) -> Direction {
    let is_free = |cell| position.living().all(|(_, other)| !other.body.contains(&cell));
    let free: Vec<_> =
        position.board.neighbours(snake.head()).filter(|&(_, to)| is_free(to)).collect();
    if free.is_empty() || dice.below(20) == 0 {
        Direction::ALL[dice.below(4)]
    } else {
        free[dice.below(free.len())].0
    }
}

fn assert_same(
    simulator: &Simulator<3>,
    state: &SimulatedState<3>,
    position: &Position,
    seats: &[usize],
) {
    let number = |&cell: &Cell| simulator.grid.number(cell);
    for (snake, &seat) in state.snakes().iter().zip(seats) {
        let expected = &position.snakes[seat];
        assert_eq!(snake.is_alive(), expected.is_alive(), "{position:?}");
        if snake.is_alive() {
            let mut body: Vec<u16> = expected.body.iter().rev().map(number).collect();
            body.dedup();
            assert_eq!(simulator.body(snake), body, "{position:?}");
            assert_eq!((snake.length as usize, snake.health), (expected.length(), expected.health));
        }
    }
    let taken = position.living().flat_map(|(_, snake)| &snake.body);
    assert_eq!(state.taken, taken.map(number).collect(), "{position:?}");
    assert_eq!(state.food, position.food.iter().map(number).collect(), "{position:?}");
}

#[test]
fn the_simulator_plays_the_same_turns_as_the_arena() {
    for seed in 0..600 {
        let mut dice = Dice::new(seed);
        let size = Size::clamped(5 + dice.below(10) as u32, 5 + dice.below(10) as u32);
        let rules = RuleSet::ALL[dice.below(RuleSet::ALL.len())];
        let mut position = arena(size, rules, 1 + dice.below(8), seed).position().clone();
        position.map = ArenaMap::ALL[dice.below(ArenaMap::ALL.len())].clone();
        position.hazard_rule.damage = [0, 1, 1, 3, 14, 100, -1, i32::MAX][dice.below(8)];
        let hazard = |_| size.cell(dice.below(size.area()));
        position.hazards = (0..seed % 40).map(hazard).collect();
        let heads: Vec<Cell> = position.snakes.iter().map(ArenaSnake::head).collect();
        let food = size.cells().filter(|cell| !heads.contains(cell) && dice.below(5) == 0);
        position.food = food.collect();
        for snake in &mut position.snakes {
            snake.health = 1 + dice.below(60) as u8;
        }
        while !position.is_over() && position.turn < 100 {
            let mut seats: Vec<usize> = position.living().map(|(seat, _)| seat).collect();
            let me = seats[dice.below(seats.len())];
            let head = |seat: usize| position.snakes[seat].head();
            seats.sort_by_key(|&seat| position.board.distance(head(me), head(seat)));
            let (mut simulator, mut state) = Simulator::new(&position, seats[0]);
            for _ in 0..=dice.below(MOST_TURNS / 4) {
                let by_seat: Vec<Direction> = (position.snakes.iter())
                    .map(|snake| random_move(&position, snake, &mut dice))
                    .collect();
                let mut moves = [Up; MOST_SNAKES];
                for (way, &seat) in moves.iter_mut().zip(&seats) {
                    *way = by_seat[seat];
                }
                // As in a search, another turn has been tried from the same state.
                simulator.play(&state, &moves.map(Direction::opposite));
                state = simulator.play(&state, &moves);
                position.resolve(&by_seat);
                assert_same(&simulator, &state, &position, &seats);
            }
        }
    }
}

#[test]
fn a_set_of_cells_spreads_to_the_neighbours_that_the_board_names() {
    for (width, height) in [(5, 5), (16, 8), (19, 19), (100, 5), (5, 100)] {
        for edges in [Edges::Solid, Edges::Wrap] {
            let board = Board::with_edges(Size::clamped(width, height), edges);
            let grid = BitGrid::<4>::new(&board);
            for cell in board.size().cells() {
                let expected = board.neighbours(cell).map(|(_, to)| grid.number(to)).collect();
                let beside = grid.beside(CellBits::from_iter([grid.number(cell)]));
                assert_eq!(beside, expected, "{cell:?} on {board:?}");
            }
        }
    }
}

#[test]
fn it_shuts_in_a_longer_rival_that_runs_along_a_wall() {
    let me: &[_] = &[(4, 1), (3, 1), (2, 1), (1, 1), (0, 1), (0, 2)];
    let rival: &[_] = &[(2, 0), (1, 0), (0, 0), (0, 0), (0, 0), (0, 0), (0, 0)];
    let mut position = position(&[me, rival], &[(4, 2)]);
    for _ in 0..6 {
        if !position.is_over() {
            position.resolve(&[choice(&position), Right]);
        }
    }
    assert_eq!(position.winner(), Some(0));
}

#[test]
fn it_leaves_food_that_a_rival_as_long_could_meet_it_on() {
    let me: &[_] = &[(2, 3), (1, 3), (0, 3), (0, 4)];
    assert_ne!(choice(&position(&[me, &[(4, 3), (5, 3), (6, 3), (6, 4)]], &[(3, 3)])), Right);
    assert_eq!(choice(&position(&[me, &[(4, 3), (5, 3), (6, 3)]], &[(3, 3)])), Right);
}

#[test]
fn it_leaves_food_in_a_dead_end() {
    let me: &[_] = &[(2, 0), (2, 1), (1, 1), (0, 1), (0, 2), (0, 3), (0, 4), (0, 5)];
    assert_eq!(choice(&position(&[me, &[(6, 6), (5, 6), (4, 6)]], &[(1, 0)])), Right);
}

#[test]
fn it_turns_to_food_in_time_however_long_it_is() {
    let me: &[_] = &[(3, 3), (3, 2), (3, 1), (3, 0), (2, 0), (1, 0), (0, 0)];
    for (food, way) in [((0, 3), Left), ((3, 6), Down)] {
        let mut position = position(&[me, &[(6, 0), (6, 1), (6, 2)]], &[food]);
        position.snakes[0].health = 3;
        assert_eq!(choice(&position), way);
    }
}

#[test]
fn far_ahead_it_leaves_the_centre_for_food_with_health_to_spare() {
    for side in [7, 11, 19, 25] {
        let (middle, last) = (side / 2, side - 1);
        let snakes = [vec![Cell::new(middle, middle); 12], vec![Cell::new(last, last); 3]];
        let (board, food) = (Board::open(Size::clamped(side, side)), cells(&[(1, 0)]));
        let mut position = Position::new(board, snakes.map(ArenaSnake::new).into(), food);
        position.snakes[0].health = 60;
        while !position.food.is_empty() && !position.is_over() {
            assert!(position.snakes[0].health > 20, "on a side of {side}");
            let way = think(&position, 0, &FITTED, SearchBudget::of(300), Wanted::Move).way;
            // The rival goes round in its corner.
            position.resolve(&[way, [Up, Left, Down, Right][position.turn as usize % 4]]);
        }
        assert!(position.snakes[0].is_alive(), "on a side of {side}");
    }
}

#[test]
fn alone_it_stays_short_but_eats_in_time() {
    for side in [7, 11, 19] {
        let mut arena = arena(Size::clamped(side, side), RuleSet::standard(Edges::Solid), 1, 1);
        for _ in 0..300 {
            let thought = think(arena.position(), 0, &FITTED, SearchBudget::of(60), Wanted::Move);
            arena.play_turn(&[thought.way]);
            assert_eq!(arena.position().snakes[0].out, None, "on a side of {side}");
        }
        assert!(arena.position().snakes[0].length() < 25, "on a side of {side}");
    }
}

#[test]
fn it_judges_any_position_that_a_request_can_show() {
    let row = |x| ArenaSnake::new(cells(&[(x, 2), (x, 1), (x, 0)]));
    for (side, snakes) in [(16, 16), (101, 2), (3, 1)] {
        let position = Position::new(
            Board::open(Size::clamped(side, side)),
            (0..snakes).map(row).collect(),
            Vec::new(),
        );
        assert_eq!(choice(&position), if snakes == 1 { Right } else { Down });
        assert_eq!(judge_moves(&position, 0)[0], (Left, MoveVerdict::Loses { turns: 1 }));
    }
}

#[test]
fn it_gambles_on_a_head_on_sooner_than_walk_into_a_dead_end() {
    let me: &[_] =
        &[(3, 0), (3, 1), (2, 1), (1, 1), (0, 1), (0, 2), (0, 3), (0, 4), (0, 5), (0, 6), (1, 6)];
    let rival: Vec<_> =
        [(5, 0), (5, 1), (5, 2), (5, 3), (5, 4), (5, 5)].into_iter().chain([(5, 6); 6]).collect();
    let position = position(&[me, &rival], &[]);
    let verdicts = judge_moves(&position, 0).map(|(_, verdict)| verdict);
    assert_eq!(verdicts[..2], [4, 1].map(|turns| MoveVerdict::Loses { turns }));
    assert_eq!(choice(&position), Right);
}

#[test]
fn in_a_crowd_it_makes_for_its_last_food_though_a_rival_could_take_that_first() {
    let me: &[_] = &[(3, 0), (2, 0), (1, 0)];
    let near_the_food: &[_] = &[(6, 5), (6, 6), (6, 6), (6, 6)];
    let mut position = position(&[me, near_the_food, &[(0, 1), (0, 2), (0, 3)]], &[(3, 6)]);
    position.snakes[0].health = 6;
    for (_, verdict) in judge_moves(&position, 0) {
        assert!(matches!(verdict, MoveVerdict::Loses { .. }), "{verdict:?}");
    }
    assert_eq!(think(&position, 0, &FITTED, SearchBudget::of(POSITIONS), Wanted::Move).way, Down);
}

#[test]
fn in_a_crowd_it_does_not_count_on_a_shorter_rival_to_run_into_its_head() {
    let bodies: [&[_]; 4] = [
        &[(6, 0), (7, 0), (8, 0), (8, 1), (8, 2), (8, 3), (9, 3)],
        &[(6, 6), (6, 5), (7, 5), (7, 6)],
        &[(4, 0), (4, 1), (5, 1), (5, 2), (5, 2)],
        &[(5, 3), (5, 4), (4, 4), (4, 5), (4, 6), (4, 7), (4, 8)],
    ];
    let snakes = bodies.map(|body| ArenaSnake::new(cells(body))).into();
    let position = Position::new(Board::open(Size::ARENA), snakes, cells(&[(1, 4)]));
    let thought = think(&position, 0, &FITTED, SearchBudget::of(POSITIONS), Wanted::Move);
    assert!(thought.score < -DECIDED);
    assert_eq!(thought.way, Down);
}

#[test]
fn in_a_crowd_the_first_turn_counts_most_but_hides_no_way_out() {
    let blend = first_turn::blend;
    assert!(blend(1000, 0) > blend(0, 1000));
    assert!(blend(-WIN / 2, 10_000) > blend(0, 0));
    for (first, last) in [(2, 0), (0, 2), (-WIN / 2, -WIN / 2), (WIN / 2, WIN / 2), (-6, 998)] {
        let score = blend(first, last);
        assert!(score % 2 == 0 && score.abs() < DECIDED, "{score} would be read as an ending");
    }
}

#[test]
fn a_cell_that_two_reach_at_once_is_the_duelists_only_if_it_is_the_longer() {
    let columns_held = |lengths: &[usize]| {
        let at = |(x, &length)| ArenaSnake::new(vec![Cell::new(x, 0); length]);
        let snakes = [4, 0, 8].into_iter().zip(lengths).map(at).collect();
        let position = Position::new(Board::open(Size::clamped(9, 5)), snakes, Vec::new());
        let (simulator, state) = Simulator::<1>::new(&position, 0);
        territory::divide(&simulator, &state, &mut Vec::new()).map(|side| {
            let is_held = |&x: &u32| side.cells.contains(simulator.grid.number(Cell::new(x, 4)));
            (0..9).filter(is_held).map(|x| x.to_string()).collect::<String>()
        })
    };
    assert_eq!(columns_held(&[4, 3]), ["2345678", "01"]);
    assert_eq!(columns_held(&[4, 4]), ["345678", "01"]);
    assert_eq!(columns_held(&[4, 5]), ["345678", "012"]);
    assert_eq!(columns_held(&[4, 5, 3]), ["3456", "01278"]);
    assert_eq!(columns_held(&[4, 3, 4]), ["2345", "01678"]);
}

#[test]
fn it_stops_at_the_first_look_after_its_time_is_up() {
    let view = view_of(arena(Size::ARENA, RuleSet::ROYALE, 4, 1).position());
    let looks = Counter::new(0);
    Duelist.answer_in_time(&view, 0, &|| looks.replace(looks.get() + 1) >= 200);
    assert_eq!(looks.get(), 201);
}

#[test]
fn eight_of_them_survive_their_first_turn_with_no_time_on_boards_of_every_size() {
    for side in [11, 12, 19, 20, 40, 41, 100] {
        let mut arena = arena(Size::clamped(side, side), RuleSet::standard(Edges::Solid), 8, 1);
        let view = view_of(arena.position());
        let moves: Vec<Direction> =
            (0..8).map(|me| Duelist.answer_in_time(&view, me, &|| true)).collect();
        arena.play_turn(&moves);
        assert_eq!(arena.position().living().count(), 8, "on a side of {side}");
    }
}

#[test]
fn every_network_has_all_its_weights() {
    let names = fitting::feature_names().into_iter().chain(["bias", "outputs"].map(String::from));
    let expected: Vec<_> = names.map(|name| (name, 1 + fitting::HIDDEN)).collect();
    for (kind, _, text) in fitting::NetworkKind::ALL {
        let row = |line: &str| {
            let (name, weights) = line.split_once(' ').unwrap();
            (name.to_owned(), weights.split_whitespace().flat_map(str::parse::<i16>).count())
        };
        assert_eq!(text.lines().map(row).collect::<Vec<_>>(), expected, "{kind:?}");
    }
}

#[test]
fn each_move_is_judged_by_what_the_rival_can_force() {
    let me: &[_] = &[(2, 0), (2, 1), (1, 1), (0, 1), (0, 2), (0, 3), (0, 4), (0, 5)];
    let verdicts = judge_moves(&position(&[me, &[(6, 6), (5, 6), (4, 6)]], &[]), 0);
    let [dead_end, free, wall, neck] = verdicts.map(|(_, verdict)| verdict);
    assert_eq!(dead_end, MoveVerdict::Loses { turns: 3 });
    assert!(matches!(free, MoveVerdict::Open { .. }), "{free:?}");
    assert_eq!([wall, neck], [MoveVerdict::Loses { turns: 1 }; 2]);

    let me: &[_] = &[(4, 1), (3, 1), (2, 1), (1, 1), (0, 1), (0, 2)];
    let rival: &[_] = &[(2, 0), (1, 0), (0, 0), (0, 0), (0, 0), (0, 0), (0, 0)];
    let verdicts = judge_moves(&position(&[me, rival], &[]), 0);
    assert_eq!(verdicts[Up as usize], (Up, MoveVerdict::Wins { turns: 2 }));
}

#[test]
fn a_move_that_leaves_all_food_too_far_is_lost_beyond_the_search() {
    let snakes = [[(30, 9), (30, 8), (30, 7)], [(2, 2), (2, 1), (2, 0)]]
        .map(|body| ArenaSnake::new(cells(&body)));
    let mut position =
        Position::new(Board::open(Size::clamped(40, 40)), snakes.into(), cells(&[(10, 9)]));
    position.snakes[0].health = 20;
    let [towards, away, ..] = judge_moves(&position, 0).map(|(_, verdict)| verdict);
    assert!(matches!(towards, MoveVerdict::Open { .. }), "{towards:?}");
    assert_eq!(away, MoveVerdict::Loses { turns: 20 });
}
