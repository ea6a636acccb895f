//! `zmica replay`: replay files.

use std::path::Path;

use anyhow::{Context, Result};

use crate::os;
use crate::replay::{MAX_FILE_BYTES, Replay};

/// The replay in a file, with the score that the file claims.
pub(super) fn read(path: &Path) -> Result<Replay> {
    let text = os::read_text(path, MAX_FILE_BYTES)?;
    Replay::from_json(&text).with_context(|| path.display().to_string())
}
