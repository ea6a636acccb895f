//! Confinement on Linux, with no privilege: Landlock for files, seccomp for all else that a
//! program could reach, and a thread of ours for what has to be counted.

mod entry;
mod files;
mod filter;
mod lifeline;
mod scratch;
mod supervisor;

pub use entry::give_way;

use std::io;
use std::os::unix::net::UnixDatagram;
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};

use rustix::process::{Pid, getpid, set_child_subreaper};

use super::{Breach, CannotConfine, ResourceLimits, Sandbox};
use lifeline::Lifeline;
use scratch::ScratchFolder;
use supervisor::Supervisor;

pub(super) fn prepare() -> Result<(), CannotConfine> {
    let cannot = |why: &str| CannotConfine(why.to_owned());
    files::empty_ruleset()
        .map_err(|_| cannot("that needs Linux 5.19 or later, with Landlock on"))?;
    std::fs::read("/proc/thread-self/children")
        .map_err(|_| cannot("/proc does not list the children of a process"))?;
    // What outlives a bot's first process comes to us, and not to an init that may never reap it.
    set_child_subreaper(Some(getpid())).map_err(|error| CannotConfine(error.to_string()))
}

/// One run of a confined program. Dropping it kills all that is left of the program, and removes
/// its scratch folder. The caller still waits for the first process.
#[derive(Debug)]
pub struct Confined {
    scratch: ScratchFolder,
    limits: ResourceLimits,
    /// The new process sends the descriptor on which its requests arrive.
    from_child: Option<UnixDatagram>,
    lifeline: Arc<Lifeline>,
    breach: Arc<OnceLock<Breach>>,
    supervisor: Option<JoinHandle<()>>,
}

impl Confined {
    pub(super) fn new(sandbox: &Sandbox, command: &mut Command) -> io::Result<Confined> {
        let scratch = ScratchFolder::new(sandbox.grants.start_with.as_deref())?;
        let ruleset = files::ruleset(sandbox, scratch.path())?;
        let from_child = entry::confine_at_spawn(command, ruleset, sandbox.limits, sandbox.cores)?;
        Ok(Confined {
            scratch,
            limits: sandbox.limits,
            from_child: Some(from_child),
            lifeline: Arc::new(Lifeline::new()?),
            breach: Arc::default(),
            supervisor: None,
        })
    }

    /// Takes charge of the process that was spawned. If that fails, the process is killed.
    pub fn watch(&mut self, leader: u32) -> io::Result<()> {
        let leader = Pid::from_raw(leader.cast_signed()).ok_or(io::ErrorKind::InvalidInput)?;
        self.supervise(leader).inspect_err(|_| {
            let _already_gone =
                rustix::process::kill_process(leader, rustix::process::Signal::KILL);
        })
    }

    fn supervise(&mut self, leader: Pid) -> io::Result<()> {
        self.lifeline.attach(leader)?;
        let from_child = self.from_child.take().ok_or(io::ErrorKind::AlreadyExists)?;
        let requests = entry::receive_listener(&from_child)?;
        let supervisor = Supervisor::new(leader, requests, self.scratch.path(), self.limits)?;
        let (lifeline, breach) = (self.lifeline.clone(), self.breach.clone());
        let thread = thread::Builder::new().spawn(move || supervisor.run(&lifeline, &breach))?;
        self.supervisor = Some(thread);
        Ok(())
    }

    /// The limit for which the program was killed, if it was.
    pub fn breach(&self) -> Option<Breach> {
        self.breach.get().copied()
    }

    pub fn scratch_folder(&self) -> &Path {
        self.scratch.path()
    }
}

impl Drop for Confined {
    fn drop(&mut self) {
        self.lifeline.kill();
        if let Some(supervisor) = self.supervisor.take() {
            let _its_panic_was_printed = supervisor.join();
        }
    }
}
