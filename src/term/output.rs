//! Writing frames on a thread, so that a terminal that stops reading cannot stop the loop.

use std::io::{self, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tokio::time::{Instant, sleep_until};

use super::Modes;

/// A frame that takes longer than this to be accepted means that the player is steering blind.
const PATIENCE: Duration = Duration::from_millis(250);
/// How long the end of the program waits for a terminal that does not read.
const LAST_PATIENCE: Duration = Duration::from_secs(3);

pub(super) enum Progress {
    Written,
    Stalled,
    Broken,
}

enum Job {
    Frame(Vec<u8>),
    /// Answer once everything before this is written.
    Drain(mpsc::Sender<()>),
}

pub(super) struct Output {
    jobs: mpsc::Sender<Job>,
    written: UnboundedReceiver<io::Result<()>>,
    /// When the frame that is being written counts as stalled.
    deadline: Option<Instant>,
}

impl Output {
    pub(super) fn start() -> Output {
        let (jobs, to_do) = mpsc::channel();
        let (done, written) = unbounded_channel();
        thread::spawn(move || {
            for job in to_do {
                match job {
                    Job::Frame(bytes) => {
                        let mut out = io::stdout().lock();
                        _ = done.send(out.write_all(&bytes).and_then(|()| out.flush()));
                    }
                    Job::Drain(answer) => _ = answer.send(()),
                }
            }
        });
        Output { jobs, written, deadline: None }
    }

    /// Whether the last frame is out.
    pub(super) fn is_ready(&self) -> bool {
        self.deadline.is_none()
    }

    pub(super) fn send(&mut self, frame: Vec<u8>) {
        if !frame.is_empty() && self.jobs.send(Job::Frame(frame)).is_ok() {
            self.deadline = Some(Instant::now() + PATIENCE);
        }
    }

    /// Waits for news of the frame that is being written; for ever if there is none.
    pub(super) async fn progress(&mut self) -> Progress {
        let Some(deadline) = self.deadline else { return std::future::pending().await };
        tokio::select! {
            biased;
            result = self.written.recv() => {
                self.deadline = None;
                if matches!(result, Some(Ok(()))) { Progress::Written } else { Progress::Broken }
            }
            () = sleep_until(deadline) => {
                self.deadline = Some(Instant::now() + PATIENCE);
                Progress::Stalled
            }
        }
    }

    /// Blocks until the last frame is out, and tells whether it came to that in time.
    pub(super) fn drain(&self) -> bool {
        let (answer, answered) = mpsc::channel();
        self.jobs.send(Job::Drain(answer)).is_ok() && answered.recv_timeout(LAST_PATIENCE).is_ok()
    }

    /// Restores the terminal after the last frame.
    pub(super) fn finish(self, modes: Modes) {
        if self.drain() { drop(modes) } else { modes.abandon() }
    }
}
