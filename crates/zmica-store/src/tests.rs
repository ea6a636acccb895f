mod accounts;
mod bad_rows;
mod calendar;
mod challenges;
mod delivery;
mod imports;
mod ladder;
mod migration;
mod no_best_falls;
mod people;
mod sharing;
mod whole_people;

use std::fs;

use chrono::{DateTime, Utc};
use tempfile::TempDir;

use super::league_format::{self, LeagueReader};
use super::sql::params;
use super::*;
use zmica_core::game::{Board, Mode, Score, Setup, Size};
use zmica_core::league::{League, TableId};
use zmica_core::pilot::PilotKind;
use zmica_core::ranking::Name;
use zmica_core::replay::{Ending, Replay, Steering};
use zmica_core::testing::played;

/// In memory, or in the PostgreSQL that `ZMICA_TEST_DATABASE` names.
fn empty_store() -> Store {
    match Database::for_test("unused".as_ref()) {
        Database::Folder(_) => Store::in_memory().unwrap(),
        #[cfg(feature = "server")]
        postgres => postgres.open().unwrap(),
    }
}

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

fn game(name: &str, seed: u64, apples: u32) -> Replay {
    played(name, Setup::classic(Board::open(Size::DEFAULT), seed), PilotKind::CAUTIOUS, apples)
}

fn table() -> TableId {
    TableId::new(Mode::CLASSIC, &Board::open(Size::DEFAULT))
}

fn bests(store: &Store) -> Vec<(String, u32)> {
    store.bests().unwrap().into_iter().map(|best| (best.name.to_string(), best.score.0)).collect()
}

fn ranking(rows: &[(&str, u32)]) -> Vec<(String, u32)> {
    rows.iter().map(|&(name, score)| (name.to_owned(), score)).collect()
}

/// Some months after every game of these tests.
fn now() -> DateTime<Utc> {
    DateTime::from_timestamp(1_800_000_000, 0).unwrap()
}

/// Changes the file as an editor or a bad disk would.
fn alter(store: &Store, sql: &str) {
    store.write(|tx| tx.db.run_script(sql)).unwrap();
}

fn count(store: &Store, rows: &str) -> usize {
    store.count(rows, params! {}).unwrap()
}

#[test]
fn each_player_keeps_their_earliest_best() {
    let store = empty_store();
    let unranked = Replay { ranked: false, ..game("ana", 5, 9) };
    for game in
        [game("ana", 1, 3), game("'); --", 2, 5), game("ANA", 3, 5), game("ana", 4, 5), unranked]
    {
        store.record(&game).unwrap();
    }
    assert_eq!(bests(&store), [("'); --".to_owned(), 5), ("ana".to_owned(), 5)]);
    assert_eq!(
        store.best_replay(&table(), &"Ana".parse().unwrap()).unwrap(),
        Some(game("ana", 3, 5))
    );
}

#[test]
fn bests_and_the_last_fifty_outlast_a_night_of_watching() {
    let store = empty_store();
    store.record(&game("ana", 0, 8)).unwrap();
    for seed in 1..=70 {
        store.record(&game("ana", seed, 1)).unwrap();
    }
    for seed in 100..200 {
        store
            .record(&Replay { steering: Steering::Bot, ..game("greedy", seed, seed as u32 % 7) })
            .unwrap();
    }
    let recent = store.recent(&Whose::Everyone).unwrap();
    let seeds = recent.iter().map(|game| store.replay(game.number).unwrap().unwrap().setup.seed());
    assert_eq!(seeds.collect::<Vec<_>>(), (21..=70).rev().collect::<Vec<_>>());
    for (name, seed) in [("ana", 0), ("greedy", 104)] {
        assert_eq!(
            store.best_replay(&table(), &name.parse().unwrap()).unwrap().unwrap().setup.seed(),
            seed
        );
    }
    assert_eq!([count(&store, "games"), count(&store, "replays")], [72, 53]);
}

#[test]
fn a_game_that_goes_on_unranked_keeps_its_ranked_part() {
    let store = empty_store();
    store.save(&game("ana", 1, 2)).unwrap();
    store.record(&Replay { ranked: false, ending: Ending::Wall, ..game("ana", 1, 6) }).unwrap();
    assert_eq!(bests(&store), ranking(&[("ana", 2)]));
    assert_eq!(
        (
            store.recent(&Whose::Everyone).unwrap().len(),
            store.statistics(&Whose::Everyone).unwrap()[0].games
        ),
        (1, 1)
    );
    assert_eq!(count(&store, "saved_games"), 0);
    let parts = store.games_of(store.person(&name("ana")).unwrap().unwrap().0).unwrap();
    assert_eq!(
        Vec::from_iter(parts.iter().map(|part| (part.game.apples, part.ranked))),
        [(6, false), (2, true)]
    );
}

