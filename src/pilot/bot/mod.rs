//! A user's own program as a pilot. `docs/bots.md` describes what it is told and may answer.

mod process;
mod protocol;
#[cfg(all(test, unix))]
mod tests;

pub(crate) use process::end_all_bots;

use std::fmt;
use std::io::{self, BufReader, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use super::{Forfeit, Pilot, View, Watchable};
use crate::game::Direction;
use crate::os::ShellLine;
use crate::text::printable;
use process::{Pipes, Process};
use protocol::Fault;

/// The timeout is waited out in parts, so that time spent suspended by Ctrl-Z costs only one.
const TIMEOUT_PARTS: u32 = 10;
/// The least time for the first answer, which includes starting a JVM or a large import.
const LOADING_TIME: Duration = Duration::from_secs(30);

type Answer = Result<Direction, Fault>;

/// How to run a bot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BotCommand {
    /// The line as it is shown.
    name: String,
    line: Arc<ShellLine>,
    first_timeout: Duration,
    timeout: Duration,
}

impl BotCommand {
    /// Reads `line` as this system's shell would, and refuses a program that does not exist. The
    /// bot has `timeout` for each answer, and at least [`LOADING_TIME`] for the first.
    pub(crate) fn new(line: &str, timeout: Duration) -> Result<BotCommand> {
        let name = printable(line.trim());
        let line = ShellLine::parse(line)
            .with_context(|| format!("cannot read the bot's command `{name}`"))?
            .context("the bot's command is empty; try 'python3 my_bot.py'")?;
        let command = BotCommand {
            name,
            line: Arc::new(line),
            first_timeout: timeout.max(LOADING_TIME),
            timeout,
        };
        command.line.check().map_err(|error| command.failure_to_start(&error))?;
        Ok(command)
    }

    /// Starts the program, for one game.
    pub(crate) fn start(&self) -> Result<Bot, Forfeit> {
        let running =
            Running::start(self.line.command()).map_err(|error| self.failure_to_start(&error))?;
        Ok(Bot {
            running: Ok(running),
            first_timeout: Some(self.first_timeout),
            timeout: self.timeout,
        })
    }

    fn failure_to_start(&self, error: &io::Error) -> Forfeit {
        Forfeit(format!("could not start `{}`: {error}", printable(self.line.program())))
    }
}

impl fmt::Display for BotCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// One run of a bot's program. Dropping it ends the program and whatever that has started.
#[derive(Debug)]
pub(crate) struct Bot {
    running: Result<Running, Forfeit>,
    /// `None` once it has been asked for a move.
    first_timeout: Option<Duration>,
    timeout: Duration,
}

impl Pilot for Bot {
    fn steer(&mut self, view: &View<'_>) -> Result<Direction, Forfeit> {
        let running = self.running.as_ref().map_err(Forfeit::clone)?;
        let question = protocol::question(view);
        let answer = match self.first_timeout.take() {
            Some(timeout) => running.ask(question, timeout).ok_or(Fault::NeverAnswered(timeout)),
            None => running.ask(question, self.timeout).ok_or(Fault::Silent(self.timeout)),
        };
        answer
            .flatten()
            .map_err(|fault| running.dismiss(&fault))
            .inspect_err(|forfeit| self.running = Err(forfeit.clone()))
    }
}

impl Watchable for Bot {
    fn kill_switch(&self) -> Option<KillSwitch> {
        let running = self.running.as_ref().ok()?;
        let process = Arc::downgrade(&running.process);
        Some(KillSwitch { process, interrupt: running.interrupt.clone() })
    }
}

/// Ends a [`Bot`] from another thread.
#[derive(Clone, Debug)]
pub(crate) struct KillSwitch {
    process: Weak<Process>,
    interrupt: Sender<Answer>,
}

impl KillSwitch {
    /// Ends the program at once. A move that is being waited for is forfeited.
    pub(crate) fn pull(&self) {
        let _already_dropped = self.interrupt.send(Err(Fault::Stopped));
        if let Some(process) = self.process.upgrade() {
            process.end();
        }
    }
}

/// A program, and the thread that talks to it. Pipes have no timeouts, but channels do.
#[derive(Debug)]
struct Running {
    process: Arc<Process>,
    questions: Sender<Vec<u8>>,
    answers: Receiver<Answer>,
    interrupt: Sender<Answer>,
}

impl Running {
    fn start(command: Command) -> io::Result<Running> {
        let (process, pipes) = Process::start(command)?;
        let (questions, to_ask) = mpsc::channel();
        let (answered, answers) = mpsc::channel();
        let running = Running { process, questions, answers, interrupt: answered.clone() };
        thread::Builder::new().spawn(move || talk(pipes, &to_ask, &answered))?;
        Ok(running)
    }

    /// `None` if the program is still silent after `timeout`.
    fn ask(&self, question: Vec<u8>, timeout: Duration) -> Option<Answer> {
        if self.questions.send(question).is_err() {
            return Some(Err(Fault::Gone));
        }
        for _ in 0..TIMEOUT_PARTS {
            match self.answers.recv_timeout(timeout / TIMEOUT_PARTS) {
                Ok(answer) => return Some(answer),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Some(Err(Fault::Gone)),
            }
        }
        // A program that has died may have left its output open in a child.
        self.process.status().map(|_| Err(Fault::Gone))
    }

    /// Ends the program, and says what it did wrong and what it last wrote to standard error.
    fn dismiss(&self, fault: &Fault) -> Forfeit {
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
}

impl Drop for Running {
    fn drop(&mut self) {
        self.process.end();
    }
}

fn talk(mut pipes: Pipes, questions: &Receiver<Vec<u8>>, answers: &Sender<Answer>) {
    let mut output = BufReader::new(pipes.output);
    for question in questions {
        // A program that has closed its input is judged by what it wrote.
        let _not_listening = pipes.input.write_all(&question);
        if answers.send(protocol::read_answer(&mut output)).is_err() {
            return;
        }
    }
}
