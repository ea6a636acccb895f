//! `zmica arena`: batches, Battlesnake servers, line bots, and the way to the screen.

use std::collections::HashSet;
use std::net::{TcpListener, TcpStream};
use std::sync::Barrier;

use serde_json::{Value, json};

use crate::battlesnake::{Response, Server};
use crate::common::{Home, assert_contains};

const PILOTS: &str = "arena --player greedy --player cautious";
/// For tests that are not about time, so that a busy machine makes nobody late.
const PATIENT: &str = "--timeout 60000";

/// One game of `seat` against a pilot: what became of the seat, and the complaints.
fn duel(home: &Home, seat: &str, flags: &str) -> (Value, String) {
    let ran =
        home.run(&format!("arena --player {seat} --player cautious --games 1 --json {flags}"));
    let complaints = ran.stderr.clone();
    (ran.json()[0]["players"][0].clone(), complaints)
}

/// The words after `name` in its row of a table.
fn row<'a>(table: &'a str, name: &str) -> Vec<&'a str> {
    let line = table.lines().find_map(|line| line.strip_prefix(name));
    line.unwrap_or_else(|| panic!("no {name} in:\n{table}")).split_whitespace().collect()
}

#[test]
fn a_seed_fixes_its_game_in_any_batch_on_any_number_of_threads() {
    let home = Home::new();
    let games = home.run(&format!("{PILOTS} --games 6 --seed 40 --threads 3 --json")).json();
    let seeds: Vec<&Value> = games.iter().map(|game| &game["seed"]).collect();
    assert_eq!(seeds, [40, 41, 42, 43, 44, 45]);
    let later = home.run(&format!("{PILOTS} --games 2 --seed 44 --threads 1 --json")).json();
    assert_eq!(later, games[4..]);
    assert!(games.iter().any(|game| game["turns"] != games[0]["turns"]));
    assert!(!home.path("data").exists(), "a batch keeps nothing");
}

#[test]
fn the_table_is_sorted_and_adds_up_the_games_of_the_json() {
    let home = Home::new();
    let command = format!("{PILOTS} --player greedy --games 20");
    let (table, games) = (home.run(&command).ok(), home.run(&format!("{command} --json")).json());
    assert_contains(&table, "20 games on 11x11, seeds 1 to 20");
    for (seat, name) in ["greedy", "cautious", "greedy-2"].into_iter().enumerate() {
        let wins = games.iter().filter(|game| game["winner"] == name).count();
        let places: f64 =
            games.iter().filter_map(|game| game["players"][seat]["place"].as_f64()).sum();
        let row = row(&table, &format!("{name} "));
        assert_eq!(row[0], wins.to_string());
        assert_eq!(row[2..4], [&format!("{}.0", wins * 5), "±"]);
        assert_eq!(row[5], format!("{:.2}", places / 20.0));
    }
    assert!(table.lines().nth(3).unwrap().starts_with("cautious"), "{table}");
    assert!(table.lines().all(|line| line.chars().count() <= 80), "{table}");
}

#[test]
fn snakes_that_go_out_together_share_a_place_in_a_draw() {
    // Each turns back onto its neck.
    let server = Server::moving(|body| Response::go(if body["turn"] == 0 { "up" } else { "down" }));
    let command = format!("arena --player a={0} --player b={0} --games 1 {PATIENT}", server.url);
    let player =
        |name| json!({"name": name, "place": 1, "length": 3, "out": "snake-self-collision"});
    assert_eq!(
        Home::new().run(&format!("{command} --json")).json(),
        [json!({"seed": 1, "turns": 2, "winner": null, "players": [player("a"), player("b")]})]
    );
    assert_eq!(row(&Home::new().run(&command).ok(), "a ")[..2], ["0", "1"]);
}

#[test]
fn each_game_of_a_batch_can_be_kept_as_a_replay() {
    let home = Home::new();
    let games =
        home.run(&format!("{PILOTS} --games 2 --board 9x7 --wrap --json --replays a/b")).json();
    let (turns, winner) = (&games[1]["turns"], games[1]["winner"].as_str().unwrap());
    assert_eq!(
        home.run("replay verify a/b/seed-2.json").ok(),
        format!("a round of greedy, cautious on 9x7 (wrapped), {turns} turns, {winner} won\n")
    );
    let refusal = home.run(&format!("{PILOTS} --games 1 --replays a/b/seed-1.json")).failed(1);
    assert_contains(&refusal, "--replays: cannot make the folder");
}

#[test]
fn a_mistake_is_refused_with_its_flag() {
    let home = Home::new();
    for (flags, code, message) in [
        (&*"--player greedy ".repeat(8), 1, "--player: the arena is for 1 to 8 snakes, not 9"),
        ("--player me --board 4x4", 1, "--board: the arena's board has sides of 5 to 100"),
        ("--player me --games 1", 1, "no seat can be `me`"),
        ("--player me --player me --player me", 1, "keys for 2 people, not 3"),
        ("--player greedy=me", 1, "`greedy` is a pilot's name"),
        ("--player champion", 1, "the arena's pilots are greedy, cautious, apprentice, duelist"),
        ("--player no-such-bot", 1, "--player: could not start `no-such-bot`"),
        ("--player ana=", 1, "the seat is empty"),
        ("--player greedy --games 2 --seed 18446744073709551615", 1, "past the last seed"),
        ("--player greedy --json", 2, "--games"),
        ("--player greedy --games 1 --speed 3", 2, "--speed"),
        ("--player greedy --timeout 0", 2, "--timeout"),
    ] {
        assert_contains(&home.run(&format!("arena --player greedy {flags}")).failed(code), message);
    }
}

