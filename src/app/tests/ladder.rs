//! The ladder's screens, on results that are made up.

use super::harness::Harness;
use zmica_core::testing::played_round;
use zmica_store::{BotSource, FinishedSeat, KeyFingerprint, NewBot, Receipt};

/// `ana` on the title of a server whose ladder has her bot, another and a pilot.
fn with_a_ladder() -> Harness {
    let mut harness = Harness::visiting();
    let (store, now) = (harness.store(), harness.now);
    let greedy = store.set_mark(&"greedy".parse().unwrap(), 1280, now).unwrap();
    let hand_in = |key: &str, name: &str| {
        let account = store.sign_up(&KeyFingerprint(key.into()), &name.parse().unwrap(), now);
        let player = account.unwrap().unwrap().id;
        let source = BotSource { player, file_name: "bot.py".into(), bytes: vec![1] };
        let new =
            NewBot { source, digest: [1; 32], log: String::new(), rating: 1500, rating_error: 400 };
        store.hand_in(new, now).unwrap().bot.version
    };
    let (ana, other) = (hand_in("key", "ana"), hand_in("other", "Željko the Great"));
    for number in 1..=64 {
        let opponent = if number % 8 == 0 { other } else { greedy };
        let seats = if number % 30 == 0 { [opponent, ana] } else { [ana, opponent] };
        let seat = |(version, place)| FinishedSeat {
            version,
            place,
            ending: "head-collision",
            has_forfeited: false,
            log: String::new(),
        };
        let mut round = played_round("snake-1", 1);
        round.played_at = now;
        let seats = Vec::from_iter(seats.into_iter().zip(1..).map(seat));
        store.count_ladder_game(Receipt { run: 1, number }, &round, &seats).unwrap();
        let version = store.ladder_results().unwrap().0.into_iter().find(|it| it.number == ana);
        store.set_ratings(vec![(version.unwrap(), 1500 + 5 * number, 45)], now).unwrap();
    }
    harness.open("Settings").press("t");
    harness
}

#[test]
fn the_table_leads_to_a_bots_games_and_record_and_to_a_match() {
    let mut harness = with_a_ladder();
    let mut screens = harness.shows("your bot: 1820").click("Ladder").screen();
    screens += &harness.press("Enter").screen();
    screens += &harness.press("Right").resize(44, 15).screen();
    screens += &harness.press("Esc").screen();
    insta::assert_snapshot!("ladder", screens);
    harness.resize(80, 24).press("Enter Enter").shows("step").shows("ana (bot)");
    harness.press("Esc x").shows("started with --bots");
    harness.press("Esc Esc").open("Ladder").press("End x").shows("You are A").shows("greedy");
}

#[test]
fn a_server_without_a_ladder_offers_none() {
    Harness::visiting().hides("Ladder");
}
