//! `zmica check`, and the way from a lost round to a test.

use serde_json::{Value, json};

use crate::battlesnake::{Response, Server};
use crate::common::{Home, assert_contains};

/// Written by hand, with as few fields as can be. Only right leads out of the corner.
fn corner(accept: Value) -> Value {
    let body = |cells: [[u8; 2]; 3]| cells.map(|[x, y]| json!({"x": x, "y": y}));
    json!({
        "accept": accept,
        "game": {"ruleset": {"name": "squad"}, "timeout": 60_000},
        "you": {"id": "me"},
        "board": {"width": 5, "height": 5, "food": [{"x": 2, "y": 2}], "snakes": [
            {"id": "them", "health": 50, "body": body([[4, 0], [3, 0], [3, 0]])},
            {"id": "me", "health": 90, "body": body([[0, 4], [0, 3], [1, 3]])},
        ]},
    })
}

fn home_with_tests() -> Home {
    let home = Home::new();
    home.write("tests/a.json", corner(json!(["right"])).to_string());
    home.write("tests/b.JSON", format!("\u{feff}{:#}\r\n", corner(json!(["Up", "left"]))));
    home.write("tests/._a.json", "\0");
    home.write("tests/notes.txt", "");
    home
}

#[test]
fn a_wrong_answer_is_shown_with_its_board_and_fails_the_check() {
    let home = home_with_tests();
    let ran = home.run("check tests --player cautious");
    insta::assert_snapshot!(ran.stdout, @r"
    b.JSON: it went right, not up or left

      Y  .  .  .  .
      y^ y< .  .  .
      .  .  *  .  .
      .  .  .  .  .
      .  .  .  a> A

      A  them: length 3, health 50
      Y  you: length 3, health 90
      Turn 0, standard rules, 5x5; * food

    cautious passed 1 of 2 tests.
    ");
    ran.failed(1);
    assert_eq!(
        home.run("check tests/a.json --player duelist").ok(),
        "duelist passed 1 of 1 test.\n"
    );
}

#[test]
fn a_server_is_sent_the_files_own_fields_with_the_rest_filled_in_and_not_the_answer() {
    let (home, server) = (home_with_tests(), Server::moving(|_| Response::go("right")));
    let ran = home.run(&format!("check tests --player {} --json", server.url));
    let lines = Vec::from_iter(ran.stdout.lines().map(|line| line.parse::<Value>().unwrap()));
    assert_eq!(lines[0], json!({"file": "a.json", "move": "right", "ok": true, "problem": null}));
    assert_eq!((lines.len(), &lines[1]["ok"], ran.code), (2, &json!(false), Some(1)));
    let sent = &server.bodies("/move")[0];
    assert_eq!(sent["game"]["ruleset"]["name"], "squad");
    assert_eq!((&sent["you"]["id"], &sent["you"]["length"]), (&json!("me"), &json!(3)));
    assert_eq!(sent["you"], sent["board"]["snakes"][1]);
    assert!(sent.get("accept").is_none() && sent["board"]["hazards"] == json!([]));
    assert_eq!([&server.bodies("/start")[0], &server.bodies("/end")[0]], [sent; 2]);
}

#[test]
fn a_late_answer_fails() {
    let (home, silent) = (home_with_tests(), Server::moving(|_| Response::Silence));
    let ran = home.run(&format!("check tests/a.json --player {} --timeout 30", silent.url));
    assert_contains(&ran.stdout, "a.json: late: no answer within 30 ms");
    ran.failed(1);
}

#[test]
fn a_bad_file_is_named_and_fails_and_the_others_still_run() {
    let changed = |pointer: &str, value: Value| {
        let mut test = corner(json!(["right"]));
        *test.pointer_mut(pointer).unwrap() = value;
        test.to_string()
    };
    for (text, complaint) in [
        ("{".to_owned(), "not a /move request"),
        (corner(json!([])).to_string().replace("accept", "accepts"), "it has no `accept`"),
        (changed("/accept", json!([])), "expected a list of moves"),
        (changed("/accept", json!(["north"])), "\"north\" is not up, down"),
        (changed("/you", json!({"id": "me", "health": 3})), "`you.health` differs"),
    ] {
        let home = Home::new();
        home.write("tests/bad.json", text);
        home.write("tests/good.json", corner(json!(["right"])).to_string());
        let ran = home.run("check tests --player greedy");
        assert_eq!(ran.stdout, "greedy passed 1 of 2 tests.\n");
        assert_contains(&ran.stderr, "bad.json");
        assert_contains(&ran.failed(1), complaint);
    }
    assert_contains(&Home::new().run("check . --player greedy").failed(1), "has no .json files");
    assert_contains(&home_with_tests().run("check tests --player me").failed(1), "not `me`");
}

#[cfg(unix)]
mod programs {
    use super::*;
    use crate::terminal::Terminal;

    #[test]
    fn a_program_is_late_by_its_thinking_and_not_by_its_loading() {
        let home = home_with_tests();
        home.write("loads.sh", "sleep 1.1; while read -r line; do echo R; done");
        home.run("check tests/a.json --player 'sh loads.sh' --timeout 1000").ok();
        home.write("thinks.sh", "while read -r line; do sleep 0.1; echo R; done");
        let ran = home.run("check tests/a.json --player 'sh thinks.sh' --timeout 20");
        assert_contains(&ran.stdout, "late");
        let ran = home.run("check tests --player 'sh typo.sh'");
        assert_contains(&ran.failed(1), "stops the check at a.json: could not start");
    }

    #[test]
    fn a_lost_game_becomes_a_test_that_the_bot_fails_and_the_duelist_passes() {
        let home = Home::new();
        let answer = json!({"move": "up", "shout": "onwards"}).to_string();
        let server = Server::moving(move |_| Response::Ok(answer.clone()));
        let bot = format!("--player up={}", server.url);
        home.run(&format!(
            "arena {bot} --player cautious --games 1 --timeout 60000 --replays games"
        ))
        .ok();
        let asked = server.bodies("/move");
        let mut terminal = Terminal::open(&home, &format!("replay games/seed-1.json {bot}"));
        terminal.shows("last chance").type_in("/").shows("loses at once").shows("\"onwards\"");
        terminal
            .shows(&format!("Turn {}, its last: up, in", asked.len() - 1))
            .shows("hit the wall");
        assert_eq!(server.bodies("/move").len(), asked.len(), "only a key asks the bot");
        terminal.type_in("r/p\r").shows("Saved as").shows("up now: up");
        let body = |request: &Value| request["you"]["body"].clone();
        assert_eq!(server.bodies("/move").last().map(body), asked.last().map(body));
        assert_contains(&home.run(&format!("check . {bot}")).stdout, "it went up, not ");
        home.run("check . --player duelist").ok();
    }
}
