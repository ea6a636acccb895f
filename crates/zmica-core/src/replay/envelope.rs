//! What every replay file has, whether it holds a game of one snake or a round of the arena.
//! `docs/playing/replays.md` describes the files.

use anyhow::{Context, Result, ensure};
use chrono::{DateTime, Datelike, Utc};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Replay, Round};
use crate::game::{Board, Edges, RULES_VERSION, Speed};

const VERSION: u64 = 3;
/// Room for the longest game on the largest maze.
pub const MAX_FILE_BYTES: u64 = 16 << 20;
/// The `mode` of a round.
pub(super) const ARENA: &str = "arena";

/// What a replay file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnyReplay {
    Solo(Replay),
    Round(Round),
}

impl AnyReplay {
    /// See [`Replay::from_json`] and [`Round::from_json`] for what each takes on trust.
    pub fn from_json(text: &str) -> Result<AnyReplay> {
        match Envelope::read(text)?.mode.trim().eq_ignore_ascii_case(ARENA) {
            true => Round::from_json(text).map(AnyReplay::Round),
            false => Replay::from_json(text).map(AnyReplay::Solo),
        }
    }
}

/// The one field that every version has.
#[derive(Deserialize)]
#[serde(expecting = "a JSON object")]
struct VersionHeader {
    version: u64,
}

/// The fields that both kinds of file begin with.
#[derive(Serialize, Deserialize)]
pub(super) struct Envelope {
    version: u64,
    pub(super) mode: String,
    pub(super) rules: u32,
    pub(super) played_at: DateTime<Utc>,
    speed: u8,
    /// A string, because JavaScript and jq round numbers past 2^53.
    seed: String,
    board: String,
    wrap: bool,
}

impl Envelope {
    pub(super) fn new(
        mode: &str,
        rules: u32,
        played_at: DateTime<Utc>,
        speed: Speed,
        seed: u64,
        board: &Board,
    ) -> Envelope {
        Envelope {
            version: VERSION,
            mode: mode.to_owned(),
            rules,
            played_at,
            speed: speed.number(),
            seed: seed.to_string(),
            board: board.size().to_string(),
            wrap: board.edges() == Edges::Wrap,
        }
    }

    /// One line of JSON with these fields, and then those of `contents`.
    pub(super) fn around(self, contents: impl Serialize) -> String {
        #[derive(Serialize)]
        struct WholeFile<T> {
            #[serde(flatten)]
            envelope: Envelope,
            #[serde(flatten)]
            contents: T,
        }
        serde_json::to_string(&WholeFile { envelope: self, contents })
            .expect("strings and numbers always make JSON")
    }

    /// The envelope of a file, and its other fields.
    pub(super) fn open<T: DeserializeOwned>(text: &str) -> Result<(Envelope, T)> {
        Ok((Envelope::read(text)?, serde_json::from_str(text).context("not a valid replay")?))
    }

    fn read(text: &str) -> Result<Envelope> {
        let VersionHeader { version } = serde_json::from_str(text).context("not a Zmica replay")?;
        ensure!(
            version <= VERSION,
            "a newer Zmica wrote this replay (version {version}; this one reads up to {VERSION})"
        );
        ensure!(version > 0, "`version`: the first version is 1");
        let envelope: Envelope = serde_json::from_str(text).context("not a valid replay")?;
        ensure!(
            (1..=RULES_VERSION).contains(&envelope.rules),
            "the game was played under rules {}, and this Zmica knows rules up to {RULES_VERSION}",
            envelope.rules
        );
        ensure!(
            (1970..=9999).contains(&envelope.played_at.year()),
            "`played_at`: expected a year from 1970 to 9999"
        );
        Ok(envelope)
    }

    pub(super) fn speed(&self) -> Result<Speed> {
        Speed::new(self.speed.into()).context("`speed`")
    }

    pub(super) fn seed(&self) -> Result<u64> {
        self.seed.trim().parse().context("`seed`")
    }

    /// Without the walls of any maze.
    pub(super) fn open_board(&self) -> Result<Board> {
        Ok(Board::with_edges(self.board.parse().context("`board`")?, Edges::wrapping(self.wrap)))
    }
}
