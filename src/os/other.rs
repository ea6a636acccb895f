//! Systems without Unix's signals, job control and process groups.

use std::io;
use std::process::Command;

use super::Signal;

pub(crate) fn on_signal(_handle: impl Fn(Signal) + Send + 'static) -> io::Result<()> {
    Ok(())
}

pub(crate) fn survive_file_size_limit() -> io::Result<()> {
    Ok(())
}

pub(crate) fn on_hang_up(_handle: impl FnOnce() + Send + 'static) {}

pub(crate) fn discard_output() {}

pub(crate) fn suspend() -> io::Result<()> {
    Ok(())
}

pub(crate) fn is_in_background() -> bool {
    false
}

pub(crate) fn give_own_group(_command: &mut Command) {}

pub(crate) fn kill_group(_leader: u32) {}
