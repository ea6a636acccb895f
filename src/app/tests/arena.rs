//! People and pilots in the arena.

use tokio::sync::mpsc::unbounded_channel;

use super::harness::Harness;
use crate::app::{Context, Effect, Event, MatchCommand, Opening, Report, StoreJob};
use crate::gameplay::{LiveMatch, MatchPlan, RulesPlan};
use crate::screens::ArenaMatch;
use crate::services::Reporter;
use zmica_core::game::Direction::{Down, Left, Right, Up};
use zmica_core::game::arena::{Position, RuleSet};
use zmica_core::game::{Edges, Size};
use zmica_core::pilot::arena::ArenaPilot;
use zmica_core::replay::{Round, Steering};
use zmica_match::{Seat, Steerer};
use zmica_store::Whose;

const COUNTDOWN: usize = 3;

fn match_of(names: &[&str]) -> Harness {
    match_on(Size::clamped(11, 11), Edges::Wrap, names)
}

/// A seat that has no pilot's name is a person's.
fn match_on(size: Size, edges: Edges, names: &[&str]) -> Harness {
    let seat = |name: &&str| {
        let pilot = ArenaPilot::ALL.iter().find(|pilot| pilot.name == *name);
        Seat {
            name: name.parse().unwrap(),
            steerer: pilot.copied().map_or(Steerer::Person, Steerer::Pilot),
        }
    };
    Harness::new(Opening::Arena(MatchPlan {
        size: Some(size),
        rules: RulesPlan { set: RuleSet::standard(edges), ..RulesPlan::STANDARD },
        seed: Some(1),
        ..MatchPlan::usual(names.iter().map(seat).collect())
    }))
}

fn position(harness: &Harness) -> &Position {
    &harness.app.top::<ArenaMatch>().unwrap().view.as_ref().unwrap().position
}

#[test]
fn it_opens_ready_and_a_match_is_the_first_to_three_rounds() {
    let mut harness = Harness::new(Opening::Title);
    harness.open("Arena").shows("ana, arrows").shows("greedy, easy").shows("19x19").press("Enter");
    assert_eq!(position(harness.shows("You are A").shows("A◄").wait(COUNTDOWN - 1)).turn, 0);
    for round in 1..=2 {
        harness
            .wait(100)
            .shows(&format!("greedy wins round {round}"))
            .shows("ana hit the wall")
            .press("Up Enter");
    }
    harness.wait(100).shows("greedy wins the match!").shows("●●●").press("Enter").shows("round 1");
    harness.open("Records/Statistics").shows("0 won, 3 lost, 0 drawn");
    harness
        .open("Records/Replays")
        .shows("Arena round 3")
        .press("Enter End")
        .shows("greedy won")
        .press("Home")
        .shows("length 3");
}

#[test]
fn two_people_have_their_own_keys_and_queues() {
    let mut harness = match_of(&["me", "bo"]);
    harness
        .shows("A: arrows  B: wasd")
        .shows("ana")
        .press("Left s")
        .wait(COUNTDOWN)
        .press("Up Right d w");
    let headings =
        |harness: &mut Harness| [0, 1].map(|seat| position(harness).snakes[seat].heading);
    assert_eq!(headings(&mut harness), [Left, Down]);
    assert_eq!(headings(harness.wait(1)), [Up, Right]);
    assert_eq!(headings(harness.wait(1)), [Right, Up]);
}

#[test]
fn with_a_person_the_step_never_waits_and_a_late_answer_repeats_the_last_move() {
    let mut harness = match_of(&["me", "cautious"]);
    let last = position(harness.wait(COUNTDOWN).hold_reports().wait(1)).snakes[1].heading;
    harness.wait(2).shows("2 late");
    assert_eq!((position(&harness).turn, position(&harness).snakes[1].heading), (4, last));
    harness.release_reports().wait(1).shows("2 late");
}

#[test]
fn without_people_the_step_waits_for_the_bots_and_rounds_follow_by_themselves() {
    let mut harness = match_of(&["greedy", "cautious"]);
    assert_eq!(position(harness.wait(COUNTDOWN).hold_reports().wait(9)).turn, 2);
    harness.release_reports().wait(5000).shows("wins the match!").hides("late");
    assert!(
        harness.store().rounds(&Whose::Everyone).unwrap().len() >= 3
            && harness.store().statistics(&Whose::Everyone).unwrap().is_empty()
    );
}