#[test]
fn a_server_is_greeted_and_then_started_asked_and_ended_on_one_connection() {
    let server = Server::moving(|_| Response::go("up"));
    let (player, complaints) = duel(&Home::new(), &format!("{}/v2", server.url), PATIENT);
    assert_eq!((&player["name"], &player["out"]), (&json!("v2"), &json!("wall-collision")));
    assert_eq!(complaints, "");
    let requests = server.requests();
    let mut paths: Vec<&str> = requests.iter().map(|request| request.path.as_str()).collect();
    paths.dedup();
    assert_eq!(paths, ["/v2", "/v2/start", "/v2/move", "/v2/end"]);
    assert!(requests[1..].iter().all(|request| request.connection == 1));
    let last = server.bodies("/v2/move").pop().unwrap();
    assert_eq!((&last["you"]["head"]["y"], &last["game"]["timeout"]), (&json!(10), &json!(60000)));
}

#[test]
fn servers_are_asked_at_once_and_every_game_has_its_own_id() {
    // Neither seat answers until the other has been asked.
    let both_asked = Barrier::new(2);
    let server = Server::moving(move |body| {
        both_asked.wait();
        Response::go(if body["turn"] == 0 { "up" } else { "down" })
    });
    let command = format!("arena --player {0} --player {0} --games 2 --threads 1", server.url);
    for _ in 0..2 {
        let ran = Home::new().run(&format!("{command} --timeout 10000"));
        assert_eq!((ran.code, ran.stderr.as_str()), (Some(0), ""));
    }
    let starts = server.bodies("/start");
    let ids: HashSet<&Value> = starts.iter().map(|body| &body["game"]["id"]).collect();
    assert_eq!((starts.len(), ids.len()), (8, 4));
}

#[test]
fn a_late_server_goes_up_and_is_counted() {
    let server = Server::moving(|_| Response::Silence);
    let (player, complaints) = duel(&Home::new(), &server.url, "--timeout 20");
    let (start, end) = (&server.bodies("/start")[0]["you"], &server.bodies("/end")[0]["you"]);
    assert_eq!(end["head"], json!({"x": start["head"]["x"], "y": 10}));
    assert_eq!(player["late"], 11 - start["head"]["y"].as_u64().unwrap());
    assert_contains(
        &complaints,
        "misses turn 0 of seed 1: no answer within the --timeout of 20 ms",
    );
    let command =
        format!("arena --player a={} --player cautious --games 1 --timeout 20", server.url);
    assert_eq!(
        row(&Home::new().run(&command).ok(), "a ").last().unwrap(),
        &player["late"].to_string()
    );
}

#[test]
fn a_bad_answer_repeats_the_last_move_and_is_explained_without_control_codes() {
    type Answer = fn() -> Response;
    let cases: [(Answer, &str); 7] = [
        (|| Response::go("north"), "north"),
        (|| Response::Ok("\x1b]0;title\x07\u{9b}2J".to_owned()), "not JSON whose `move`"),
        (|| Response::Ok(" ".repeat(1 << 20)), "more than 64 KiB"),
        (|| Response::Endless, "more than 64 KiB"),
        (|| Response::Raw("HTTP/1.0 500 Oops\r\n\r\n".to_owned()), "status 500"),
        (|| Response::Raw("\x1b[2J\r\n\r\n".to_owned()), "could not be asked"),
        (|| Response::Raw(String::new()), "closed the connection"),
    ];
    for (bad, explanation) in cases {
        let server = Server::moving(
            move |body| if body["turn"] == 0 { Response::go("left") } else { bad() },
        );
        let (player, complaints) = duel(&Home::new(), &server.url, PATIENT);
        let (start, end) = (&server.bodies("/start")[0]["you"], &server.bodies("/end")[0]["you"]);
        assert_eq!(end["head"], json!({"x": 0, "y": start["head"]["y"]}));
        assert_eq!(player["bad"], start["head"]["x"]);
        assert_contains(&complaints, "misses turn 1 of seed 1");
        assert_contains(&complaints, explanation);
        assert!(!complaints.trim_end().contains(char::is_control), "{complaints:?}");
    }
}

