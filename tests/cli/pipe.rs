//! `zmica pipe`.

use std::fs;
use std::io::{Read, Write};
use std::process::{Child, Stdio};

use zmica::{Direction, Zmica};

use crate::common::{Home, assert_contains, in_repository};

const UNKNOWN: &str = "Nepoznat pravac kretanja\n";

fn fixture(name: &str) -> String {
    fs::read_to_string(in_repository("tests/fixtures/pipe").join(name)).unwrap()
}

fn spawn(home: &Home, flags: &[&str]) -> Child {
    let mut command = home.command();
    command.arg("pipe").args(flags);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn the_transcripts_match_byte_for_byte() {
    let files = fs::read_dir(in_repository("tests/fixtures/pipe")).unwrap();
    let files: Vec<String> = files.map(|f| f.unwrap().file_name().into_string().unwrap()).collect();
    let names: Vec<&str> = files.iter().filter_map(|file| file.strip_suffix(".in")).collect();
    assert_eq!(names.len(), 8);
    for name in names {
        let part = |ending: &str| fixture(&format!("{name}.{ending}"));
        let ran = Home::new().feed(&format!("pipe {}", part("args")), part("in"));
        assert_eq!(ran.stderr, UNKNOWN.repeat(if name == "unknown-command" { 2 } else { 0 }));
        assert_eq!(ran.ok(), part("out"), "{name}");
    }
}

#[test]
fn the_type_plays_the_same_game_and_stays_over() {
    let mut game = Zmica::<5>::default();
    let mut boards = vec![game.to_string()];
    for direction in fixture("onto-the-tail.in").chars().filter_map(Direction::from_letter) {
        if game.step(direction) {
            boards.push(game.to_string());
        }
    }
    let transcript = format!("{}Kraj igre!\nSkor: {}\n", boards.join("\n"), game.score());
    assert_eq!(transcript, fixture("onto-the-tail.out"));
    assert_eq!(Direction::ALL.map(|direction| game.step(direction)), [false; 4]);
    assert_eq!(Some(&game.to_string()), boards.last());
}

#[test]
fn text_is_read_as_characters_however_it_was_saved() {
    let marked = format!("\u{feff}{}", fixture("example.in").replace('\n', "\u{a0}\r\n"));
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [marked.into_bytes(), utf16] {
        assert_eq!(Home::new().feed("pipe", input).ok(), fixture("example.out"));
    }
    assert_eq!(Home::new().feed("pipe", "đ뱀").stderr, UNKNOWN.repeat(2));
    assert_eq!(Home::new().feed("pipe", b"\xffD\xc4").stderr, UNKNOWN.repeat(2));
}

#[test]
fn quiet_always_ends_with_the_score() {
    let quiet = |flags: &str, input| Home::new().feed(&format!("pipe --quiet {flags}"), input).ok();
    assert_eq!(quiet("", ""), "Skor: 1\n");
    assert_eq!(quiet("", "DxR"), "Skor: 3\n");
    assert_eq!(quiet("", "DRRRDLU and the rest is not read"), "Kraj igre!\nSkor: 4\n");
    assert_eq!(quiet("--size 1000000000 --seed 2147483646", "DDRR"), "Skor: 1\n");
}

#[test]
fn sizes_and_seeds_have_limits() {
    let home = Home::new();
    assert_eq!(home.feed("pipe --size 1", "R").ok(), "G \nKraj igre!\nSkor: 1\n");
    assert_eq!(home.run("pipe --size 1000").ok().len(), 2001 * 1000);
    assert_contains(&home.run("pipe --size 1001").failed(1), "too large to print");
    for flags in ["--size 0", "--quiet --size 1000000001", "--seed 2147483647"] {
        assert_contains(&home.run(&format!("pipe {flags}")).failed(2), "is not in");
    }
}

#[test]
fn a_board_answers_each_command_and_a_closed_output_ends_the_game_quietly() {
    let home = Home::new();
    let mut child = spawn(&home, &[]);
    let (mut input, mut output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut seen = [0; 55 + 56];
    output.read_exact(&mut seen[..55]).unwrap();
    input.write_all(b"D").unwrap();
    output.read_exact(&mut seen[55..]).unwrap();
    assert!(fixture("example.out").as_bytes().starts_with(&seen));

    drop(output);
    while input.write_all(b"x").is_ok() {}
    let ended = child.wait_with_output().unwrap();
    let said = String::from_utf8(ended.stderr).unwrap();
    assert_eq!((ended.status.code(), said.replace(UNKNOWN, "")), (Some(0), String::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn ten_million_commands_take_no_more_memory_than_a_hundred_thousand() {
    use std::io::{BufRead, BufReader};

    let home = Home::new();
    let mut child = spawn(&home, &["--quiet", "--size", "1000"]);
    let mut complaints = BufReader::new(child.stderr.take().unwrap()).lines();
    let mut peak_kilobytes_after = |commands: usize| -> u64 {
        // The complaint about the last character shows that all before it have been played.
        let input = "RDLU".repeat(commands / 4) + "x";
        child.stdin.as_ref().unwrap().write_all(input.as_bytes()).unwrap();
        complaints.next().unwrap().unwrap();
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        peak.trim().trim_end_matches(" kB").parse().unwrap()
    };
    let (early, late) = (peak_kilobytes_after(100_000), peak_kilobytes_after(10_000_000));
    assert!(late < early + 1000, "the peak grew from {early} kB to {late} kB");
    assert_eq!(child.wait_with_output().unwrap().stdout, b"Skor: 1\n");
}

#[cfg(unix)]
#[test]
fn on_a_terminal_each_board_replaces_the_last() {
    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    let terminal = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new("sh");
    command.args(["-c", r#"echo DxU | "$0" pipe"#, env!("CARGO_BIN_EXE_zmica")]);
    let mut child = terminal.slave.spawn_command(command).unwrap();
    drop(terminal.slave);
    let mut shown = String::new();
    terminal.master.try_clone_reader().unwrap().read_to_string(&mut shown).unwrap();
    assert!(child.wait().unwrap().success());

    let example = fixture("example.out");
    let (start, after_down) = (&example[..55], &example[56..111]);
    assert_eq!(
        shown.replace("\r\n", "\n").split("\x1b[2J\x1b[H").collect::<Vec<_>>(),
        ["", start, after_down, &format!("{UNKNOWN}{after_down}Kraj igre!\nSkor: 2\n")]
    );
}
