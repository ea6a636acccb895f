//! How a user's own program is started.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result};
use tokio::sync::OwnedSemaphorePermit;

use super::process::BotProcess;
use crate::BotFault;
use crate::confine::Sandbox;
use crate::hand_ins::{BotEnv, BotPreparer, CommandOwner, NotRunnable, ReadyBot};
use crate::os::{ShellLine, is_no_program};
use zmica_core::pilot::{bot_name, is_script, name_of_program};
use zmica_core::ranking::Name;
use zmica_core::text::printable;

/// They fix the order in which a set of strings is walked, so that a seed repeats its game.
const HASH_SEEDS: [&str; 2] = ["PYTHONHASHSEED", "PERL_HASH_SEED"];
/// A shell's exit statuses for a program that it cannot run, or cannot find.
const SHELL_FAILURES: [i32; 2] = [126, 127];

#[derive(Clone, Debug)]
pub struct BotCommand {
    pub name: Name,
    /// The line as it is shown.
    text: String,
    launch: Arc<Launch>,
    /// Where it runs, if not where Zmica does.
    folder: Option<PathBuf>,
    env: BotEnv,
    /// `None` if it has its user's rights.
    sandbox: Option<Box<Sandbox>>,
    /// For a move when it plays alone.
    pub(super) timeout: Duration,
    /// Shared by all runs of one command. Once one has had to be killed, none is waited for.
    pub(super) overstays: Arc<AtomicBool>,
    /// Held while someone other than its author has it. Of what it writes they get only its moves.
    loan: Option<Arc<OwnedSemaphorePermit>>,
}

#[derive(Debug)]
enum Launch {
    Line(ShellLine),
    HandIn(Box<ReadyBot>),
}

impl Launch {
    fn command(&self) -> Command {
        match self {
            Launch::Line(line) => line.command(),
            Launch::HandIn(bot) => {
                let mut command = Command::new(&bot.words[0]);
                command.args(&bot.words[1..]);
                command
            }
        }
    }

    fn program(&self) -> String {
        match self {
            Launch::Line(line) => line.program().to_owned(),
            Launch::HandIn(bot) => bot.words[0].to_string_lossy().into_owned(),
        }
    }
}

impl BotCommand {
    /// Reads `line` as this system's shell would, and refuses a program that does not exist.
    pub fn new(line: &str, timeout: Duration) -> Result<BotCommand> {
        let (text, line) = read_line(line)?;
        let found = line.check();
        let command = BotCommand::of(text, Launch::Line(line), None, timeout);
        found.map_err(|error| command.failure_to_start(&error))?;
        Ok(command)
    }

    /// As [`BotCommand::new`], to be run in `folder`. Only starting it shows whether it exists.
    pub fn in_folder(line: &str, folder: &Path, timeout: Duration) -> Result<BotCommand> {
        let (text, line) = read_line(line)?;
        Ok(BotCommand::of(text, Launch::Line(line), Some(folder), timeout))
    }

    pub fn of_hand_in(mut bot: ReadyBot, timeout: Duration) -> BotCommand {
        let (text, folder) = (printable(&bot.run_at_home), bot.folder.clone());
        let (sandbox, env) = (bot.sandbox.take().map(Box::new), std::mem::take(&mut bot.env));
        BotCommand {
            sandbox,
            env,
            ..BotCommand::of(text, Launch::HandIn(Box::new(bot)), Some(&folder), timeout)
        }
    }

    /// Confines a command line, if `preparer` confines anything.
    pub fn confine(
        &mut self,
        preparer: &BotPreparer,
        owner: CommandOwner<'_>,
    ) -> Result<(), NotRunnable> {
        if let Some((sandbox, env)) = preparer.confine_line(&self.text, self.folder(), owner)? {
            (self.sandbox, self.env) = (Some(Box::new(sandbox)), env);
        }
        Ok(())
    }

    /// For anyone to play against, under `name`. `permit` is given back with its last clone.
    pub fn lent(self, name: Name, permit: OwnedSemaphorePermit) -> BotCommand {
        BotCommand { text: name.to_string(), name, loan: Some(Arc::new(permit)), ..self }
    }

    /// Whether it is [`BotCommand::lent`] and confined, and so fit for a visitor to start.
    pub fn is_lent(&self) -> bool {
        self.loan.is_some() && self.sandbox.is_some()
    }

    /// The files and folders on its command line.
    pub fn named_paths(&self) -> Vec<PathBuf> {
        BotPreparer::paths_in(&self.text, self.folder())
    }

    /// What compiles it on its author's machine, before the line that is shown can be run.
    pub fn build_at_home(&self) -> Option<String> {
        let Launch::HandIn(bot) = &*self.launch else { return None };
        bot.build_at_home.as_deref().map(printable)
    }

    fn folder(&self) -> &Path {
        self.folder.as_deref().unwrap_or(Path::new("."))
    }

    fn of(text: String, launch: Launch, folder: Option<&Path>, timeout: Duration) -> BotCommand {
        BotCommand {
            name: bot_name(&name_of_program(&text)),
            text,
            launch: Arc::new(launch),
            folder: folder.map(Path::to_owned),
            env: BotEnv::new(),
            sandbox: None,
            timeout,
            overstays: Arc::default(),
            loan: None,
        }
    }

    pub(super) fn run(&self) -> io::Result<BotProcess> {
        let mut command = self.launch.command();
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command.envs(HASH_SEEDS.map(|variable| (variable, "0"))).envs(self.env.iter().cloned());
        let confined = self.sandbox.as_ref().map(|sandbox| sandbox.apply(&mut command));
        let copy = matches!(*self.launch, Launch::HandIn(_)).then(|| self.folder().to_owned());
        BotProcess::start(command.into(), confined.transpose()?, copy)
    }

    /// It is the bot's own fault only if its file is no program.
    pub(super) fn failure_to_start(&self, error: &io::Error) -> BotFault {
        let program = if self.is_lent() { self.text.clone() } else { self.launch.program() };
        let reason = format!("could not start `{}`: {error}", printable(&program));
        if is_no_program(error) { BotFault::Forfeit(reason) } else { BotFault::NotStarted(reason) }
    }

    /// What a `fault` before the first answer means. A shell or an interpreter starts even where the
    /// bot that it should run is not there.
    pub(super) fn blame_for_start(&self, fault: BotFault) -> BotFault {
        let (BotFault::Crashed(status), Launch::Line(line)) = (&fault, &*self.launch) else {
            return fault;
        };
        let is_missing = |script: &str| !self.folder().join(script).exists();
        let command = line.command();
        let script = command.get_args().next().and_then(|word| word.to_str());
        match status.code().is_some_and(|code| SHELL_FAILURES.contains(&code))
            || script.is_some_and(|word| is_script(word) && is_missing(word))
        {
            true => BotFault::NotStarted(format!("could not start `{self}`")),
            false => fault,
        }
    }
}

/// The line as it is shown, and as it is run.
fn read_line(line: &str) -> Result<(String, ShellLine)> {
    let text = printable(line.trim());
    let line = ShellLine::parse(line)
        .with_context(|| format!("cannot read the bot's command `{text}`"))?
        .context("the bot's command is empty; try 'python3 my_bot.py'")?;
    Ok((text, line))
}

impl PartialEq for BotCommand {
    fn eq(&self, other: &BotCommand) -> bool {
        self.text == other.text
    }
}

impl fmt::Display for BotCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
