//! One game of a batch in JSON and in a spreadsheet.

use serde::Serialize;
use serde_json::Value;

use crate::fields::Fields;
use crate::runner::{Contest, Played, RoundResult, SeatEnding};
use zmica_core::game::{Cell, Direction, Game, Setup};

/// JSON leaves these out where they are null.
const OPTIONAL: [&str; 4] = ["reason", "time_ms", "late", "bad"];

#[derive(Serialize)]
pub struct GameLine {
    #[serde(flatten)]
    game: Fields,
    /// In the arena.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    players: Vec<Fields>,
}

impl GameLine {
    pub fn of(played: &Played, has_trace: bool) -> GameLine {
        let (Played { fixture, turns, sides, moves, .. }, side) = (played, &played.sides[0]);
        let seed = ("seed", fixture.contest.seed().into());
        if let Contest::Solo(setup) = &fixture.contest {
            let mut game = vec![
                ("pilot", fixture.seats[0].steerer.to_string().into()),
                seed,
                ("outcome", side.result.ending.word().into()),
                ("reason", side.reason().into()),
                ("score", side.result.score.0.into()),
                ("steps", (*turns).into()),
                ("time_ms", side.result.time.map(|time| time.as_millis() as u64).into()),
                ("think_ms", (side.thinking.time.as_nanos() as f64 / 1e6).into()),
            ];
            if has_trace {
                let letters = String::from_iter(moves.iter().map(|way| way.letter()));
                let food = foods(setup, moves).into_iter().map(|cell| vec![cell.x, cell.y]);
                game.extend([("moves", letters.into()), ("food", food.collect())]);
            }
            return GameLine { game: Fields(game), players: Vec::new() };
        }
        let name = |seat: usize| Value::from(fixture.seats[seat].name.as_str());
        let winner = sides.iter().position(|side| side.result.verdict == RoundResult::Won);
        let player = |seat: usize| {
            let (side, ending) = (&sides[seat], sides[seat].result.ending);
            Fields(vec![
                ("name", name(seat)),
                ("place", side.result.place.into()),
                ("length", side.result.length.into()),
                ("out", (ending != SeatEnding::Won).then(|| ending.word()).into()),
                ("late", Some(side.late).filter(|&count| count > 0).into()),
                ("bad", Some(side.bad).filter(|&count| count > 0).into()),
            ])
        };
        GameLine {
            game: Fields(vec![
                seed,
                ("turns", (*turns).into()),
                ("winner", winner.map(name).into()),
            ]),
            players: (0..sides.len()).map(player).collect(),
        }
    }

    /// One for each seat.
    pub fn rows(&self) -> Vec<Fields> {
        let row = |player: &Fields| Fields([&self.game.0[..], &player.0].concat());
        if self.players.is_empty() {
            vec![self.game.clone()]
        } else {
            self.players.iter().map(row).collect()
        }
    }

    pub fn into_json(mut self) -> serde_json::Result<String> {
        for Fields(fields) in self.players.iter_mut().chain([&mut self.game]) {
            fields.retain(|(name, value)| !value.is_null() || !OPTIONAL.contains(name));
        }
        serde_json::to_string(&self)
    }
}

/// In the order in which they appeared, whether they were eaten or not.
fn foods(setup: &Setup, moves: &[Direction]) -> Vec<Cell> {
    let mut game = Game::new(setup.clone());
    let mut foods = game.foods().to_vec();
    for &direction in moves {
        let entered = game.board().beyond(game.snake().head(), game.forced().unwrap_or(direction));
        let left =
            Vec::from_iter(game.foods().iter().copied().filter(|&food| Some(food) != entered));
        game.step(direction);
        foods.extend(game.foods().iter().filter(|food| !left.contains(food)));
    }
    foods
}
