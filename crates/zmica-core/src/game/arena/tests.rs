use std::collections::HashSet;

use proptest::prelude::*;

use super::*;
use crate::game::Direction::{Down, Left, Right, Up};
use crate::game::{Cell, Edges, Level};
use crate::testing::seeded;

fn cells(pairs: &[(u32, u32)]) -> Vec<Cell> {
    pairs.iter().map(|&(x, y)| Cell::new(x, y)).collect()
}

fn position(bodies: &[&[(u32, u32)]], food: &[(u32, u32)]) -> Position {
    let snakes = bodies.iter().map(|body| ArenaSnake::new(cells(body))).collect();
    Position::new(Board::open(Size::clamped(7, 7)), snakes, cells(food))
}

fn causes(position: &Position) -> Vec<Option<Cause>> {
    position.snakes.iter().map(|snake| Some(snake.out?.cause)).collect()
}

#[test]
fn heads_that_swap_cells_both_die_and_that_is_a_draw() {
    let mut position =
        position(&[&[(2, 0), (1, 0), (0, 0)], &[(3, 0), (4, 0), (5, 0), (6, 0)]], &[]);
    position.resolve(&[Right, Left]);
    assert_eq!(causes(&position), [Some(Cause::OtherBody); 2]);
    assert_eq!((position.is_over(), position.winner(), position.place(1)), (true, None, 1));
}

#[test]
fn the_longer_wins_head_on_and_both_eat_the_food_that_they_meet_on() {
    let mut position =
        position(&[&[(2, 0), (1, 0), (0, 0)], &[(3, 1), (3, 2), (3, 3), (3, 4)]], &[(3, 0)]);
    position.resolve(&[Right, Up]);
    assert_eq!(
        position.snakes[0].out,
        Some(Elimination { cause: Cause::HeadOn, by: Some(1), turn: 1 })
    );
    assert_eq!(position.snakes.iter().map(ArenaSnake::length).collect::<Vec<_>>(), [4, 5]);
    assert_eq!((position.winner(), position.place(0), position.food.len()), (Some(1), 2, 0));
}

#[test]
fn a_tail_is_safe_in_the_turn_that_its_owner_eats_and_not_in_the_next() {
    let mut position = position(&[&[(3, 0), (2, 0), (1, 0)], &[(1, 1), (1, 2), (1, 3)]], &[(4, 0)]);
    position.resolve(&[Right, Up]);
    assert_eq!(causes(&position), [None, None]);
    position.resolve(&[Right, Right]);
    assert_eq!(causes(&position), [None, Some(Cause::OtherBody)]);
}

#[test]
fn a_snake_that_starves_or_leaves_the_board_is_no_obstacle_in_that_turn() {
    let bodies: [&[(u32, u32)]; 4] = [
        &[(0, 0), (1, 0), (2, 0)],
        &[(1, 1), (1, 2), (1, 3)],
        &[(5, 5), (5, 4), (5, 3)],
        &[(4, 5), (3, 5), (2, 5)],
    ];
    let mut position = position(&bodies, &[]);
    position.snakes[2].health = 1;
    position.resolve(&[Left, Up, Down, Right]);
    assert_eq!(causes(&position), [Some(Cause::Wall), None, Some(Cause::Starved), None]);
}

#[test]
fn a_square_starts_with_food_beside_each_head_and_in_the_centre() {
    let mut first_places = HashSet::new();
    for seed in 0..100 {
        let setup = ArenaSetup::new(
            Size::clamped(11, 11),
            RuleSet::standard(Edges::Solid),
            4,
            FoodRule::BATTLESNAKE,
            seed,
        )
        .unwrap();
        let Position { snakes, food, .. } = Arena::new(&setup).position;
        assert_eq!(food[4], Cell::new(5, 5));
        let corners = snakes.iter().filter(|snake| snake.head().distance(food[4]) == 8).count();
        assert!(corners == 0 || corners == 4);
        for (snake, food) in snakes.iter().zip(food) {
            assert_eq!((snake.head().x.abs_diff(food.x), snake.head().y.abs_diff(food.y)), (1, 1));
            assert!([food.x, food.y].iter().filter(|at| [0, 10].contains(at)).count() == 1);
        }
        first_places.insert(snakes[0].head());
    }
    assert_eq!(first_places.len(), 8);
}

type Body = Vec<(i64, i64)>;

