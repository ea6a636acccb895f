use super::*;
use zmica_core::game::Dice;

/// How two simulated players' games go.
#[derive(Clone, Copy, Debug)]
struct Matchup {
    /// The share of games that are drawn between equals.
    draws: f64,
    /// The share of pairs that the seats decide, so that each player wins one game.
    seats_decide: f64,
    /// Whether both games of a pair end alike.
    repeats: bool,
}

const PLAIN: Matchup = Matchup { draws: 0.05, seats_decide: 0.0, repeats: false };
const MATCHUPS: [Matchup; 4] = [
    PLAIN,
    Matchup { draws: 0.6, ..PLAIN },
    Matchup { seats_decide: 0.8, ..PLAIN },
    Matchup { repeats: true, ..PLAIN },
];

impl Matchup {
    /// `None` if such games leave no room for such a lead.
    fn wins_and_losses(self, lead: f64) -> Option<[f64; 2]> {
        let edge = (share_at(lead) - 0.5) / (1.0 - self.seats_decide);
        let chances = [edge, -edge].map(|edge| (1.0 - self.draws) / 2.0 + edge);
        chances.iter().all(|&chance| chance >= 0.0).then_some(chances)
    }

    /// The shares of `runs` that end in "better" and whose interval holds `lead`, and their mean games.
    fn simulate(self, elo: f64, lead: f64, runs: u32) -> Option<[f64; 3]> {
        let ([wins, losses], mut dice) = (self.wins_and_losses(lead)?, Dice::new(1));
        let mut chance = || dice.next_u64() as f64 / u64::MAX as f64;
        let half_points = |luck: f64| usize::from(luck < wins) + usize::from(luck < 1.0 - losses);
        let mut sums = [0; 3];
        for _ in 0..runs {
            let mut test = SequentialTest::new(elo);
            while test.decision() == Decision::Undecided {
                let first = half_points(chance());
                let second = if self.repeats { first } else { half_points(chance()) };
                test.add_pair(if chance() < self.seats_decide { 2 } else { first + second });
                sums[2] += 2;
            }
            let [_, low, high] = test.lead();
            sums[0] += u32::from(test.decision() == Decision::Better);
            sums[1] += u32::from((low..=high).contains(&lead));
        }
        Some(sums.map(|sum| f64::from(sum) / f64::from(runs)))
    }
}

/// Prints a row for each case. The bounds leave three standard errors for the simulation's own luck.
fn check_error_rates(elo: f64, matchups: &[Matchup], runs: u32) {
    let most = ERROR_RATE + 3.0 * (ERROR_RATE * (1.0 - ERROR_RATE) / f64::from(runs)).sqrt();
    for matchup in matchups {
        for lead in [-elo, 0.0, elo / 2.0, elo, 2.0 * elo] {
            let Some([better, held, games]) = matchup.simulate(elo, lead, runs) else { continue };
            println!(
                "--elo {elo}, lead {lead}: better {better:.3}, in the interval {held:.3}, \
                 {games:.0} games; {matchup:?}"
            );
            assert!(lead > 0.0 || better < most);
            assert!(lead < elo || 1.0 - better < most);
            assert!(1.0 - held < most + 0.01);
        }
    }
}

#[test]
fn both_errors_are_rare_and_the_interval_holds_the_truth() {
    check_error_rates(200.0, &[PLAIN], 500);
}

#[test]
#[ignore = "it takes minutes; with --nocapture it prints the figures of docs/bots/improving.md"]
fn the_error_rates_of_many_simulated_runs() {
    for elo in [20.0, 50.0, 200.0, 400.0] {
        check_error_rates(elo, &MATCHUPS, 4000);
    }
}

fn repeating(half_points: usize) -> SequentialTest {
    let mut test = SequentialTest::new(20.0);
    while test.decision() == Decision::Undecided {
        test.add_pair(half_points);
    }
    test
}

#[test]
fn one_result_again_and_again_decides_neither_at_once_nor_never() {
    // A lead of 20 is 52.9% of the points: at least 5.75% of pairs are not level, and so on.
    let ends = [0, 2, 4].map(repeating);
    assert_eq!(ends.each_ref().map(|test| test.pairs.iter().sum::<u64>()), [50, 50, 53]);
    let decisions = ends.each_ref().map(SequentialTest::decision);
    assert_eq!(decisions, [Decision::NotBetter, Decision::NotBetter, Decision::Better]);
    let [lost, level, won] = ends.map(|test| test.lead().map(f64::round));
    assert_eq!(lost, [f64::NEG_INFINITY, f64::NEG_INFINITY, -487.0]);
    assert_eq!(level, [0.0, -20.0, 20.0]);
    assert_eq!(won, [f64::INFINITY, 497.0, f64::INFINITY]);
}
