//! The ladder: its versions and games, and what the owner's commands do to them.

use chrono::TimeDelta;

use super::*;
use zmica_core::testing::played_round;

fn member(store: &Store, person: &str) -> PersonId {
    store.sign_up(&KeyFingerprint(person.to_owned()), &name(person), now()).unwrap().unwrap().id
}

/// The same `code` is the same bot.
fn hand_in(store: &Store, player: PersonId, code: u8) -> Result<HandedIn, anyhow::Error> {
    let source = BotSource { player, file_name: "bot.py".to_owned(), bytes: vec![code] };
    let (digest, log) = ([code; 32], String::new());
    let new = NewBot { source, digest, log, rating: 1500, rating_error: 400 };
    store.hand_in(new, now() + TimeDelta::seconds(code.into()))
}

/// A ladder of `greedy`, `ana` and `bo`.
fn ladder() -> (Store, [PersonId; 2], [VersionId; 3]) {
    let store = empty_store();
    let greedy = store.set_mark(&name("greedy"), 1200, now()).unwrap();
    let [ana, bo] = ["ana", "bo"].map(|person| member(&store, person));
    let [anas, bos] = [ana, bo].map(|author| hand_in(&store, author, 1).unwrap().bot.version);
    (store, [ana, bo], [greedy, anas, bos])
}

/// The loser forfeits, and logs `oops`. Tells whether it has to rest.
fn duel(store: &Store, number: i64, winner: VersionId, loser: VersionId) -> bool {
    let seat = |version, place| {
        let (has_forfeited, log) = (place == 2, "oops".repeat(place - 1));
        FinishedSeat { version, place, ending: "forfeit", has_forfeited, log }
    };
    let mut round = played_round("snake-1", 1);
    round.played_at = now();
    let receipt = Receipt { run: 7, number };
    store.count_ladder_game(receipt, &round, &[seat(winner, 1), seat(loser, 2)]).unwrap()
}

fn profile(store: &Store, bot: &str) -> BotProfile {
    store.bot_profile(&name(bot), now()).unwrap().unwrap()
}

fn rows(store: &Store) -> String {
    let row = |bot: &LadderBot| format!("{} {}", bot.name, bot.games);
    Vec::from_iter(store.ladder().unwrap().iter().map(row)).join(", ")
}

fn names_in_game(store: &Store, number: i64) -> String {
    let names = store.ladder_game(number).unwrap().unwrap().0.names();
    Vec::from_iter(names.iter().map(Name::as_str)).join(", ")
}

#[test]
fn a_game_that_is_written_again_counts_once_and_losses_are_listed_first() {
    let (store, [ana, bo], [greedy, anas, bos]) = ladder();
    for (number, winner, loser) in
        [(1, bos, anas), (1, bos, anas), (2, anas, greedy), (2, anas, greedy)]
    {
        duel(&store, number, winner, loser);
    }
    assert_eq!(rows(&store), "ana 2, bo 1, greedy 1");
    let BotProfile { games, records, .. } = profile(&store, "ana");
    let games = games.iter().map(|game| format!("{} {}", game.result_words(), game.opponents()));
    assert_eq!(Vec::from_iter(games), ["lost bo (bot)", "won greedy (pilot)"]);
    let records = records.iter().map(|(other, counts)| format!("{}: {counts}", other.name));
    assert_eq!(Vec::from_iter(records), ["bo: 0 won, 1 lost", "greedy: 1 won, 0 lost"]);
    let logs = [(ana, 1), (bo, 2)].map(|(author, game)| store.log_of_game(author, game).unwrap());
    assert_eq!(logs, [Some("oops".to_owned()), None]);
}

#[test]
fn the_same_code_keeps_its_rating_and_other_code_begins_from_it() {
    let (store, [ana, _], [greedy, anas, _]) = ladder();
    duel(&store, 1, anas, greedy);
    let version = store.ladder_results().unwrap().0.into_iter().find(|it| it.number == anas);
    store.set_ratings(vec![(version.unwrap(), 1700, 30)], now()).unwrap();
    let after = |code| {
        let HandedIn { bot, is_new } = hand_in(&store, ana, code).unwrap();
        (is_new, bot.edition, bot.rating_words(), bot.games)
    };
    assert!(store.withdraw_bot(ana).unwrap());
    assert_eq!((rows(&store), store.bot_source(ana).unwrap()), ("bo 0, greedy 1".to_owned(), None));
    assert_eq!(after(1), (false, 1, "1700 ± 30".to_owned(), 1));
    assert_eq!(after(2), (true, 2, "1700 ± 400".to_owned(), 0));
    assert_eq!(after(1), (false, 1, "1700 ± 30".to_owned(), 1));
    (3..9).for_each(|code| _ = after(code));
    assert_eq!([count(&store, "bot_versions"), count(&store, "bot_pairs")], [2 + 5, 0]);
    assert!(!duel(&store, 2, anas, greedy) && count(&store, "ladder_games") == 1);
}

