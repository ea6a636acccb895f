//! A comparison as text: a table with a column for each pilot, then their histograms.

use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;

use unicode_width::UnicodeWidthStr;

use super::summary::{Sample, Tally};
use super::{Comparison, Summary};
use crate::game::{Board, Edges, Score};
use crate::text::{clip, printable, thousands};

const NAME_COLUMNS: usize = 32;
const MAX_BARS: u32 = 10;
const BAR_COLUMNS: u64 = 40;

/// A label, and its value for a pilot that has one. A row with no value at all is left out.
type Row = (&'static str, fn(&Summary) -> Option<String>);

const ROWS: [Row; 9] = [
    ("won", |pilot| Some(share(pilot.wins(), pilot))),
    ("died", |pilot| (pilot.died > 0).then(|| share(pilot.died, pilot))),
    ("stalled", |pilot| (pilot.stalled > 0).then(|| share(pilot.stalled, pilot))),
    ("forfeited", |pilot| (pilot.forfeited > 0).then(|| share(pilot.forfeited, pilot))),
    ("mean score", |pilot| estimate(pilot.scores, 2)),
    ("best score", |pilot| pilot.by_score.last_key_value().map(with_seed)),
    ("worst score", |pilot| pilot.by_score.first_key_value().map(with_seed)),
    ("steps to win", |pilot| estimate(pilot.steps_to_win, 1)),
    ("thinking a move", |pilot| pilot.thinking.seconds_a_move().map(short_time)),
];

impl Display for Comparison {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let games = self.columns.first().map_or(0, |(_, summary)| summary.games());
        writeln!(f, "{}\n", heading(&self.board, &self.seeds, games))?;
        self.write_table(f)?;
        write!(f, "\n± is the standard error of the mean.")?;
        for (name, summary) in &self.columns {
            write!(f, "\n\nScores of {}", printable(name))?;
            write_histogram(f, summary)?;
        }
        Ok(())
    }
}

impl Comparison {
    fn write_table(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let names = self.columns.iter().map(|(name, _)| Some(clip(&printable(name), NAME_COLUMNS)));
        let mut rows: Vec<(&str, Vec<Option<String>>)> = vec![("", names.collect())];
        rows.extend(ROWS.map(|(label, value)| {
            (label, self.columns.iter().map(|(_, summary)| value(summary)).collect())
        }));
        rows.retain(|(_, values)| values.iter().any(Option::is_some));

        let label_width = rows.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
        let width = |column: usize| {
            let values = rows.iter().filter_map(|(_, values)| values[column].as_deref());
            values.map(UnicodeWidthStr::width).max().unwrap_or(0)
        };
        for (label, values) in &rows {
            write!(f, "{label:label_width$}")?;
            for (column, value) in values.iter().enumerate() {
                let value = value.as_deref().unwrap_or("-");
                write!(f, "   {}{value}", " ".repeat(width(column).saturating_sub(value.width())))?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

pub(super) fn heading(board: &Board, seeds: &RangeInclusive<u64>, games: u64) -> String {
    let size = board.size();
    let place = match board.level() {
        Some(level) => format!("{} ({size})", level.name()),
        None => size.to_string(),
    };
    let edges = if board.edges() == Edges::Wrap { " with wrapping edges" } else { "" };
    let (first, last) = (seeds.start(), seeds.end());
    match games {
        1 => format!("1 game on {place}{edges}, seed {first}"),
        _ => format!("{} games on {place}{edges}, seeds {first} to {last}", thousands(games)),
    }
}

fn write_histogram(f: &mut Formatter<'_>, summary: &Summary) -> fmt::Result {
    let bars = bars(summary);
    let label_width = bars.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    let tallest = bars.iter().map(|&(_, games)| games).max().unwrap_or(1);
    for (label, games) in bars {
        let bar = "▇".repeat((games * BAR_COLUMNS).div_ceil(tallest) as usize);
        let gap = if games > 0 { " " } else { "" };
        write!(f, "\n  {label:>label_width$} │{bar}{gap}{}", thousands(games))?;
    }
    Ok(())
}

/// Equal ranges of scores from the worst to the best, and the number of games in each.
fn bars(summary: &Summary) -> Vec<(String, u64)> {
    let scores = || summary.by_score.keys().map(|score| score.0);
    let (Some(worst), Some(best)) = (scores().min(), scores().max()) else { return Vec::new() };
    let width = (best - worst + 1).div_ceil(MAX_BARS);
    let bar = |low: u32| {
        let high = best.min(low + width - 1);
        let games = summary.by_score.range(Score(low)..=Score(high)).map(|(_, tally)| tally.games);
        (if low == high { low.to_string() } else { format!("{low}-{high}") }, games.sum())
    };
    (worst..=best).step_by(width as usize).map(bar).collect()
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

pub(super) fn estimate(sample: Sample, decimals: usize) -> Option<String> {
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

fn with_seed((score, tally): (&Score, &Tally)) -> String {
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
    use crate::game::Size;
    use crate::sim::record::Thinking;
    use crate::sim::{End, Record};

    fn summary(games: [(End, u32, u64); 3]) -> Summary {
        let mut summary = Summary::new();
        for (seed, (end, score, steps)) in (7..).zip(games) {
            let score = Score(score);
            let thinking = Thinking { time: Duration::from_micros(2 * steps), answers: steps };
            summary.add(&Record { seed, end, score, steps, thinking, trace: None });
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

                            good           뱀?
won                    66.7% (2)      0.0% (0)
died                           -    100.0% (3)
stalled                33.3% (1)             -
mean score          13.00 ± 1.00   2.00 ± 0.00
best score           14 (seed 7)    2 (seed 7)
worst score          11 (seed 9)    2 (seed 7)
steps to win      1,050.0 ± 50.0             -
thinking a move           2.0 µs        2.0 µs

± is the standard error of the mean.

Scores of good
  11 │▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇ 1
  12 │0
  13 │0
  14 │▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇ 2

Scores of 뱀?
  2 │▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇ 3";
        assert_eq!(Comparison { board, seeds: 7..=9, columns }.to_string(), expected);
    }
}
