//! A comparison in the arena as text: a row for each player.

use std::cmp::Reverse;
use std::fmt::{self, Formatter};

use super::solo_table::{estimate, fits, short_time};
use super::{Comparison, Summary};
use crate::runner::SeatEnding;
use zmica_core::game::arena::Cause;
use zmica_core::text::{aligned, counted, thousands};

/// Each with its heading, and what that means.
const CAUSES: [(Cause, &str, &str); 6] = [
    (Cause::Starved, "food", "no food"),
    (Cause::Wall, "wall", "the wall"),
    (Cause::OwnBody, "self", "its own body"),
    (Cause::OtherBody, "body", "another's body"),
    (Cause::HeadOn, "head", "another's head"),
    (Cause::Hazard, "hazard", "hazards"),
];

impl Comparison {
    pub(super) fn write_arena_table(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut players = Vec::from_iter(&self.columns);
        players.sort_by_key(|(_, player)| (Reverse(player.wins()), player.place_sum));
        let column = |heading: &str, value: &dyn Fn(&Summary) -> String| {
            let values = players.iter().map(|(_, player)| value(player));
            Vec::from_iter([heading.to_owned()].into_iter().chain(values))
        };
        let names = players.iter().map(|(name, _)| name.clone());
        let names = [Vec::from_iter([String::new()].into_iter().chain(names))];
        let against_others = vec![
            column("wins", &|player| thousands(player.wins())),
            column("draws", &|player| thousands(player.draws)),
            column("win %", &|player| estimate(player.win_rate, 1).unwrap_or_default()),
            column("place", &|player| {
                format!("{:.2}", player.place_sum as f64 / player.games() as f64)
            }),
        ];
        let alone = vec![
            column("turns", &|player| estimate(player.turns_a_game, 1).unwrap_or_default()),
            column("length", &|player| estimate(player.lengths, 1).unwrap_or_default()),
        ];
        let (results, means) =
            if players.len() == 1 { (alone, "Turns, length") } else { (against_others, "Place") };
        let (mut details, mut causes_seen) = (Vec::new(), Vec::new());
        for (cause, heading, meaning) in CAUSES {
            let deaths = |player: &Summary| player.count(SeatEnding::Out(cause));
            if players.iter().any(|(_, player)| deaths(player) > 0) {
                details.push(column(heading, &|player| thousands(deaths(player))));
                causes_seen.push(meaning);
            }
        }
        let latency = |player: &Summary| player.thinking.seconds_a_move().map(short_time);
        details.push(column("latency", &|player| latency(player).unwrap_or_default()));
        details.push(column("late", &|player| thousands(player.late)));
        if players.iter().any(|(_, player)| player.bad > 0) {
            details.push(column("bad", &|player| thousands(player.bad)));
        }

        let turns = players.first().map_or(0, |(_, player)| player.turns);
        writeln!(f, ": {}\n", counted(turns, "turn"))?;
        let mut lines = from_columns(&[&names[..], &results, &details].concat());
        if !fits(&lines) {
            let parts = [&results[..], &details].map(|part| from_columns(&[&names, part].concat()));
            lines = parts.join(&String::new());
        }
        writeln!(
            f,
            "{}\n\n± is the standard error. {means} and latency are means.",
            lines.join("\n")
        )?;
        write!(f, "Deaths by {}.", causes_seen.join(", "))
    }
}

/// The lines of a table whose first column has the names.
pub(super) fn from_columns(columns: &[Vec<String>]) -> Vec<String> {
    let row = |row: usize| columns.iter().map(|column| column[row].clone()).collect();
    aligned(&Vec::from_iter((0..columns[0].len()).map(row)), &[0])
}
