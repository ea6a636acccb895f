//! Simulated ladders, whose bots have known strengths. They are matched and rated as real ones are.

use std::collections::BTreeMap;

use super::*;
use crate::BotFault;
use crate::runner::{SeatResult, Side};
use zmica_core::game::Dice;

const MARKS: [f64; 3] = [1100.0, 1500.0, 2200.0];

#[derive(Clone)]
struct SimulatedBot {
    truth: f64,
    expected: f64,
    games: u32,
    is_retired: bool,
}

#[derive(Clone)]
struct SimulatedLadder {
    /// The marks come first.
    bots: Vec<SimulatedBot>,
    meetings: BTreeMap<(usize, usize, usize), Meetings>,
    dice: Dice,
}

impl SimulatedLadder {
    /// Of bots around 1500, each of which has had about `games`.
    fn new(bots: usize, spread: f64, games: u32, seed: u64) -> SimulatedLadder {
        let mut ladder =
            SimulatedLadder { bots: Vec::new(), meetings: BTreeMap::new(), dice: Dice::new(seed) };
        MARKS.iter().for_each(|&mark| _ = ladder.hand_in(mark, mark));
        for _ in 0..bots {
            let truth = 1500.0 + spread * ladder.dice.normal();
            ladder.hand_in(truth, FIRST_RATING as f64);
        }
        (0..games / 15).for_each(|_| ladder.play(5 * bots, |_| false));
        ladder
    }

    fn hand_in(&mut self, truth: f64, expected: f64) -> usize {
        self.bots.push(SimulatedBot { truth, expected, games: 0, is_retired: false });
        self.bots.len() - 1
    }

    fn ratings(&self) -> LadderRatings {
        let expected =
            self.bots.iter().enumerate().map(|(at, bot)| (bot.expected, at < MARKS.len()));
        LadderRatings::of(expected, self.meetings.values().copied())
    }

    fn playing(&self) -> Vec<usize> {
        (0..self.bots.len()).filter(|&bot| !self.bots[bot].is_retired).collect()
    }

    /// Rates everybody once, and plays up to `games`.
    fn play(&mut self, games: usize, is_enough: impl Fn(&SimulatedLadder) -> bool) {
        let (ratings, playing) = (self.ratings(), self.playing());
        let contestant = |&bot: &usize| Contestant {
            rating: ratings.rating(bot),
            error: 1.0 / f64::from(self.bots[bot].games + 1),
            is_pilot: bot < MARKS.len(),
            games_wanted: 60_u32.saturating_sub(self.bots[bot].games),
        };
        let mut matchmaker =
            Matchmaker::new(playing.iter().map(contestant).collect(), self.dice.next_u64());
        for _ in 0..games {
            if !is_enough(self) {
                self.play_one(&Vec::from_iter(
                    matchmaker.next_game().unwrap().iter().map(|&it| playing[it]),
                ));
            }
        }
    }

    /// With Gumbel noise, any two snakes outlast each other at the odds that Elo's scale says.
    fn play_one(&mut self, seats: &[usize]) {
        let mut lasts = |&bot: &usize| {
            let chance = (1 + self.dice.below(1 << 30)) as f64 / f64::from((1 << 30) + 1);
            self.bots[bot].games += 1;
            (bot, self.bots[bot].truth * std::f64::consts::LN_10 / 400.0 - (-chance.ln()).ln())
        };
        let (lasted, snakes) = (Vec::from_iter(seats.iter().map(&mut lasts)), seats.len());
        for &(one, own) in &lasted {
            for &(other, theirs) in lasted.iter().filter(|(other, _)| one < *other) {
                let none = Meetings { one, other, snakes, won: 0, drawn: 0, lost: 0 };
                let met = self.meetings.entry((one, other, snakes)).or_insert(none);
                *if own > theirs { &mut met.won } else { &mut met.lost } += 1;
            }
        }
    }