#[test]
fn a_url_without_a_battlesnake_is_refused_before_any_game() {
    let good = Server::moving(|_| Response::go("up"));
    let website = Server::answering(|_| Response::Ok("<html>".to_owned()));
    let redirect = format!("HTTP/1.0 302 Found\r\nLocation: {}/moved\r\n\r\n", good.url);
    let moved = Server::answering(move |_| Response::Raw(redirect.clone()));
    // The near end of a connection holds a port on which nothing listens.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let held = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    for (url, reason) in [
        (format!("http://{}", held.local_addr().unwrap()), "could not be asked"),
        (website.url, "answered `<html>`"),
        (moved.url, "redirects to"),
        (good.url.replace("http://127.0.0.1", "http://"), "names no host"),
    ] {
        let ran = Home::new().run(&format!("arena --player {} --player {url} --games 1", good.url));
        assert_eq!(ran.stdout, "");
        let refusal = ran.failed(1);
        assert_contains(&refusal, &format!("--player: no Battlesnake at {url}"));
        assert_contains(&refusal, reason);
    }
    assert!(good.requests().iter().all(|request| request.path == "/"));
}

#[cfg(unix)]
mod line_bots {
    use super::*;

    #[test]
    fn a_bot_gets_a_line_for_each_turn_that_it_lives() {
        let home = Home::new();
        home.write("down.sh", r#"while read -r line; do echo "$line" >>lines; echo D; done"#);
        let (player, complaints) = duel(&home, "'sh down.sh'", PATIENT);
        assert_eq!((&player["name"], &player["out"]), (&json!("down"), &json!("wall-collision")));
        assert_eq!(complaints, "");
        let lines = std::fs::read_to_string(home.path("lines")).unwrap();
        let last: Value = serde_json::from_str(lines.lines().last().unwrap()).unwrap();
        assert_eq!(last["step"], lines.lines().count() - 1);
        assert_eq!(
            (&last["snake"][0][1], &last["others"][0]["name"]),
            (&json!(10), &json!("cautious"))
        );
    }

    #[test]
    fn a_bot_that_fails_goes_straight_on_and_the_game_ends() {
        for (script, count, explanation) in [
            ("read line; echo L; sleep 600", "late", "no answer within the --timeout"),
            (r"while read line; do printf '\033[2J\n'; done", "bad", "answered nonsense"),
            (r"printf 'oops\033[2J' >&2; exit 3", "bad", "oops"),
            ("exec cat /dev/zero", "bad", "flooded its output"),
        ] {
            let home = Home::new();
            home.write("bot.sh", script);
            let (player, complaints) = duel(&home, "'sh bot.sh'", "--timeout 20");
            assert_eq!(player["out"], "wall-collision");
            assert!(player[count].as_u64() > Some(0), "{player}");
            assert_contains(&complaints, explanation);
            assert!(!complaints.contains('\x1b'), "{complaints:?}");
        }
    }
}

#[cfg(unix)]
mod on_screen {
    use std::process::Command;

    use super::*;
    use crate::terminal::{Terminal, eventually};

    const CTRL_C: &str = "\x03";

    #[test]
    fn without_players_it_opens_the_set_up() {
        let home = Home::new();
        let mut terminal = Terminal::open(&home, "arena --name ana");
        terminal.shows("ana, arrows").shows("greedy, easy pilot").type_in(CTRL_C).ends();
    }

    #[test]
    fn a_person_plays_a_round_against_a_pilot_and_it_is_kept() {
        let home = Home::new();
        let command = "arena --player me --player greedy --name ana --speed 10 --seed 1";
        let mut terminal = Terminal::open(&home, command);
        terminal.shows("ana").shows("greedy").shows("next round").type_in(CTRL_C).ends();
        let exported = home.run("replay export --round 1 -");
        assert_contains(&exported.stderr, "a round of ana, greedy on 19x19");
        let round = exported.json().remove(0);
        assert_eq!((&round["seed"], &round["speed"]), (&json!("1"), &json!(10)));
    }

    #[test]
    fn leaving_a_match_ends_a_program_that_is_still_loading() {
        let home = Home::new();
        let seats = "--player greedy --player 'bot=echo $$ >id; exec sleep 600'";
        let mut terminal = Terminal::open(&home, &format!("arena {seats} --timeout 600000"));
        let id = || std::fs::read_to_string(home.path("id")).unwrap_or_default();
        terminal.shows("greedy");
        eventually("the bot has started", || id().ends_with('\n'));
        terminal.type_in("t");
        let signal = format!("kill -0 {}", id());
        let is_running =
            || Command::new("sh").args(["-c", &signal]).output().unwrap().status.success();
        eventually("the bot has ended", || !is_running());
        terminal.type_in(CTRL_C).ends();
    }

    #[test]
    fn with_a_person_a_silent_server_holds_up_nothing_and_a_shout_is_only_text() {
        let silent = Server::moving(|_| Response::Silence);
        let shout = json!({"move": "up", "shout": "boo\x1b]0;title\x07"});
        let loud = Server::moving(move |_| Response::Ok(shout.to_string()));
        let home = Home::new();
        let seats = format!("--player me --player {} --player {}", silent.url, loud.url);
        let mut terminal =
            Terminal::open(&home, &format!("arena {seats} --speed 1 --board 7x7 {PATIENT}"));
        terminal.shows("next round").type_in(CTRL_C).ends();
        assert!(silent.bodies("/move")[0]["game"]["timeout"].as_u64().unwrap() < 200);
        assert!(!String::from_utf8_lossy(&terminal.bytes).contains("\x1b]0;title"));
    }
}
