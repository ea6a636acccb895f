//! A position with the moves that are right in it, and how a player is put to it.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::runner::CoreLoan;
use crate::{BotFault, SeatPlayer, Sight, Steerer, read_request, write_request};
use zmica_core::game::Direction;
use zmica_core::pilot::arena::ArenaView;

/// A `/move` request with one more field, `accept`.
#[derive(Debug)]
pub struct PositionTest {
    pub view: ArenaView,
    pub seat: usize,
    pub accept: Vec<Direction>,
    /// For a server: the file's own fields, and those that it leaves out.
    request: Value,
}

impl PositionTest {
    /// As a file, with `accept` on a line of its own for its reader to change.
    pub fn write(view: &ArenaView, seat: usize, accept: &[Direction]) -> Vec<u8> {
        let accept = Value::from_iter(accept.iter().map(|way| way.word()));
        let start = format!("{{\"accept\":{accept},\n");
        [start.as_bytes(), &write_request(view, seat)[1..], b"\n"].concat()
    }

    /// A `timeout` takes the place of the file's.
    pub fn read(text: &str, timeout: Option<Duration>) -> Result<PositionTest> {
        let (mut view, seat) = read_request(text)?;
        view.timeout = timeout.unwrap_or(view.timeout);
        let mut request: Value = serde_json::from_str(text)?;
        let accept = request.as_object_mut().and_then(|fields| fields.remove("accept"));
        let accept = accept.context(r#"it has no `accept`, such as "accept": ["up", "left"]"#)?;
        let accept = read_moves(&accept).context("`accept`")?;
        // A server would go by `you`, and all else by the board.
        for field in ["body", "head", "length", "health"] {
            let (own, listed) = (&request["you"][field], &request["board"]["snakes"][seat][field]);
            ensure!(
                own.is_null() || listed.is_null() || own == listed,
                "`you.{field}` differs from `board.snakes[{seat}].{field}`; `you` needs only its `id`"
            );
        }
        let listed = request["board"]["snakes"][seat].clone();
        fill_in(&mut request["you"], listed);
        fill_in(&mut request, serde_json::from_slice(&write_request(&view, seat))?);
        request["game"]["timeout"] = (view.timeout.as_millis() as u64).into();
        Ok(PositionTest { view, seat, accept, request })
    }

    /// Plays it as a game of one move. A program's standard error comes with the answer.
    pub async fn ask(&self, steerer: &Steerer) -> (Result<Direction, BotFault>, String) {
        let steerer = match steerer {
            Steerer::Server(bot) => Steerer::Server(bot.always_sent(self.request.to_string())),
            other => other.clone(),
        };
        let (sight, started) = (Sight::Arena(&self.view, self.seat), Instant::now());
        let mut player = SeatPlayer::start(&steerer, None, CoreLoan::default());
        player.begin(sight).await;
        let mut answer = player.answer(sight).await;
        // A program's first answer includes its loading, so only a second can show that it is late.
        if answer.latency.is_none() && started.elapsed() > self.view.timeout {
            answer = player.answer(sight).await;
        }
        let notes = player.mind().await.notes;
        let _it_has_answered = player.end(Some(sight)).await;
        player.leave().await;
        (answer.direction, notes)
    }
}

fn read_moves(accept: &Value) -> Result<Vec<Direction>> {
    let words = accept.as_array().filter(|words| !words.is_empty());
    let read = |word: &Value| {
        let way = word.as_str().and_then(|it| Direction::from_word(&it.trim().to_lowercase()));
        way.with_context(|| format!("{word:.40} is not up, down, left or right"))
    };
    words.context(r#"expected a list of moves, such as ["up"]"#)?.iter().map(read).collect()
}

/// Gives `given` whatever `whole` has and it has not.
fn fill_in(given: &mut Value, whole: Value) {
    match (given, whole) {
        (Value::Object(fields), Value::Object(all)) => {
            for (name, value) in all {
                fill_in(fields.entry(name).or_insert(Value::Null), value);
            }
        }
        (Value::Array(items), Value::Array(all)) => {
            items.iter_mut().zip(all).for_each(|(item, value)| fill_in(item, value));
        }
        (missing @ Value::Null, whole) => *missing = whole,
        _ => {}
    }
}
