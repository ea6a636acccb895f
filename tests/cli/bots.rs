//! A user's own programs as pilots.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use serde_json::Value;

use crate::common::{Home, assert_contains, quoted};

/// It dies on its fifth move on a 5x5 board.
const GOES_DOWN: &str = "#!/bin/sh\nwhile read line; do echo ${MOVE:-D}; done\n";
const ONE_GAME: &str = "--board 5x5 --games 1 --json";

fn write_program(home: &Home, name: &str, text: &str) {
    fs::set_permissions(home.write(name, text), Permissions::from_mode(0o755)).unwrap();
}

fn game_of(home: &Home, bot: &str, flags: &str) -> Value {
    home.run(&format!("sim --bot {} {ONE_GAME} {flags}", quoted(bot))).json().remove(0)
}

#[test]
fn a_bot_plays_beside_a_pilot() {
    let home = Home::new();
    home.write("down.sh", GOES_DOWN);
    let games = home.run(&format!("sim --bot 'sh down.sh' --pilot greedy {ONE_GAME}")).json();
    assert_eq!((&games[0]["outcome"], &games[0]["steps"]), (&"died".into(), &5.into()));
    assert_eq!((&games[1]["pilot"], &games[1]["seed"]), (&"greedy".into(), &games[0]["seed"]));
}

#[test]
fn a_command_line_is_read_as_the_shell_would_read_it() {
    let home = Home::new();
    write_program(&home, "my home/bot", GOES_DOWN);
    for (bot, moves) in [
        ("~/bot", "DDDDD"),
        ("sh ~/bot", "DDDDD"),
        (r#""$HOME"/bot"#, "DDDDD"),
        (r"my\ home/bot", "DDDDD"),
        ("cd 'my home' && ./bot 2>notes", "DDDDD"),
        ("MOVE=U 'my home/bot'", "U"),
    ] {
        let mut command = home.command();
        command.env("HOME", home.path("my home"));
        command.args(["sim", "--trace", "--bot", bot]).args(ONE_GAME.split(' '));
        let output = String::from_utf8(command.output().unwrap().stdout).unwrap();
        assert_contains(&output, &format!(r#""moves":"{moves}""#));
    }
}

#[test]
fn a_program_that_cannot_be_run_is_refused_before_any_game() {
    let home = Home::new();
    write_program(&home, "good", "#!/bin/sh\n: >played\n");
    home.write("folder/text", GOES_DOWN);
    for bad in ["no-such-bot", "./no-such-bot", "~/no-such-bot", "folder/text", "./folder"] {
        for command in ["sim --bot ./good", "watch --bot ./good", "watch --screensaver"] {
            let refusal = home.run(&format!("{command} --bot '{bad} 2>notes'")).failed(1);
            assert_contains(&refusal, &format!("--bot: could not start `{bad}`"));
        }
    }
    assert!(!home.path("played").exists());
}

#[test]
fn loading_is_neither_a_time_out_nor_thinking() {
    let game = game_of(&Home::new(), "sleep 0.5; read line; echo U", "--bot-timeout 50ms");
    assert_eq!((&game["outcome"], &game["think_ms"]), (&"died".into(), &0.0.into()));
}

#[test]
fn a_later_silence_is_a_forfeit_that_names_the_flag() {
    let game = game_of(&Home::new(), "read line; echo D; sleep 600", "--bot-timeout 50ms");
    assert_eq!((&game["outcome"], &game["steps"]), (&"forfeit".into(), &1.into()));
    assert_contains(game["reason"].as_str().unwrap(), "timeout of 0.05 s");
    assert_contains(game["reason"].as_str().unwrap(), "--bot-timeout");
}

#[test]
fn a_bot_has_time_to_save_and_its_next_run_finds_that() {
    let home = Home::new();
    let bot =
        "while read line; do echo U; done; count=$(cat count); sleep 0.2; echo x$count >count";
    home.run(&format!("sim --bot {} --games 3 --threads 1", quoted(bot))).ok();
    assert_eq!(fs::read_to_string(home.path("count")).unwrap(), "xxx\n");
}

#[test]
fn bots_that_never_leave_have_their_second_and_are_then_ended() {
    let home = Home::new();
    let bot = "while read line; do echo U; done; sleep 0.1; echo $$ >>saved; exec sleep 600";
    home.run(&format!("sim --bot {} --games 8", quoted(bot))).ok();
    let saved = fs::read_to_string(home.path("saved")).unwrap();
    assert_eq!(saved.lines().count(), 8);
    for process in saved.lines() {
        let probe = Command::new("sh").args(["-c", "kill -0 $0", process]).output().unwrap();
        assert!(!probe.status.success(), "{process} is still running");
    }
}

#[test]
fn a_bot_that_is_kept_alive_hears_of_each_ending_and_then_of_the_end() {
    let home = Home::new();
    let bot = r#"while read -r line; do
            case $line in *outcome*) echo "$line";; *) echo D >&3;; esac
        done 3>&1 >>heard; echo left >>heard"#;
    let flags = "--board 5x5 --games 3 --json --keep-alive";
    let games = home.run(&format!("sim --bot {} {flags}", quoted(bot))).json();
    let told =
        |game: &Value| format!(r#"{{"outcome":"died","score":{},"steps":5}}"#, game["score"]);
    let expected: Vec<String> = games.iter().map(told).chain(["left".to_owned()]).collect();
    assert_eq!(Vec::from_iter(fs::read_to_string(home.path("heard")).unwrap().lines()), expected);
}

#[test]
fn a_kept_bot_that_forfeits_is_started_again() {
    let games = Home::new().run("sim --bot 'read l; echo U; read l' --games 3 --json --keep-alive");
    let outcomes = games.json().into_iter().map(|game| game["outcome"].clone());
    assert_eq!(Vec::from_iter(outcomes), ["died", "forfeit", "died"]);
}
