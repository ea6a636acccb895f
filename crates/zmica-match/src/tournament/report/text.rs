//! The standings for a terminal.

use std::collections::BTreeSet;

use crate::sim::estimate;
use crate::tournament::{MarkRow, MarkTable};
use zmica_core::text::{aligned, counted, shortened, thousands};

/// Marks a row that is too close to the one above to call.
pub(crate) const CLOSE: &str = "~";
const NAME_COLUMNS: usize = 20;

/// The headings and then a line for each bot, within `columns`.
pub fn lines(table: &MarkTable, columns: usize) -> Vec<String> {
    let headings = match table.has_duels {
        true => vec!["", "bot", "rating", "won-drawn-lost", "forfeits"],
        false => vec!["", "bot", "games", "mean score", "forfeits"],
    };
    let headings = headings.into_iter().map(str::to_owned).collect();
    let cells: Vec<Vec<String>> = [headings]
        .into_iter()
        .chain(table.rows.iter().zip(short_names(table)).map(cells))
        .collect();
    let reasons = [None].into_iter().chain(table.rows.iter().map(short_reason));
    let line = |(line, reason): (String, Option<String>)| match reason {
        Some(reason) => shortened(&format!("{line}  {reason}"), columns),
        None => shortened(&line, columns),
    };
    aligned(&cells, &[1]).into_iter().zip(reasons).map(line).collect()
}

/// For each row, its name in a narrow column. Of long names that begin alike, the part that differs.
fn short_names(table: &MarkTable) -> Vec<String> {
    let names = BTreeSet::from_iter(table.rows.iter().map(|row| row.name.as_str()));
    let short = |row: &MarkRow| {
        let (name, plain) = (row.name.as_str(), shortened(&row.name, NAME_COLUMNS));
        let neighbours =
            names.range(..name).next_back().into_iter().chain(names.range(name..).nth(1));
        let alike = neighbours.filter(|other| shortened(other, NAME_COLUMNS) == plain);
        let shared =
            |other: &&str| name.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
        let Some(shared) = alike.map(shared).max() else { return plain };
        let start = String::from_iter(name.chars().take(shared));
        // From the beginning of the word in which they differ, if that is near.
        let in_word =
            start.chars().rev().take(NAME_COLUMNS / 2).take_while(|c| c.is_alphanumeric());
        let rest = String::from_iter(name.chars().skip(shared - in_word.count()));
        shortened(&format!("…{rest}"), NAME_COLUMNS)
    };
    table.rows.iter().map(short).collect()
}

fn cells((row, name): (&MarkRow, String)) -> Vec<String> {
    let rank = format!("{}{}", if row.is_close { CLOSE } else { "" }, row.rank);
    let figures = match row.rating {
        _ if row.games == 0 => ["-", "-"].map(str::to_owned),
        Some(rating) => [
            format!("{rating:.0} ± {:3.0}", row.rating_error.unwrap_or_default()),
            format!("{}-{}-{}", row.wins, row.draws, row.games - row.wins - row.draws),
        ],
        None => [thousands(row.games), estimate(row.scores, 1).unwrap_or("-".to_owned())],
    };
    let forfeits = if row.forfeits == 0 { "-".to_owned() } else { thousands(row.forfeits) };
    [[rank, name].as_slice(), &figures, &[forfeits]].concat()
}

/// What went wrong, without the advice.
fn short_reason(row: &MarkRow) -> Option<String> {
    let unmarked = row.unmarked.as_ref().and_then(|reason| reason.lines().next());
    let forfeit = || Some(row.first_forfeit.as_ref()?.brief.clone());
    unmarked.map(|reason| format!("no mark: {reason}")).or_else(forfeit)
}

/// What the figures and marks of [`lines`] mean.
pub fn legend(table: &MarkTable) -> Vec<String> {
    let mut lines = vec![match table.has_duels {
        true => "Ratings are Elo's, ± their standard error.".to_owned(),
        false => "± is the standard error of the mean.".to_owned(),
    }];
    if table.rows.iter().any(|row| row.is_close) {
        lines[0] += &format!(" {CLOSE} is too close to the row above to call.");
    }
    if !table.is_complete() {
        let finished = thousands(table.games_finished);
        lines.push(format!("Stopped after {finished} of {}.", counted(table.games, "game")));
    }
    lines
}

/// The whole story of a bot's first forfeit, or of why it has no mark.
pub fn forfeit_notes(row: &MarkRow) -> Option<String> {
    if let Some(reason) = &row.unmarked {
        return Some(format!("`{}` has no mark: {reason}", row.name));
    }
    let first = row.first_forfeit.as_ref()?;
    let mut notes = format!("`{}` forfeits seed {}: {}", row.name, first.seed, first.reason);
    if row.unplayed > 0 {
        let (trials, rest) = (row.games as u64 - row.unplayed, counted(row.unplayed, "game"));
        notes +=
            &format!("\nIt lost its first {trials} games on time, and forfeits {rest} unplayed.");
    }
    Some(notes)
}
