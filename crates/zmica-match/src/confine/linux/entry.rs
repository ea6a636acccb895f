//! What a new process does to itself between `fork` and `exec`.

#![allow(unsafe_code, reason = "only a new process can confine itself, by calls that rustix lacks")]

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::net::UnixDatagram;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::net::{
    self, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags,
};
use rustix::process::{self, Resource, Rlimit};
use rustix::thread::{self, CapabilitySet, CapabilitySets, CpuSet};

use super::filter;
use crate::confine::ResourceLimits;

const OPEN_FILES: u64 = 256;
const LOWEST_PRIORITY: i32 = 19;
const USUAL_STACK_BYTES: u64 = 8 << 20;

/// Returns the socket for [`receive_listener`].
pub(super) fn confine_at_spawn(
    command: &mut Command,
    ruleset: OwnedFd,
    limits: ResourceLimits,
    cores: Option<usize>,
) -> io::Result<UnixDatagram> {
    let (from_child, to_parent) = UnixDatagram::pair()?;
    let filter = filter::program();
    let enter = move || {
        limit_resources(limits)?;
        cores.map_or(Ok(()), give_way)?;
        // Its orphans stay beneath it, where they are counted.
        process::set_child_subreaper(Some(process::getpid()))?;
        // Together these leave root with no more than the owner of its files has.
        thread::set_no_new_privs(true)?;
        let none = CapabilitySet::empty();
        let sets = CapabilitySets { effective: none, permitted: none, inheritable: none };
        thread::set_capabilities(None, sets)?;
        send_listener(&to_parent, &restrict(&ruleset, filter)?)
    };
    // SAFETY: `enter` only makes system calls. It neither allocates nor takes a lock.
    unsafe { command.process_group(0).pre_exec(enter) };
    Ok(from_child)
}

/// Gives this thread, and all that it starts, the lowest priority and only the last so many of its
/// cores. A confined program can undo neither.
pub fn give_way(cores: usize) -> io::Result<()> {
    let (allowed, mut last) = (thread::sched_getaffinity(None)?, CpuSet::new());
    let found = (0..CpuSet::MAX_CPU).rev().filter(|&core| allowed.is_set(core));
    found.take(cores).for_each(|core| last.set(core));
    thread::sched_setaffinity(None, &last)?;
    Ok(process::setpriority_process(None, LOWEST_PRIORITY)?)
}

fn limit_resources(limits: ResourceLimits) -> io::Result<()> {
    let (memory, file) = (u64::from(limits.memory_mb) << 20, u64::from(limits.scratch_mb) << 20);
    for (resource, usual, most) in [
        // A limit on the address space would stop Java and Node, which reserve what they never use.
        (Resource::Data, memory, memory),
        (Resource::Stack, USUAL_STACK_BYTES, memory),
        (Resource::Fsize, file, file),
        (Resource::Nofile, OPEN_FILES, OPEN_FILES),
        // Unlike 0, this also stops a dump that the system would pipe to a crash reporter.
        (Resource::Core, 1, 1),
    ] {
        let most = process::getrlimit(resource).maximum.map_or(most, |ours| ours.min(most));
        process::setrlimit(
            resource,
            Rlimit { current: Some(usual.min(most)), maximum: Some(most) },
        )?;
    }
    Ok(())
}

/// Returns the descriptor on which the calls arrive that the filter leaves to the supervisor.
fn restrict(ruleset: &OwnedFd, filter: &[libc::sock_filter]) -> io::Result<OwnedFd> {
    let program = libc::sock_fprog { len: filter.len() as u16, filter: filter.as_ptr().cast_mut() };
    let flags =
        libc::SECCOMP_FILTER_FLAG_NEW_LISTENER | libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV;
    // SAFETY: the kernel only reads `program`, which outlives the call, and returns a new descriptor.
    unsafe {
        // Whatever Zmica's own parent left open.
        checked(libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC))?;
        checked(libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0))?;
        let mode = libc::SECCOMP_SET_MODE_FILTER;
        let listener = checked(libc::syscall(libc::SYS_seccomp, mode, flags, &raw const program))?;
        Ok(OwnedFd::from_raw_fd(listener as i32))
    }
}

fn send_listener(to_parent: &UnixDatagram, listener: &OwnedFd) -> io::Result<()> {
    let descriptors = [listener.as_fd()];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    control.push(SendAncillaryMessage::ScmRights(&descriptors));
    net::sendmsg(to_parent, &[IoSlice::new(&[0])], &mut control, SendFlags::empty())?;
    Ok(())
}

pub(super) fn receive_listener(from_child: &UnixDatagram) -> io::Result<OwnedFd> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let flags = RecvFlags::DONTWAIT | RecvFlags::CMSG_CLOEXEC;
    net::recvmsg(from_child, &mut [IoSliceMut::new(&mut [0])], &mut control, flags)?;
    let listener = control.drain().find_map(|message| match message {
        RecvAncillaryMessage::ScmRights(mut descriptors) => descriptors.next(),
        _ => None,
    });
    // The kernel drops a descriptor for which we have no room.
    listener.ok_or_else(|| rustix::io::Errno::MFILE.into())
}

/// The result of a C function that returns -1 and sets `errno`.
pub(super) fn checked(result: impl Into<i64>) -> io::Result<i64> {
    match result.into() {
        -1 => Err(io::Error::last_os_error()),
        result => Ok(result),
    }
}
