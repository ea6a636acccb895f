//! Signals that must not end or stop the program.

use std::fs;

use crate::common::{Home, assert_contains};
use crate::terminal::{DOWN, Terminal};

#[test]
fn a_hang_up_ends_sim_unless_it_runs_under_nohup() {
    let home = Home::new();
    home.write("bot.sh", "kill -s HUP $PPID; while read line; do echo D; done");
    let sim = r#""$ZMICA" sim --bot 'sh bot.sh' --bot-timeout 60 --games 50"#;
    assert_eq!(Terminal::shell(&home, &format!("exec {sim} 2>&-")).ends(), 129);
    assert_eq!(Terminal::shell(&home, &format!("exec nohup {sim} >table")).ends(), 0);
    assert_contains(&fs::read_to_string(home.path("table")).unwrap(), "50 games on 24x18");
}

#[test]
fn ctrl_z_only_pauses_where_no_shell_could_continue_the_game() {
    // The second is a script without job control, as `ssh -t` runs one.
    let play = r#""$ZMICA" play --wrap --theme ascii"#;
    for script in [format!("exec {play}"), format!("{play}; exit $?")] {
        let home = Home::new();
        let mut terminal = Terminal::shell(&home, &script);
        terminal.shows("Press an arrow key").type_in(DOWN).shows("Hv");
        terminal.type_in("\x1a").shows("Paused").type_in("q");
        assert_eq!(terminal.ends(), 0);
        let entries = String::from_utf8_lossy(&terminal.bytes).matches("\x1b[?1049h").count();
        assert_eq!(entries, 1, "the screen is never left, which would flicker");
    }
}
