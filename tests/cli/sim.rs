//! `zmica sim` with the built-in pilots.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::Value;
use zmica::Direction;
use zmica::game::{Board, Game, Setup};

use crate::common::{Home, assert_contains, in_repository, quoted};

/// The games of a command, without the one field that depends on the machine.
fn games(flags: &str) -> Vec<Value> {
    let mut games = Home::new().run(&format!("sim --json {flags}")).json();
    for game in &mut games {
        let thinking = game.as_object_mut().unwrap().remove("think_ms");
        assert!(thinking.unwrap().as_f64().unwrap() > 0.0);
    }
    games
}

#[test]
fn the_table_sums_up_the_same_games_as_the_json() {
    let flags = "--pilot greedy --board 23x10 --games 1000 --seed 1";
    let scores: Vec<u64> =
        games(flags).iter().map(|game| game["score"].as_u64().unwrap()).collect();
    let mean = scores.iter().sum::<u64>() as f64 / 1000.0;
    let variance = scores.iter().map(|&score| (score as f64 - mean).powi(2)).sum::<f64>() / 999.0;
    assert!((mean - 25.6).abs() < 1.0, "the idiot averages about 25.6, not {mean}");

    let table = Home::new().run(&format!("sim {flags}")).ok();
    assert_contains(&table, "1,000 games on 23x10, seeds 1 to 1000");
    assert_contains(&table, &format!("{mean:.2} ± {:.2}", (variance / 1000.0).sqrt()));
    assert_contains(&table, &format!(" {} (seed ", scores.iter().max().unwrap()));
    let bars = table.lines().filter_map(|line| line.split_once('│'));
    let count = |bar: &str| bar.trim_start_matches(['▇', ' ']).parse::<u32>().unwrap();
    assert_eq!(bars.map(|(_, bar)| count(bar)).sum::<u32>(), 1000);
}

#[test]
fn each_game_depends_on_its_seed_and_not_on_threads_or_other_games() {
    let flags = "--pilot greedy --pilot cautious --board 6x6 --games 30 --seed 100 --trace";
    let all = games(&format!("{flags} --threads 1"));
    assert_eq!(all, games(&format!("{flags} --threads 7")));
    assert_eq!(all.len(), 60);
    assert_eq!(all[35..36], games("--pilot CAUTIOUS --board 6x6 --games 1 --seed 105 --trace"));
}

#[test]
fn a_trace_plays_again_in_the_engine() {
    let lines = games("--pilot greedy --pilot cautious --board 4x4 --games 20 --trace");
    for line in &lines {
        let board = Board::open("4x4".parse().unwrap());
        let mut game = Game::new(Setup::classic(board, line["seed"].as_u64().unwrap()));
        let mut food = vec![game.food()];
        for letter in line["moves"].as_str().unwrap().chars() {
            game.step(Direction::from_letter(letter).unwrap());
            food.push(game.food());
        }
        food.dedup();
        let food: Value = food.iter().flatten().map(|cell| vec![cell.x, cell.y]).collect();
        assert_eq!(line["food"], food);
        assert_eq!(line["score"], game.score().0);
        assert_eq!(line["steps"], game.steps());
        assert_eq!(line["outcome"] == "won", game.snake().length() == 16);
        assert_eq!(line["outcome"] == "stalled", game.outcome().is_none());
    }
    assert!(["won", "died"].iter().all(|&end| lines.iter().any(|line| line["outcome"] == end)));
}

#[test]
fn a_level_is_found_by_name_or_by_file_and_edges_can_wrap() {
    let file = quoted(in_repository("assets/levels/posts.nsnake"));
    let by_name = games("--level Posts --games 20");
    assert_eq!(by_name, games(&format!("--level {file} --games 20")));
    assert_ne!(by_name, games("--games 20"));
    assert_ne!(by_name, games("--level posts --wrap --games 20"));
    let table = Home::new().run("sim --level posts --wrap --games 1").ok();
    assert_contains(&table, "1 game on Posts (24x18) with wrapping edges, seed 1");
}

#[test]
fn what_cannot_be_played_is_refused_with_its_cause() {
    for (flags, code, cause) in [
        ("--board 1000x10", 1, "sim plays boards of up to"),
        ("--board 1x10", 2, "from 2 to 1000"),
        ("--games 0", 2, "--games"),
        ("--seed 18446744073709551615 --games 2", 1, "past the last seed"),
        ("--pilot clever", 2, "greedy, cautious, champion"),
        ("--level nowhere", 1, "`nowhere` is neither a file nor a level"),
        ("--trace", 2, "--json"),
        ("--bot no-such-bot", 1, "could not start `no-such-bot`"),
    ] {
        assert_contains(&Home::new().run(&format!("sim {flags}")).failed(code), cause);
    }
}

#[test]
fn games_are_printed_as_they_end_and_a_closed_pipe_stops_them_quietly() {
    let home = Home::new();
    let mut command = home.command();
    command.args(["sim", "--json", "--games", "1000000000"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_contains(&first, r#"{"pilot":"greedy","seed":1,"outcome":"died","score":"#);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(unix)]
#[test]
fn one_long_game_shows_its_progress() {
    let home = Home::new();
    let script = r#"TERM=xterm exec "$ZMICA" sim --pilot cautious --board 256x256 --games 1"#;
    crate::terminal::Terminal::shell(&home, script).shows("seed 1: score ").shows(", move ");
}

#[test]
fn many_pilots_get_a_row_each_best_first() {
    let pilots = "--pilot greedy --pilot champion --pilot cautious ".repeat(2);
    let table = Home::new().run(&format!("sim {pilots} --board 8x8 --games 5")).ok();
    let names = table.lines().skip(3).take(6).filter_map(|row| row.split(' ').next());
    assert!(
        names.eq(["champion", "champion", "cautious", "cautious", "greedy", "greedy"]),
        "{table}"
    );
    assert!(table.lines().all(|line| line.chars().count() <= 80), "{table}");
}

#[test]
fn each_game_is_written_as_a_replay_of_its_score() {
    let home = Home::new();
    let games =
        home.run("sim --pilot cautious --board 6x6 --seed 8 --games 2 --json --replays out");
    for game in games.json() {
        let file = format!("out/cautious-seed-{}.json", game["seed"]);
        home.run(&format!("replay verify {file}")).ok();
        let replay: Value =
            serde_json::from_slice(&std::fs::read(home.path(&file)).unwrap()).unwrap();
        assert_eq!((&replay["score"], game.get("moves")), (&game["score"], None));
    }
}
