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

/// The database of version 2 holds version 1's games, one that `ana` sent, a round, and her account.
#[test]
fn scores_of_version_2() {
    let (home, old) = (home_of_version_1(), home_of_version_1());
    let scores = fs::read(in_repository("tests/fixtures/v2/scores.sqlite")).unwrap();
    home.write("data/scores.sqlite", scores);
    let standings = "rank Đorđe greedy --json";
    assert_eq!(home.run(standings).ok(), old.run(standings).ok());
    assert_eq!(home.run("players list --json").json()[0]["name"], "ana");
    assert_contains(&home.run("replay export --round 1 -").ok(), "greedy");
    // Fingerprints are stored, so they must come out the same for ever.
    for (name, table) in [("ana", "--board 6x6"), ("Đorđe", "--level posts")] {
        let file = home.run(&format!("replay export --best {name} {table} -")).ok();
        let said = home.feed("replay import -", file.replace(name, "thief")).ok();
        assert_contains(&said, &format!("already here, as a game of {name}"));
    }
}

#[test]
fn a_replay_file() {
    assert_contains(
        &home_of_version_1().run("replay verify replay.json").ok(),
        "score 3 by Đorđe in Classic Posts",
    );
}

#[test]
fn the_same_run_under_rules_1_and_2() {
    let home = home_of_version_1();
    let old = home.run("replay export --best Đorđe --mode champions -").ok();
    let new = fs::read_to_string(in_repository("tests/fixtures/v2/replay.json")).unwrap();
    assert_contains(&home.feed("replay verify -", old.as_str()).ok(), "score 61815021 by");
    assert_contains(&home.feed("replay verify -", new.as_str()).ok(), "score 189153965 by");
    assert_contains(&home.feed("replay import -", new).ok(), "already here");
    let inflated = old.replace("61815021", "189153965");
    assert_contains(&home.feed("replay verify -", inflated).failed(1), "claims a score");
}

/// Any change to a twist's numbers, or to where its chance puts things, would end these elsewhere.
#[test]
fn games_with_twists_play_as_they_did() {
    let verify = |name: &str| {
        let file = fs::read(in_repository("tests/fixtures/v2").join(name)).unwrap();
        Home::new().feed("replay verify -", file).ok()
    };
    insta::assert_snapshot!(["sprint.json", "twists.json", "peaceful.json"].map(verify).concat());
}

#[test]
fn a_round_verifies_imports_once_and_exports_as_it_was() {
    let home = Home::new();
    let round = fs::read_to_string(in_repository("tests/fixtures/v2/round.json")).unwrap();
    assert_contains(
        &home.feed("replay verify -", round.as_str()).ok(),
        "a round of ana, greedy on 19x19",
    );
    assert_contains(&home.feed("replay import -", round.as_str()).ok(), "imported");
    assert_contains(&home.feed("replay import -", round.as_str()).ok(), "already here");
    let usual_rules = r#""ruleset":"standard","map":"standard","hazard_damage":14,"shrink_every":25,"timeout_ms":500"#;
    let in_version_3 = round
        .replace(r#""version":2"#, r#""version":3"#)
        .replace(r#""winner""#, &format!(r#"{usual_rules},"winner""#));
    assert_eq!(home.run("replay export --round 1 -").ok(), in_version_3);
    assert_contains(&home.run("replay export --round 2 -").failed(1), "the list has 1 round");
}

#[cfg(unix)]
#[test]
fn the_settings_and_a_saved_game() {
    let home = home_of_version_1();
    let mut terminal = crate::terminal::Terminal::open(&home, "");
    terminal
        .shows("Continue")
        .shows("apples.")
        .shows("x leaderboard")
        .type_in("\r")
        .shows("Paused")
        .shows("Classic 16x12");
}

#[cfg(unix)]
#[test]
fn the_settings_and_the_theme_of_version_2() {
    let home = Home::new();
    let fixture = |name: &str| fs::read(in_repository("tests/fixtures/v2").join(name)).unwrap();
    home.write("config/settings.toml", fixture("settings.toml"));
    home.write("config/themes/mine.toml", fixture("theme.toml"));
    crate::terminal::Terminal::open(&home, "")
        .shows("Đorđe")
        .shows("x leaderboard")
        .shows("Classic 16x12");
}