#[test]
fn a_round_that_a_pilot_steered_is_kept_and_counts_for_nobody() {
    let mut harness = match_of(&["me", "greedy"]);
    harness
        .press("Tab")
        .shows("take over")
        .wait(COUNTDOWN + 1)
        .press("Tab")
        .wait(2000)
        .shows("round 1");
    let [round] = &harness.store().rounds(&Whose::Everyone).unwrap()[..] else {
        panic!("one round was played")
    };
    assert_eq!(round.players[0].steering, Steering::Assisted);
    assert!(harness.store().statistics(&Whose::Everyone).unwrap().is_empty());
}

#[test]
fn losing_focus_pauses_and_going_on_counts_down() {
    let mut harness = match_of(&["me", "greedy"]);
    harness.wait(COUNTDOWN).send(Event::Distracted).wait(9).shows("Paused");
    assert_eq!(position(harness.press("Space").shows("Going on in 3").wait(COUNTDOWN - 1)).turn, 1);
}

#[test]
fn a_small_pane_gets_a_board_that_fits_and_one_snake_is_refused() {
    let mut harness = Harness::new(Opening::Title);
    harness.resize(44, 15).open("Arena").press("Left Enter").shows("at least two");
    harness.press("Right Enter").hides("Needs").shows("A 3/100");
    assert_eq!(position(&harness).board.size(), Size::clamped(11, 11));
}

#[test]
fn a_person_who_is_out_can_skip_the_rest_of_the_round_and_has_lost_it() {
    let mut harness = Harness::new(Opening::Title);
    harness.open("Arena").press("Down Right Right Enter").hides("skip the rest");
    while position(&harness).snakes[0].is_alive() {
        harness.wait(1);
    }
    harness.shows("skip the rest").press("Enter").shows("round 2");
    harness.open("Records/Statistics").shows("0 won, 1 lost");
}

#[test]
fn the_panel_cuts_and_mislabels_nothing() {
    for side in [11, 15, 19] {
        let names = ["me", "a_very_long_name", "greedy", "cautious"];
        let mut harness = match_on(Size::clamped(side, side), Edges::Solid, &names);
        let screen = harness.screen();
        for label in ["Length 3 ", "Health 100", "···"] {
            assert_eq!(screen.matches(label).count(), 4, "{label} in:\n{screen}");
        }
        harness.shows("a_very_long_name");
    }
}

#[test]
fn the_card_never_covers_the_last_crash() {
    let mut harness = match_on(Size::clamped(19, 19), Edges::Solid, &["me", "bo", "greedy"]);
    for _ in 0..12 {
        while !position(harness.wait(1)).is_over() {}
        let crosses = |screen: String| screen.matches('×').count();
        let before = crosses(harness.screen());
        assert!(before > 0 && before == crosses(harness.wait(1).shows("i replay").screen()));
        harness.press("Enter");
    }
}

#[test]
fn a_pilots_win_is_not_called_its_persons_and_a_rounds_replay_offers_no_taking_over() {
    let mut harness = match_on(Size::clamped(11, 11), Edges::Solid, &["me", "bo"]);
    harness.press("Tab").wait(100).shows("The pilot wins round 1 for ana");
    harness.press("i ?").shows("seek far").hides("take over");
}

/// A match for visitors with `ana` in it.
fn open_match(harness: &mut Harness) -> (LiveMatch, &mut Context) {
    let context = &mut harness.app.context;
    let mut live = LiveMatch::open(context).unwrap();
    live.sit(0, "ana".parse().unwrap(), false, context);
    (live, context)
}

/// Plays on to the countdown of the next round, and gives the round that was recorded.
fn play_round(live: &mut LiveMatch, harness: &mut Harness) -> Round {
    let number = live.view().number;
    let mut recorded = None;
    while live.view().number == number {
        live.tick(&mut harness.app.context);
        let mut effects = std::mem::take(&mut harness.app.context.requests.effects);
        for effect in effects.extract_if(.., |effect| matches!(effect, Effect::Store(_))) {
            if let Effect::Store(StoreJob::RecordRound(round)) = effect {
                recorded = Some(*round);
            }
        }
        let (reporter, mut reports) = unbounded_channel();
        harness.connection.run(effects, &Reporter(reporter));
        while let Some(report) = reports.blocking_recv() {
            if let Report::Reply(mut reply) = report {
                live.receive(&mut reply);
            }
        }
    }
    recorded.unwrap()
}

