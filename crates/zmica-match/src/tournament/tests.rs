use std::collections::{HashMap, HashSet};

use super::*;
use crate::BotFault;
use crate::runner::{Fixture, Played, RoundResult, Schedule};
use crate::tests::played;
use zmica_core::game::arena::{ArenaSetup, FoodRule, RuleSet};
use zmica_core::game::{Board, Dice, Edges, Setup, Size};

const WON: (RoundResult, u32) = (RoundResult::Won, 0);
const LOST: (RoundResult, u32) = (RoundResult::Lost, 0);

fn solo() -> Contest {
    Contest::Solo(Setup::classic(Board::open(Size::DEFAULT), 7))
}

fn duels(seed: u64) -> Contest {
    let rules = RuleSet::standard(Edges::Solid);
    Contest::Arena(ArenaSetup::new(Size::ARENA, rules, 2, FoodRule::BATTLESNAKE, seed).unwrap())
}

/// Plays every game by `decide`. Of those that may be under way, the latest ends first.
fn table(
    contest: Contest,
    bots: usize,
    games_each: u64,
    mut decide: impl FnMut(Fixture) -> Played,
) -> MarkTable {
    let entrant = |number| Entrant {
        name: format!("bot{number}"),
        source: None,
        steerer: Steerer::Person,
        unmarked: None,
    };
    let plan = Plan {
        entrants: (0..bots).map(entrant).collect(),
        contest,
        games_each,
        timeout: Duration::from_secs(2),
        budget: Duration::from_secs(60),
        threads: 2,
        is_watched: false,
        keeps_games: false,
    };
    let (tournament, mut under_way) = (Tournament::new(plan).unwrap(), Vec::new());
    let mut schedule = lock(&tournament.schedule);
    loop {
        let room = 4 - under_way.len();
        under_way.extend(std::iter::from_fn(|| schedule.next()).take(room));
        let Some(fixture) = under_way.pop() else { break };
        schedule.record(decide(fixture)).unwrap();
    }
    drop(schedule);
    let table = tournament.table();
    assert!(table.is_complete());
    table
}

fn forfeiting(mut game: Played, seat: usize, fault: BotFault) -> Played {
    (game.sides[seat].forfeit, game.sides[seat].result.verdict) = (Some(fault), RoundResult::Lost);
    game
}

#[test]
fn every_duel_has_its_own_seed_and_all_pairs_meet_equally_often_or_at_most_once() {
    for (bots, games, duels_in_all, meetings) in [(2, 6, 6, 3), (5, 20, 60, 3), (200, 9, 1000, 1)] {
        let (mut met, mut seeds) = (HashMap::<Vec<usize>, u64>::new(), HashSet::new());
        let table = table(duels(7), bots, games, |fixture| {
            assert!(
                fixture.entrants[0] != fixture.entrants[1] && seeds.insert(fixture.contest.seed())
            );
            *met.entry(fixture.entrants.clone()).or_default() += 1;
            played(fixture, &[(RoundResult::Drawn, 0); 2])
        });
        assert!(met.values().all(|&times| times == meetings));
        assert_eq!(seeds, (7..7 + duels_in_all).collect());
        assert!(table.rows.iter().all(|row| row.games * bots == 2 * duels_in_all as usize));
    }
}

/// Of many tournaments between bots of these strengths: the shares of ratings that are within one
/// and two errors of the truth, and of second rows that are not too close to call.
fn simulate(strengths: impl Fn(&mut Dice) -> Vec<f64>, games: u64, runs: u64) -> [f64; 3] {
    let (mut dice, mut misses, mut calls) = (Dice::new(games), Vec::new(), 0);
    for run in 0..runs {
        let truth = strengths(&mut dice);
        let mean = truth.iter().sum::<f64>() / truth.len() as f64;
        let table = table(duels(run), truth.len(), games, |fixture| {
            let lead = truth[fixture.entrants[0]] - truth[fixture.entrants[1]];
            let wins = (dice.below(1 << 20) as f64)
                < f64::from(1 << 20) / (1.0 + 10f64.powf(-lead / 400.0));
            played(fixture, &if wins { [WON, LOST] } else { [LOST, WON] })
        });
        calls += u32::from(!table.rows[1].is_close);
        misses.extend(table.rows.iter().map(|row| {
            (row.rating.unwrap() - 1500.0 - truth[row.entrant] + mean).abs()
                / row.rating_error.unwrap()
        }));
    }
    let within =
        |errors| misses.iter().filter(|&&miss| miss <= errors).count() as f64 / misses.len() as f64;
    [within(1.0), within(2.0), f64::from(calls) / runs as f64]
}

fn class(bots: usize, spread: f64) -> impl Fn(&mut Dice) -> Vec<f64> {
    move |dice| (0..bots).map(|_| spread * dice.normal()).collect()
}

