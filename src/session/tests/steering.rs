//! What players of terminal snakes report: keys, pauses and windows.

use super::bench::{Bench, plan};
use crate::app::screens::Phase;
use crate::app::{Event, GamePlan, Ground, Opening};
use crate::config::Key;
use crate::game::Direction::{Down, Left, Right};
use crate::game::{Cell, Edges, Mode};

/// A snake in the top row, heading right, with its head on `4,0`.
fn running() -> Bench {
    let mut bench = Bench::playing(Mode::CLASSIC);
    bench.press("Right").wait(2);
    bench
}

fn head(bench: &Bench) -> Cell {
    bench.game().snake().head()
}

#[test]
fn a_game_waits_for_a_key_that_does_not_kill() {
    let mut bench = Bench::playing(Mode::CLASSIC);
    bench.press("Up Left Enter").wait(5).shows("Press an arrow key");
    assert_eq!((bench.game().steps(), bench.app.tick_period()), (0, None));
    assert_eq!(head(bench.press("Down")), Cell::new(1, 1));
    assert_eq!(bench.app.tick_period().unwrap().as_millis(), 100);
    bench.press("Space Space Up").wait(5);
    assert_eq!((bench.phase(), bench.game().steps()), (Phase::Ready, 1));
}

#[test]
fn a_reversal_does_nothing() {
    assert_eq!(head(running().press("Left").wait(1)), Cell::new(5, 0));
}

#[test]
fn two_keys_in_one_tick_make_a_u_turn() {
    let mut bench = running();
    bench.press("Down Left").shows("▼");
    assert_eq!([(); 2].map(|()| head(bench.wait(1))), [Cell::new(4, 1), Cell::new(3, 1)]);
}

#[test]
fn mashing_queues_three_turns_and_no_repeats() {
    let mut bench = running();
    bench.press("Right Right Down Down Up Left Left Right Down Right Up Left");
    assert_eq!(
        [(); 5].map(|()| bench.wait(1).game().snake().heading()),
        [Down, Left, Down, Down, Down]
    );
}

#[test]
fn letters_steer_in_either_case() {
    for keys in ["s d", "S D", "j l", "J L"] {
        let mut bench = running();
        bench.press(keys);
        assert_eq!([(); 2].map(|()| bench.wait(1).game().snake().heading()), [Down, Right]);
    }
}

#[test]
fn cells_are_square() {
    let mut bench = Bench::themed(Opening::Play(plan(Mode::CLASSIC)), "ascii");
    let place = |bench: &Bench| {
        bench.screen().lines().enumerate().find_map(|(y, line)| Some((line.find('H')?, y))).unwrap()
    };
    let (x, y) = place(&bench);
    assert_eq!(place(bench.press("Right Down").wait(1)), (x + 2, y + 1));
}

#[test]
fn a_shrunk_window_pauses_says_what_it_needs_and_waits_to_be_asked() {
    let mut bench = running();
    bench
        .resize(30, 10)
        .shows("Needs 44x15")
        .resize(1, 1)
        .press("Down")
        .wait(5)
        .resize(0, 0)
        .screen();
    bench.resize(80, 24).wait(5).shows("Paused");
    assert_eq!(head(&bench), Cell::new(4, 0));
    assert_eq!(head(bench.press("Down")), Cell::new(4, 1));
}

#[test]
fn a_huge_window_has_the_board_in_its_middle() {
    let mut bench = Bench::themed(Opening::Play(plan(Mode::CLASSIC)), "ascii");
    let screen = bench.resize(467, 145).screen();
    let (y, line) = screen.lines().enumerate().find(|(_, line)| line.contains('*')).unwrap();
    assert!(
        line.find('*').unwrap().abs_diff((467 - 50) / 2) <= 1 && y.abs_diff((145 - 20) / 2) <= 1
    );
}

#[test]
fn a_fitted_board_fills_the_window() {
    let mut bench = Bench::new(Opening::Play(GamePlan {
        ground: Ground::Fit(Edges::Solid),
        ..plan(Mode::CLASSIC)
    }));
    bench.shows("Classic 25x21").resize(467, 145).press("Space r").shows("Classic 218x142");
}

#[test]
fn losing_focus_pauses_a_person_and_not_a_pilot() {
    assert_eq!(running().send(Event::Distracted).phase(), Phase::Paused);
    assert!(running().press("Tab").send(Event::Distracted).app.tick_period().is_some());
    assert!(running().press("Tab").send(Event::Suspended).app.tick_period().is_none());
}

#[test]
fn esc_only_pauses() {
    assert_eq!(running().press("Esc Esc Esc").phase(), Phase::Paused);
}

#[test]
fn keys_still_held_do_not_dismiss_game_over() {
    running()
        .crash()
        .press("Right Right d l Space Tab Esc")
        .shows("Game over")
        .press("r")
        .shows("Press an arrow key");
}

#[test]
fn a_rebound_key_works_shows_in_the_footer_and_is_saved() {
    let mut bench = Bench::new(Opening::Title);
    bench
        .press("End Up Enter")
        .press(&"Down ".repeat(11))
        .press("Enter q")
        .shows("q is already the key for quit");
    bench
        .press("Enter")
        .send(Event::Key(Key::Char('Ж')))
        .press("Esc Home Enter Right")
        .shows("ж pause");
    assert_eq!(
        [bench.press("Space").phase(), bench.press("ж").phase()],
        [Phase::Running, Phase::Paused]
    );
    let file = std::fs::read_to_string(bench.folder.path().join("settings.toml")).unwrap();
    assert!(file.ends_with("version = 1\n\n[keys]\npause = [\"ж\"]\n"), "{file}");
}
