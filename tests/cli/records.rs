//! What comes from outside, and faults of the disk, cost no record.

use crate::common::{Home, assert_contains};

#[test]
fn an_escape_sequence_in_an_argument_is_shown_as_text() {
    let home = Home::new();
    for line in ["play --name", "play --board", "rank --mode", "rank --level", "replay verify", ""]
    {
        let mut command = home.command();
        command.args(line.split_whitespace()).arg("a\x1b[2J\x07").env("CLICOLOR_FORCE", "1");
        let said = String::from_utf8(command.output().unwrap().stderr).unwrap();
        assert_contains(&said, "a?[2J?");
        assert!(!said.contains(['\x1b', '\x07']), "{said:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_empty_variable_is_unset() {
    let home = Home::new();
    let mut command = home.command();
    command
        .env("ZMICA_DATA_DIR", "")
        .env("ZMICA_CONFIG", "")
        .env("XDG_DATA_HOME", home.path("xdg"));
    assert!(command.arg("rank").output().unwrap().status.success());
    assert!(home.path("xdg/zmica/scores.sqlite").exists());
}
