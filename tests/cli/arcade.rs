//! The arcade in a real terminal: starting, ending, and what the terminal can do to it.

use crate::common::{Home, assert_contains, in_repository, quoted, replay_of};
use crate::terminal::{DOWN, RIGHT, Terminal, eventually};

/// A game that goes on until it is ended: the snake circles a board whose edges wrap.
const ENDLESS: &str = "play --wrap --name ana --theme ascii --speed 10";

fn running(home: &Home) -> Terminal {
    let mut terminal = Terminal::open(home, ENDLESS);
    terminal.shows("Press an arrow key").type_in(DOWN).shows("Hv");
    terminal
}

#[track_caller]
fn assert_recorded(home: &Home) {
    assert_eq!(home.run("rank ana --wrap --json").json()[0]["rank"], 1);
}

#[test]
fn a_newcomer_plays_and_finds_the_score_after_a_restart() {
    let home = Home::new();
    let mut first = Terminal::open(&home, "");
    first.shows("► Play").type_in("\r").shows("Press an arrow key").type_in(DOWN).shows("own name");
    first
        .type_in("n뱀 Đorđe\r")
        .until("the name", |screen| screen.contains("Đorđe") && !screen.contains("Your name"));
    first.type_in("q");
    assert_eq!(first.ends(), 0);

    let mut second = Terminal::open(&home, "");
    second
        .shows("뱀 Đorđe")
        .type_in("b")
        .shows("1 뱀 Đorđe")
        .type_in("\r")
        .shows("Hit the wall")
        .type_in("Q");
    assert_eq!(second.ends(), 0);
}

#[test]
fn however_it_ends_the_terminal_is_restored_and_the_game_is_kept() {
    for (keys, signal, code) in
        [("q", "", 0), ("\x03", "", 0), ("", "TERM", 143), ("", "HUP", 129), ("", "INT", 130)]
    {
        let home = Home::new();
        let mut terminal = running(&home);
        if signal.is_empty() {
            terminal.type_in(keys)
        } else {
            terminal.signal(signal)
        };
        assert_eq!(terminal.ends(), code);
        assert_recorded(&home);
        Terminal::open(&home, "").shows("► Continue").type_in("\r").shows("Paused");
    }
}

#[test]
fn a_closed_window_ends_the_program_with_the_score_saved() {
    let home = Home::new();
    running(&home).close().exit_code();
    assert_recorded(&home);
}

