use super::*;
use crate::game::arena::{Arena, ArenaMap, ArenaSetup, ArenaSnake, RuleSet};
use crate::game::{Board, Cell, Edges, Size};

pub(super) fn view_of(position: &Position) -> ArenaView {
    ArenaView {
        position: position.clone(),
        players: Vec::new(),
        food: FoodRule::BATTLESNAKE,
        timeout: Duration::ZERO,
        round_id: 0,
    }
}

fn pilot(name: &str) -> ArenaPilot {
    ArenaPilot::named(name).unwrap().unwrap()
}

fn setup(rules: RuleSet, snakes: usize, seed: u64) -> ArenaSetup {
    ArenaSetup::new(Size::ARENA, rules, snakes, FoodRule::BATTLESNAKE, seed).unwrap()
}

/// The last position, and every move as a letter.
fn play(setup: &ArenaSetup, pilots: &[ArenaPilot], most_turns: u32) -> (Position, String) {
    let (mut arena, mut letters) = (Arena::new(setup), String::new());
    while !arena.position().is_over() && arena.position().turn < most_turns {
        let view = view_of(arena.position());
        let mut moves = vec![Direction::Up; pilots.len()];
        for (seat, _) in view.position.living() {
            moves[seat] = pilots[seat].make().answer(&view, seat);
        }
        letters.extend(moves.iter().map(|way| way.letter()));
        arena.play_turn(&moves);
    }
    (arena.position().clone(), letters)
}

/// If this fails, a pilot plays differently. Measure it against its old self as
/// `docs/developing/duelist.md` says, and change its rating and its checksum together.
#[test]
fn a_ladders_fixed_marks_play_as_they_did_when_they_were_rated() {
    let rated = ArenaPilot::ALL.iter().filter_map(|&rated| {
        let game = |snakes| {
            let pilots = [rated, pilot("cautious"), pilot("cautious"), pilot("cautious")];
            play(&setup(RuleSet::standard(Edges::Solid), snakes, 1), &pilots[..snakes], 30).1
        };
        Some((rated.name, rated.ladder_rating?, crc32fast::hash((game(2) + &game(4)).as_bytes())))
    });
    assert_eq!(
        rated.collect::<Vec<_>>(),
        [
            ("greedy", 1280, 2269254542),
            ("cautious", 1500, 3535590244),
            ("duelist", 2970, 1995791256)
        ]
    );
}

#[test]
fn every_pilot_goes_round_hazards_that_would_end_it() {
    let snakes = [[(3, 3), (2, 3), (1, 3)], [(9, 9), (9, 8), (9, 7)]];
    let snakes = snakes.map(|body| ArenaSnake::new(body.map(|(x, y)| Cell::new(x, y))));
    let mut position =
        Position::new(Board::open(Size::ARENA), snakes.into(), vec![Cell::new(5, 3)]);
    for (damage, stack, health) in [(100, 1, 100), (14, 8, 100), (14, 1, 15)] {
        position.hazard_rule.damage = damage;
        position.hazards = [Cell::new(4, 3), Cell::new(3, 2)].repeat(stack).into_iter().collect();
        position.snakes[0].health = health;
        for pilot in ArenaPilot::ALL {
            let way = pilot.make().answer(&view_of(&position), 0);
            assert_eq!(way, Direction::Down, "{pilot} with {health} before {stack} of {damage}");
        }
    }
}

#[test]
fn each_rung_beats_the_one_below_under_every_rule_set_and_on_trails() {
    let plain = RuleSet::ALL.iter().map(|&rules| (rules, ArenaMap::STANDARD));
    for (rules, map) in plain.chain([(RuleSet::standard(Edges::Solid), ArenaMap::SNAIL)]) {
        for pair in ArenaPilot::ALL[..3].windows(2) {
            let lead = (1..=15).map(|seed| {
                let (end, _) = play(&setup(rules, 2, seed).on(map.clone()).unwrap(), pair, 200);
                end.place(0) as i32 - end.place(1) as i32
            });
            assert!(lead.sum::<i32>() > 0, "{} under {rules:?} on {map:?}", pair[1]);
        }
    }
}

#[test]
fn only_the_duelist_takes_a_time() {
    let timed = pilot("Duelist: 100");
    assert_eq!((timed.to_string(), timed.ladder_rating), ("duelist:100".to_owned(), None));
    assert_eq!(ArenaPilot::named("http://duelist:8000").unwrap(), None);
    for bad in ["duelist:", "duelist:0", "duelist:-1", "duelist:60001", "duelist:1s", "greedy:5"] {
        assert!(ArenaPilot::named(bad).unwrap_err().to_string().contains(bad));
    }
}
