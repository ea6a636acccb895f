//! Sprint, several apples and twists, from the shell.

use serde_json::Value;

use crate::common::{Home, assert_contains};

/// Ranks the game that `cautious` plays with `flags` and `seed`, as one of the person `name`.
fn rank_game(home: &Home, name: &str, flags: &str, seed: u64) -> Value {
    let sim = format!("sim --pilot cautious --games 1 --seed {seed} {flags} --replays out --json");
    let result = home.run(&sim).json().remove(0);
    let file = std::fs::read(home.path(&format!("out/cautious-seed-{seed}.json"))).unwrap();
    let mut replay: Value = serde_json::from_slice(&file).unwrap();
    (replay["name"], replay["steering"], replay["ranked"]) =
        (name.into(), "person".into(), true.into());
    home.feed("replay import -", replay.to_string()).ok();
    result
}

#[test]
fn each_speed_of_sprint_ranks_by_the_lowest_time() {
    let home = Home::new();
    let mut times = [("ana", 1), ("bob", 2), ("cveta", 3)].map(|(name, seed)| {
        let run = rank_game(&home, name, "--mode sprint --speed 7", seed);
        assert_eq!(run["time_ms"], run["steps"].as_u64().unwrap() * 66);
        (run["time_ms"].as_u64().unwrap(), name)
    });
    rank_game(&home, "dara", "--mode sprint", 4);
    times.sort();
    let rows = home.run("rank --mode sprint --speed 7 --json").json();
    let ranked =
        rows.iter().map(|row| (row["time_ms"].as_u64().unwrap(), row["name"].as_str().unwrap()));
    assert_eq!(Vec::from_iter(ranked), times);
    assert_eq!((&rows[0]["score"], &rows[0]["speed"]), (&25.into(), &7.into()));
    assert_eq!(home.run("rank --mode sprint --json").json()[0]["name"], "dara");
    assert_contains(&home.run("rank ana").ok(), "Sprint speed 7: ");
}

#[test]
fn a_file_cannot_claim_a_better_time_than_its_steps_take() {
    let home = Home::new();
    let time = rank_game(&home, "ana", "--mode sprint", 1)["time_ms"].clone();
    let mut replay = home.run("replay export --best ana --mode sprint -").json().remove(0);
    replay["seconds"] = 1.into();
    let other = Home::new();
    other.feed("replay import -", replay.to_string()).ok();
    assert_eq!(other.run("rank ana --json").json()[0]["time_ms"], time);
}

#[test]
fn each_mixture_has_a_table_whatever_the_order_of_its_flags() {
    let home = Home::new();
    rank_game(&home, "ana", "--board 8x8 --apples 3 --twist portals --twist walls", 1);
    rank_game(&home, "bob", "--board 8x8 --twist walls", 1);
    rank_game(&home, "cveta", "--board 8x8", 1);
    rank_game(&home, "dara", "--board 8x8 --twist peaceful", 1);
    let flags = "--twist WALLS,portals --twist walls --apples 3 --board 8x8";
    let rows = home.run(&format!("rank {flags} --json")).json();
    assert_eq!((rows.len(), &rows[0]["table"]), (1, &"8x8, 3 apples, portals, walls".into()));
    let leaders = home.run("rank --tables --mode classic --json").json();
    assert_eq!(Vec::from_iter(leaders.iter().map(|row| &row["name"])), ["cveta", "ana", "bob"]);
    let file = home.run(&format!("replay export --best ana {flags} -")).ok();
    assert_contains(&home.feed("replay verify -", file).ok(), "8x8, 3 apples, portals, walls");
}

#[test]
fn flags_that_do_not_go_together_are_refused() {
    let home = Home::new();
    for (line, code, cause) in [
        ("play --mode breakout --twist walls", 1, "takes no --apples or --twist"),
        ("watch --mode champions --apples 2", 1, "takes no --apples or --twist"),
        ("rank --mode champions --twist faster", 1, "takes no --apples or --twist"),
        ("replay export --best ana --mode breakout --apples 2 -", 1, "takes no --apples"),
        ("sim --mode sprint --board 9x9", 1, "Sprint has one board"),
        ("rank --speed 3", 1, "--speed is for --mode sprint"),
        ("sim --apples 11", 2, "1 to 10 apples"),
        ("sim --twist wall", 2, "walls"),
    ] {
        assert_contains(&home.run(line).failed(code), cause);
    }
}

#[cfg(unix)]
#[test]
fn a_bot_is_told_of_everything_on_the_board() {
    let home = Home::new();
    let flags = "--apples 2 --twist portals,poison,bonus --games 1";
    home.run(&format!("sim --bot 'head -n 1 >line; echo U' {flags}")).ok();
    let line: Value = serde_json::from_slice(&std::fs::read(home.path("line")).unwrap()).unwrap();
    let list = |field: &str| line[field].as_array().unwrap();
    assert_eq!([list("foods").len(), list("portals").len(), list("poison").len()], [4, 2, 4]);
    let mut ends = list("portals").iter().flat_map(|pair| pair.as_array().unwrap());
    assert!(ends.all(|end| list("foods").contains(end)));
    let from_start =
        |food: &&Value| food[0].as_u64().unwrap().abs_diff(1) + food[1].as_u64().unwrap();
    assert_eq!(Some(&line["food"]), list("foods").iter().min_by_key(from_start));
    assert_eq!((&line["bonus"], &line["dizzy"]), (&Value::Null, &false.into()));
}

#[cfg(unix)]
#[test]
fn the_settings_choose_the_usual_mixture_and_flags_overrule_them() {
    use crate::terminal::Terminal;

    let home = Home::new();
    home.write("config/settings.toml", "Apples = 3\r\ntwists = [' Bonus ', 'walls']\r\n");
    Terminal::open(&home, "play").shows("3 apples,").shows("walls, bonus");
    Terminal::open(&home, "play --twist faster").shows("3 apples,").shows("Faster by");
    Terminal::open(&home, "play --no-twists --apples 2")
        .shows("24x18, 2 apples")
        .until("no twist", |text| !text.contains("bonus"));
    Terminal::open(&home, "play --mode breakout").shows("Room");
    home.write("config/settings.toml", "\ntwists = ['wall']\n");
    assert_contains(&home.run("play").failed(1), "line 2");
}
