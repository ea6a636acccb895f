//! The replay file of a game of one snake, inside its [`Envelope`].

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use chrono::{Datelike, NaiveDate};
use serde::de::value::StringDeserializer;
use serde::{Deserialize, Deserializer, Serialize};

use super::envelope::Envelope;
use super::{Ending, GameId, Replay, Steering, turns};
use crate::game::{AppleCount, Board, Level, Mode, Score, SeedRule, Setup, Size, Variant};

const MAX_DURATION: Duration = Duration::from_secs(1_000_000_000);

#[derive(Serialize, Deserialize)]
struct GameFile {
    name: String,
    score: u32,
    apples: u32,
    #[serde(serialize_with = "EndingWord::serialize", deserialize_with = "ending")]
    ending: Ending,
    #[serde(serialize_with = "SteeringWord::serialize", deserialize_with = "steering")]
    steering: Steering,
    ranked: bool,
    seconds: f64,
    #[serde(default, skip_serializing_if = "is_zero")]
    pauses: u8,
    /// A string, because JavaScript and jq round numbers past 2^53.
    id: String,
    /// Of a daily run whose seed is not the number of its day.
    #[serde(skip_serializing_if = "Option::is_none")]
    day: Option<NaiveDate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    maze: Option<MazeFile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    apples_at_once: Option<u8>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    twists: Vec<String>,
    /// Required even when it is null, so that a file that has lost it is not taken for whole.
    #[serde(deserialize_with = "Option::deserialize")]
    turns: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct MazeFile {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    author: Option<String>,
    /// The rows, with a line break between them.
    grid: String,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Ending", rename_all = "snake_case")]
enum EndingWord {
    Wall,
    Body,
    TimeUp,
    Won,
    Unfinished,
    Caught,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Steering", rename_all = "snake_case")]
pub(super) enum SteeringWord {
    Person,
    Bot,
    Assisted,
}

fn is_zero(count: &u8) -> bool {
    *count == 0
}

/// A word without its letter case and stray spaces.
fn word<'de, D: Deserializer<'de>>(input: D) -> Result<StringDeserializer<D::Error>, D::Error> {
    Ok(StringDeserializer::new(String::deserialize(input)?.trim().to_lowercase()))
}

fn ending<'de, D: Deserializer<'de>>(input: D) -> Result<Ending, D::Error> {
    EndingWord::deserialize(word(input)?)
}

pub(super) fn steering<'de, D: Deserializer<'de>>(input: D) -> Result<Steering, D::Error> {
    SteeringWord::deserialize(word(input)?)
}

impl Replay {
    /// One line of JSON, without a line break at its end.
    pub fn to_json(&self) -> String {
        let Replay { setup, rules, played_at, speed, .. } = self;
        Envelope::new(setup.mode().id(), *rules, *played_at, *speed, setup.seed(), setup.board())
            .around(GameFile::of(self))
    }

    /// Reads a replay without playing it, so its score, apples and ending are only claims.
    pub fn from_json(text: &str) -> Result<Replay> {
        let (envelope, file) = Envelope::open::<GameFile>(text)?;
        file.into_replay(&envelope)
    }
}

impl GameFile {
    fn of(replay: &Replay) -> GameFile {
        let (board, variant) = (replay.setup.board(), replay.setup.variant());
        GameFile {
            apples_at_once: Some(variant.apples.number()).filter(|&count| count > 1),
            twists: variant.twists.iter().map(|twist| twist.id().to_owned()).collect(),
            name: replay.name.to_string(),
            score: replay.score.0,
            apples: replay.apples,
            ending: replay.ending,
            steering: replay.steering,
            ranked: replay.ranked,
            seconds: replay.duration.as_secs_f64(),
            pauses: replay.pauses,
            id: replay.id.0.to_string(),
            day: replay.setup.servers_day(),
            maze: board.level().map(MazeFile::of),
            turns: replay.turns.as_deref().map(turns::encode),
        }
    }

    fn into_replay(self, envelope: &Envelope) -> Result<Replay> {
        let duration = Duration::try_from_secs_f64(self.seconds).ok();
        Ok(Replay {
            id: GameId(self.id.parse().context("`id`")?),
            setup: self.setup(envelope)?,
            turns: self.turns.as_deref().map(turns::decode).transpose().context("`turns`")?,
            name: self.name.parse().context("`name`")?,
            steering: self.steering,
            ranked: self.ranked,
            speed: envelope.speed()?,
            played_at: envelope.played_at,
            duration: duration
                .filter(|&duration| duration <= MAX_DURATION)
                .context("`seconds`: expected a number from 0 to a billion")?,
            pauses: self.pauses,
            rules: envelope.rules,
            score: Score(self.score),
            apples: self.apples,
            ending: self.ending,
        })
    }

    fn setup(&self, envelope: &Envelope) -> Result<Setup> {
        let mode = Mode::from_id(&envelope.mode).with_context(|| {
            format!("`mode`: expected one of {}", Mode::ALL.map(Mode::id).join(", "))
        })?;
        ensure!(mode.has_replays() || self.turns.is_none(), "`turns`: {} has none", mode.title());
        let board = self.board(envelope.open_board()?)?;
        let variant = Variant {
            apples: AppleCount::new(self.apples_at_once.unwrap_or(1).into())
                .context("`apples_at_once`")?,
            twists: self
                .twists
                .iter()
                .map(|word| word.parse())
                .collect::<Result<_, _>>()
                .context("`twists`")?,
        };
        let setup = match self.day {
            None => Setup::new(mode, board.clone(), envelope.seed()?),
            Some(day) => {
                ensure!(mode == Mode::DAILY, "`day`: only {} has one", Mode::DAILY.title());
                ensure!((1970..=9999).contains(&day.year()), "`day`: expected 1970 to 9999");
                Setup::daily(day, envelope.seed()?)
            }
        };
        let setup = setup.with_variant(variant).at_speed(envelope.speed()?);
        ensure!(
            setup.variant() == variant,
            "{} has one apple at a time, and no twists",
            mode.title()
        );
        ensure!(*setup.board() == board, "`board`: {} is not played on this one", mode.title());
        ensure!(
            mode.seed() != SeedRule::Daily || setup.day().is_some(),
            "`seed`: in {} it is the number of a day, unless there is a `day`",
            mode.title()
        );
        Ok(setup)
    }

    fn board(&self, open: Board) -> Result<Board> {
        let Some(maze) = &self.maze else { return Ok(open) };
        Board::maze(maze.level(open.size())?, open.edges()).context("`maze`")
    }
}

impl MazeFile {
    pub(super) fn of(level: &Level) -> MazeFile {
        MazeFile {
            name: level.name().to_owned(),
            author: level.author().map(str::to_owned),
            grid: level.rows().join("\n"),
        }
    }

    /// `size` is that of the file's `board`.
    pub(super) fn level(&self, size: Size) -> Result<Level> {
        let level =
            Level::from_rows(&self.grid, &self.name, self.author.as_deref()).context("`maze`")?;
        ensure!(level.size() == size, "`board` is {size}, but the maze is {}", level.size());
        Ok(level)
    }
}
