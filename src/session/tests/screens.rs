//! Each screen at 80x24.

use insta::assert_snapshot;

use super::bench::{Bench, plan};
use crate::app::{Event, GamePlan, Ground, Opening};
use crate::game::{Board, Edges, Level, Mode};
use crate::pilot::PilotChoice;
use crate::pilot::PilotKind;

/// The screens in the order that one visit meets them.
fn tour(theme: &str, mut look: impl FnMut(&str, String)) {
    let mut bench = Bench::themed(Opening::Title, theme);
    look("title", bench.wait(60).screen());
    look("play", bench.press("Enter").eat(12).screen());
    look("pause", bench.press("Space").screen());
    look("help", bench.press("?").screen());
    look("game_over", bench.press("Esc").eat(13).crash().screen());
    look("watch_greedy", bench.press("r Tab").wait(200).screen());
    look("breakout", bench.press("t Down Enter").eat(5).screen());
    look("league_game_over", bench.eat(6).crash().screen());
    look("leaderboard", bench.press("b e y").screen());
    look("classic_table", bench.press("Left").screen());
    look("viewer", bench.press("Enter PgDn PgDn Space").screen());
    look("mazes", bench.press("t Down Down Enter Down").screen());
    look("replays", bench.press("t End Up Up Up Enter").screen());
    look("statistics", bench.press("Esc Down Enter").screen());
    look("settings", bench.press("Esc Down Enter").screen());

    let drivers = [PilotKind::GREEDY, PilotKind::CAUTIOUS].map(PilotChoice::BuiltIn);
    let fitted = GamePlan { ground: Ground::Fit(Edges::Solid), ..plan(Mode::CLASSIC) };
    look("race", Bench::themed(Opening::Race(fitted, drivers), theme).wait(600).screen());
    let mut bench = Bench::themed(Opening::Watch(plan(Mode::CLASSIC)), theme);
    look("watch_champion", bench.press("p p v + + + + +").wait(150).screen());

    let rows = ["#".repeat(78), format!("#{:40}@{:35}#", "", "")].into_iter().chain(vec![
        format!(
            "#{:9}#{:66}#",
            "", ""
        );
        19
    ]);
    let level = Level::from_rows(&rows.collect::<Vec<_>>().join("\n"), "Wide", None).unwrap();
    let wide = GamePlan {
        ground: Ground::Board(Board::maze(level, Edges::Solid).unwrap()),
        ..plan(Mode::CLASSIC)
    };
    look("wide_maze", Bench::themed(Opening::Play(wide), theme).eat(4).screen());
}

#[test]
fn in_the_default_theme() {
    tour("default", |name, screen| assert_snapshot!(name, screen));
}

#[test]
fn in_the_ascii_theme() {
    tour("ascii", |name, screen| {
        assert!(screen.is_ascii(), "{screen}");
        if ["play", "wide_maze"].contains(&name) {
            assert_snapshot!(format!("ascii_{name}"), screen);
        }
    });
}

#[test]
fn a_large_window_zooms_in() {
    assert_snapshot!(Bench::playing(Mode::CLASSIC).resize(130, 42).eat(12).screen());
}

#[test]
fn a_pasted_megabyte_changes_no_screen_but_a_text_field() {
    let paste = |bench: &mut Bench| bench.send(Event::Paste("q\r\x1b[A".repeat(200_000))).screen();
    for menu_item in 0..10 {
        let mut bench = Bench::new(Opening::Title);
        let before = bench.press(&"Down ".repeat(menu_item)).press("Enter").screen();
        assert_eq!(paste(&mut bench), before);
    }
    let mut bench = Bench::playing(Mode::CLASSIC);
    assert!(paste(bench.eat(1).crash().press("n")).contains("anaq[Aq[A"));
    bench.press("Enter").shows("at most 16 columns");
}
