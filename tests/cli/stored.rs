//! Files that a release wrote, which every later one must open whole. Never write them again: a
//! new version of a format gets a new folder.

use std::fs;

use crate::common::{Home, assert_contains, in_repository};

fn home_of_version_1() -> Home {
    let home = Home::new();
    for (name, folder) in [
        ("scores.sqlite", "data"),
        ("league.bin", "data"),
        ("settings.toml", "config"),
        ("replay.json", "."),
    ] {
        home.write(
            &format!("{folder}/{name}"),
            fs::read(in_repository("tests/fixtures/v1").join(name)).unwrap(),
        );
    }
    home
}

#[test]
fn scores_the_league_and_their_replays() {
    let home = home_of_version_1();
    let standings = home.run("rank Đorđe greedy --json").ok() + &home.run("league").ok();
    insta::assert_snapshot!(standings);
    for table in ["--mode breakout", "--mode champions", "--level posts --wrap"] {
        home.run(&format!("replay export --best Đorđe {table} out.json")).ok();
        home.run("replay verify out.json").ok();
    }
}

#[test]
fn a_replay_file() {
    assert_contains(
        &home_of_version_1().run("replay verify replay.json").ok(),
        "score 3 by Đorđe in Classic Posts",
    );
}

#[cfg(unix)]
#[test]
fn the_settings_and_a_saved_game() {
    let home = home_of_version_1();
    let mut terminal = crate::terminal::Terminal::open(&home, "");
    terminal
        .shows("Continue")
        .shows("score 4")
        .shows("x leaderboard")
        .type_in("k\r")
        .shows("Paused")
        .shows("Classic 16x12");
}
