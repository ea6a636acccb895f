//! A game as the official `battlesnake play --output` writes it: a line for the game, a request for
//! each turn, and a line for the result. `docs/bots/game-files.md` describes it.

use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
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

#[derive(PartialEq, Serialize, Deserialize)]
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
    /// the round ends before one that makes no sense.
    pub fn read(text: &str) -> Result<OfficialGame> {
        let (turns, result) = parse(text)?;
        let first = turns.first().context("the file is cut short before turn 0")?;
        let (ids, view) = (Vec::from_iter(first.ids()), first.view().context("turn 0 cannot be")?);
        ensure!(first.turn == 0, "the file begins at turn {}, and not at 0", first.turn);
        ensure!(!ids.is_empty(), "turn 0 cannot be: it has no snakes");
        let mut listing = RoundListing::new(view);
        let sense = (1..turns.len()).try_for_each(|turn| {
            let added = add_turn(&mut listing, &ids, &turns[turn..]);
            added.with_context(|| format!("turn {turn} cannot be"))
        });
        let end = listing.latest().clone();
        let (mut round, honesty) = listing.finish();
        let cut =
            result.is_none().then(|| format!("the file is cut short after turn {}", end.turn));
        let honesty = honesty.and(sense).and_then(|()| {
            let Some(result) = result else { return Ok(()) };
            ensure!(end.is_over(), "turn {} cannot be the last: the game is not over", end.turn);
            let winner = end.winner().map(|seat| (ids[seat], first.name_of(seat)));
            ensure!(
                result == ResultLine::of(winner, &end),
                "its last line does not agree with turn {}: {}",
                end.turn,
                round.outcome(&end)
            );
            Ok(())
        });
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
            let seat = end.winner().unwrap_or_default();
            let id = format::id(round.view(end).round_id, seat + 1);
            let winner = end.winner().map(|seat| (&*id, round.players[seat].name.as_str()));
            out.write_all(b"\n")?;
            serde_json::to_writer(&mut *out, &ResultLine::of(winner, end))?;
        }
        out.write_all(b"\n")
    }
}

impl ResultLine {
    /// From the `winner`'s ID and name. A snake that played alone has neither won nor drawn.
    fn of(winner: Option<(&str, &str)>, end: &Position) -> ResultLine {
        let (id, name) = winner.unwrap_or_default();
        let is_draw = winner.is_none() && end.snakes.len() > 1;
        ResultLine { winner_id: id.to_owned(), winner_name: name.to_owned(), is_draw }
    }
}

/// All that is whole after the first line. It reads values and not lines, since `jq` spreads each
/// over many.
fn parse(text: &str) -> Result<(Vec<SentRequest>, Option<ResultLine>)> {
    let (mut turns, mut result) = (Vec::new(), None);
    for value in
        serde_json::Deserializer::from_str(text.trim_end()).into_iter::<&RawValue>().skip(1)
    {
        ensure!(result.is_none(), "more follows the game's result; a file holds one game");
        let place = || format!("turn {} cannot be read", turns.len());
        let value = match value {
            Err(error) if error.is_eof() => break,
            value => value.with_context(place)?.get(),
        };
        match serde_json::from_str(value) {
            Ok(read) => result = Some(read),
            Err(_) => turns.push(SentRequest::parse(value).with_context(place)?),
        }
    }
    Ok((turns, result))
}

/// Adds the first of `turns`. `ids` are in the order of the seats.
fn add_turn(listing: &mut RoundListing, ids: &[&str], turns: &[SentRequest]) -> Result<()> {
    let (request, before) = (&turns[0], listing.latest());
    ensure!(request.turn == before.turn + 1, "turn {} stands in its place", request.turn);
    let view = request.view()?;
    let seats = request.ids().map(|id| ids.iter().position(|&known| known == id));
    let seats: Vec<usize> =
        seats.collect::<Option<_>>().context("it has a snake that turn 0 has not")?;
    // `you` may be a snake that is out, and then shows where it ended.
    let last_move = |(seat, id): (usize, &&str)| {
        let is_ending = before.snakes[seat].is_alive() && !seats.contains(&seat);
        is_ending.then(|| turns.iter().find_map(|later| later.last_move_of(id)))?
    };
    let last_moves = Vec::from_iter(ids.iter().enumerate().map(last_move));
    listing.push(view, &seats, &last_moves)
}
