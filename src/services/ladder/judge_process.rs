//! Keeps the judge running beside a server.
//!
//! It is a process and not a thread because it forks for every bot of every game. A fork stops all
//! threads of its process while their memory is marked, and a large server has much of that.

use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::Result;

/// Between two looks at whether it still runs, and before it is started again.
const PAUSE: Duration = Duration::from_secs(2);

/// The judge ends when its standard input does: when this is dropped, or the server is killed.
pub(crate) struct JudgeProcess(Option<(Sender<()>, JoinHandle<()>)>);

impl JudgeProcess {
    pub(crate) fn start(mut command: Command) -> JudgeProcess {
        command.stdin(Stdio::piped()).stdout(Stdio::null());
        let (goes_on, ended) = mpsc::channel();
        let thread = thread::spawn(move || {
            while let Err(error) = watch(&mut command, &ended) {
                if !is_still_wanted(&ended) {
                    return;
                }
                tracing::warn!("the ladder's judge is started again: {error:#}");
            }
        });
        JudgeProcess(Some((goes_on, thread)))
    }
}

fn is_still_wanted(ended: &Receiver<()>) -> bool {
    ended.recv_timeout(PAUSE) == Err(RecvTimeoutError::Timeout)
}

/// Fails if the judge ends while it is still wanted.
fn watch(command: &mut Command, ended: &Receiver<()>) -> Result<()> {
    let mut judge = command.spawn()?;
    while is_still_wanted(ended) {
        if let Some(status) = judge.try_wait()? {
            anyhow::bail!("it has ended ({status})");
        }
    }
    // This closes its input first.
    judge.wait()?;
    Ok(())
}

impl Drop for JudgeProcess {
    fn drop(&mut self) {
        if let Some((goes_on, thread)) = self.0.take() {
            drop(goes_on);
            let _its_panic_was_printed = thread.join();
        }
    }
}
