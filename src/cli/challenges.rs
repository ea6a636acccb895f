//! A visitor's `challenge` and `challenges`.

use anyhow::Result;
use chrono::{DateTime, Utc};
use clap::Args;
use serde::Serialize;

use zmica_core::ranking::Name;
use zmica_core::replay::RoundResult;
use zmica_core::text::aligned;
use zmica_store::{Challenge, ChallengeScore, HeadToHead, ResultCounts, StoreReader};

#[derive(Debug, Args)]
pub(super) struct ChallengeArgs {
    /// The member who gets one try at the apples of your last game, against your ghost
    pub(super) name: Name,
}

#[derive(Debug, Args)]
pub(super) struct ChallengesArgs {
    /// Print one JSON object for each challenge
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct ChallengeLine<'a> {
    from: &'a str,
    to: &'a str,
    state: &'static str,
    mode: &'static str,
    table: String,
    sent_at: DateTime<Utc>,
    from_apples: u32,
    to_apples: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from_time_ms: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to_time_ms: Option<u128>,
    head_to_head: CountsLine,
}

#[derive(Serialize)]
struct CountsLine {
    won: u32,
    lost: u32,
    drawn: u32,
}

impl ChallengesArgs {
    /// The challenges of `name`, newest first.
    pub(super) fn list(
        &self,
        store: &StoreReader,
        name: &Name,
        now: DateTime<Utc>,
    ) -> Result<String> {
        let (challenges, records) = (store.challenges(name, now)?, store.head_to_heads(name, now)?);
        let lines = match self.json {
            true => challenges.iter().map(|it| json_line(it, &records)).collect::<Result<_>>()?,
            false => text_lines(&challenges, &records),
        };
        Ok(lines.into_iter().map(|line| line + "\n").collect())
    }
}

fn state(challenge: &Challenge) -> &'static str {
    challenge.result().map_or("open", RoundResult::word)
}

fn json_line(challenge: &Challenge, records: &[HeadToHead]) -> Result<String> {
    let Challenge { from, to, table, sent_at, sent, outcome, .. } = challenge;
    let record = records.iter().find(|record| record.opponent == *challenge.opponent());
    let ResultCounts { won, lost, drawn } = record.map(HeadToHead::total).unwrap_or_default();
    let millis = |score: ChallengeScore| Some(table.time_of(score.merit)?.as_millis());
    Ok(serde_json::to_string(&ChallengeLine {
        from: from.as_str(),
        to: to.as_str(),
        state: state(challenge),
        mode: table.mode.id(),
        table: table.title(),
        sent_at: *sent_at,
        from_apples: sent.apples,
        to_apples: outcome.map(|(score, _)| score.apples),
        from_time_ms: millis(*sent),
        to_time_ms: outcome.and_then(|(score, _)| millis(score)),
        head_to_head: CountsLine { won, lost, drawn },
    })?)
}

fn text_lines(challenges: &[Challenge], records: &[HeadToHead]) -> Vec<String> {
    let row = |challenge: &Challenge| {
        let words = |score: ChallengeScore| score.words(&challenge.table);
        let [own, other] = challenge.scores().map(|score| score.map_or("-".to_owned(), words));
        let (from, to) = (challenge.from.to_string(), challenge.to.to_string());
        vec![from, to, state(challenge).to_owned(), own, other, challenge.table.title()]
    };
    let header = ["from", "to", "state", "you", "they", "game"].map(str::to_owned).to_vec();
    let rows: Vec<_> = [header].into_iter().chain(challenges.iter().map(row)).collect();
    let mut lines = match challenges {
        [] => vec!["No challenges yet. `challenge NAME` sends your last game.".to_owned()],
        _ => aligned(&rows, &[0, 1, 2, 5]),
    };
    lines.extend(records.first().map(|_| String::new()));
    lines.extend(records.iter().map(|it| format!("Against {}: {}.", it.opponent, it.total())));
    lines
}