#[test]
fn ratings_hold_the_truth_as_often_as_their_errors_claim() {
    let [_, within_two, _] = simulate(|_| vec![0.0, 1200.0], 40, 100);
    assert!(within_two >= 0.95, "{within_two}");
    let [_, _, false_calls] = simulate(|_| vec![0.0; 2], 40, 300);
    assert!(false_calls < 0.08, "{false_calls}");
    let [within_one, within_two, _] = simulate(class(30, 400.0), 20, 15);
    assert!((0.6..0.78).contains(&within_one) && within_two > 0.92, "{within_one} {within_two}");
}

#[test]
#[ignore = "takes a minute; it prints the table in docs/bots/marks.md"]
fn ratings_are_honest_in_classes_of_every_shape() {
    let check = |label: String, shares: [f64; 3]| {
        println!("{label}: {shares:.3?}");
        shares[1] > 0.9
    };
    let mut are_honest = true;
    for gap in [0.0, 200.0, 600.0, 1200.0] {
        are_honest &= check(format!("2 bots {gap} apart"), simulate(|_| vec![0.0, gap], 40, 2000));
    }
    for (bots, games, runs) in [(6, 20, 500), (30, 20, 100), (30, 100, 60), (300, 20, 6)] {
        for spread in [100.0, 300.0, 900.0] {
            let label = format!("{bots} bots, {games} duels, spread {spread}");
            are_honest &= check(label, simulate(class(bots, spread), games, runs));
        }
    }
    assert!(are_honest);
}

#[test]
fn a_lead_in_duels_is_clear_where_luck_would_give_it_less_than_once_in_twenty_times() {
    for (wins, games, is_close) in
        [(29, 40, false), (25, 40, true), (40, 40, false), (6, 6, false), (4, 4, true)]
    {
        let table = table(duels(1), 2, games, |fixture| {
            let first_wins = (fixture.number < wins) == (fixture.entrants[0] == 0);
            played(fixture, &if first_wins { [WON, LOST] } else { [LOST, WON] })
        });
        assert_eq!((table.rows[0].wins as u64, table.rows[1].is_close), (wins, is_close));
    }
}

#[test]
fn a_steady_small_lead_is_clear_and_a_lucky_large_one_is_not() {
    let table = table(solo(), 3, 10, |fixture| {
        let (seed, bot) = (fixture.contest.seed() as u32, fixture.entrants[0]);
        let score = [seed % 5 * 40, seed % 5 * 40 + 1, if seed == 7 { 1000 } else { 0 }][bot];
        played(fixture, &[(RoundResult::Lost, score)])
    });
    let rows = table.rows.iter().map(|row| (row.entrant, row.mean_score().unwrap(), row.is_close));
    assert_eq!(Vec::from_iter(rows), [(2, 100.0, false), (1, 81.0, true), (0, 80.0, false)]);
}

#[test]
fn equal_bots_alone_are_told_apart_once_in_twenty_times_however_few_the_games() {
    let mut dice = Dice::new(1);
    for games in [3, 20] {
        let mut luck = |fixture| {
            played(fixture, &[(RoundResult::Lost, (500.0 + 80.0 * dice.normal()) as u32)])
        };
        let calls =
            (0..600).filter(|_| !table(solo(), 2, games, &mut luck).rows[1].is_close).count();
        assert!((15..=45).contains(&calls), "{calls} of 600 with {games} games");
    }
}

#[test]
fn only_a_bot_that_is_never_in_time_is_withdrawn() {
    let table = table(solo(), 2, 10, |fixture| {
        let is_in_time = fixture.entrants == [1] && fixture.contest.seed() == 8;
        let fault = match &fixture.seats[0].steerer {
            Steerer::Absent(reason) => BotFault::Forfeit(reason.clone()),
            _ => BotFault::Late(Duration::ZERO),
        };
        let game = played(fixture, &[LOST]);
        if is_in_time { game } else { forfeiting(game, 0, fault) }
    });
    let rows = table.rows.iter().map(|row| (row.entrant, row.forfeits, row.unplayed));
    assert_eq!(Vec::from_iter(rows), [(1, 9, 0), (0, 10, 7)]);
}

#[test]
fn a_bot_that_the_machine_cannot_start_has_no_mark_and_gives_nobody_a_win() {
    let table =
        table(duels(1), 3, 4, |fixture| match fixture.entrants.iter().position(|&bot| bot == 0) {
            Some(seat) => {
                forfeiting(played(fixture, &[WON; 2]), seat, BotFault::NotStarted("no Ruby".into()))
            }
            None => played(fixture, &[WON, LOST]),
        });
    let rows = table.rows.iter().map(|row| (row.entrant, row.games, row.wins, row.rating));
    assert_eq!(
        Vec::from_iter(rows),
        [(1, 2, 1, Some(1500.0)), (2, 2, 1, Some(1500.0)), (0, 0, 0, None)]
    );
}
