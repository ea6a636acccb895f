//! `zmica arena --until-decided`.

use serde_json::{Value, json};

use crate::battlesnake::{Response, Server};
use crate::common::{Home, assert_contains};

/// The exit code, and the lines of JSON.
fn decide(new: &str, old: &str, flags: &str) -> (i32, Vec<Value>) {
    let line =
        format!("arena --player new={new} --player old={old} --until-decided --json {flags}");
    let ran = Home::new().run(&line);
    (ran.code.unwrap(), ran.stdout.lines().map(|line| line.parse().unwrap()).collect())
}

#[test]
fn pairs_are_played_until_the_same_verdict_on_any_number_of_threads() {
    let (code, lines) = decide("cautious", "greedy", "--elo 50 --threads 1");
    assert_eq!((code, lines.clone()), decide("cautious", "greedy", "--elo 50 --threads 7"));
    let (last, games) = lines.split_last().unwrap();
    assert_eq!(
        (code, &last["verdict"], &last["games"]),
        (0, &json!("better"), &json!(games.len()))
    );
    for (number, game) in games.iter().enumerate() {
        assert_eq!(game["seed"], 1 + number / 2);
        assert_eq!(game["players"][number % 2]["name"], "new");
    }
    let count = |winner: Value| games.iter().filter(|game| game["winner"] == winner).count() as f64;
    let [wins, losses] = ["new", "old"].map(|name| count(json!(name)) + count(Value::Null) / 2.0);
    let [low, elo, high] = ["elo_low", "elo", "elo_high"].map(|name| last[name].as_f64().unwrap());
    assert!((elo - 400.0 * (wins / losses).log10()).abs() < 0.1 && 0.0 < low && elo < high);
}

#[test]
fn a_copy_and_a_worse_bot_are_not_better_and_a_cap_leaves_it_open() {
    let (code, lines) = decide("greedy", "greedy", "");
    let last = lines.last().unwrap();
    assert_eq!((code, &last["verdict"]), (3, &json!("not_better")));
    assert_eq!((&last["pairs"], &last["elo"]), (&json!([0, 0, 50, 0, 0]), &json!(0.0)));
    assert_eq!(decide("greedy", "cautious", "--elo 100").0, 3);
    let (code, lines) = decide("cautious", "greedy", "--games 7");
    assert_eq!((code, lines.len(), &lines[6]["verdict"]), (4, 7, &json!("undecided")));
}

#[test]
fn the_table_goes_by_player_and_every_game_has_a_replay() {
    let home = Home::new();
    let ran = home.run("arena --player a=greedy --player b=greedy --until-decided --replays games");
    assert_contains(&ran.stdout, "100 games on 11x11, seeds 1 to 50");
    let row = |name| ran.stdout.lines().find_map(|line| line.strip_prefix(name)).unwrap();
    assert_eq!(row("a  ")[..24], row("b  ")[..24]);
    assert_contains(&ran.stdout, "a is not better than b by 20 Elo.");
    assert_contains(&ran.stdout, "+0 Elo (-20 to +20)");
    assert_contains(&ran.failed(3), "better  100 games");
    assert!(home.path("games/seed-50-swapped.json").exists());
}

#[test]
fn nobody_is_better_than_a_bot_that_never_moves() {
    let broken = Server::moving(|_| Response::Ok("oops".to_owned()));
    let (code, lines) = decide("cautious", &broken.url, "--timeout 60000");
    assert_eq!((code, &lines.last().unwrap()["verdict"]), (1, &json!("undecided")));
}

#[test]
fn mistakes_are_refused() {
    for (flags, code, complaint) in [
        ("--until-decided --player greedy", 1, "compares two players, not 3"),
        ("--until-decided --games 1", 1, "at least 2"),
        ("--until-decided --elo 0", 2, "from 0.1 to 1000"),
        ("--until-decided --elo nan", 2, "from 0.1 to 1000"),
        ("--games 2 --elo 5", 2, "--until-decided"),
    ] {
        let ran = Home::new().run(&format!("arena --player greedy --player greedy {flags}"));
        assert_contains(&ran.failed(code), complaint);
    }
}
