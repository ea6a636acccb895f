//! A bot's processes on Unix.

use std::io;

use rustix::io::Errno;
use rustix::process::{self, Pid, Resource, Signal};
use tokio::process::{Child, Command};

/// A process and those that it starts, unless they move to a group of their own. Dropping it kills
/// them all.
#[derive(Debug)]
pub(crate) struct ProcessGroup(Option<Pid>);

impl ProcessGroup {
    pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, ProcessGroup)> {
        let leader = command.process_group(0).spawn()?;
        let group = ProcessGroup(leader.id().and_then(|id| Pid::from_raw(id.cast_signed())));
        Ok((leader, group))
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        let _already_gone = self.0.map(|group| process::kill_process_group(group, Signal::KILL));
    }
}

/// Whether a start failed because the file is not one that this system can run.
pub(crate) fn is_no_program(error: &io::Error) -> bool {
    Errno::from_io_error(error) == Some(Errno::NOEXEC)
}

pub(crate) fn open_files_limit() -> Option<usize> {
    process::getrlimit(Resource::Nofile).current?.try_into().ok()
}
