//! `zmica arena` under other rules, and Battlesnake's game files.

use std::fs;

use serde_json::{Value, json};

use crate::battlesnake::{Response, Server};
use crate::common::{Home, assert_contains};

const PILOTS: &str = "arena --player greedy --player cautious";

fn lines(home: &Home, name: &str) -> Vec<Value> {
    let text = fs::read_to_string(home.path(name)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_server_is_told_the_rules_and_the_output_has_the_very_requests_that_it_got() {
    let server = Server::moving(|body| {
        let way = ["right", "down", "left", "up"][body["turn"].as_u64().unwrap() as usize % 4];
        Response::Ok(json!({"move": way, "shout": format!("to the {way}")}).to_string())
    });
    let (home, flags) = (Home::new(), "--hazard-damage 30 --shrink-every 2 --minimum-food 3");
    let rules = format!("--rules solo --map royale {flags} --food-chance 0 --timeout 60000");
    let table =
        home.run(&format!("arena --player {} {rules} --output game.jsonl", server.url)).ok();
    assert_contains(&table, "solo, map royale");
    let (file, asked) = (lines(&home, "game.jsonl"), server.bodies("/move"));
    assert_eq!(file[1..file.len() - 2], asked);
    assert_eq!(file[file.len() - 2..file.len() - 1], server.bodies("/end"));
    assert_eq!(file[file.len() - 1], json!({"winnerId": "", "winnerName": "", "isDraw": false}));
    let (game, settings) = (&file[0], &file[0]["ruleset"]["settings"]);
    assert_eq!((game, &game["map"]), (&asked[0]["game"], &json!("royale")));
    let told =
        ["/hazardDamagePerTurn", "/royale/shrinkEveryNTurns", "/minimumFood", "/foodSpawnChance"];
    assert_eq!(told.map(|path| settings.pointer(path).unwrap().as_u64().unwrap()), [30, 2, 3, 0]);
    assert_eq!(
        [1, 2].map(|turn| asked[turn]["board"]["hazards"].as_array().unwrap().len()),
        [0, 11]
    );
}

#[test]
fn a_batch_fills_a_folder_whose_games_verify_and_none_is_lost() {
    let home = Home::new();
    for map in ["spiral", "spiral", "snail_mode"] {
        home.run(&format!("{PILOTS} --map {map} --games 2 --output out --replays ours")).ok();
    }
    assert_eq!(fs::read_dir(home.path("out")).unwrap().count(), 4);
    for (title, map) in [("seed-2", "(map snail_mode)"), ("seed-2.1", "(map spiral)")] {
        let [ours, theirs] = [("ours", "json"), ("out", "jsonl")]
            .map(|(folder, end)| home.run(&format!("replay verify {folder}/{title}.{end}")).ok());
        assert_contains(&theirs, map);
        assert_eq!(ours, theirs);
    }
    let several = home.run("replay verify out/seed-1.jsonl none.jsonl out/seed-2.jsonl");
    assert_contains(&several.stdout, "\nout/seed-2.jsonl: a round of greedy, cautious");
    assert_contains(&several.failed(1), "cannot read none.jsonl");
    home.write("bot.py", "print('U')");
    assert_contains(
        &home.run(&format!("{PILOTS} --output bot.py")).failed(1),
        "not a Battlesnake game",
    );
    assert_contains(&home.run("replay import out/seed-1.jsonl").failed(1), "has no seed");
}

#[test]
fn verifying_names_a_false_turn_and_says_when_a_file_is_cut_short() {
    let home = Home::new();
    home.run(&format!("{PILOTS} --rules royale --output game.jsonl")).ok();
    let mut file = lines(&home, "game.jsonl");
    let text = |file: &[Value]| String::from_iter(file.iter().map(|line| format!("{line}\r\n")));
    let cut = format!("\u{feff}{}{{\"game\":{{\"id", text(&file[..5]));
    assert_contains(&home.feed("replay verify -", cut).ok(), "cut short after turn 3");
    file[4]["board"]["snakes"][1]["health"] = json!(7);
    let error = home.feed("replay verify -", text(&file)).failed(1);
    assert_contains(&error, "turn 3 cannot be: cautious has health 7");
}

#[test]
fn rules_that_do_not_go_together_are_refused_with_their_flag() {
    let home = Home::new();
    for (flags, code, message) in [
        ("--rules squad", 2, "wrapped_constrictor"),
        ("--rules royale --wrap", 1, "--wrap: royale has no wrapping form"),
        ("--map nowhere", 1, "--map: expected standard, empty, royale, snail_mode or a maze"),
        ("--map spiral --board 11x11", 1, "--board: the maze is"),
        ("--shrink-every 0", 2, "--shrink-every"),
        ("--food-chance 101", 2, "--food-chance"),
    ] {
        assert_contains(&home.run(&format!("{PILOTS} --games 1 {flags}")).failed(code), message);
    }
    assert_contains(&home.run("arena --rules royale").failed(2), "--player");
}

#[cfg(unix)]
#[test]
fn a_persons_round_is_written_on_leaving_and_shows_with_its_hazards() {
    use crate::terminal::Terminal;

    let home = Home::new();
    let flags = "--speed 10 --seed 1 --rules royale --shrink-every 1 --output game.jsonl";
    let mut terminal = Terminal::open(&home, &format!("arena --player me --player greedy {flags}"));
    assert_eq!(terminal.shows("~").shows("next round").type_in("\x03").ends(), 0);
    let text = fs::read_to_string(home.path("game.jsonl")).unwrap();
    home.write("cut.jsonl", String::from_iter(text.split_inclusive('\n').take(4)));
    let mut terminal = Terminal::open(&home, "replay cut.jsonl");
    terminal.shows("cut short after turn 2").shows("greedy").shows("~").type_in("\x03").ends();
}

#[cfg(all(unix, feature = "server"))]
#[test]
#[ignore = "needs openssl and python3"]
fn https_plays_with_a_certificate_that_is_trusted_and_for_its_host() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    const CERTIFICATES: &str = "key='-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2'
        openssl req -x509 $key -subj /CN=ca -keyout ca.key -out ca.crt
        openssl req -x509 $key -subj /CN=bot -keyout bot.key -out bot.crt -CA ca.crt -CAkey ca.key \
            -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE
        openssl req -x509 $key -subj /CN=own -keyout own.key -out own.crt -addext subjectAltName=DNS:localhost";
    const SERVER: &str = r#"
import http.server, ssl, sys, threading
class Bot(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.wfile.write(b'HTTP/1.1 200 OK\r\nContent-Length: 15\r\n\r\n{"move":"down"}')
    do_POST = do_GET
server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Bot)
tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
tls.load_cert_chain(sys.argv[1] + ".crt", sys.argv[1] + ".key")
server.socket = tls.wrap_socket(server.socket, server_side=True)
threading.Thread(target=server.serve_forever, daemon=True).start()
print(server.server_port, flush=True)
sys.stdin.read()"#;
    let home = Home::new();
    let made = Command::new("sh").args(["-ec", CERTIFICATES]).current_dir(home.path("")).output();
    assert!(made.unwrap().status.success());
    for (shown, host, trusted, expected) in [
        ("bot", "localhost", "ca.crt", r#""out":"wall-collision"}"#),
        ("own", "localhost", "own.crt", r#""out":"wall-collision"}"#),
        ("bot", "127.0.0.1", "ca.crt", "not valid for name"),
        ("own", "127.0.0.1", "own.crt", "not valid for name"),
        ("bot", "localhost", "own.crt", "not trusted"),
        ("own", "localhost", "ca.crt", "not trusted"),
    ] {
        let mut python = Command::new("python3");
        python.args(["-c", SERVER, shown]).current_dir(home.path("")).stdin(Stdio::piped());
        let mut server = python.stdout(Stdio::piped()).spawn().unwrap();
        let port = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let mut zmica = home.command();
        zmica.env("SSL_CERT_FILE", trusted).env_remove("SSL_CERT_DIR");
        zmica.args(["arena", "--games", "1", "--json", "--timeout", "60000", "--player"]);
        let ran = zmica.arg(format!("https://{host}:{port}")).output().unwrap();
        server.wait().unwrap();
        assert_contains(&String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap(), expected);
    }
}
