//! Talking to a bot's program, with a time limit. Pipes have no timeouts, but channels do.

use std::io::{self, BufReader, PipeReader, PipeWriter, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use super::process::{Pipes, Process};
use super::protocol::{self, Fault};
use crate::game::Direction;
use crate::pilot::Forfeit;

/// The timeout is waited out in parts, so that time spent suspended by Ctrl-Z costs only one.
const TIMEOUT_PARTS: u32 = 10;
/// The questions that are kept for a program whose input is full.
const QUESTION_BACKLOG: usize = 16;

type Line = Result<Direction, Fault>;

/// A program, with a thread that writes to it and one that reads. Dropping it ends the program.
#[derive(Debug)]
pub(crate) struct Running {
    process: Arc<Process>,
    questions: SyncSender<Vec<u8>>,
    lines: Receiver<Line>,
    interrupt: SyncSender<Line>,
}

impl Running {
    pub(super) fn start(command: Command) -> io::Result<Running> {
        let (process, Pipes { input, output }) = Process::start(command)?;
        let (questions, to_write) = mpsc::sync_channel(QUESTION_BACKLOG);
        let (deliver, lines) = mpsc::sync_channel(1);
        let running = Running { process, questions, lines, interrupt: deliver.clone() };
        thread::Builder::new().spawn(move || write_questions(input, &to_write))?;
        thread::Builder::new().spawn(move || read_lines(output, &deliver))?;
        Ok(running)
    }

    /// Never waits. A program that does not read its input is judged by what it writes.
    pub(crate) fn ask(&self, question: Vec<u8>) {
        let _not_listening = self.questions.try_send(question);
    }

    /// The program's next line, or `None` if it is still silent after `timeout`.
    pub(crate) fn listen(&self, timeout: Duration) -> Option<Line> {
        let line =
            (0..TIMEOUT_PARTS).find_map(|_| self.lines.recv_timeout(timeout / TIMEOUT_PARTS).ok());
        // A program that has died may have left its output open in a child.
        line.or_else(|| self.process.status().map(|_| Err(Fault::Gone)))
    }

    /// A line that is already there.
    pub(crate) fn waiting_line(&self) -> Option<Line> {
        self.lines.try_recv().ok()
    }

    /// Ends the program, and says what it did wrong and what it last wrote to standard error.
    pub(crate) fn dismiss(&self, fault: &Fault) -> Forfeit {
        let status = (*fault == Fault::Gone).then(|| self.process.await_exit()).flatten();
        let mut reason = match status {
            Some(status) if status.success() => "exited before the game was over".to_owned(),
            Some(status) => format!("crashed ({status})"),
            None => fault.to_string(),
        };
        self.process.end();
        let last_words = self.process.last_words();
        if !last_words.is_empty() {
            reason += &format!("\nIts standard error ends:\n{last_words}");
        }
        Forfeit(reason)
    }

    pub(crate) fn kill_switch(&self) -> KillSwitch {
        KillSwitch { process: Arc::downgrade(&self.process), interrupt: self.interrupt.clone() }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.process.end();
    }
}

/// Ends a bot's program from another thread.
#[derive(Clone, Debug)]
pub(crate) struct KillSwitch {
    process: Weak<Process>,
    interrupt: SyncSender<Line>,
}

impl KillSwitch {
    /// Ends the program at once. A move that is being waited for is forfeited.
    pub(crate) fn pull(&self) {
        let _nobody_is_waiting = self.interrupt.try_send(Err(Fault::Stopped));
        if let Some(process) = self.process.upgrade() {
            process.end();
        }
    }
}

fn write_questions(mut input: PipeWriter, questions: &Receiver<Vec<u8>>) {
    for question in questions {
        let _not_listening = input.write_all(&question);
    }
}

/// It reads only as fast as lines are taken, so a flood stays in the pipe.
fn read_lines(output: PipeReader, lines: &SyncSender<Line>) {
    let mut output = BufReader::new(output);
    while lines.send(protocol::read_answer(&mut output)).is_ok() {}
}
