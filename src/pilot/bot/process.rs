//! A bot's process: starting it, keeping the end of its standard error, and making sure it ends.

use std::io::{self, PipeReader, PipeWriter, Read};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use crate::os::ProcessGroup;
use crate::text::printable_lines;

const LAST_BYTES: usize = 1000;
const LAST_LINES: usize = 8;
/// How long a program that is ending gets to deliver its exit status, or its last words.
const GRACE: Duration = Duration::from_millis(500);

/// Every bot that may be running, or `None` once no more may start. A signal runs no `drop`.
static STARTED: Mutex<Option<Vec<Weak<Process>>>> = Mutex::new(Some(Vec::new()));

/// Ends every bot, and lets no other start. For a program that is about to exit.
pub(crate) fn end_all_bots() {
    let mut started = lock(&STARTED);
    for process in started.take().iter().flatten().filter_map(Weak::upgrade) {
        process.end();
    }
}

/// Our ends of the program's standard input and output.
pub(super) struct Pipes {
    pub(super) input: PipeWriter,
    pub(super) output: PipeReader,
}

/// A running program, with the processes that it has started.
#[derive(Debug)]
pub(super) struct Process {
    /// `None` once it has been ended, after which its number may be another's.
    group: Mutex<Option<ProcessGroup>>,
    /// Delivers the end of standard error when that closes.
    stderr_end: Mutex<Receiver<Vec<u8>>>,
}

impl Process {
    pub(super) fn start(mut command: Command) -> io::Result<(Arc<Process>, Pipes)> {
        let (stdin, input) = io::pipe()?;
        let (output, stdout) = io::pipe()?;
        let (errors, stderr) = io::pipe()?;
        let (deliver, stderr_end) = mpsc::channel();
        thread::Builder::new().spawn(move || deliver.send(last_bytes(errors)))?;

        command.stdin(stdin).stdout(stdout).stderr(stderr);

        // Held from before the spawn, so that `end_all_bots` cannot miss this one.
        let mut started = lock(&STARTED);
        let started = started.as_mut().ok_or_else(|| io::Error::other("zmica is ending"))?;
        let group = Mutex::new(Some(ProcessGroup::spawn(&mut command)?));
        let process = Arc::new(Process { group, stderr_end: Mutex::new(stderr_end) });
        started.retain(|other| other.strong_count() > 0);
        started.push(Arc::downgrade(&process));
        Ok((process, Pipes { input, output }))
    }

    /// How the program exited, if it has done so by itself.
    pub(super) fn status(&self) -> Option<ExitStatus> {
        lock(&self.group).as_mut()?.leader.try_wait().ok()?
    }

    /// As [`Process::status`], but gives a program that has closed its output time to exit.
    pub(super) fn await_exit(&self) -> Option<ExitStatus> {
        let deadline = Instant::now() + GRACE;
        while self.status().is_none() && lock(&self.group).is_some() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
        self.status()
    }

    /// Kills the program and all that it has started, and reaps it.
    pub(super) fn end(&self) {
        let mut slot = lock(&self.group);
        if let Some(group) = slot.take() {
            group.end();
        }
    }

    /// The last lines of standard error, safe to show. Call [`Process::end`] first.
    pub(super) fn last_words(&self) -> String {
        let bytes = lock(&self.stderr_end).recv_timeout(GRACE).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let lines: Vec<&str> = text.trim_end().lines().collect();
        printable_lines(&lines[lines.len().saturating_sub(LAST_LINES)..].join("\n"))
    }
}

/// Reads to the end, so that a talkative program never blocks, and keeps only the last of it.
fn last_bytes(mut stream: impl Read) -> Vec<u8> {
    let (mut kept, mut chunk) = (Vec::new(), [0; 8192]);
    while let Ok(count @ 1..) = stream.read(&mut chunk) {
        kept.extend_from_slice(&chunk[..count]);
        kept.drain(..kept.len().saturating_sub(LAST_BYTES));
    }
    kept
}

/// Bots must be ended even after a panic on another thread.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
