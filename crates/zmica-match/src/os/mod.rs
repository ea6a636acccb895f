//! What differs between operating systems in running a program.

#[cfg_attr(unix, path = "unix_group.rs")]
#[cfg_attr(windows, path = "windows_group.rs")]
mod group;
mod processes;
#[cfg_attr(unix, path = "unix_shell.rs")]
#[cfg_attr(windows, path = "windows_shell.rs")]
mod shell;

pub(crate) use group::{ProcessGroup, is_no_program, open_files_limit};
pub(crate) use processes::{FamilyMember, family};
pub(crate) use shell::ShellLine;
