//! The thread that stays with a confined program. It decides on its new processes and its signals,
//! adds up what they all use, and clears them away when the first one ends.

use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::process::{self, Pid, PidfdFlags, WaitOptions};

use super::entry::checked;
use super::lifeline::Lifeline;
use super::scratch;
use crate::confine::{Breach, ResourceLimits};
use crate::os::{FamilyMember, family};

const CHECK_PERIOD: Duration = Duration::from_millis(100);

pub(super) struct Supervisor {
    leader: Pid,
    /// Readable once the leader has ended.
    leader_end: OwnedFd,
    requests: OwnedFd,
    scratch: PathBuf,
    limits: ResourceLimits,
    /// At most this many tasks are alive: those last counted, and those allowed since.
    tasks: usize,
    has_cloned: bool,
    /// At the last check. A child of `vfork` counts its parent's memory again, but only briefly.
    was_over_memory: bool,
}

impl Supervisor {
    pub(super) fn new(
        leader: Pid,
        requests: OwnedFd,
        scratch: &Path,
        limits: ResourceLimits,
    ) -> io::Result<Supervisor> {
        Ok(Supervisor {
            leader,
            leader_end: process::pidfd_open(leader, PidfdFlags::empty())?,
            requests,
            scratch: scratch.to_owned(),
            limits,
            tasks: 1,
            has_cloned: false,
            was_over_memory: false,
        })
    }

    pub(super) fn run(mut self, lifeline: &Lifeline, breach: &OnceLock<Breach>) {
        let mut next_check = Instant::now() + CHECK_PERIOD;
        loop {
            let mut events =
                [&self.leader_end, &self.requests].map(|fd| PollFd::new(fd, PollFlags::IN));
            let patience = next_check.saturating_duration_since(Instant::now()).try_into().ok();
            let _a_signal_came_first = poll(&mut events, patience.as_ref());
            let [end, request] = events.map(|event| event.revents());
            if !end.is_empty() || request.contains(PollFlags::HUP) {
                break;
            }
            if request.contains(PollFlags::IN) {
                let _the_asker_has_died = self.answer_request();
            }
            if Instant::now() >= next_check {
                if let Some(found) = self.find_breach() {
                    breach.get_or_init(|| found);
                    lifeline.kill();
                }
                next_check = Instant::now() + CHECK_PERIOD;
            }
        }
        lifeline.kill();
        if self.has_cloned {
            self.reap_orphans();
        }
    }

    #[allow(unsafe_code, reason = "rustix has no calls for seccomp's listener")]
    fn answer_request(&mut self) -> io::Result<()> {
        let listener = self.requests.as_raw_fd();
        // SAFETY: the request is plain integers, and of the size that the ioctl's number states.
        let request = unsafe {
            let mut request: libc::seccomp_notif = std::mem::zeroed();
            checked(libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut request))?;
            request
        };
        let decision = match request.data.nr.into() {
            libc::SYS_kill | libc::SYS_tkill | libc::SYS_tgkill => {
                self.may_signal(request.data.args[0] as i32)
            }
            libc::SYS_rt_sigaction => {
                let _then_it_stays_as_it_is = self.make_restarting(&request);
                Ok(())
            }
            _ => self.may_clone(),
        };
        let (error, flags) = match decision {
            Ok(()) => (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
            Err(errno) => (-errno.raw_os_error(), 0),
        };
        let response = libc::seccomp_notif_resp { id: request.id, val: 0, error, flags };
        // SAFETY: the kernel only reads the response.
        checked(unsafe {
            libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_SEND, &raw const response)
        })
        .map(drop)
    }

    /// Adds `SA_RESTART` to the handler of `SIGCHLD` that is about to be installed. A `fork` that
    /// waits for our answer would otherwise fail whenever another child ends, and `dash` would give
    /// up. No limit rests on this.
    #[allow(unsafe_code, reason = "rustix has no calls for seccomp's listener")]
    fn make_restarting(&self, request: &libc::seccomp_notif) -> io::Result<()> {
        let action @ 1.. = request.data.args[1] else { return Ok(()) };
        let path = format!("/proc/{}/mem", request.pid);
        let memory = File::options().read(true).write(true).open(path)?;
        // If the asker still waits, its number had not passed to another process.
        let (listener, is_waiting) =
            (self.requests.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_ID_VALID);
        // SAFETY: the kernel only reads the id.
        checked(unsafe { libc::ioctl(listener, is_waiting, &raw const request.id) })?;
        // The kernel's `sigaction` begins with the handler and the flags.
        let (place, mut flags) = (action.wrapping_add(8), [0; 4]);
        memory.read_exact_at(&mut flags, place)?;
        memory.write_all_at(&(i32::from_le_bytes(flags) | libc::SA_RESTART).to_le_bytes(), place)
    }

    /// `target` is as for `kill`: 0 is the caller's own group, and a negative number another.
    fn may_signal(&self, target: i32) -> Result<(), Errno> {
        let group = match Pid::from_raw(target.max(0)) {
            Some(process) => process::getpgid(Some(process))?.as_raw_pid(),
            None if target == 0 => return Ok(()),
            None => target.wrapping_neg(),
        };
        if group == self.leader.as_raw_pid() { Ok(()) } else { Err(Errno::PERM) }
    }

    fn may_clone(&mut self) -> Result<(), Errno> {
        let most = self.limits.tasks as usize;
        if self.tasks >= most {
            self.tasks =
                family(self.leader.as_raw_pid() as u32).iter().map(FamilyMember::tasks).sum();
        }
        // None are seen if `/proc` cannot be read just now.
        if self.tasks >= most || self.tasks == 0 {
            self.tasks = most;
            return Err(Errno::AGAIN);
        }
        self.tasks += 1;
        self.has_cloned = true;
        Ok(())
    }

    fn find_breach(&mut self) -> Option<Breach> {
        let ResourceLimits { memory_mb, scratch_mb, scratch_files, written_mb, .. } = self.limits;
        let family = family(self.leader.as_raw_pid() as u32);
        let total = |part: fn(&FamilyMember) -> u64| family.iter().map(part).sum::<u64>();
        let memory_kb = u64::from(memory_mb) << 10;
        let is_over_memory = total(FamilyMember::memory) > memory_kb
            && total(FamilyMember::share_of_memory) > memory_kb;
        if std::mem::replace(&mut self.was_over_memory, is_over_memory) && is_over_memory {
            Some(Breach::Memory(memory_mb))
        } else if scratch::is_overfull(&self.scratch, u64::from(scratch_mb) << 20, scratch_files) {
            Some(Breach::Scratch { mb: scratch_mb, files: scratch_files })
        } else if total(FamilyMember::written) > u64::from(written_mb) << 20 {
            Some(Breach::Output(written_mb))
        } else {
            None
        }
    }

    /// They have been killed, and become our children as their parents die.
    fn reap_orphans(&self) {
        let leader_end = &mut [PollFd::new(&self.leader_end, PollFlags::IN)];
        while poll(leader_end, None) == Err(Errno::INTR) {}
        let is_orphan =
            |&pid: &Pid| pid != self.leader && process::getpgid(Some(pid)) == Ok(self.leader);
        // Orphans go to a process's first thread.
        let ours = FamilyMember::first_thread_of(std::process::id());
        let children = || ours.children().into_iter().filter_map(|id| Pid::from_raw(id as i32));
        while let Some(orphan) = children().find(is_orphan) {
            let _tried_again = process::waitpid(Some(orphan), WaitOptions::empty());
        }
    }
}
