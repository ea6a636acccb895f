//! What `sim` and `arena --games` do alike, whoever plays.

use std::fs;
use std::io::{BufReader, Write};
use std::net::TcpListener;
use std::thread;

use serde_json::{Value, json};

use crate::battlesnake::{Response, Server, read_request};
use crate::common::{Home, assert_contains};

const PATIENT: &str = "--timeout 60000";

/// A Battlesnake that goes up, and is gone in the middle of its third game. Its port takes so many
/// more requests: a dying process closes its sockets one by one, and a proxy never does.
fn dying_server(unanswered: usize) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        let (mut games, mut dropped) = (0, 0);
        loop {
            let (mut socket, _) = listener.accept().unwrap();
            let is_start = read_request(&mut BufReader::new(&socket), 0).unwrap().path == "/start";
            games += usize::from(is_start);
            if games < 3 || is_start {
                socket.write_all(b"HTTP/1.0 200 OK\r\n\r\n{\"move\":\"up\"}").unwrap();
                continue;
            }
            dropped += 1;
            if dropped == unanswered {
                return drop(listener);
            }
        }
    });
    url
}

#[test]
fn a_server_that_dies_stops_the_batch_and_what_was_played_is_printed_and_written() {
    let (sim, arena) =
        ("sim --bot-timeout 60 --bot ", "arena --timeout 60000 --player greedy --player v1.2=");
    let unanswered = [1, 2, usize::MAX];
    for (command, unanswered) in [sim, arena].into_iter().flat_map(|it| unanswered.map(|n| (it, n)))
    {
        let (home, url) = (Home::new(), dying_server(unanswered));
        let ran = home.run(&format!("{command}{url} --games 300 --threads 1 --csv out.csv"));
        assert_contains(&ran.stdout, "seeds 1 to 2");
        assert_contains(&ran.stdout, "Stopped after 2 of 300 games.");
        assert_eq!(ran.stdout.contains("\nv1.2 "), command.starts_with("arena"));
        assert_contains(&ran.failed(1), "stops the batch at seed 3");
        let rows = fs::read_to_string(home.path("out.csv")).unwrap().lines().count();
        assert_eq!(rows, if command.starts_with("sim") { 3 } else { 5 });
    }
}

#[test]
fn a_battlesnake_plays_alone_and_grows_hungry() {
    let lap = ["right", "down", "left", "up"];
    let server =
        Server::moving(move |body| Response::go(lap[body["turn"].as_u64().unwrap() as usize % 4]));
    let command = format!("sim --bot {} --board 4x4 --games 1 --bot-timeout 60 --json", server.url);
    let game = Home::new().run(&format!("{command} --seed 2")).json().remove(0);
    assert_eq!((&game["pilot"], &game["outcome"]), (&json!(server.url), &json!("stalled")));
    let moves = server.bodies("/move");
    let health = [0, 1, moves.len() - 1].map(|turn| moves[turn]["you"]["health"].clone());
    assert_eq!(Value::from(health), json!([100, 99, 1]));
    assert_eq!(moves[0]["game"]["ruleset"]["name"], "solo");
    assert_eq!(server.bodies("/end")[0]["game"]["id"], server.bodies("/start")[0]["game"]["id"]);
    let maze = format!("sim --bot {} --level posts", server.url);
    assert_contains(&Home::new().run(&maze).failed(1), "Battlesnake has no walls");
}

#[test]
fn a_move_is_never_sent_twice_and_rivals_have_their_own_looks() {
    let drops = Server::moving(|body| match body["turn"] == 1 {
        true => Response::Raw(String::new()),
        false => Response::go("up"),
    });
    let red = Server::answering(|_| {
        Response::Ok(json!({"color": "#ff0000", "move": "down"}).to_string())
    });
    let seats = format!("--player {} --player {}", drops.url, red.url);
    Home::new().run(&format!("arena {seats} --board 19x19 --wrap --games 1 {PATIENT}")).ok();
    let moves = drops.bodies("/move");
    assert!(moves.len() > 2 && moves.iter().enumerate().all(|(turn, body)| body["turn"] == turn));
    assert_eq!(moves[0]["board"]["snakes"][1]["customizations"]["color"], "#ff0000");
}