    /// Gives each of `bots` to `look` when it has had 60 games, with the ratings of that moment.
    fn settle(&mut self, mut bots: Vec<usize>, mut look: impl FnMut(&Self, usize, &LadderRatings)) {
        while !bots.is_empty() {
            let is_one_settled = |ladder: &Self| bots.iter().any(|&it| ladder.bots[it].games >= 60);
            self.play(8 * bots.len(), is_one_settled);
            let settled = Vec::from_iter(bots.extract_if(.., |&mut it| self.bots[it].games >= 60));
            if !settled.is_empty() {
                let ratings = self.ratings();
                settled.into_iter().for_each(|bot| look(self, bot, &ratings));
            }
        }
    }

    /// A new version of `old`, which is as strong.
    fn renew(&mut self, old: usize, ratings: &LadderRatings) -> usize {
        self.bots[old].is_retired = true;
        self.hand_in(self.bots[old].truth, ratings.rating(old))
    }

    fn places_off(&self, bot: usize, ratings: &LadderRatings) -> usize {
        let above = |of: &dyn Fn(usize) -> f64| {
            self.playing().into_iter().filter(|&it| of(it) > of(bot)).count()
        };
        above(&|it| ratings.rating(it)).abs_diff(above(&|it| self.bots[it].truth))
    }

    /// For each bot that plays, by how many of its errors its rating misses the truth.
    fn misses(&self) -> Vec<f64> {
        let ratings = self.ratings();
        let miss = |&bot: &usize| (ratings.rating(bot) - self.bots[bot].truth) / ratings.error(bot);
        self.playing()[MARKS.len()..].iter().map(miss).collect()
    }
}

fn share_within(misses: &[f64], bound: f64) -> f64 {
    misses.iter().filter(|miss| miss.abs() <= bound).count() as f64 / misses.len() as f64
}

#[test]
fn the_marks_stay_where_they_are_and_errors_hold_the_truth() {
    let ladders = Vec::from_iter((0..20).map(|seed| SimulatedLadder::new(12, 400.0, 90, seed)));
    let ratings = ladders[0].ratings();
    assert_eq!([0, 1, 2].map(|mark| ratings.rating(mark).round()), MARKS);
    let misses = Vec::from_iter(ladders.iter().flat_map(SimulatedLadder::misses));
    let [one, two] = [1.0, 2.0].map(|errors| share_within(&misses, errors));
    assert!((0.58..0.78).contains(&one) && two > 0.9, "{one} {two}");
}

#[test]
fn a_new_version_plays_more_and_meets_bots_of_its_own_strength() {
    let contestant = |index: usize| Contestant {
        rating: 1000.0 + 10.0 * index as f64,
        error: 20.0,
        is_pilot: index.is_multiple_of(50),
        games_wanted: if index == 75 { 60 } else { 0 },
    };
    let games = Vec::from_iter((0..50).flat_map(|seed| {
        let mut matchmaker = Matchmaker::new((0..150).map(contestant).collect(), seed);
        [(); 6].map(|()| matchmaker.next_game().unwrap())
    }));
    let own = Vec::from_iter(games.iter().filter(|seats| seats.contains(&75)));
    assert!((200..280).contains(&own.len()), "{}", own.len());
    let gaps = Vec::from_iter(own.iter().copied().flatten().map(|&it| it as f64 - 75.0));
    assert!(share_within(&gaps, 30.0) > 0.85);
    let (duels, fours): (Vec<_>, Vec<_>) = games.iter().partition(|seats| seats.len() == 2);
    assert!(duels.len() > 100 && fours.len() > 100 && fours.iter().all(|seats| seats.len() == 4));
    assert_eq!(Matchmaker::new([0, 50].map(contestant).into(), 1).next_game(), None);
}

fn side(place: usize, forfeit: Option<BotFault>) -> Side {
    Side { result: SeatResult { place, ..SeatResult::default() }, forfeit, ..Side::default() }
}

#[test]
fn a_forfeit_comes_last_however_long_it_had_lasted() {
    let crash = || Some(BotFault::Exited);
    assert_eq!(
        places(&[side(1, crash()), side(4, None), side(1, None), side(3, crash())]),
        [3, 2, 1, 3]
    );
    assert_eq!(places(&[side(1, None), side(1, None)]), [1, 1]);
}

