//! What came with a bot's moves in a round, though it decides nothing.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::text::printable;

/// Later shouts are left out, so that the file of any round can be read again.
const MOST_SHOUTED_BYTES: usize = 512 << 10;
/// And so is all after this many turns.
const MOST_TURNS: usize = 100_000;

/// Each answer's latency and shout, by the turn that it answered.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Remarks {
    kept: RemarksFile,
    shouted_bytes: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct RemarksFile {
    /// In milliseconds.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    latencies: Vec<Option<u32>>,
    /// Each holds from its turn until the next one's.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    shouts: BTreeMap<usize, String>,
}

impl Remarks {
    pub(crate) const MOST_SHOUTED_CHARACTERS: usize = 256;

    /// Of the next answer. `latency` is `None` for one that was not timed.
    pub fn push(&mut self, latency: Option<Duration>, shout: &str) {
        let turn = self.kept.latencies.len();
        if turn == MOST_TURNS {
            return;
        }
        self.kept.latencies.push(latency.and_then(|time| time.as_millis().try_into().ok()));
        let shout = if self.shouted_bytes < MOST_SHOUTED_BYTES { shout } else { "" };
        if shout != self.shout(turn) {
            self.shouted_bytes += shout.len() + size_of::<usize>();
            self.kept.shouts.insert(turn, shout.to_owned());
        }
    }

    pub fn latency(&self, turn: usize) -> Option<Duration> {
        Some(Duration::from_millis((*self.kept.latencies.get(turn)?)?.into()))
    }

    pub fn shout(&self, turn: usize) -> &str {
        let latest = self.kept.shouts.range(..=turn).next_back();
        latest.filter(|_| turn < self.kept.latencies.len()).map_or("", |(_, shout)| shout)
    }

    /// As much of `text` as a shout can be, safe to show.
    pub fn as_shout(text: &str) -> String {
        printable(&String::from_iter(text.chars().take(Remarks::MOST_SHOUTED_CHARACTERS)))
    }

    pub(super) fn to_file(&self) -> Option<RemarksFile> {
        Some(self.kept.clone()).filter(|kept| !kept.latencies.is_empty())
    }

    pub(super) fn from_file(file: &RemarksFile) -> Remarks {
        let clean = |(&turn, shout): (&usize, &String)| (turn, Remarks::as_shout(shout));
        let shouts: BTreeMap<_, _> = file.shouts.iter().map(clean).collect();
        let shouted_bytes = shouts.values().map(|shout| shout.len() + size_of::<usize>()).sum();
        Remarks { kept: RemarksFile { shouts, ..file.clone() }, shouted_bytes }
    }
}
