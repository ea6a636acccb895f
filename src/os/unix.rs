//! Signals, job control and process groups on Unix.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::thread;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;
use rustix::process::{self, Pid};
use rustix::termios::{self, OptionalActions, QueueSelector};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::Signals;

use super::Signal;

/// From now on signals do nothing but call `handle`, on a thread of its own.
pub(crate) fn on_signal(handle: impl Fn(Signal) + Send + 'static) -> io::Result<()> {
    let mut signals = Signals::new([SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGTSTP, SIGWINCH])?;
    thread::spawn(move || {
        for number in &mut signals {
            handle(match number {
                SIGTSTP => Signal::Suspend,
                SIGWINCH => Signal::Resized,
                _ => Signal::End(128 + number as u8),
            });
        }
    });
    Ok(())
}

/// Calls `handle` when the terminal goes away. A hang-up does not always deliver SIGHUP.
pub(crate) fn on_hang_up(handle: impl FnOnce() + Send + 'static) {
    thread::spawn(move || {
        // With no event asked for, only a hang-up or an error ends the wait.
        let mut terminal = [PollFd::from_borrowed_fd(rustix::stdio::stdout(), PollFlags::empty())];
        let woke = retry_on_intr(|| poll(&mut terminal, None)).is_ok();
        if woke && terminal[0].revents().contains(PollFlags::HUP) {
            handle();
        }
    });
}

/// Throws away what has been written to the terminal and has not reached it yet.
pub(crate) fn discard_output() {
    let terminal = rustix::stdio::stdout();
    // Linux wakes a writer that waits for room only when the modes are set, even to what they were.
    let _terminal_is_gone = termios::tcflush(terminal, QueueSelector::OFlush)
        .and_then(|()| termios::tcgetattr(terminal))
        .and_then(|modes| termios::tcsetattr(terminal, OptionalActions::Now, &modes));
}

/// Stops this job, as Ctrl-Z does, and returns when it is continued.
pub(crate) fn suspend() -> io::Result<()> {
    // The whole group, so that the shell gets its prompt back under `cargo run` or a script too.
    Ok(process::kill_current_process_group(process::Signal::STOP)?)
}

/// Whether the terminal is another job's. Setting its modes would then stop this one again.
pub(crate) fn is_in_background() -> bool {
    termios::tcgetpgrp(rustix::stdio::stdin()).is_ok_and(|group| group != process::getpgrp())
}

/// Makes the command's process the leader of a new group, which its children join.
pub(crate) fn give_own_group(command: &mut Command) {
    command.process_group(0);
}

/// Ends the group that the process `leader` leads, if it is still there.
pub(crate) fn kill_group(leader: u32) {
    if let Some(group) = i32::try_from(leader).ok().and_then(Pid::from_raw) {
        let _already_gone = process::kill_process_group(group, process::Signal::KILL);
    }
}
