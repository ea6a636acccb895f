//! `zmica arena --until-decided`: its flags, and how its test is put to the user.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use zmica_core::text::counted;
use zmica_match::Seat;
use zmica_match::fields::Fields;
use zmica_match::sim::{Decision, SequentialTest};

/// Where there is no terminal for a bar, a line is written after every so many games.
const GAMES_A_LINE: u64 = 100;
/// On either side of the middle of the bar.
const SCALE_COLUMNS: f64 = 10.0;

#[derive(Debug, Args)]
pub(super) struct DecisionArgs {
    /// Play until it is known whether the first of two players is better: exit with 0 if it is, 3 if not, and 4 if --games came first
    #[arg(long, requires = "player", group = "batch")]
    until_decided: bool,
    /// The lead that counts as better; half of it takes four times the games
    #[arg(long, value_name = "N", default_value = "20", requires = "until_decided")]
    #[arg(value_parser = elo)]
    elo: f64,
}

fn elo(text: &str) -> Result<f64, &'static str> {
    let elo = text.trim().parse().ok().filter(|elo| (0.1..=1000.0).contains(elo));
    elo.ok_or("expected a number from 0.1 to 1000")
}

impl DecisionArgs {
    pub(super) fn test(&self, players: usize, cap: Option<u64>) -> Result<Option<SequentialTest>> {
        if self.until_decided {
            ensure!(players == 2, "--until-decided compares two players, not {players}");
            ensure!(cap != Some(1), "--until-decided plays pairs, so --games is at least 2");
        }
        Ok(self.until_decided.then(|| SequentialTest::new(self.elo)))
    }
}

pub(super) fn show_progress(test: &SequentialTest, bar: &ProgressBar) {
    let (games, lead) = (counted(bar.position(), "game"), lead(test));
    let before = ((1.0 + test.leaning()) * SCALE_COLUMNS).round() as usize;
    let [left, right] = [before, 2 * SCALE_COLUMNS as usize - before].map(|it| "-".repeat(it));
    let line = format!("not better {left}o{right} better  {games}, {lead}");
    if bar.position() == 0 {
        bar.set_style(ProgressStyle::with_template("{wide_msg}").expect("it is a template"));
    } else if bar.is_hidden() && bar.position().is_multiple_of(GAMES_A_LINE) {
        let _nowhere_to_say_so = writeln!(io::stderr(), "{line}");
    }
    bar.set_message(line);
}

/// Such as `+31 Elo (+9 to +54)`.
fn lead(test: &SequentialTest) -> String {
    // Adding 0 keeps the sign off a rounded -0.3.
    match test.lead().map(|elo| elo.is_finite().then(|| format!("{:+}", elo.round() + 0.0))) {
        [Some(elo), Some(low), Some(high)] => format!("{elo} Elo ({low} to {high})"),
        [_, Some(low), _] => format!("at least {low} Elo"),
        [_, _, Some(high)] => format!("at most {high} Elo"),
        _ => "no pair yet".to_owned(),
    }
}

/// The last lines of the output.
pub(super) fn conclusion(test: &SequentialTest, seats: &[Seat], is_json: bool) -> Result<String> {
    let (first, second, matters) = (&seats[0].name, &seats[1].name, test.elo);
    let (word, sentence) = match test.decision() {
        Decision::Better => ("better", format!("{first} is better than {second}")),
        Decision::NotBetter => {
            ("not_better", format!("{first} is not better than {second} by {matters} Elo"))
        }
        Decision::Undecided => ("undecided", format!("Undecided between {first} and {second}")),
    };
    if is_json {
        let [elo, low, high] = test.lead().map(|elo| ((elo * 10.0).round() / 10.0 + 0.0).into());
        return Ok(serde_json::to_string(&Fields(vec![
            ("verdict", word.into()),
            ("games", (2 * test.pairs.iter().sum::<u64>()).into()),
            ("pairs", test.pairs.as_slice().into()),
            ("elo", elo),
            ("elo_low", low),
            ("elo_high", high),
        ]))?);
    }
    let [none, half, level, most, both] = test.pairs;
    Ok(format!(
        "\nPairs in which {first} took 0, 0.5, 1, 1.5 and 2 points: \
         {none}, {half}, {level}, {most}, {both}.\n{sentence}.\n\
         Its lead, with about 95% confidence: {}.",
        lead(test)
    ))
}

pub(super) fn exit_code(test: &SequentialTest) -> ExitCode {
    ExitCode::from(match test.decision() {
        Decision::Better => 0,
        Decision::NotBetter => 3,
        Decision::Undecided => 4,
    })
}
