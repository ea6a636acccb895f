//! A user's command line, read as `cmd.exe` reads it.

use std::io;
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;

/// What `cmd.exe` acts on, besides quotes and spaces.
const SYNTAX: [char; 6] = ['&', '|', '<', '>', '^', '%'];

/// A command line that is not empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ShellLine {
    line: String,
    program: String,
    /// As they were written: on Windows each program splits its own arguments.
    arguments: String,
}

impl ShellLine {
    /// `None` if there is no word in `line`.
    pub(crate) fn parse(line: &str) -> anyhow::Result<Option<ShellLine>> {
        let line = line.trim();
        let (program, arguments) = match line.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"').context("missing closing quote")?,
            None => line.split_once([' ', '\t']).unwrap_or((line, "")),
        };
        Ok((!program.is_empty()).then(|| ShellLine {
            line: line.to_owned(),
            program: program.to_owned(),
            arguments: arguments.trim_start().to_owned(),
        }))
    }

    /// The first word.
    pub(crate) fn program(&self) -> &str {
        &self.program
    }

    /// A plain call of an `.exe` is run without `cmd.exe`, which would not take `bots/my_bot`.
    pub(crate) fn command(&self) -> Command {
        let is_plain = !self.line.contains(SYNTAX);
        if let Some(program) = self.find().filter(|program| is_plain && is_exe(program)) {
            let mut command = Command::new(program);
            command.raw_arg(&self.arguments);
            return command;
        }
        // With /s it takes the outer quotes off and leaves the rest as it is.
        let mut command = Command::new("cmd.exe");
        command.args(["/d", "/s", "/c"]).raw_arg(format!("\"{}\"", self.line));
        command
    }

    /// Fails if the first word is no program, without running it. A line that only `cmd.exe` can
    /// work out, such as `cd bots && my_bot`, passes.
    pub(crate) fn check(&self) -> io::Result<()> {
        if self.line.contains(SYNTAX) || self.find().is_some() {
            return Ok(());
        }
        Err(io::Error::new(io::ErrorKind::NotFound, "there is no such program here or in PATH"))
    }

    /// Looks in the current folder and then in `PATH`, with each ending in `PATHEXT`.
    fn find(&self) -> Option<PathBuf> {
        which::which(Path::new(".").join(&self.program))
            .or_else(|_| which::which(&self.program))
            .ok()
    }
}

fn is_exe(program: &Path) -> bool {
    program.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("exe"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> ShellLine {
        ShellLine::parse(line).unwrap().unwrap()
    }

    #[test]
    fn backslashes_are_kept_and_quotes_hold_a_path_together() {
        assert_eq!(parse(r"bots\my_bot.exe --fast").program(), r"bots\my_bot.exe");
        let quoted = parse(r#""C:\my bots\bot.exe" "a b" c\d"#);
        assert_eq!(quoted.program(), r"C:\my bots\bot.exe");
        assert_eq!(quoted.arguments, r#""a b" c\d"#);
        assert!(parse(r"bots\no_such_bot.exe").check().is_err());
    }

    #[test]
    fn a_line_with_syntax_is_left_to_the_shell() {
        let line = parse("echo U&& echo D");
        line.check().unwrap();
        assert_eq!(line.command().output().unwrap().stdout, b"U\r\nD\r\n");
    }
}