#[test]
fn a_hang_up_without_a_signal_ends_it_too() {
    let home = Home::new();
    // The signal goes to the session's leader, which ignores it and is not the game.
    let mut terminal =
        Terminal::shell(&home, &format!(r#"trap '' HUP; "$ZMICA" {ENDLESS}; exit 7"#));
    terminal.shows("Press an arrow key").type_in(DOWN).shows("Hv");
    assert_eq!(terminal.close().exit_code(), 7);
    assert_recorded(&home);
}

#[test]
fn ctrl_z_gives_the_terminal_back_and_fg_repaints_paused() {
    let home = Home::new();
    let mut terminal = Terminal::shell(
        &home,
        &format!(r#"set -m; "$ZMICA" {ENDLESS}; echo in the shell; read line; fg"#),
    );
    terminal
        .shows("Press an arrow key")
        .type_in(DOWN)
        .shows("Hv")
        .type_in("\x1a")
        .shows("in the shell");
    terminal.assert_restored();
    terminal.type_in("\n").shows("Paused").shows("Classic 24x18 wrap").type_in("q");
    assert_eq!(terminal.ends(), 0);
}

#[test]
fn a_suspended_game_can_be_ended_from_the_shell() {
    let home = Home::new();
    let script = format!(r#"set -m; "$ZMICA" {ENDLESS}; kill %1; bg; wait %1"#);
    let mut terminal = Terminal::shell(&home, &script);
    terminal.shows("Press an arrow key").type_in(DOWN).shows("Hv").type_in("\x1a");
    assert_eq!(terminal.ends(), 143);
    assert_recorded(&home);
}

#[test]
fn lost_focus_a_small_window_and_esc_only_pause() {
    let home = Home::new();
    let mut terminal = running(&home);
    terminal.type_in("\x1b[O").shows("Paused").type_in(RIGHT).shows("H>");
    terminal.resize(30, 9).shows("Needs 44x22").resize(467, 145).shows("Paused");
    terminal.resize(80, 24).type_in(" ").shows("to go on").type_in("\x1b").shows("Paused");
}

#[test]
fn a_window_that_is_back_at_its_old_size_is_repainted() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, "play");
    terminal
        .shows("quit")
        .type_in(" ")
        .shows("Paused")
        .shows("go on  r restart")
        .signal("STOP")
        .resize(10, 3)
        .resize(80, 24);
    assert!(!terminal.text().contains("Paused"));
    terminal.signal("CONT").shows("Paused");
}

#[test]
fn a_pasted_megabyte_is_text_and_not_keys() {
    let home = Home::new();
    let paste = format!("\x1b[200~{}\x1b[201~", "quit\r\t".repeat(175_000));
    let mut terminal = running(&home);
    terminal.type_in(" ").shows("Paused").type_in(&paste).type_in("b").shows("Leaderboard");
    terminal
        .type_in(&paste)
        .type_in("/")
        .type_in(&paste)
        .shows("nobody's name starts so")
        .type_in("\r");
    terminal.type_in(&"x".repeat(1 << 20)).type_in("q");
    assert_eq!(terminal.ends(), 0);
    assert_recorded(&home);
}

#[test]
fn a_terminal_that_stops_reading_stops_neither_keys_nor_saving() {
    let home = Home::new();
    let mut terminal = running(&home);
    // This repaint is far more than a terminal's buffer holds, and nobody reads it for now.
    terminal.resize(600, 300).type_in("\x0ct");
    eventually("the game is recorded", || home.run("rank ana --wrap").code == Some(0));
    terminal.shows("Continue").type_in("q");
    assert_eq!(terminal.ends(), 0);
}

#[test]
fn a_terminal_that_reads_again_only_after_the_end_is_restored() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, "");
    // Once the start of this repaint shows, the rest of it is waiting to be read.
    let so_far = terminal.shows("quit").bytes.len();
    terminal.resize(500, 300).until_bytes(so_far + 20_000);
    assert_eq!(terminal.type_in("q").child.exit_code(), 0);
    assert_eq!(terminal.ends(), 0);
}

#[test]
fn without_a_terminal_or_with_bad_flags_it_says_so() {
    let home = Home::new();
    for command in ["", "play", "watch"] {
        assert_contains(&home.run(command).failed(1), "needs a terminal");
    }
    assert_contains(&home.run("play --name Greedy").failed(2), "a pilot's name");
    assert_contains(&home.run("play --mode breakout --speed 1").failed(1), "fixed speed");
    assert_contains(&home.run("play --theme dusk").failed(1), "expected one of the themes");
    Terminal::open(&home, "play --board 100x60").shows("Needs 102x34");
}

#[test]
fn no_color_and_the_ascii_theme_send_no_colour() {
    let home = Home::new();
    for (script, is_ascii) in
        [(r#"NO_COLOR=1 "$ZMICA" watch"#, false), (r#""$ZMICA" watch --theme ascii"#, true)]
    {
        let mut terminal = Terminal::shell(&home, script);
        terminal.shows("to food").type_in("b").shows("Leaderboard").type_in("q").ends();
        assert!(!String::from_utf8_lossy(&terminal.bytes).contains("8;5;"));
        assert_eq!(terminal.bytes.is_ascii(), is_ascii);
    }
}

#[test]
fn flags_win_over_the_settings_file() {
    let home = Home::new();
    home.write("config/settings.toml", "name = 'Filed'\nboard = '10x12'\nedges = 'wrap'");
    Terminal::open(&home, "play").shows("Classic 10x12 wrap").shows("Filed");
    Terminal::open(&home, "play --board 8x8 --no-wrap --name Flagged")
        .shows("Classic 8x8  ")
        .shows("Flagged");
}

#[test]
fn the_champion_wins_a_watched_game_and_the_screensaver_ends_at_any_key() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, "watch --pilot champion --board 8x8");
    terminal
        .shows("The win is certain")
        .type_in("++++++++")
        .shows("Board full")
        .type_in("q")
        .ends();
    assert_eq!(home.run("rank champion --json").json()[0]["score"], 62);
    assert_eq!(
        Terminal::open(&home, "watch --screensaver --theme ascii")
            .shows("$")
            .type_in("\x18")
            .ends(),
        0
    );
}

