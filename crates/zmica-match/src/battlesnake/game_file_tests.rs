//! Requests and game files, written and read again.

use chrono::DateTime;
use serde_json::{Value, json};

use super::{OfficialGame, read_request, write_request};
use zmica_core::game::arena::{ArenaMap, ArenaSetup, Cause, FoodRule, RuleSet};
use zmica_core::game::{Cell, Dice, Direction, Size};
use zmica_core::pilot::bot_name;
use zmica_core::replay::{Round, Steering};

/// Snakes that keep off walls and bodies while they can, and otherwise move by chance.
fn round(rules: RuleSet, map: ArenaMap, snakes: usize, seed: u64) -> Round {
    let setup = ArenaSetup::new(Size::clamped(7, 7), rules, snakes, FoodRule::BATTLESNAKE, seed);
    let mut setup = setup.unwrap().on(map).unwrap();
    setup.hazard_rule.shrink_every = 3;
    let players = (0..snakes).map(|seat| (bot_name(&format!("s{seat}")), Steering::Bot));
    let mut round = Round::new(setup, players, DateTime::UNIX_EPOCH);
    let (mut arena, mut dice) = (round.start(), Dice::new(seed));
    while !arena.position().is_over() {
        let position = arena.position();
        let moves = Vec::from_iter(position.snakes.iter().map(|snake| {
            let mut ways = Vec::from_iter(position.board.neighbours(snake.head()));
            ways.retain(|(_, to)| position.living().all(|(_, other)| !other.body.contains(to)));
            ways.get(dice.below(ways.len())).map_or(snake.heading, |&(way, _)| way)
        }));
        let shout = if position.turn % 3 == 0 { "ž" } else { "" };
        round.players[0].remarks.push(Some(round.timeout / (position.turn + 1)), shout);
        round.push(&moves);
        arena.play_turn(&moves);
    }
    round
}