#[test]
fn a_game_counts_once_however_it_is_continued_renamed_or_handed_over() {
    let store = empty_store();
    let left = game("ana", 1, 2);
    store.save(&left).unwrap();
    assert_eq!(store.saved().unwrap().as_ref(), Some(&left));
    let steps = left.steps().len() as u64;
    let taken = [steps - 1, steps, steps].map(|steps| store.take_saved(left.id, steps).unwrap());
    assert_eq!(taken, [false, true, false]);
    store.record(&game("ana", 1, 4)).unwrap();
    store.rename(&name("ana"), &name("bob")).unwrap();
    store.record(&game("bob", 1, 4)).unwrap();
    store.record(&Replay { steering: Steering::Assisted, ..game("bob", 1, 30) }).unwrap();

    assert_eq!(bests(&store), [("bob".to_owned(), 4)]);
    assert_eq!(
        store
            .recent(&Whose::Everyone)
            .unwrap()
            .iter()
            .map(|listed| listed.game.score)
            .collect::<Vec<_>>(),
        [Score(30)]
    );
    let [bob] = &store.statistics(&Whose::Everyone).unwrap()[..] else {
        panic!("one person has played")
    };
    assert_eq!((bob.games, bob.apples, bob.time), (1, 4, game("bob", 1, 4).duration));
    assert_eq!((bob.endings[&Ending::Unfinished], &bob.scores[&table()]), (1, &vec![Score(4)]));
}

#[test]
fn a_file_that_cannot_be_used_is_left_untouched() {
    let spoilt_by = |spoil: &dyn Fn(&std::path::Path)| {
        let folder = TempDir::new().unwrap();
        Store::open(folder.path()).unwrap().record(&game("ana", 1, 1)).unwrap();
        let path = folder.path().join("scores.sqlite");
        spoil(&path);
        let bytes = fs::read(&path).unwrap();
        let error = Store::open(folder.path()).and_then(|store| store.record(&game("bob", 2, 1)));
        assert_eq!(fs::read(&path).unwrap(), bytes);
        format!("{:#}", error.unwrap_err())
    };
    let sql = |sql| {
        move |path: &std::path::Path| {
            rusqlite::Connection::open(path).unwrap().execute_batch(sql).unwrap()
        }
    };
    assert!(spoilt_by(&sql("PRAGMA user_version = 4")).contains("a newer Zmica"));
    assert!(spoilt_by(&sql("PRAGMA application_id = 7")).contains("another program's"));
    assert!(
        spoilt_by(&|path| fs::write(path, "not a database, but long enough").unwrap())
            .contains("not a database")
    );
    assert!(
        spoilt_by(&|path| fs::write(path, &fs::read(path).unwrap()[..9000]).unwrap())
            .contains("malformed")
    );
    let protect = |path: &std::path::Path| {
        let mut permissions = fs::metadata(path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(path, permissions).unwrap();
    };
    assert!(spoilt_by(&protect).contains("read-only"));
}

#[test]
fn any_harm_to_the_leagues_file_is_noticed() {
    let mut league = League::new(5, 1);
    league.play_seasons(1, chrono::DateTime::UNIX_EPOCH, || ());
    let bytes_of = |league: &League| {
        let mut bytes = Vec::new();
        league_format::write(league, &mut bytes).unwrap();
        bytes
    };
    let bytes = bytes_of(&league);
    assert_eq!(bytes_of(&LeagueReader::new(&bytes[..]).league().unwrap()), bytes);
    for index in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[index] ^= 0x12;
        assert!(LeagueReader::new(&flipped[..]).league().is_err(), "byte {index} was changed");
        assert!(LeagueReader::new(&bytes[..index]).league().is_err(), "cut at {index}");
    }
}

#[test]
fn a_window_notices_another_windows_season() {
    let folder = TempDir::new().unwrap();
    let database = Database::for_test(folder.path());
    let (mut here, mut there) = (LeagueStore::new(&database), LeagueStore::new(&database));
    here.replace(League::new(10, 1)).unwrap();
    assert!(!here.has_changed());
    there.play_seasons(2, chrono::Utc::now(), || ()).unwrap();
    assert!(here.has_changed());
    assert_eq!((here.load().unwrap().season, here.has_changed()), (3, false));
}

#[test]
fn rounds_count_for_people_alone_and_a_person_may_share_a_pilots_name() {
    let store = empty_store();
    let mut round = zmica_core::testing::played_round("duelist", 1);
    let result = zmica_core::replay::RoundResult::of(0, &round.play_out()).unwrap();
    store.record_round(&round).unwrap();
    assert!(!store.import_round(&round).unwrap());
    round.players[1].name = "duelist".parse().unwrap();
    round.players[0].steering = zmica_core::replay::Steering::Assisted;
    store.record_round(&round).unwrap();
    store.rename(&"duelist".parse().unwrap(), &"ana".parse().unwrap()).unwrap();
    let [ana] = &store.statistics(&Whose::Everyone).unwrap()[..] else {
        panic!("one person has played")
    };
    assert_eq!((ana.name.as_str(), &ana.rounds[..]), ("ana", &[result][..]));
    assert_eq!(store.rounds(&Whose::Everyone).unwrap()[0].names(), [name("ana"), name("duelist")]);
}
