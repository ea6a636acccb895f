//! `zmica completions` and `zmica man`.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use super::Cli;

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
    let (page, out) = (Man::new(command.clone()), &mut io::stdout().lock());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    page.render_options_section(out)?;
    command.get_subcommands().try_for_each(|command| section(command, out))?;
    page.render_version_section(out)?;
    Ok(ExitCode::SUCCESS)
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
        writeln!(
            out,
            "\\&{}",
            line.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq")
        )?;
    }
    writeln!(out, ".fi")?;
    command.get_subcommands().try_for_each(|command| section(command, out))
}