#[test]
fn a_bot_that_could_not_be_started_has_not_lost_and_one_that_crashed_has() {
    let fault_of = |fault| MachineState::now().fault_in(&[side(1, None), side(1, Some(fault))]);
    assert_eq!(
        fault_of(BotFault::NotStarted("no more files".into())).as_deref(),
        Some("no more files")
    );
    assert_eq!(fault_of(BotFault::Exited), None);
}

#[test]
#[ignore = "it is slow; with LADDERS=20 it prints the figures in docs/bots/ladder.md"]
fn ratings_are_honest_on_a_ladder_of_200() {
    let ladders = std::env::var("LADDERS").map_or(4, |count| count.parse().unwrap());
    for spread in [250.0, 400.0] {
        let (mut off, mut misses, mut errors, mut moves) = (vec![], vec![], vec![], vec![]);
        for seed in 0..ladders {
            let mut ladder = SimulatedLadder::new(190, spread, 150, seed);
            let new = [(); 10].map(|()| {
                let truth = 1500.0 + spread * ladder.dice.normal();
                ladder.hand_in(truth, FIRST_RATING as f64)
            });
            ladder.settle(new.into(), |ladder, bot, ratings| {
                off.push(ladder.places_off(bot, ratings) as f64);
                errors.push(ratings.error(bot));
                misses.push((ratings.rating(bot) - ladder.bots[bot].truth) / ratings.error(bot));
            });
            let before = ladder.ratings();
            let renewed = (MARKS.len()..).take(10).map(|old| ladder.renew(old, &before)).collect();
            ladder.settle(renewed, |ladder, bot, ratings| {
                moves.push((ratings.rating(bot) - ladder.bots[bot].expected) / ratings.error(bot));
            });
        }
        let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
        let [misses, moves] =
            [misses, moves].map(|it| [1.0, 2.0].map(|errors| share_within(&it, errors)));
        let (in_a_tenth, places, error) = (share_within(&off, 20.0), mean(&off), mean(&errors));
        println!(
            "spread {spread}: {places:.1} places off, {in_a_tenth:.3} within 20, error {error:.0}; \
             truth within errors {misses:.3?}; a renewed bot within errors {moves:.3?}"
        );
        assert!(in_a_tenth > 0.85 && misses[1] > 0.85 && moves[1] > 0.85);
    }
}

#[test]
#[ignore = "it prints a figure in docs/bots/ladder.md"]
fn ratings_are_honest_after_every_bot_has_been_renewed_many_times() {
    let (mut misses, mut drifts) = (Vec::new(), Vec::new());
    for seed in 0..10 {
        let mut ladder = SimulatedLadder::new(30, 400.0, 90, seed);
        for _ in 0..20 {
            let ratings = ladder.ratings();
            for old in ladder.playing().split_off(MARKS.len()) {
                ladder.renew(old, &ratings);
            }
            // As the store does, which keeps five versions of each.
            let forgotten = MARKS.len()..ladder.bots.len().saturating_sub(5 * 30);
            ladder.meetings.retain(|(one, other, _), _| {
                !forgotten.contains(one) && !forgotten.contains(other)
            });
            (0..6).for_each(|_| ladder.play(150, |_| false));
        }
        let (ratings, bots) = (ladder.ratings(), ladder.playing().split_off(MARKS.len()));
        drifts.push(
            bots.iter().map(|&it| ratings.rating(it) - ladder.bots[it].truth).sum::<f64>() / 30.0,
        );
        misses.extend(ladder.misses());
    }
    let (drift, within) =
        (drifts.iter().sum::<f64>() / 10.0, [1.0, 2.0].map(|it| share_within(&misses, it)));
    println!("after 20 versions of each: a drift of {drift:.1}, truth within errors {within:.3?}");
    assert!(drift.abs() < 15.0 && within[1] > 0.9);
}
