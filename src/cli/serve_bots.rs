//! `zmica serve --bots`: the ladder's flags, and the process that plays its games.

use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, io, thread};

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};

use super::args::Places;
use super::confine_args::MemoryArgs;
use crate::os::{self, Signal};
use crate::services::{LadderOptions, WorkFolder, run_judge};
use zmica_match::runner::StopSwitch;
use zmica_store::Database;

/// For a judge that is told to end, and may be waiting for a compiler.
const LEAVING_TIME: Duration = Duration::from_secs(3);

#[derive(Args)]
#[command(mut_arg("memory", |flag| flag.requires("bots")))]
pub(super) struct BotsArgs {
    /// Run a ladder: members hand in bots, which play each other, always confined
    #[arg(long)]
    bots: bool,
    /// The cores that bots may use, at the lowest priority [default: half of them]
    #[arg(long, value_name = "N", requires = "bots", value_parser = value_parser!(u32).range(1..))]
    bot_cores: Option<u32>,
    /// The most times that a member may hand in a bot in a day
    #[arg(long, value_name = "N", requires = "bots", default_value_t = 20)]
    #[arg(value_parser = value_parser!(u32).range(1..=1000))]
    max_submissions: u32,
    #[command(flatten)]
    memory: MemoryArgs,
    /// A server gives this, with its own flags, to the process that plays its ladder.
    #[arg(long, hide = true, requires = "bots")]
    pub(super) judge: bool,
}

impl BotsArgs {
    /// `None` without `--bots`. It fails where bots cannot be confined.
    pub(super) fn ladder(
        &self,
        private: &[PathBuf],
        places: &Places,
    ) -> Result<Option<(LadderOptions, WorkFolder)>> {
        if !self.bots {
            return Ok(None);
        }
        ensure!(cfg!(target_os = "linux"), "--bots: bots can be confined only on Linux");
        let all = thread::available_parallelism().map_or(1, usize::from);
        let cores = self.bot_cores.map_or(all / 2, |cores| cores as usize).clamp(1, all);
        let folder = WorkFolder::claim(&places.data_dir()?).context("--bots")?;
        let confinement =
            self.memory.confinement(private, places).context("--bots")?.on_cores(cores);
        let submissions_a_day = self.max_submissions;
        Ok(Some((LadderOptions { confinement, cores, submissions_a_day }, folder)))
    }
}

/// This program again, with the same flags and `--judge`.
pub(super) fn judges_command() -> Result<Command> {
    let mut command = Command::new(env::current_exe().context("cannot find this program")?);
    command.args(env::args_os().skip(1).filter(|word| word != "--")).arg("--judge");
    Ok(command)
}

/// Plays until standard input ends, or a signal comes.
pub(super) fn judge(options: LadderOptions, database: Database) -> Result<ExitCode> {
    let (stop, (tell, told)) = (StopSwitch::default(), mpsc::channel());
    let (switch, [on_signal, on_input, on_end]) = (stop.clone(), [(); 3].map(|()| tell.clone()));
    os::on_signal(move |signal| {
        if let Signal::End(_) = signal {
            _ = on_signal.send(Ok(()));
        }
    })?;
    thread::spawn(move || {
        let _ended_or_broken = io::copy(&mut io::stdin(), &mut io::sink());
        _ = on_input.send(Ok(()));
    });
    let (is_playing, has_ended) = mpsc::channel::<()>();
    thread::spawn(move || {
        let (_is_playing, LadderOptions { confinement, cores, .. }) = (is_playing, options);
        let play = std::panic::AssertUnwindSafe(|| run_judge(database, confinement, cores, switch));
        _ = on_end.send(std::panic::catch_unwind(play).ok().context("a panic").flatten());
    });
    let ended: Result<()> = told.recv()?;
    stop.press();
    let _ended_or_too_slow = has_ended.recv_timeout(LEAVING_TIME);
    ended.context("the ladder's judge").map(|()| ExitCode::SUCCESS)
}
