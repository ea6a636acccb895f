//! Where a process of a server unpacks, builds and runs bots. It is in the data folder, since a
//! service may have no temporary folder, and so that the next start finds what a killed one left.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::TempDir;

use zmica_store::files::create_private_folder;

const NAME: &str = "bots";

/// Dropping it deletes the folder.
pub(crate) struct WorkFolder {
    _folder: TempDir,
    /// Tells other processes that it is in use.
    _lock: File,
}

impl WorkFolder {
    /// Makes it the place of all this process's temporary files.
    pub(crate) fn claim(data: &Path) -> Result<WorkFolder> {
        let parent = data.join(NAME);
        let claim = || -> Result<WorkFolder> {
            create_private_folder(&parent)?;
            let (parent, turn) = (parent.canonicalize()?, File::open(&parent)?);
            turn.lock()?;
            for left in fs::read_dir(&parent)?.flatten().map(|entry| entry.path()) {
                if File::open(&left).is_ok_and(|folder| folder.try_lock().is_ok()) {
                    let _tried_again_at_the_next_start = fs::remove_dir_all(left);
                }
            }
            let folder = tempfile::Builder::new().prefix("").tempdir_in(parent)?;
            let lock = File::open(folder.path())?;
            lock.lock()?;
            tempfile::env::override_temp_dir(folder.path()).ok().context("there is one already")?;
            Ok(WorkFolder { _folder: folder, _lock: lock })
        };
        claim().with_context(|| format!("cannot make a folder in {}", parent.display()))
    }
}