#[test]
fn the_sheet_has_the_fields_of_the_json_and_no_replay_is_lost_to_a_later_batch() {
    let home = Home::new();
    let flags = "--games 2 --json --csv out.csv --replays games";
    let game = home.run(&format!("sim --board 6x6 {flags}")).json().remove(1);
    let sheet = fs::read_to_string(home.path("out.csv")).unwrap();
    assert!(sheet.starts_with("\u{feff}pilot,seed,outcome,reason,score,steps,time_ms,think_ms\n"));
    assert_contains(&sheet, &format!("\ngreedy,2,died,,{},{},,", game["score"], game["steps"]));
    home.run(&format!("sim --board 7x7 {flags}")).ok();
    home.run(&format!("arena --player greedy --player cautious {flags}")).ok();
    assert_contains(
        &fs::read_to_string(home.path("out.csv")).unwrap(),
        "seed,turns,winner,name,place",
    );
    assert_eq!(fs::read_dir(home.path("games")).unwrap().count(), 6);
}

#[cfg(unix)]
mod programs {
    use super::*;
    use crate::terminal::Terminal;

    #[test]
    fn a_program_that_only_its_shell_or_interpreter_cannot_find_stops_the_batch() {
        for bot in ["sh typo.sh", "cd . && ./typo"] {
            for command in ["sim --bot", "arena --player greedy --player"] {
                let ran = Home::new().run(&format!("{command} '{bot}' --games 5"));
                assert_eq!(ran.stdout, "");
                assert_contains(&ran.failed(1), &format!("could not start `{bot}`"));
            }
        }
    }

    #[test]
    fn a_program_that_crashes_at_every_start_stops_the_batch() {
        let ran = Home::new().run("arena --player greedy --player greedy --player false --games 9");
        assert_contains(&ran.stdout, "Stopped after 3 of 9 games.");
        assert_contains(&ran.failed(1), "gave no move in 4 games in a row");
    }

    #[test]
    fn ctrl_c_prints_the_games_so_far_and_leaves_an_earlier_sheet_alone() {
        let home = Home::new();
        home.write("bot.sh", "echo >>starts; [ $(wc -l <starts) -gt 2 ] && exec sleep 600\nwhile read l; do echo U; done");
        home.run("sim --games 1 --csv out.csv").ok();
        let earlier = fs::read(home.path("out.csv")).unwrap();
        for command in
            ["sim --bot-timeout 600 --bot", "arena --timeout 600000 --player greedy --player"]
        {
            home.write("starts", "");
            let line = format!("{command} 'sh bot.sh' --games 9 --threads 1 --csv out.csv");
            let mut terminal = Terminal::open(&home, &line);
            terminal.shows("2/9").signal("INT").shows("Stopped after 2 of 9 games");
            assert_eq!(terminal.ends(), 130);
            assert_eq!(fs::read(home.path("out.csv")).unwrap(), earlier);
        }
    }

    #[test]
    fn a_lost_round_has_a_post_mortem() {
        let home = Home::new();
        let bot = r#"while read -r line; do
            n=$((n + 1)); echo "$line" >>sent; echo "thought $n" >&2
            case $n in 1) echo U;; 2) printf 'hm\nU\n';; *) echo D;; esac
        done"#;
        home.write("doomed.sh", bot);
        let seats = "--player cautious --player 'sh doomed.sh'";
        let mut terminal =
            Terminal::open(&home, &format!("arena {seats} --wrap --seed 1 {PATIENT}"));
        terminal
            .shows("look back")
            .type_in(",")
            .shows("Turn 2, its last: down")
            .shows("cautious won")
            .shows("thought 3");
        terminal.type_in(",,").shows("Missed: ").shows("`hm`");
        terminal.type_in("p").shows("doomed now: up");
        let sent = fs::read_to_string(home.path("sent")).unwrap();
        assert_eq!(sent.lines().nth(1).unwrap(), sent.lines().last().unwrap());
    }
}
