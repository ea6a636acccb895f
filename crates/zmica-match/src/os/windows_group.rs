//! A bot's processes on Windows.

use std::io;

use tokio::process::{Child, Command};
use win32job::{ExtendedLimitInfo, Job};

/// Keeps the console's Ctrl-C from the new process.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
const ERROR_BAD_EXE_FORMAT: i32 = 193;

/// A process and those that it starts. They end when it is dropped, or this program is killed.
#[derive(Debug)]
pub(crate) struct ProcessGroup {
    _job: Job,
}

impl ProcessGroup {
    pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, ProcessGroup)> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let leader = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        let _already_gone = leader.raw_handle().map(|handle| job.assign_process(handle as isize));
        Ok((leader, ProcessGroup { _job: job }))
    }
}

/// Whether a start failed because the file is not one that this system can run.
pub(crate) fn is_no_program(error: &io::Error) -> bool {
    error.raw_os_error() == Some(ERROR_BAD_EXE_FORMAT)
}

pub(crate) fn open_files_limit() -> Option<usize> {
    None
}