#[test]
fn a_bot_races_and_a_silent_one_neither_freezes_the_screen_nor_outlives_it() {
    let home = Home::new();
    home.write("greedy.sh", "while read line; do echo D; done");
    Terminal::open(&home, "watch --bot 'sh greedy.sh' --vs greedy")
        .shows("my greedy")
        .shows("Hit the wall");
    Terminal::open(&home, "watch --bot 'sh -c \"echo oops >&2; exit 3\"'")
        .shows("forfeits")
        .shows("oops");

    home.write("silent.sh", "echo $$ > draft; mv draft pid; exec sleep 600");
    let mut terminal = Terminal::open(&home, "watch --bot 'sh silent.sh' --bot-timeout 600");
    eventually("the bot has started", || home.path("pid").exists());
    assert_eq!(terminal.type_in("?").shows("Help").type_in("q").ends(), 0);
    let mut probe = std::process::Command::new("sh");
    probe.current_dir(home.path("")).args(["-c", "kill -0 $(cat pid) 2>/dev/null"]);
    eventually("the bot is gone", || !probe.status().unwrap().success());
}

#[test]
fn an_open_leaderboard_notices_another_window() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, "");
    terminal.shows("► Play").type_in("b").shows("season 1");
    home.run("season").ok();
    home.write("game.json", replay_of("bob", 1, 3));
    home.run("replay import game.json").ok();
    // The new table's tab is one more than the row holds.
    terminal.shows("season 2").shows("24x18  ►").type_in("\t").shows("Classic 6x6");
}

#[test]
fn a_replay_file_plays() {
    let file = quoted(in_repository("tests/fixtures/v1/replay.json"));
    Terminal::open(&Home::new(), &format!("replay {file}"))
        .shows("Replay")
        .type_in("\x1b[F")
        .shows("Hit the wall");
}

#[test]
fn the_prompt_suggests_an_id_and_ends_with_the_input() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, "rank -");
    let prompt = terminal.shows("to end:").text();
    let id = prompt.split(['(', ')']).nth(1).unwrap().strip_prefix("try ").unwrap();
    assert_eq!(
        terminal.type_in(&format!("{id}\n")).shows("Looked up in").type_in("\x04").ends(),
        0
    );
}

#[test]
fn a_bots_death_is_held_with_its_notes_and_the_line_that_it_was_sent() {
    let home = Home::new();
    let bot = r#"while read -r line; do
        n=$((n + 1)); echo "$line" >>sent; printf 'thought\033[2J %s\n' $n >&2; echo D
    done"#;
    home.write("diver.sh", bot);
    let mut terminal = Terminal::open(&home, "watch --bot 'sh diver.sh' --board 5x5");
    terminal.shows("Move 5 of 5").shows("Hit the wall").shows("thought?[2J 5");
    terminal.type_in(",,,,.").shows("Move 3 of 5").shows("thought?[2J 3");
    terminal.type_in("\r").shows("Saved as");
    let is_case = |path: &std::path::PathBuf| path.to_string_lossy().contains("diver-move-3-");
    let mut files = std::fs::read_dir(home.path("")).unwrap().map(|file| file.unwrap().path());
    let saved = std::fs::read_to_string(files.find(is_case).unwrap()).unwrap();
    let sent = || std::fs::read_to_string(home.path("sent")).unwrap();
    assert_eq!(sent().split_inclusive('\n').nth(2), Some(saved.as_str()));
    assert_eq!(sent().lines().count(), 5);
    terminal.type_in(" ").shows("Move 5 of 5");
    assert_eq!(sent().lines().count(), 10);
}
