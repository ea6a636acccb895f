//! Plays a game, and makes an example of each position for each snake.

use super::descent::Example;
use zmica_core::game::arena::{
    Arena, ArenaMap, ArenaSetup, ArenaSnake, FoodRule, Position, RuleSet,
};
use zmica_core::game::{Dice, Direction, Edges, Size};
use zmica_core::pilot::arena::fitting::{
    FOR_LAST_DUEL, FOR_SECOND_PLACE, NetworkKind, Networks, features, search_with,
};

/// An example's chance is this much that of the next turn, and the rest is what the search said.
/// So it is mostly the search's view many turns later: less noisy than the result of the game.
const HINDSIGHT: f32 = 0.97;
/// In one turn of so many, a position that random moves lead to is judged too. The search meets
/// many such, and good play never does.
const TURNS_TO_A_SIDE_TRIP: usize = 3;
const MOST_TURNS: u32 = 800;

pub fn play(kind: NetworkKind, networks: &Networks, positions: u32, seed: u64) -> Vec<Example> {
    let mut examples = Vec::new();
    for (position, chances) in judged_positions(kind, networks, positions, seed) {
        for (seat, _) in position.living() {
            let told = features(&position, seat).filter(|(of, _)| *of == kind);
            examples.extend(told.map(|(_, features)| Example { features, chance: chances[seat] }));
        }
    }
    examples
}

/// Each with every seat's chance to win.
fn judged_positions(
    kind: NetworkKind,
    networks: &Networks,
    positions: u32,
    seed: u64,
) -> Vec<(Position, Vec<f32>)> {
    let mut dice = Dice::new(!seed);
    let mut arena = Arena::new(&setup(kind, seed, &mut dice));
    let (mut game, mut side_trips) = (Vec::new(), Vec::new());
    // Games without food would all be alike.
    for _ in 0..dice.below(7) {
        arena.play_turn(&random_moves(arena.position(), &mut dice));
    }
    loop {
        let position = arena.position();
        let (moves, chances) = judge(kind, position, networks, positions);
        game.push((position.clone(), chances));
        let is_left_to_others = kind == NetworkKind::Crowd && position.living().count() < 3;
        if position.is_over() || is_left_to_others || position.turn == MOST_TURNS {
            break;
        }
        if dice.below(TURNS_TO_A_SIDE_TRIP) == 0 {
            let mut aside = position.clone();
            for _ in 0..=dice.below(4) {
                aside.resolve(&random_moves(&aside, &mut dice));
            }
            let (_, chances) = judge(kind, &aside, networks, positions);
            side_trips.push((aside, chances));
        }
        arena.play_turn(&moves);
    }
    for turn in (1..game.len()).rev() {
        let later = game[turn].1.clone();
        for (chance, later) in game[turn - 1].1.iter_mut().zip(later) {
            *chance += HINDSIGHT * (later - *chance);
        }
    }
    game.extend(side_trips);
    game
}

/// Each seat's move and chance. A search is gloomy, as it lets the rivals answer, so the chances are
/// scaled to add up to 1.
fn judge(
    kind: NetworkKind,
    position: &Position,
    networks: &Networks,
    positions: u32,
) -> (Vec<Direction>, Vec<f32>) {
    let search = |seat: usize| match position.snakes[seat].is_alive() {
        true if !position.is_over() => search_with(networks, position, seat, positions),
        _ => (Direction::Up, if position.place(seat) == 1 { 1.0 } else { 0.0 }),
    };
    let (moves, chances): (_, Vec<f32>) = (0..position.snakes.len()).map(search).unzip();
    let sum: f32 = chances.iter().sum();
    let is_last_two = kind == NetworkKind::Crowd && position.living().count() == 2;
    let share = |(chance, snake): (&f32, &ArenaSnake)| match is_last_two && snake.is_alive() {
        true => FOR_SECOND_PLACE + FOR_LAST_DUEL * chance / sum,
        false => chance / sum,
    };
    (moves, chances.iter().zip(&position.snakes).map(share).collect())
}

/// Moves that hit no wall or body, where there are any.
fn random_moves(position: &Position, dice: &mut Dice) -> Vec<Direction> {
    let is_free = |cell| {
        position
            .living()
            .all(|(_, snake)| !snake.body.iter().rev().skip(1).any(|&part| part == cell))
    };
    let mut moves = vec![Direction::Up; position.snakes.len()];
    for (seat, snake) in position.living() {
        let free: Vec<_> =
            position.board.neighbours(snake.head()).filter(|&(_, to)| is_free(to)).collect();
        moves[seat] = free.get(dice.below(free.len())).map_or(Direction::Up, |&(way, _)| way);
    }
    moves
}

/// Mostly the usual game of its kind, and now and then another that the network has to play.
fn setup(kind: NetworkKind, seed: u64, dice: &mut Dice) -> ArenaSetup {
    let [solid, wrapped] = [Edges::Solid, Edges::Wrap].map(RuleSet::standard);
    let (plain, royale) = (ArenaMap::STANDARD, ArenaMap::named("royale"));
    let wrapped_constrictor = "wrapped_constrictor".parse().expect("it is a rule set");
    let (rules, map, snakes) = match (kind, dice.below(20)) {
        (NetworkKind::Standard, _) => (solid, plain, 2),
        (NetworkKind::Wrapped, _) => (wrapped, plain, 2),
        (NetworkKind::Hazards, 0..2) => (solid, ArenaMap::SNAIL, 2),
        (NetworkKind::Hazards, 2..4) => (wrapped, royale, 2),
        (NetworkKind::Hazards, _) => (RuleSet::ROYALE, plain, 2),
        (NetworkKind::Constrictor, 0..3) => (RuleSet::CONSTRICTOR, plain, 4),
        (NetworkKind::Constrictor, 3..5) => (wrapped_constrictor, plain, 2 + dice.below(3)),
        (NetworkKind::Constrictor, _) => (RuleSet::CONSTRICTOR, plain, 2),
        (NetworkKind::Crowd, 0) => (solid, ArenaMap::SNAIL, 4),
        (NetworkKind::Crowd, 1..3) => (RuleSet::ROYALE, plain, 4),
        (NetworkKind::Crowd, 3) => (wrapped, royale, 4),
        (NetworkKind::Crowd, 4) => (wrapped, plain, 4),
        (NetworkKind::Crowd, 5) => (solid, plain, 5 + dice.below(4)),
        (NetworkKind::Crowd, _) => (solid, plain, 4),
    };
    let (size, food) = match dice.below(30) {
        0 => (Size::fixed(19, 19), FoodRule::BATTLESNAKE),
        1 => (Size::fixed(18, 14), FoodRule::PEOPLE),
        2..4 => (Size::fixed(7, 7), FoodRule::BATTLESNAKE),
        _ => (Size::ARENA, FoodRule::BATTLESNAKE),
    };
    let setup = ArenaSetup::new(size, rules, snakes, food, seed).and_then(|setup| setup.on(map));
    setup.expect("these boards have room")
}