#[test]
fn a_pilot_at_another_rating_leaves_its_earlier_games_as_they_were() {
    let (store, _, [greedy, anas, _]) = ladder();
    duel(&store, 1, anas, greedy);
    let mark = |rating| store.set_mark(&name("greedy"), rating, now()).unwrap();
    assert!(mark(1200) == greedy && mark(1900) != greedy);
    let (versions, pairs) = store.ladder_results().unwrap();
    let met = versions.iter().find(|version| version.number == pairs[0].one).unwrap();
    assert_eq!((met.first_rating, rows(&store).as_str()), (1200, "greedy 0, ana 1, bo 0"));
}

#[test]
fn five_forfeits_in_ten_games_rest_a_bot_for_a_day_or_until_it_is_handed_in_again() {
    let (store, [ana, _], [greedy, anas, _]) = ladder();
    let forfeits = "xxxx..........xx.x.x".chars();
    for (number, result) in (1..).zip(forfeits) {
        let (winner, loser) = if result == 'x' { (greedy, anas) } else { (anas, greedy) };
        duel(&store, number, winner, loser);
        assert!(!profile(&store, "ana").bot.is_resting(now()));
    }
    assert!(duel(&store, 99, greedy, anas));
    let bot = profile(&store, "ana").bot;
    assert!(bot.is_resting(now()) && !bot.is_resting(now() + TimeDelta::days(1)));
    assert_eq!(store.bot_logs(ana).unwrap().unwrap().forfeit_log, "oops");
    assert!(!hand_in(&store, ana, 1).unwrap().bot.is_resting(now()));
}

#[test]
fn attempts_are_counted_over_the_last_day() {
    let (store, [ana, bo], _) = ladder();
    let attempt = |author, hours| store.count_attempt(author, 2, now() + TimeDelta::hours(hours));
    assert!(attempt(ana, 0).is_ok() && attempt(ana, 5).is_ok() && attempt(bo, 6).is_ok());
    let refusal = attempt(ana, 21).unwrap_err().to_string();
    assert_eq!(refusal, "the limit is 2 submissions a day; you can hand in again within 3 hours");
    assert!(attempt(ana, 24).is_ok() && attempt(ana, 25).is_err());
}

#[test]
fn a_bot_follows_its_author_through_a_rename_a_ban_and_a_removal() {
    let (store, [ana, _], [_, anas, bos]) = ladder();
    duel(&store, 1, anas, bos);
    store.rename(&name("ana"), &name("anastasia-the-1")).unwrap();
    assert_eq!(names_in_game(&store, 1), "anastasia- (bot), bo (bot)");
    store.set_banned(ana, true).unwrap();
    assert_eq!([rows(&store), names_in_game(&store, 1)], ["bo 1, greedy 0", "(gone), bo (bot)"]);
    assert!(hand_in(&store, ana, 2).is_err() && profile(&store, "bo").records.is_empty());
    store.set_banned(ana, false).unwrap();
    assert_eq!(rows(&store), "anastasia-the-1 1, bo 1, greedy 0");
    store.remove(ana).unwrap();
    duel(&store, 2, anas, bos);
    assert_eq!(
        [rows(&store), profile(&store, "bo").games[0].opponents()],
        ["bo 1, greedy 0", "(gone)"]
    );
    let left =
        ["bot_sources", "bot_versions", "bot_pairs", "ladder_seats"].map(|it| count(&store, it));
    assert_eq!(left, [1, 2, 0, 1]);
}

#[test]
fn after_a_merge_there_is_one_bot_with_its_own_results() {
    let (store, [ana, bo], [greedy, anas, bos]) = ladder();
    for (number, (winner, loser)) in (1..).zip([(anas, bos), (anas, greedy), (greedy, bos)]) {
        duel(&store, number, winner, loser);
    }
    store.merge(ana, bo).unwrap();
    let cid = member(&store, "cid");
    store.merge(bo, cid).unwrap();
    let BotProfile { bot, records, games, .. } = profile(&store, "cid");
    assert_eq!((bot.version, games.len(), count(&store, "bot_sources")), (bos, 2, 1));
    assert_eq!(Vec::from_iter(records.iter().map(|it| it.1.to_string())), ["0 won, 1 lost"]);
    assert_eq!(hand_in(&store, ana, 2).unwrap().bot.name, name("cid"));
}
