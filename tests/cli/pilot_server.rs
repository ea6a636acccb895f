//! `zmica pilot serve`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::common::{Home, assert_contains};

struct ServedPilot {
    process: Child,
    address: String,
}

impl ServedPilot {
    fn start(home: &Home, pilot: &str) -> ServedPilot {
        let mut command = home.command();
        command.args(["pilot", "serve", pilot, "--listen", "127.0.0.1:0"]).stdout(Stdio::piped());
        let mut served = ServedPilot { process: command.spawn().unwrap(), address: String::new() };
        let mut line = String::new();
        BufReader::new(served.process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        served.address = line.trim().split_once("http://").unwrap().1.to_owned();
        served
    }

    fn ask(&self, body: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let head = "POST /move HTTP/1.1\r\nHost: pilot\r\nConnection: close";
        write!(stream, "{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }
}

impl Drop for ServedPilot {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

#[test]
fn a_served_pilot_plays_several_games_at_once_as_it_does_in_a_seat() {
    let home = Home::new();
    let served = ServedPilot::start(&home, "apprentice");
    for rules in ["royale", "wrapped_constrictor", "standard --map snail_mode"] {
        let games = |seat: &str| {
            let flags = "--player greedy --board 7x7 --games 3 --threads 3 --timeout 60000 --json";
            home.run(&format!("arena --rules {rules} --player it={seat} {flags}")).json()
        };
        assert_eq!(games(&format!("http://{}", served.address)), games("apprentice"), "{rules}");
    }
}

#[test]
fn nonsense_gets_a_400_with_its_cause_and_the_next_request_its_move() {
    let served = ServedPilot::start(&Home::new(), "duelist");
    let body = [(0, 0), (0, 1), (0, 2)].map(|(x, y)| json!({"x": x, "y": y}));
    let me = json!({"id": "me", "health": 50, "body": body});
    let board = json!({"width": 11, "height": 11, "snakes": [me]});
    let good = json!({"game": {"timeout": 20}, "board": board, "you": me});
    let with = |pointer: &str, value: Value| {
        let mut request = good.clone();
        *request.pointer_mut(pointer).unwrap() = value;
        request.to_string()
    };
    for (request, cause) in [
        ("{".to_owned(), "not a /move request"),
        (with("/you/id", json!("another")), "`you`"),
        (with("/board/snakes/0/body", json!([])), "`body` is empty"),
        (with("/board/width", json!(1000)), "1000x11"),
    ] {
        let response = served.ask(&request);
        assert_contains(&response, "HTTP/1.1 400");
        assert_contains(&response, cause);
        assert_contains(&served.ask(&good.to_string()), r#"{"move":"right"}"#);
    }
}

#[test]
fn a_duelist_with_a_time_keeps_within_the_time_out() {
    // Were it to think for its minute, the command would outlast the test's patience.
    let line =
        "arena --player duelist:60000 --player greedy --board 7x7 --games 1 --timeout 5 --json";
    assert_eq!(Home::new().run(line).json()[0]["players"][0]["name"], "duelist:60000");
    let refusal = Home::new().run("pilot serve greedy:5").failed(2);
    assert_contains(&refusal, "only the duelist takes a time");
}