/// The rules once more, on signed coordinates, with every snake judged against a plain copy.
fn reference(before: &Position, moves: &[Direction]) -> Vec<Option<Result<Body, Cause>>> {
    let (width, height) =
        (i64::from(before.board.size().width()), i64::from(before.board.size().height()));
    let signed = |cell: &Cell| (i64::from(cell.x), i64::from(cell.y));
    let moved = |(snake, way): (&ArenaSnake, &Direction)| {
        let mut body: Vec<(i64, i64)> = snake.body.iter().map(signed).collect();
        let (by_x, by_y) = [(-1, 0), (1, 0), (0, -1), (0, 1)][*way as usize];
        let (mut x, mut y) = (body[0].0 + by_x, body[0].1 + by_y);
        if before.board.edges() == Edges::Wrap {
            (x, y) = (x.rem_euclid(width), y.rem_euclid(height));
        }
        body.insert(0, (x, y));
        body.pop();
        let eats = before.food.iter().map(signed).any(|food| food == (x, y));
        body.extend(eats.then_some(body[body.len() - 1]));
        snake.is_alive().then_some(match () {
            () if !eats && snake.health == 1 => Err(Cause::Starved),
            () if x < 0 || y < 0 || x >= width || y >= height => Err(Cause::Wall),
            () => Ok(body),
        })
    };
    let all: Vec<_> = before.snakes.iter().zip(moves).map(moved).collect();
    let judged = |seat: usize, body: Vec<(i64, i64)>| {
        let others = || {
            (0..all.len())
                .filter(move |&other| other != seat)
                .filter_map(|other| all[other].clone()?.ok())
        };
        match () {
            () if body[1..].contains(&body[0]) => Err(Cause::OwnBody),
            () if others().any(|other| other[1..].contains(&body[0])) => Err(Cause::OtherBody),
            () if others().any(|other| other[0] == body[0] && other.len() >= body.len()) => {
                Err(Cause::HeadOn)
            }
            () => Ok(body),
        }
    };
    (0..all.len())
        .map(|seat| Some(all[seat].clone()?.and_then(|body| judged(seat, body))))
        .collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn rounds_follow_the_reference_and_food_keeps_clear(
        width in 5..12u32, is_square: bool, wraps: bool, snakes in 2..=8usize, seed: u64,
    ) {
        let size = Size::clamped(width, if is_square { width } else { 6 });
        let rules = RuleSet::standard(Edges::wrapping(wraps));
        let setup = ArenaSetup::new(size, rules, snakes, FoodRule::PEOPLE, seed).unwrap();
        let (mut arena, mut dice) = (Arena::new(&setup), Dice::new(seed));
        arena.position.snakes[0].health = 4;
        while !arena.position.is_over() {
            let before = arena.position.clone();
            let onward = |snake: &ArenaSnake| match Direction::ALL[dice.below(4)] {
                way if way == snake.heading.opposite() && dice.below(20) > 0 => snake.heading,
                way => way,
            };
            let moves: Vec<Direction> = before.snakes.iter().map(onward).collect();
            arena.play_turn(&moves);
            let after = arena.position();
            for (snake, expected) in after.snakes.iter().zip(reference(&before, &moves)) {
                let body = snake.body.iter().map(|cell| (cell.x.into(), cell.y.into())).collect();
                let seen = snake.out.map_or(Ok(body), |out| Err(out.cause));
                prop_assert!(expected.is_none_or(|expected| expected == seen));
            }
            for &food in after.food.iter().filter(|food| !before.food.contains(food)) {
                let is_clear = |snake: &ArenaSnake| !snake.body.contains(&food) && snake.head().distance(food) > 1;
                prop_assert!(after.living().all(|(_, snake)| is_clear(snake)));
            }
        }
    }
}

fn setup(rules: &str, side: u32, snakes: usize, seed: u64) -> ArenaSetup {
    let (size, rules) = (Size::clamped(side, side), rules.parse().unwrap());
    ArenaSetup::new(size, rules, snakes, FoodRule::BATTLESNAKE, seed).unwrap()
}

/// A snake that goes round four cells, and is never hungry.
fn circle(arena: &mut Arena) {
    arena.position.snakes[0].health = 100;
    arena.play_turn(&[[Up, Right, Down, Left][arena.position.turn as usize % 4]]);
}

