//! Reading a user's text file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::text::thousands;

/// The text of a file of at most `limit` bytes: UTF-8, or what its byte order mark says.
pub(crate) fn read_text(path: &Path, limit: u64) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(
        bytes.len() as u64 <= limit,
        "{} is larger than the limit of {} bytes",
        path.display(),
        thousands(limit)
    );
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
