//! A user's command line, read as `sh` reads it.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use rustix::fs::{Access, access};

const SHELL: &str = "/bin/sh";
/// What the shell acts on, besides quotes and spaces. An equals sign may set a variable.
const SYNTAX: &str = "|&;<>(){}$`*?[!~=\n";

/// A command line that is not empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ShellLine {
    line: String,
    program: String,
    arguments: Vec<String>,
}

impl ShellLine {
    /// `None` if there is no word in `line`.
    pub(crate) fn parse(line: &str) -> anyhow::Result<Option<ShellLine>> {
        let mut words = shell_words::split(line)?.into_iter();
        let Some(program) = words.next() else { return Ok(None) };
        Ok(Some(ShellLine { line: line.to_owned(), program, arguments: words.collect() }))
    }

    /// The first word.
    pub(crate) fn program(&self) -> &str {
        &self.program
    }

    /// Plain words are run without a shell, as `make` runs them: a shell in between would hide
    /// which signal ended the program, and keep its output open.
    pub(crate) fn command(&self) -> Command {
        let is_plain = !has_syntax(&self.line.replace('=', "")) && !self.program.contains('=');
        let mut command = Command::new(if is_plain { &self.program } else { SHELL });
        if is_plain {
            command.args(&self.arguments);
        } else {
            command.arg("-c").arg(&self.line);
        }
        command
    }

    /// Fails if the first word is no program, without running it. A word that only the shell can
    /// work out, such as `$BOT`, passes.
    pub(crate) fn check(&self) -> io::Result<()> {
        let in_home = self.program.strip_prefix("~/");
        let name = in_home.unwrap_or(&self.program);
        if has_syntax(name) {
            Ok(())
        } else if in_home.is_some() {
            let home = std::env::home_dir().unwrap_or_else(|| PathBuf::from("~"));
            check_file(&home.join(name))
        } else if name.contains('/') {
            check_file(Path::new(name))
        } else {
            check_name(name)
        }
    }
}

fn has_syntax(text: &str) -> bool {
    text.contains(|character| SYNTAX.contains(character))
}

fn check_file(path: &Path) -> io::Result<()> {
    if path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    Ok(access(path, Access::EXEC_OK)?)
}

/// The shell is asked, because it also knows its own commands, such as `cd`.
fn check_name(name: &str) -> io::Result<()> {
    let mut lookup = Command::new(SHELL);
    lookup.args(["-c", r#"command -v -- "$1""#, "sh", name]).stdin(Stdio::null());
    if lookup.output()?.status.success() {
        Ok(())
    } else {
        Err(io::Error::new(io::ErrorKind::NotFound, "there is no such program in PATH"))
    }
}
