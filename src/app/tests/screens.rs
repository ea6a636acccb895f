//! Each screen at 80x24.

use chrono::TimeDelta;
use insta::assert_snapshot;

use super::harness::{Harness, TITLE_PATHS, plan};
use crate::app::{Event, Opening};
use crate::gameplay::{BoardPlan, GamePlan};
use crate::screens::Screensaver;
use crate::widgets::Window;
use zmica_core::game::{Board, Edges, Level, Mode};
use zmica_core::pilot::PilotKind;
use zmica_core::testing::variant;
use zmica_match::Steerer;

/// The screens in the order that one visit meets them.
fn tour(theme: &str, mut look: impl FnMut(&str, &mut Harness)) {
    let mut harness = Harness::themed(Opening::Title, theme);
    look("title", harness.wait(60));
    look("play", harness.with_pilot_marks().press("Enter").eat(12));
    look("pause", harness.press("Space"));
    look("help", harness.press("?"));
    look("game_over", harness.press("Esc").eat(13).crash());
    look("watch_greedy", harness.press("r Tab").wait(200));
    look("breakout", harness.open("More games/Breakout").eat(5));
    look("league_game_over", harness.eat(6).crash());
    look("leaderboard", harness.press("b e y"));
    look("classic_table", harness.press("Left"));
    look("viewer", harness.press("Enter PgDn PgDn Space"));
    look(
        "ways",
        harness
            .open("More games/Mazes and twists")
            .press("Down Right Right Down Down Down Right Down Right Down Down Right"),
    );
    look("replays", harness.open("Records/Replays"));
    look("statistics", harness.open("Records/Statistics"));
    look("settings", harness.press("Esc").open("Settings"));
    look("arena_setup", harness.open("Arena").press("Down Right Right Down Left"));
    look("arena", harness.press("Enter").wait(12));
    look("arena_result", harness.wait(2000));
    look("round_viewer", harness.press("i PgDn"));
    look("players", harness.press("t t u"));
    look("name_prompt", harness.press("Esc n"));

    let drivers = [PilotKind::GREEDY, PilotKind::CAUTIOUS].map(Steerer::SoloPilot);
    let fitted = GamePlan { board: BoardPlan::Fit(Edges::Solid), ..plan(Mode::CLASSIC) };
    look("race", Harness::themed(Opening::Race(fitted, Box::new(drivers)), theme).wait(600));
    let mut harness = Harness::themed(Opening::Watch(plan(Mode::CLASSIC)), theme);
    look("watch_champion", harness.press("p p v + + + + +").wait(150));

    let rows = ["#".repeat(78), format!("#{:40}@{:35}#", "", "")].into_iter().chain(vec![
        format!(
            "#{:9}#{:66}#",
            "", ""
        );
        19
    ]);
    let level = Level::from_rows(&rows.collect::<Vec<_>>().join("\n"), "Wide", None).unwrap();
    let wide = GamePlan {
        board: BoardPlan::Exact(Board::maze(level, Edges::Solid).unwrap()),
        ..plan(Mode::CLASSIC)
    };
    look("wide_maze", Harness::themed(Opening::Play(wide), theme).eat(4));
}

#[test]
fn in_the_default_theme() {
    tour("default", |name, harness| assert_snapshot!(name, harness.styled_screen()));
}

#[test]
fn in_the_ascii_theme() {
    tour("ascii", |name, harness| {
        let screen = harness.screen();
        assert!(screen.is_ascii(), "{screen}");
        if ["play", "wide_maze", "arena"].contains(&name) {
            assert_snapshot!(format!("ascii_{name}"), screen);
        }
    });
}

#[test]
fn a_large_window_zooms_in() {
    assert_snapshot!(Harness::playing(Mode::CLASSIC).resize(130, 42).eat(12).screen());
}

#[test]
fn a_pasted_megabyte_changes_no_screen_but_a_text_field() {
    let paste =
        |harness: &mut Harness| harness.send(Event::Paste("q\r\x1b[A".repeat(200_000))).screen();
    for path in TITLE_PATHS {
        let mut harness = Harness::new(Opening::Title);
        let before = harness.open(path).screen();
        assert_eq!(paste(&mut harness), before);
    }
    let mut harness = Harness::playing(Mode::CLASSIC);
    assert!(paste(harness.eat(1).crash().press("n")).contains("q[Aq[A"));
    harness.press("Enter").shows("at most 16 columns");
}

