//! What the unit tests of several modules share.

use std::cell::Cell;

use chrono::DateTime;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::game::arena::{Arena, ArenaSetup, FoodRule, RuleSet};
use crate::game::{AppleCount, Edges, Game, Setup, Size, Speed, Twist, Variant};
use crate::pilot::arena::ArenaPilot;
use crate::pilot::{PilotKind, View, has_stalled};
use crate::replay::{Ending, GameId, Replay, Round, Steering};

/// Property tests draw the same cases on every run. `PROPTEST_RNG_SEED` and `PROPTEST_CASES`
/// choose others, for a longer hunt.
pub fn seeded(cases: u32) -> Config {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    proptest::test_runner::contextualize_config(config)
}

pub fn variant(apples: i64, twists: &[&str]) -> Variant {
    let twists = twists.iter().map(|twist| twist.parse().unwrap()).collect();
    Variant { apples: AppleCount::new(apples).unwrap(), twists }
}

/// Any twists, and more often few apples than many.
pub fn any_variant() -> impl Strategy<Value = Variant> {
    let ids = Vec::from_iter(Twist::ALL.iter().map(|twist| twist.id()));
    let twists = subsequence(ids, 0..=Twist::ALL.len());
    (prop_oneof![1..=2i64, 1..=10i64], twists).prop_map(|(apples, twists)| variant(apples, &twists))
}

/// A ranked game of the person `name`, who plays as `pilot` would until they have `apples`.
pub fn played(name: &str, setup: Setup, pilot: PilotKind, apples: u32) -> Replay {
    let (mut game, mut pilot, mut turns) = (Game::new(setup.clone()), pilot.make(), Vec::new());
    while let Some(view) = View::of(&game).filter(|_| game.apples() < apples && !has_stalled(&game))
    {
        game.step(*turns.push_mut(pilot.steer(&view).unwrap()));
    }
    Replay {
        id: GameId(setup.seed()),
        name: name.parse().unwrap(),
        steering: Steering::Person,
        ranked: true,
        speed: setup.speed().unwrap_or(Speed::DEFAULT),
        played_at: DateTime::from_timestamp(1_790_000_000 + (setup.seed() % 100_000) as i64, 0)
            .unwrap(),
        duration: game.time().unwrap_or(Speed::DEFAULT.step_time() * turns.len() as u32),
        pauses: 0,
        rules: setup.mode().rules(),
        score: game.score(),
        apples: game.apples(),
        ending: Ending::of(&game),
        turns: Some(turns),
        setup,
    }
}

/// Gives `read` many mangled copies of `sample`. It checks what it can of a copy that it accepts,
/// and tells whether it did. A reader that refused every copy would pass any check, so both
/// answers must be common.
pub fn read_mangled(sample: &str, words: &'static [&'static str], read: impl Fn(&str) -> bool) {
    let config = seeded(2000);
    let (cases, accepted) = (config.cases, Cell::new(0));
    let count = |text: String| {
        accepted.set(accepted.get() + u32::from(read(&text)));
        Ok(())
    };
    TestRunner::new(config).run(&mangled(sample.to_owned(), words), count).unwrap();
    let rarer = accepted.get().min(cases - accepted.get());
    assert!(rarer >= cases / 100, "{} of {cases} copies were accepted", accepted.get());
}

/// `sample` with a few pieces cut out, repeated or replaced, often by text that a reader looks for.
fn mangled(sample: String, words: &'static [&'static str]) -> impl Strategy<Value = String> {
    let insert = prop_oneof![select(words).prop_map(str::to_owned), ".{0,3}", "[0-9]{1,22}"];
    let edit = (any::<Index>(), 0..12usize, insert, select(&[0, 1, 1, 1, 2, 1500][..]));
    vec(edit, 1..4).prop_map(move |edits| {
        let mut text: Vec<char> = sample.chars().collect();
        for (place, cut, insert, times) in edits {
            let start = place.index(text.len() + 1);
            text.splice(start..text.len().min(start + cut), insert.repeat(times).chars());
        }
        String::from_iter(text)
    })
}

/// A whole round between the person `name`, who steers as `cautious` would, and `greedy`.
pub fn played_round(name: &str, seed: u64) -> Round {
    let setup = ArenaSetup::new(
        Size::clamped(7, 7),
        RuleSet::standard(Edges::Solid),
        2,
        FoodRule::BATTLESNAKE,
        seed,
    )
    .unwrap();
    let mut contenders = [1, 0].map(|index| ArenaPilot::ALL[index].make());
    let players = [(name, Steering::Person), ("greedy", Steering::Bot)]
        .map(|(name, steering)| (name.parse().unwrap(), steering));
    let mut round =
        Round::new(setup.clone(), players, DateTime::from_timestamp(1_790_000_000, 0).unwrap());
    let mut arena = Arena::new(&setup);
    while !arena.position().is_over() {
        let view = round.view(arena.position());
        let moves = [0, 1].map(|seat| contenders[seat].answer(&view, seat));
        round.push(&moves);
        arena.play_turn(&moves);
    }
    round
}
