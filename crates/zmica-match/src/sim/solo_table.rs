//! A comparison of solo games as text: a few pilots side by side above their histograms, or a row for each
//! of many.

use std::cmp::Ordering;
use std::fmt::{self, Formatter};

use unicode_width::UnicodeWidthStr;

use super::arena_table::from_columns;
use super::summary::{Sample, ScoreTally};
use super::{Comparison, Summary};
use crate::runner::SeatEnding;
use zmica_core::game::Score;
use zmica_core::text::{PAGE_COLUMNS, aligned, clip, printable, thousands};

const NAME_COLUMNS: usize = 32;
const MOST_SIDE_BY_SIDE: usize = 4;
const MAX_BARS: u32 = 10;
const BAR_COLUMNS: f64 = 40.0;

/// A label, and its value for a pilot that has one. A figure that none has is left out.
type Figure = (&'static str, fn(&Summary) -> Option<String>);

const FIGURES: [Figure; 10] = [
    ("won", |pilot| Some(share(pilot.wins(), pilot))),
    ("died", |pilot| any_share(SeatEnding::Died, pilot)),
    ("stalled", |pilot| any_share(SeatEnding::Stalled, pilot)),
    ("forfeited", |pilot| any_share(SeatEnding::Forfeit, pilot)),
    ("mean score", |pilot| estimate(pilot.scores, 2)),
    ("best score", |pilot| pilot.by_score.last_key_value().map(with_seed)),
    ("worst score", |pilot| pilot.by_score.first_key_value().map(with_seed)),
    ("steps to win", |pilot| estimate(pilot.steps_to_win, 1)),
    ("seconds to win", |pilot| estimate(pilot.seconds_to_win, 2)),
    ("thinking a move", |pilot| pilot.thinking.seconds_a_move().map(short_time)),
];

/// Those of [`FIGURES`] that a row has, as far as they fit.
const IN_A_ROW: [&str; 6] =
    ["mean score", "won", "forfeited", "steps to win", "worst score", "thinking a move"];

impl Comparison {
    pub(super) fn write_solo_table(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n")?;
        let columns = self.side_by_side();
        let are_few = self.columns.len() <= MOST_SIDE_BY_SIDE && fits(&columns);
        for line in if are_few { columns } else { self.one_below_another() } {
            writeln!(f, "{line}")?;
        }
        write!(f, "\n± is the standard error of the mean.")?;
        for (name, summary) in self.columns.iter().filter(|_| are_few) {
            write!(f, "\n\nScores of {}", printable(name))?;
            write_bars(f, &histogram(summary))?;
        }
        Ok(())
    }

    fn side_by_side(&self) -> Vec<String> {
        let pilots: Vec<&(String, Summary)> = self.columns.iter().collect();
        let figures = FIGURES.iter().filter_map(|figure| values(figure, &pilots));
        aligned(&Vec::from_iter([names(&pilots)].into_iter().chain(figures)), &[0])
    }

    fn one_below_another(&self) -> Vec<String> {
        let mut pilots: Vec<&(String, Summary)> = self.columns.iter().collect();
        let merit = |pilot: &Summary| (pilot.mean_score(), pilot.mean_steps_to_win().map(|n| -n));
        pilots.sort_by(|a, b| merit(&b.1).partial_cmp(&merit(&a.1)).unwrap_or(Ordering::Equal));
        let mut columns = vec![names(&pilots)];
        for label in IN_A_ROW {
            let figure = FIGURES.iter().find(|figure| figure.0 == label);
            columns.extend(figure.and_then(|figure| values(figure, &pilots)));
            if !fits(&from_columns(&columns)) {
                columns.pop();
            }
        }
        from_columns(&columns)
    }
}

pub(super) fn fits(lines: &[String]) -> bool {
    lines.iter().all(|line| line.width() <= PAGE_COLUMNS)
}

/// An empty corner, and then each pilot's name.
fn names(pilots: &[&(String, Summary)]) -> Vec<String> {
    let names = pilots.iter().map(|(name, _)| clip(&printable(name), NAME_COLUMNS));
    [String::new()].into_iter().chain(names).collect()
}

/// The figure's label, and then its value for each pilot.
fn values((label, value): &Figure, pilots: &[&(String, Summary)]) -> Option<Vec<String>> {
    let values: Vec<Option<String>> = pilots.iter().map(|(_, summary)| value(summary)).collect();
    let shown = values.iter().map(|value| value.as_deref().unwrap_or("-"));
    let cells = [*label].into_iter().chain(shown).map(str::to_owned);
    values.iter().any(Option::is_some).then(|| cells.collect())
}

pub(super) struct Bar {
    pub(super) label: String,
    pub(super) length: f64,
    pub(super) value: String,
}

/// Each begins a line.
pub(super) fn write_bars(f: &mut Formatter<'_>, bars: &[Bar]) -> fmt::Result {
    let label_width = bars.iter().map(|bar| bar.label.len()).max().unwrap_or(0);
    let longest = bars.iter().map(|bar| bar.length).fold(f64::MIN_POSITIVE, f64::max);
    for Bar { label, length, value } in bars {
        let bar = "▇".repeat((length * BAR_COLUMNS / longest).ceil() as usize);
        let gap = if bar.is_empty() { "" } else { " " };
        write!(f, "\n  {label:>label_width$} │{bar}{gap}{value}")?;
    }
    Ok(())
}

/// Equal ranges of scores from the worst to the best, and the number of games in each.
fn histogram(summary: &Summary) -> Vec<Bar> {
    let scores = || summary.by_score.keys().map(|score| score.0);
    let (Some(worst), Some(best)) = (scores().min(), scores().max()) else { return Vec::new() };
    let width = (best - worst + 1).div_ceil(MAX_BARS);
    let bar = |low: u32| {
        let high = best.min(low + width - 1);
        let games = summary.by_score.range(Score(low)..=Score(high)).map(|(_, tally)| tally.games);
        let games: u64 = games.sum();
        let label = if low == high { low.to_string() } else { format!("{low}-{high}") };
        Bar { label, length: games as f64, value: thousands(games) }
    };
    (worst..=best).step_by(width as usize).map(bar).collect()
}

fn any_share(ending: SeatEnding, of: &Summary) -> Option<String> {
    Some(of.count(ending)).filter(|&games| games > 0).map(|games| share(games, of))
}

/// Only all of the games read as 100%, and only none as 0%.
fn share(games: u64, of: &Summary) -> String {
    let percent = match games {
        0 => 0.0,
        _ if games == of.games() => 100.0,
        _ => (100.0 * games as f64 / of.games() as f64).clamp(0.1, 99.9),
    };
    format!("{percent:.1}% ({})", thousands(games))
}

pub(crate) fn estimate(sample: Sample, decimals: usize) -> Option<String> {
    let grouped = |value: f64| {
        let digits = format!("{value:.decimals$}");
        digits.split_once('.').map(|(whole, fraction)| format!("{}.{fraction}", thousands(whole)))
    };
    let mean = grouped(sample.mean()?)?;
    Some(match sample.standard_error().and_then(grouped) {
        Some(error) => format!("{mean} ± {error}"),
        None => mean,
    })
}

fn with_seed((score, tally): (&Score, &ScoreTally)) -> String {
    format!("{} (seed {})", thousands(score), tally.first_seed)
}

pub(super) fn short_time(seconds: f64) -> String {
    match seconds {
        ..1e-6 => format!("{:.0} ns", seconds * 1e9),
        ..1e-3 => format!("{:.1} µs", seconds * 1e6),
        _ => format!("{:.1} ms", seconds * 1e3),
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::runner::{Contest, RoundResult, SeatEnding as End, ThinkingTime};
    use crate::tests::{fixture, played};
    use zmica_core::game::{Board, Setup, Size};

    fn summary(games: [(End, u32, u64); 3]) -> Summary {
        let mut summary = Summary::default();
        for (seed, (ending, score, steps)) in (7..).zip(games) {
            let verdict = if ending == End::Won { RoundResult::Won } else { RoundResult::Lost };
            let mut game = played(fixture(seed), &[(verdict, score)]);
            (game.turns, game.sides[0].result.ending) = (steps, ending);
            game.sides[0].thinking =
                ThinkingTime { time: Duration::from_micros(2 * steps), answers: steps };
            summary.add(&game, 0);
        }
        summary
    }

    #[test]
    fn pilots_stand_side_by_side_above_their_histograms() {
        let good = summary([(End::Won, 14, 1000), (End::Won, 14, 1100), (End::Stalled, 11, 50)]);
        let poor = summary([(End::Died, 2, 9), (End::Died, 2, 9), (End::Died, 2, 9)]);
        let columns = vec![("good".to_owned(), good), ("뱀\x1b".to_owned(), poor)];
        let board = Board::open(Size::new(4, 4).unwrap());
        let expected = "\
3 games on 4x4, seeds 7 to 9

                           good          뱀?
won                   66.7% (2)     0.0% (0)
died                          -   100.0% (3)
stalled               33.3% (1)            -
mean score         13.00 ± 1.00  2.00 ± 0.00
best score          14 (seed 7)   2 (seed 7)
worst score         11 (seed 9)   2 (seed 7)
steps to win     1,050.0 ± 50.0            -
thinking a move          2.0 µs       2.0 µs

± is the standard error of the mean.

Scores of good
  11 │▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇ 1
  12 │0
  13 │0
  14 │▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇ 2

Scores of 뱀?
  2 │▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇ 3";
        assert_eq!(
            Comparison { contest: Contest::Solo(Setup::classic(board, 7)), games: 3, columns }
                .to_string(),
            expected
        );
    }
}
