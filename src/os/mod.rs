//! What differs between operating systems, and reading and replacing whole files.

mod files;
#[cfg_attr(unix, path = "unix_pipes.rs")]
#[cfg_attr(windows, path = "windows_pipes.rs")]
mod pipes;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;
#[cfg_attr(unix, path = "unix_shell.rs")]
#[cfg_attr(windows, path = "windows_shell.rs")]
mod shell;

#[cfg(feature = "server")]
pub(crate) use files::create_private_file;
pub(crate) use files::{
    TextFile, create_private_folder, file_number, is_read_only_folder, replace_file,
};
pub(crate) use pipes::Pipes;
#[cfg(unix)]
pub(crate) use platform::read_terminal;
pub(crate) use platform::{
    ProcessGroup, can_suspend, discard_output, enable_escape_codes, is_in_background,
    lower_thread_priority, on_hang_up, on_signal, raise_open_files_limit, survive_file_size_limit,
    suspend,
};
pub(crate) use shell::ShellLine;

use rand::rngs::{StdRng, SysRng};
use rand::{Rng, SeedableRng, TryRng};

/// The lines that [`Pipes`] keeps for a program whose input is full.
const LINE_BACKLOG: usize = 16;
const READ_BYTES: usize = 2048;

/// A number that differs from run to run.
pub(crate) fn random() -> anyhow::Result<u64> {
    Ok(SysRng.try_next_u64()?)
}

/// Enough for a private key.
pub(crate) fn secret() -> anyhow::Result<[u8; 32]> {
    let mut bytes = [0; 32];
    SysRng.try_fill_bytes(&mut bytes)?;
    Ok(bytes)
}

/// A source of numbers that cannot be foretold, even by someone who has seen many of them.
pub(crate) fn entropy() -> anyhow::Result<Box<dyn FnMut() -> u64 + Send>> {
    let mut generator = StdRng::try_from_rng(&mut SysRng)?;
    Ok(Box::new(move || generator.next_u64()))
}

/// What the system can ask of a running program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(windows, allow(dead_code, reason = "only `End` comes from a Windows console"))]
pub(crate) enum Signal {
    /// SIGTERM, SIGHUP, SIGINT or SIGQUIT, or their like on Windows, with the exit code that a
    /// shell would report.
    End(u8),
    /// SIGTSTP.
    Suspend,
    /// SIGWINCH.
    Resized,
}

impl Signal {
    pub(crate) const HANG_UP: Signal = Signal::End(129);
    pub(crate) const INTERRUPT: Signal = Signal::End(130);
}
