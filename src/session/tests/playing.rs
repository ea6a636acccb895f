//! Who is ranked for what, and what is kept.

use super::bench::{Bench, plan};
use crate::app::screens::{Phase, Screen};
use crate::app::{Event, GamePlan, Opening};
use crate::game::Mode;

fn table(rows: &[(&str, u32)]) -> Vec<(String, u32)> {
    rows.iter().map(|&(name, score)| (name.to_owned(), score)).collect()
}

#[test]
fn a_score_is_ranked_and_can_be_moved_to_another_name() {
    let mut bench = Bench::playing(Mode::CLASSIC);
    bench.eat(2).crash().press("r").eat(3).crash().shows("New best!");
    assert_eq!(bench.classic_table(), table(&[("ana", 3)]));
    bench.press("n Backspace Backspace Backspace G r e e d y Enter").shows("is a pilot's name");
    bench.press("Esc n q ? b Space Đ Enter").shows("1st of 2");
    assert_eq!(bench.classic_table(), table(&[("anaq?b Đ", 3), ("ana", 2)]));
}

#[test]
fn tab_ranks_what_was_scored_alone_and_nothing_after_it() {
    let mut bench = Bench::playing(Mode::CLASSIC);
    bench
        .eat(2)
        .press("Tab")
        .shows("assisted")
        .wait(60)
        .press("Tab")
        .shows("Press an arrow key to go on");
    bench.press("Tab").wait(5000).shows("What you scored alone counts: 2.");
    assert!(bench.game().apples() > 2);
    assert_eq!(bench.classic_table(), table(&[("ana", 2)]));
    assert!(bench.pilots.is_empty(), "every pilot is dismissed");
}

#[test]
fn a_pilots_whole_game_is_ranked_as_a_bot_and_a_shared_one_is_not() {
    let mut bench = Bench::new(Opening::Watch(plan(Mode::CLASSIC)));
    assert_eq!(bench.app.tick_period().unwrap().as_millis(), 30);
    bench.wait(2000);
    let Screen::Watch(watch) = bench.app.top() else { panic!("watching goes on") };
    let best = watch.tally.best.0;
    assert!(watch.tally.games > 1);
    assert_eq!(bench.classic_table(), table(&[("greedy (bot)", best)]));
    bench.press("Space r").wait(5).press("p").wait(2000).shows("two pilots").send(Event::Quit);
    assert_eq!(bench.classic_table(), table(&[("greedy (bot)", best)]));
}

#[test]
fn a_paused_pilot_steps_once() {
    let mut bench = Bench::new(Opening::Watch(plan(Mode::CLASSIC)));
    assert_eq!(bench.press(". Space . .").wait(9).game().steps(), 2);
}

#[test]
fn a_chosen_seed_another_day_and_the_shows_rank_nothing() {
    let seeded = GamePlan { seed: Some(1), ..plan(Mode::CLASSIC) };
    let mut benches = [
        Opening::Play(seeded.clone()),
        Opening::Watch(seeded),
        Opening::Title,
        Opening::Screensaver(plan(Mode::CLASSIC)),
    ]
    .map(Bench::new);
    benches[0].eat(1).crash().shows("Not ranked: chosen seed");
    for bench in &mut benches {
        assert_eq!(bench.wait(1000).press("t").classic_table(), []);
    }
    let day = GamePlan { day: Some("2020-02-02".parse().unwrap()), ..plan(Mode::CHAMPIONS) };
    Bench::new(Opening::Play(day)).eat(1).crash().shows("Not ranked: another day");
}

#[test]
fn a_game_that_is_left_is_ranked_and_continues_once_as_it_was() {
    let mut bench = Bench::playing(Mode::CLASSIC);
    let before = format!("{:?}", bench.eat(3).game().snake().cells().collect::<Vec<_>>());
    let food = bench.game().food();
    assert_eq!(bench.press("t").shows("Continue").classic_table(), table(&[("ana", 3)]));
    assert_eq!(bench.press("Up Enter").phase(), Phase::Paused);
    assert_eq!(
        (format!("{:?}", bench.game().snake().cells().collect::<Vec<_>>()), bench.game().food()),
        (before, food)
    );
    assert!(!bench.eat(4).crash().press("t").screen().contains("Continue"));
    bench.press("End Up Up Enter");
    let [ana] = &bench.app.shared.statistics.as_ref().unwrap()[..] else {
        panic!("one person played")
    };
    assert_eq!((ana.games, ana.apples), (1, 4));
}

#[test]
fn the_leaderboard_pauses_the_game_and_esc_returns_to_it() {
    let mut bench = Bench::playing(Mode::CLASSIC);
    bench
        .eat(1)
        .press("b")
        .shows("(sim)")
        .press("Left")
        .shows("Nobody has a score in Classic 24x18");
    assert_eq!((bench.wait(9).press("Esc").phase(), bench.game().apples()), (Phase::Paused, 1));
}

#[test]
fn the_leaderboard_finds_filters_and_asks_before_a_season() {
    let mut bench = Bench::playing(Mode::BREAKOUT);
    bench
        .eat(6)
        .crash()
        .press("b End")
        .shows("2,001st of 2,001")
        .press("Home PgDn Down")
        .shows("12th of");
    bench.press("/ # 1 , 5 0 0").shows("1,500th of").press("Esc").shows("12th of");
    bench.press("/ A n a Enter").shows("╭ ana ").press("Home m").shows("╭ ana ");
    assert_eq!(
        bench.press("f").screen().lines().take(12).filter(|line| line.contains("(sim)")).count(),
        0
    );
    bench.press("e n").shows("season 1").press("e y").shows("season 2").shows("▼").shows("╭ ana ");
}

#[test]
fn a_replay_steps_seeks_and_is_taken_over_unranked() {
    let mut bench = Bench::playing(Mode::CLASSIC);
    let steps = bench.eat(3).crash().game().steps();
    bench
        .press("b Enter Space . . . ,")
        .shows(" 2 of")
        .press("End")
        .shows(&format!("{steps} of {steps}"))
        .shows("Hit the wall");
    assert_eq!(bench.press("Home . Tab").shows("assisted").game().steps(), 1);
    assert_eq!(bench.eat(5).crash().classic_table(), table(&[("ana", 3)]));
}

#[test]
fn todays_best_runs_beside_you_as_a_ghost() {
    let mut bench = Bench::playing(Mode::CLASSIC);
    assert!(!bench.eat(1).crash().press("c").shows("Champions League").screen().contains('░'));
    bench.eat(3).crash().press("r Down Right").wait(3).shows("░░");
    assert!(!bench.press("g").screen().contains('░'));
}