#[test]
fn every_screen_works_in_the_smallest_window() {
    tour("default", |name, harness| {
        if !["race", "wide_maze", "name_prompt"].contains(&name) {
            // A resize pauses a game, so the small frame is drawn behind the app's back.
            let usual = std::mem::replace(&mut harness.app.context.window, Window::SMALLEST);
            harness.send(Event::RankingsChanged).hides("Needs").shows("quit");
            harness.app.context.window = usual;
        }
    });
}

#[test]
fn a_maze_too_large_for_the_preview_shows_whole() {
    let mut harness = Harness::new(Opening::Title);
    let levels = harness.folder.path().join("levels");
    let (edge, row) = ("#".repeat(400), format!("#{:391}########\n", ""));
    std::fs::create_dir(&levels).unwrap();
    let text = format!("start\n{edge}\n#@{}{}{edge}\nend\n", &row[2..], row.repeat(37));
    std::fs::write(levels.join("wide.nsnake"), text).unwrap();
    let screen =
        harness.open("More games/Mazes and twists").press("Down Left").shows("398x38").screen();
    assert!(screen.lines().nth(2).unwrap().ends_with("   █"), "the far wall shows:\n{screen}");
}

#[test]
fn game_over_leaves_the_panel_whole() {
    let mut harness = Harness::playing(Mode::BREAKOUT);
    harness.press("Down").wait(6).press("Left").crash().shows("Game over");
    harness.shows(" Apples ").shows(" Room ").shows(" Player ").shows(" Points ");
}

#[test]
fn at_60x20_the_status_line_has_no_stray_bold_and_the_title_works() {
    let mut harness = Harness::playing(Mode::CLASSIC);
    let screen = harness.resize(60, 20).eat(2).screen();
    let (y, x) =
        (0..).zip(screen.lines()).find_map(|(y, line)| Some((y, line.find("Apples")?))).unwrap();
    let buffer = harness.buffer();
    assert!((x..x + 6).all(|x| buffer[(x as u16, y)].modifier.is_empty()));
    harness.crash().press("t").hides("Needs").shows("Settings");
}

#[test]
fn q_quits_from_a_search_that_the_window_is_too_small_for() {
    let mut harness = Harness::new(Opening::Title);
    assert!(harness.press("b /").resize(30, 10).shows("press q").press("q").app.has_quit());
}

#[test]
fn the_screensaver_fills_any_window_in_a_few_minutes() {
    for (theme, columns, rows) in
        [("default", 44, 15), ("default", 160, 45), ("mono", 467, 145), ("ascii", 160, 45)]
    {
        let fitted = GamePlan { board: BoardPlan::Fit(Edges::Solid), ..plan(Mode::CLASSIC) };
        let mut harness = Harness::themed(Opening::Screensaver(fitted), theme);
        let saver = harness.resize(columns, rows).app.top::<Screensaver>().unwrap();
        let (cells, pace) = (saver.size().area() as f64, saver.pace());
        // The champion takes 8,633 steps for 400 cells and 35,217 for 900.
        let seconds =
            cells * cells / 21.0 * pace.period().as_secs_f64() / pace.steps_a_tick() as f64;
        assert!((100.0..360.0).contains(&seconds), "{seconds} s at {columns}x{rows}");
    }
}

#[test]
fn no_line_of_a_menu_has_its_explanation_cut() {
    for mut harness in [Harness::new(Opening::Title), Harness::visiting()] {
        for path in ["More games", "Records", "More games/Mazes and twists", "Settings"] {
            harness.open(path);
            (0..20).for_each(|_| _ = harness.press("Down").hides("…"));
        }
        harness.press("t");
        (0..12).for_each(|_| _ = harness.press("Down").hides("…"));
    }
}

#[test]
fn a_long_name_or_table_cuts_no_word_of_the_title() {
    let variant = variant(10, &["walls", "bonus", "faster"]);
    let mut harness = Harness::new(Opening::Play(GamePlan { variant, ..plan(Mode::CLASSIC) }));
    harness.eat(1).press("t").shows("…").press("n").press(&["w"; 16].join(" ")).press("Enter");
    for _ in 0..2 {
        harness.now += TimeDelta::days(1);
        harness.open("Today's challenge").eat(1).crash();
    }
    harness.press("t").shows("w · Bronze").hides("days in");
}
