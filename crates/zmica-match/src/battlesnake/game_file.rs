//! A game as the official `battlesnake play --output` writes it: a line for the game, a request for
//! each turn, and a line for the result. `docs/bots/game-files.md` describes it.

use std::io::{self, Write};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::format;
use super::request_reader::SentRequest;
use zmica_core::game::arena::Position;
use zmica_core::replay::{Round, RoundListing};

/// A game file that has been read.
pub struct OfficialGame {
    /// Its caveat says what `honesty` does, or else that the file is cut short.
    pub round: Round,
    /// An error that names the first turn that the rules do not allow.
    pub honesty: Result<()>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct ResultLine {
    winner_id: String,
    winner_name: String,
    is_draw: bool,
}

impl OfficialGame {
    /// Every turn repeats the whole board, so a long game is far larger than a replay.
    pub const MAX_BYTES: u64 = 256 << 20;

    /// Tells such a file from a replay by its first line.
    pub fn begins(text: &str) -> bool {
        let first =
            serde_json::Deserializer::from_str(text).into_iter::<Map<String, Value>>().next();
        let is_game =
            |fields: Map<String, Value>| fields.get("ruleset").is_some_and(Value::is_object);
        first.and_then(Result::ok).is_some_and(is_game)
    }

    /// For a text that [`OfficialGame::begins`]. A turn that cannot be is shown as it is listed, and
    /// only one that makes no sense is refused.
    pub fn read(text: &str) -> Result<OfficialGame> {
        let (mut turns, mut result) = (Vec::new(), None);
        // As values and not as lines, since `jq` spreads each over many.
        let mut values = serde_json::Deserializer::from_str(text.trim_end())
            .into_iter::<&serde_json::value::RawValue>();
        values.next();
        let (mut line, mut counted) = (1, 0);
        while let Some(value) = values.next() {
            let value = match value {
                Err(error) if error.is_eof() => break,
                value => value.with_context(|| format!("turn {} is not JSON", turns.len()))?.get(),
            };
            let start = values.byte_offset() - value.len();
            (line, counted) = (line + text[counted..start].matches('\n').count(), start);
            ensure!(
                result.is_none(),
                "line {line}: more follows the game's result; a file holds one game"
            );
            match serde_json::from_str::<ResultLine>(value) {
                Ok(read) => result = Some(read),
                Err(_) => {
                    let request = SentRequest::parse(value);
                    turns.push((
                        line,
                        request.with_context(|| format!("line {line}: turn {}", turns.len()))?,
                    ));
                }
            }
        }
        let Some((_, first)) = turns.first() else { bail!("the file is cut short before turn 0") };
        let ids = Vec::from_iter(first.ids());
        let mut listing: Option<RoundListing> = None;
        for (turn, (line, request)) in turns.iter().enumerate() {
            let mut add = || {
                ensure!(request.turn as usize == turn, "turn {} stands in its place", request.turn);
                let view = request.view()?;
                let Some(listing) = &mut listing else {
                    ensure!(!ids.is_empty(), "it has no snakes");
                    listing = Some(RoundListing::new(view));
                    return Ok(());
                };
                let seats = request.ids().map(|id| ids.iter().position(|&known| known == id));
                let seats: Vec<usize> =
                    seats.collect::<Option<_>>().context("it has a snake that turn 0 has not")?;
                // `you` may be a snake that is out, and then shows where it ended.
                let last_move = |(seat, id): (usize, &&str)| {
                    let mut later = turns[turn..].iter().map(|(_, request)| request);
                    let is_ending =
                        listing.latest().snakes[seat].is_alive() && !seats.contains(&seat);
                    is_ending.then(|| later.find_map(|request| request.last_move_of(id)))?
                };
                let last_moves = Vec::from_iter(ids.iter().enumerate().map(last_move));
                listing.push(view, &seats, &last_moves)
            };
            add().with_context(|| format!("line {line}: turn {turn} cannot be"))?;
        }
        let listing = listing.context("the file has no turn")?;
        let end = listing.latest().clone();
        let (mut round, honesty) = listing.finish();
        let is_cut_short = result.is_none();
        let honesty = honesty.and_then(|()| {
            let Some(result) = result else { return Ok(()) };
            ensure!(end.is_over(), "turn {} cannot be the last: the game is not over", end.turn);
            let truth = ResultLine::of(&round, &end, |seat| ids[seat].to_owned());
            ensure!(
                (result.winner_id, result.is_draw) == (truth.winner_id, truth.is_draw),
                "its last line does not agree with turn {}: {}",
                end.turn,
                round.outcome(&end)
            );
            Ok(())
        });
        let cut = is_cut_short.then(|| format!("the file is cut short after turn {}", end.turn));
        round.caveat = honesty.as_ref().err().map(|flaw| format!("{flaw:#}")).or(cut);
        Ok(OfficialGame { round, honesty })
    }

    /// A round that is not over has no line for its result.
    pub fn write(round: &Round, out: &mut impl Write) -> io::Result<()> {
        let mut arena = round.start();
        serde_json::to_writer(&mut *out, &format::game(&round.view(arena.position())))?;
        let mut you = 0;
        for turn in 0..=round.step_count() {
            let position = arena.position();
            you = position.living().next().map_or(you, |(seat, _)| seat);
            out.write_all(b"\n")?;
            out.write_all(&format::request(&round.view(position), you))?;
            if turn < round.step_count() {
                round.play_step(turn, &mut arena);
            }
        }
        let end = arena.position();
        if end.is_over() {
            let id = |seat: usize| format::id(round.view(end).round_id, seat + 1);
            out.write_all(b"\n")?;
            serde_json::to_writer(&mut *out, &ResultLine::of(round, end, id))?;
        }
        out.write_all(b"\n")
    }
}

impl ResultLine {
    /// A snake that played alone has neither won nor drawn.
    fn of(round: &Round, end: &Position, id: impl Fn(usize) -> String) -> ResultLine {
        let winner = end.winner();
        ResultLine {
            winner_id: winner.map(id).unwrap_or_default(),
            winner_name: winner
                .map(|seat| round.players[seat].name.to_string())
                .unwrap_or_default(),
            is_draw: winner.is_none() && end.snakes.len() > 1,
        }
    }
}
