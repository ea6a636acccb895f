//! Why a snake lost, in the viewer.

use chrono::DateTime;

use super::harness::Harness;
use crate::app::Opening;
use zmica_core::game::Direction;
use zmica_core::game::arena::{Arena, ArenaSetup, FoodRule, RuleSet};
use zmica_core::game::{Edges, Size};
use zmica_core::pilot::arena::ArenaPilot;
use zmica_core::replay::{AnyReplay, Round, Steering};

/// `ana` is the cautious pilot, and `bob` goes up until he is out.
fn lost_round() -> Opening {
    let rules = RuleSet::standard(Edges::Solid);
    let setup = ArenaSetup::new(Size::ARENA, rules, 2, FoodRule::BATTLESNAKE, 1).unwrap();
    let players = ["ana", "bob"].map(|name| (name.parse().unwrap(), Steering::Bot));
    let (mut arena, mut pilot) = (Arena::new(&setup), ArenaPilot::ALL[1].make());
    let mut round = Round::new(setup, players, DateTime::UNIX_EPOCH);
    while !arena.position().is_over() {
        let moves = [pilot.answer(&round.view(arena.position()), 0), Direction::Up];
        round.players[1].remarks.push(Some(std::time::Duration::from_millis(12)), "up we go");
        round.push(&moves);
        arena.play_turn(&moves);
    }
    Opening::Replay(Box::new(AnyReplay::Round(round)), None)
}

#[test]
fn a_paused_round_tells_of_the_losers_move_and_tab_of_the_next_snakes() {
    let mut harness = Harness::new(lost_round());
    harness.hides("The duelist").press("End").shows(": up, in 12 ms").shows("\"up we go\"");
    harness.shows("► up    loses at once").shows("hit the wall").hides("ask");
    harness.press("Tab").hides("up we go").hides("last chance").shows("ana won");
}

#[test]
fn an_open_move_has_a_chance_to_win_in_a_duel_and_a_share_of_the_points_in_a_crowd() {
    for (snakes, words) in [(2, "% to win"), (3, "% of the points")] {
        let rules = RuleSet::standard(Edges::Solid);
        let setup = ArenaSetup::new(Size::ARENA, rules, snakes, FoodRule::BATTLESNAKE, 1).unwrap();
        let names = ["ana", "bob", "cat"].into_iter().take(snakes);
        let players = names.map(|name| (name.parse().unwrap(), Steering::Bot));
        let mut round = Round::new(setup, players, DateTime::UNIX_EPOCH);
        round.push(&vec![Direction::Up; snakes]);
        let opening = Opening::Replay(Box::new(AnyReplay::Round(round)), None);
        Harness::new(opening).press("End").shows(words);
    }
}

#[test]
fn a_key_that_comes_before_the_duelists_answer_waits_for_it() {
    let mut harness = Harness::new(lost_round());
    harness.hold_reports().press("/").shows("Turn 0: up").shows("last chance: …");
    harness.release_reports().shows("► up    loses at once").hides("ana won");
}

#[test]
fn a_visitor_is_told_the_verdicts_and_saves_nothing() {
    let (mut harness, Opening::Replay(round, _)) = (Harness::visiting(), lost_round()) else {
        panic!()
    };
    harness.app.context.go(crate::app::Nav::Open(crate::screens::viewer_of(*round)));
    harness.wait(1).press("/").shows("► up    loses at once").hides("save");
    harness.press("Enter p").hides("Saved").hides("now");
}