fn written(round: &Round) -> String {
    let mut bytes = Vec::new();
    OfficialGame::write(round, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn a_round_under_any_rules_reads_back_from_both_kinds_of_file() {
    let ways = RuleSet::ALL.iter().flat_map(|&rules| ArenaMap::ALL.map(|map| (rules, map)));
    for (seed, (rules, map)) in (0..).zip(ways) {
        let round = round(rules, map, [1, 2, 8][seed as usize % 3], seed);
        assert_eq!(Round::from_json(&round.to_json()).unwrap(), round);
        let OfficialGame { round: read, honesty } = OfficialGame::read(&written(&round)).unwrap();
        honesty.unwrap();
        assert!(read.is_same_game(&round) && read.caveat.is_none(), "{:?}", round.setup);
        for (seat, snake) in round.play_out().snakes.iter().enumerate() {
            let turns = snake.out.map_or(round.step_count(), |out| out.turn as usize);
            let is_guessed = read.players[seat].is_last_move_guessed;
            for turn in 0..turns - usize::from(is_guessed) {
                assert_eq!(read.moves_at(turn)[seat], round.moves_at(turn)[seat]);
            }
            for turn in 0..turns - 1 {
                let [read, round] = [&read, &round].map(|it| &it.players[seat].remarks);
                assert_eq!(read.shout(turn), round.shout(turn));
                assert!(seat > 0 || read.latency(turn) == round.latency(turn));
            }
        }
    }
}

#[test]
fn the_first_turn_that_cannot_be_is_named() {
    let text = written(&round(RuleSet::ROYALE, ArenaMap::STANDARD, 2, 3));
    let lines: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let earlier = |path: &str| lines[3].pointer(path).unwrap().clone();
    let everywhere = Vec::from_iter((0..7).map(|x| json!({"x": x, "y": 3})));
    for (path, value, reason) in [
        ("/board/snakes/0/health", json!(50), "s0 has health 50"),
        ("/board/snakes/1", earlier("/board/snakes/1"), "the body of s1 does not follow"),
        ("/board/snakes/1/id", json!("new"), "a snake that turn 0 has not"),
        ("/board/snakes/1/body/1/x", json!(-1), "off the 7x7 board"),
        ("/board/food", json!([]), "food has gone"),
        ("/board/hazards", json!(everywhere), "hazards do not follow"),
        ("/game/ruleset/name", json!("standard"), "not those of turn 0"),
        ("/turn", json!(5), "turn 5 stands in its place"),
    ] {
        let mut lines = lines.clone();
        *lines[5].pointer_mut(path).unwrap() = value;
        let text = String::from_iter(lines.iter().map(|line| format!("{line:#}\n\n")));
        let error = OfficialGame::read(&text).and_then(|game| game.honesty).unwrap_err();
        let error = format!("{error:#}");
        assert!(error.contains("turn 4 cannot be") && error.contains(reason), "{error}");
    }
    let false_result = text.replace(r#""winnerId":""#, r#""winnerId":"x"#);
    assert!(OfficialGame::read(&false_result).unwrap().honesty.is_err());
}

#[test]
fn a_file_that_is_cut_anywhere_has_its_whole_turns() {
    let text = written(&round(RuleSet::CONSTRICTOR, ArenaMap::STANDARD, 2, 3));
    let ends = Vec::from_iter(text.match_indices('\n').map(|(end, _)| end));
    for cut in ends[2]..ends[3] {
        let game = OfficialGame::read(&String::from_utf8_lossy(&text.as_bytes()[..cut])).unwrap();
        assert_eq!(game.round.caveat.as_ref().unwrap(), "the file is cut short after turn 1");
        assert!(game.honesty.is_ok() && game.round.step_count() == 1);
    }
}

fn request() -> Value {
    let snake = |id: &str, y: i32| json!({"id": id, "health": 1, "body": [{"x": 1, "y": y}, {"x": 0, "y": y}]});
    let hazards = [(2, 0), (2, 0), (0, 4), (-1, 0), (0, 99)].map(|(x, y)| json!({"x": x, "y": y}));
    json!({
        "game": {"map": "snail_mode"},
        "board": {"width": 3, "height": 4, "snakes": [snake("a", 0), snake("b", 3)], "hazards": hazards},
        "you": {"id": "b"},
    })
}

#[test]
fn a_request_needs_few_fields_and_keeps_the_trails_above_the_board() {
    let (mut view, me) = read_request(&request().to_string()).unwrap();
    let position = &view.position;
    assert_eq!((me, position.snakes[1].heading), (1, Direction::Right));
    assert_eq!(Vec::from_iter(position.hazards.iter()), [(Cell::new(2, 3), 2)]);
    assert_eq!(Vec::from_iter(position.trails.iter()), [(Cell::new(0, 3), 1)]);
    let (again, _) = read_request(&String::from_utf8(write_request(&view, me)).unwrap()).unwrap();
    assert_eq!(again.position, view.position);
    view.position.resolve(&[Direction::Right; 2]);
    let causes = view.position.snakes.iter().map(|snake| snake.out.unwrap().cause);
    assert_eq!(Vec::from_iter(causes), [Cause::Hazard, Cause::Starved]);
}

#[test]
fn nonsense_in_a_request_is_refused_with_its_place() {
    for (path, value, reason) in [
        ("/board/width", json!(100_000), "`board`: each side"),
        ("/board/snakes/0/health", json!(0), "`board.snakes[0]`: `health` is 0"),
        ("/board/snakes/1/body", json!([]), "`board.snakes[1]`: `body` is empty"),
        ("/board/snakes/1/body/1/y", json!(0), "`body[1]` is not beside"),
        ("/board/snakes/1/id", json!("a"), "the same `id`"),
        ("/you/id", json!("c"), "`you`: no snake"),
        ("/board", json!(7), "not a /move request"),
    ] {
        let mut request = request();
        *request.pointer_mut(path).unwrap() = value;
        let error = format!("{:#}", read_request(&request.to_string()).unwrap_err());
        assert!(error.contains(reason), "{error}");
    }
}
