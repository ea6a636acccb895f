//! Reading and replacing whole files.

use std::fs::{self, File, Permissions};
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::text::thousands;

/// The text of a file of at most `limit` bytes: UTF-8, or what its byte order mark says. Every
/// kind of line ending becomes a line feed.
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
    Ok(encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Gives `path` the content that `write` writes, or leaves it as it was. A link is followed.
pub(crate) fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<()> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let permissions = fs::metadata(&target).ok().map(|old| old.permissions());
    ensure!(
        !permissions.as_ref().is_some_and(Permissions::readonly),
        "{} is read-only",
        path.display()
    );
    // Always the same name, so that a program that was killed leaves at most one behind.
    let draft = target.with_added_extension("new");
    let replace = || {
        target.parent().map(fs::create_dir_all).transpose()?;
        let mut file = File::create(&draft)?;
        permissions.map(|permissions| file.set_permissions(permissions)).transpose()?;
        write(&mut file)?;
        file.sync_all()?;
        fs::rename(&draft, &target)
    };
    replace()
        .inspect_err(|_| drop(fs::remove_file(&draft)))
        .with_context(|| format!("cannot write {}", path.display()))
}
