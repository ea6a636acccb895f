//! `zmica completions` and `zmica man`.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use super::Cli;

/// The day on which the commands or this page last changed.
const DATE: &str = "2026-12-25";

struct Variable {
    names: &'static str,
    meaning: &'static str,
}

const ENVIRONMENT: [Variable; 7] = [
    Variable {
        names: "ZMICA_DATA_DIR",
        meaning: "The folder for scores, replays and the league, unless --data-dir is given.",
    },
    Variable { names: "ZMICA_CONFIG", meaning: "The settings file, unless --config is given." },
    Variable {
        names: "ZMICA_DATABASE",
        meaning: "A PostgreSQL URL for serve, players, rank, season and league, unless --database is given.",
    },
    Variable {
        names: "XDG_DATA_HOME, XDG_CONFIG_HOME",
        meaning: "On Linux, where the zmica folders for those two are otherwise kept.",
    },
    Variable {
        names: "NO_COLOR",
        meaning: "If it is not empty there are no colours, unless you have chosen a theme.",
    },
    Variable { names: "TERM, COLORTERM", meaning: "The colours that the terminal has." },
    Variable {
        names: "LC_ALL, LC_CTYPE, LANG",
        meaning: "Unless the locale is UTF-8, the screen is drawn with ASCII alone.",
    },
];

pub(super) fn completions(shell: Shell) -> Result<ExitCode> {
    // The generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "zmica", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}

/// One page, with a section for each command in place of a reference to a page of its own.
pub(super) fn man() -> Result<ExitCode> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let (page, out) = (Man::new(command.clone()).date(DATE), &mut io::stdout().lock());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    page.render_options_section(out)?;
    command.get_subcommands().try_for_each(|command| section(command, out))?;
    environment(out)?;
    page.render_version_section(out)?;
    Ok(ExitCode::SUCCESS)
}

fn environment(out: &mut impl Write) -> io::Result<()> {
    writeln!(out, ".SH ENVIRONMENT")?;
    for Variable { names, meaning } in ENVIRONMENT {
        writeln!(out, ".TP\n\\fB{names}\\fR\n{}", roff_line(meaning))?;
    }
    Ok(())
}

fn section(command: &Command, out: &mut impl Write) -> Result<()> {
    let name = command.get_bin_name().unwrap_or_default().to_uppercase();
    let brief = command
        .clone()
        .term_width(72)
        .mut_args(|arg| if arg.is_global_set() { arg.hide(true) } else { arg })
        .render_help();
    writeln!(out, ".SH \"{name}\"\n.nf")?;
    for line in brief.to_string().lines() {
        writeln!(out, "{}", roff_line(line))?;
    }
    writeln!(out, ".fi")?;
    command.get_subcommands().try_for_each(|command| section(command, out))
}

/// A line that roff prints as it is.
fn roff_line(text: &str) -> String {
    format!("\\&{}", text.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq"))
}