#[test]
fn each_hazard_of_a_stack_hurts_unless_food_lies_on_it() {
    for (damage, stack, has_food, health, left, cause) in [
        (14, 1, false, 50, 35, None),
        (14, 3, false, 50, 7, None),
        (14, 4, false, 50, 0, Some(Cause::Hazard)),
        (100, 9, true, 1, 100, None),
        (-30, 1, false, 1, 30, None),
        (i32::MIN, 2, false, 50, 100, None),
        (0, 1, false, 1, 0, Some(Cause::Hazard)),
    ] {
        let mut position = position(&[&[(2, 0), (1, 0)]], if has_food { &[(3, 0)] } else { &[] });
        position.hazards = vec![Cell::new(3, 0); stack].into_iter().collect();
        (position.hazard_rule.damage, position.snakes[0].health) = (damage, health);
        position.resolve(&[Right]);
        assert_eq!((position.snakes[0].health, causes(&position)[0]), (left, cause));
        assert_eq!(position.is_over(), cause.is_some(), "a snake alone plays until it is out");
    }
}

#[test]
fn a_constrictor_grows_on_every_turn_and_starts_without_food() {
    let mut arena = Arena::new(&setup("wrapped_constrictor", 7, 1, 1));
    assert_eq!(arena.position.food, []);
    for length in [3, 4, 5, 6] {
        arena.play_turn(&[Left]);
        let snake = &arena.position.snakes[0];
        assert_eq!((snake.length(), snake.health, arena.position.food.len()), (length, 100, 1));
    }
}

#[test]
fn a_trail_is_as_deep_as_its_snake_was_long_and_fades() {
    let mut position = position(&[&[(2, 0), (1, 0), (0, 0)]], &[]);
    position.map = ArenaMap::SNAIL;
    let row = |hazards: &Hazards| [0, 1, 2, 3].map(|x| hazards.on(Cell::new(x, 0)));
    for (laid, to_come) in
        [([0; 4], [0, 3, 0, 0]), ([0, 3, 0, 0], [0, 0, 3, 0]), ([0, 2, 3, 0], [0, 0, 0, 3])]
    {
        position.resolve(&[Right]);
        assert_eq!((row(&position.hazards), row(&position.trails)), (laid, to_come));
    }
}

#[test]
fn royale_takes_one_side_at_a_time_until_nothing_is_left_also_as_both_rules_and_map() {
    for (rules, map) in [("royale", "empty"), ("solo", "royale"), ("royale", "royale")] {
        let mut setup = setup(rules, 7, 1, 5).on(map.parse().unwrap()).unwrap();
        setup.hazard_rule = HazardRule { damage: 1, shrink_every: 3 };
        setup.food = FoodRule { minimum: 0, chance: 0 };
        let mut arena = Arena::new(&setup);
        arena.position.food.clear();
        for turn in 1..=42 {
            circle(&mut arena);
            let safe =
                || setup.board.size().cells().filter(|&it| arena.position.hazards.on(it) == 0);
            let Some((first, last)) = safe().next().zip(safe().last()) else { continue };
            let (width, height) = (last.x - first.x + 1, last.y - first.y + 1);
            assert_eq!((14 - width - height, safe().count() as u32), (turn / 3, width * height));
        }
        assert_eq!(arena.position.hazards.listed().count(), 49);
    }
}

#[test]
fn food_comes_as_in_the_official_engine_and_in_an_old_round_as_it_did() {
    for (version, first_food, chance) in [(2, 6, 15), (3, 1, 14)] {
        let setup = ArenaSetup { version, ..setup("standard", 7, 5, 1) };
        let mut arena = Arena::new(&setup);
        assert!((first_food - 1..=first_food).contains(&arena.position.food.len()));
        let served = (0..40_000).filter(|_| {
            arena.position.food.truncate(1);
            food::serve(&mut arena);
            arena.position.food.len() > 1
        });
        assert_eq!((served.count() + 200) / 400, chance);
    }
}

#[test]
fn a_mazes_walls_are_deadly_hazards_on_which_nothing_starts_or_grows() {
    let rows = "########\n#@     #\n# ###  #\n# # #  #\n# ###  #\n#      #\n########";
    let map = ArenaMap::maze(Level::from_rows(rows, "Royale", None).unwrap());
    let mut setup = setup("standard", 11, 8, 1).on(map).unwrap();
    assert_eq!((setup.map.name(), setup.hazard_rule.damage), ("royale_maze", 100));
    for seed in 0..20 {
        setup.seed = seed;
        let Position { hazards, snakes, food, .. } = Arena::new(&setup).position;
        let mut used = snakes.iter().map(ArenaSnake::head).chain(food);
        assert!(used.all(|cell| hazards.on(cell) == 0 && cell != Cell::new(2, 2)));
        assert_eq!(hazards.listed().count(), 8);
    }
}
