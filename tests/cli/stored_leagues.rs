//! Servers' leagues that a release has left open whole: they print what that release printed of them.

use std::fs;

use serde_json::{Map, Value};

use crate::common::{Home, Ran, assert_contains, in_repository};
use crate::outside::Postgres;
use crate::serving::Server;
use crate::terminal::{Terminal, eventually};

const ASKED_OF_VERSION_2: [&str; 4] =
    ["league --json", "players list --json", "rank --tables --json", "rank ana bo Željko --json"];
const ASKED_OF_VERSION_3: [&str; 8] = [
    "league --json",
    "players list --json",
    "players games ana --json",
    "players games bo --json",
    "rank ana Đorđe --json",
    "rank bo --offline --json",
    "ladder --json",
    "bot games ana --json",
];

fn fixture(name: &str) -> Vec<u8> {
    fs::read(in_repository("tests/fixtures").join(name)).unwrap()
}

/// A later release may print more fields.
#[track_caller]
fn assert_prints_as_then(printed: &str, lines: &[&str], run: impl Fn(&str) -> Ran) {
    let printed = String::from_utf8(fixture(printed)).unwrap();
    let now = Vec::from_iter(lines.iter().flat_map(|line| run(line).json()));
    assert_eq!(printed.lines().count(), now.len());
    for (then, now) in printed.lines().zip(now) {
        let then: Map<_, _> = serde_json::from_str(then).unwrap();
        let is_kept = |(field, value): (&String, &Value)| value.is_object() || now[field] == *value;
        assert!(then.iter().all(is_kept), "{then:?} is now {now}");
    }
}

fn postgres_with(dump: &str) -> Postgres {
    let postgres = Postgres::start();
    postgres.execute(&String::from_utf8(fixture(dump)).unwrap());
    postgres
}

#[test]
#[ignore = "needs PostgreSQL"]
fn postgres_of_version_2() {
    let (postgres, home) = (postgres_with("v2/postgres.sql"), Home::new());
    let run = |line: &str| home.run(&format!("{line} --database {}", postgres.url("")));
    assert_prints_as_then("v2/postgres.jsonl", &ASKED_OF_VERSION_2, run);
    run("backup b").ok();
    home.run("restore b").ok();
    assert_contains(&home.run("replay export --round 1 -").ok(), "ana");
    assert_contains(&home.run("replay export --best Željko --board 6x6 -").ok(), "Željko");
    Terminal::open(&home, "").shows("Continue");
    run(&format!("replay import {}", in_repository("tests/fixtures/v1/replay.json").display()))
        .ok();
}

#[test]
#[ignore = "needs PostgreSQL"]
fn postgres_of_version_3() {
    let (postgres, home) = (postgres_with("v3/postgres.sql"), Home::new());
    let run = |line: &str| home.run(&format!("{line} --database {}", postgres.url("")));
    assert_prints_as_then("v3/printed.jsonl", &ASKED_OF_VERSION_3, run);
    run("backup b").ok();
}

#[test]
fn the_backup_the_scores_and_the_waiting_games_of_version_3() {
    let home = Home::new();
    home.write("old.backup", fixture("v3/league.backup"));
    home.run("restore old.backup").ok();
    assert_prints_as_then("v3/printed.jsonl", &ASKED_OF_VERSION_3, |line| home.run(line));
    home.write("data/scores.sqlite", fixture("v3/scores.sqlite"));
    assert_prints_as_then("v3/printed.jsonl", &ASKED_OF_VERSION_3, |line| home.run(line));
    // This reads every column of every table.
    home.run("backup new.backup").ok();

    // A killed server has left a game of bo's that had ended, and one that was under way.
    for file in
        fs::read_dir(in_repository("tests/fixtures/v3/waiting")).unwrap().map(Result::unwrap)
    {
        home.write(
            &format!("data/waiting/{}", file.file_name().display()),
            fs::read(file.path()).unwrap(),
        );
    }
    let games = |home: &Home| home.run("players games bo --json").json().len();
    let (before, server) = (games(&home), Server::start_in(home, "", ""));
    eventually("both games arrive", || games(&server.home) == before + 2);
}