#[test]
fn a_latecomer_watches_a_pilot_until_their_first_arrow() {
    let mut harness = Harness::new(Opening::Title);
    let (mut live, context) = open_match(&mut harness);
    assert!(live.view().loading().is_none(), "nobody waits for a pilot");
    (0..COUNTDOWN).for_each(|_| live.tick(context));
    live.sit(1, "bo".parse().unwrap(), false, context);
    live.sit(2, "cy".parse().unwrap(), false, context);
    live.obey(2, MatchCommand::Steer(Left), context);
    let round = play_round(&mut live, &mut harness);
    let who = |seat: usize| (round.players[seat].name.as_str(), round.players[seat].steering);
    assert_eq!([who(1), who(2)], [("greedy-2", Steering::Bot), ("cy", Steering::Assisted)]);
    let bo = &live.view().seats[1];
    assert_eq!((bo.name.as_str(), bo.wins), ("bo", 0));
}

#[test]
fn a_visitor_who_leaves_the_keys_loses_nothing_and_watches_until_they_are_back() {
    let mut harness = Harness::new(Opening::Title);
    let (mut live, _) = open_match(&mut harness);
    for _ in 0..2 {
        assert!(!live.view().seats[0].is_watched);
        assert_eq!(play_round(&mut live, &mut harness).players[0].steering, Steering::Assisted);
    }
    assert!(live.view().seats[0].is_watched && live.view().seats[0].name.as_str() == "cautious-2");
    live.obey(0, MatchCommand::Steer(Left), &mut harness.app.context);
    assert_eq!(live.view().seats[0].name.as_str(), "ana");
    assert_eq!(play_round(&mut live, &mut harness).players[0].steering, Steering::Person);
}

/// A duel between `ana` and `bo`, who have both sat down.
fn duel(context: &mut Context) -> LiveMatch {
    let names = ["ana", "bo"].map(|name| name.parse().unwrap());
    let mut live = LiveMatch::duel(names.clone(), context).unwrap();
    for (seat, name) in names.into_iter().enumerate() {
        live.sit(seat, name, false, context);
    }
    live
}

/// Ticks for as long as the duel wants that, while `ana` goes round and round and `bo` goes straight on.
/// Gives the winner that each recorded round names.
fn play_duel(live: &mut LiveMatch, is_ana_here: bool, context: &mut Context) -> Vec<Option<usize>> {
    while live.tick_period().is_some() {
        let turn = live.position().turn as usize;
        if is_ana_here {
            live.obey(0, MatchCommand::Steer([Left, Up, Right, Down][turn % 4]), context);
        }
        live.tick(context);
    }
    let winner = |effect| match effect {
        Effect::Store(StoreJob::RecordRound(round)) => Some(round.duel_winner()),
        _ => None,
    };
    context.requests.effects.drain(..).filter_map(winner).collect()
}

#[test]
fn a_duel_starts_when_both_are_ready_and_a_rematch_takes_both_too() {
    let context = &mut Harness::new(Opening::Title).app.context;
    let mut live = duel(context);
    for _ in 0..2 {
        live.obey(1, MatchCommand::GoOn, context);
        live.obey(1, MatchCommand::TogglePilot, context);
        assert_eq!(play_duel(&mut live, true, context), []);
        live.obey(0, MatchCommand::GoOn, context);
        let winners = play_duel(&mut live, true, context);
        assert!(winners.ends_with(&[None, None, Some(0)]) && winners.iter().flatten().count() == 1);
    }
    live.leave(1, context);
    assert_eq!(play_duel(&mut live, true, context), [], "one who has lost may go");
}

#[test]
fn leaving_a_duel_loses_it_once_it_has_begun_and_one_that_nobody_plays_stands_still() {
    let context = &mut Harness::new(Opening::Title).app.context;
    let mut live = duel(context);
    live.leave(0, context);
    assert_eq!(play_duel(&mut live, false, context), []);
    for ticks in [0, 5, 21] {
        let mut live = duel(context);
        (0..2).for_each(|seat| live.obey(seat, MatchCommand::GoOn, context));
        (0..ticks).for_each(|_| live.tick(context));
        live.leave(0, context);
        let winners: Vec<_> = play_duel(&mut live, false, context).into_iter().flatten().collect();
        assert_eq!((winners, live.view().seats[1].wins), (vec![1], 3));
    }
    let mut live = duel(context);
    (0..2).for_each(|seat| live.obey(seat, MatchCommand::GoOn, context));
    assert_eq!(play_duel(&mut live, false, context), [None, None]);
    assert!(live.view().is_idle_duel());
}
