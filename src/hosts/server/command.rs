//! What a visitor's command line comes to. The command line's module does the reading.

use std::sync::Arc;

use anyhow::Result;

use crate::app::Opening;
use crate::app::Start;
use zmica_core::league::Standings;
use zmica_core::ranking::Name;
use zmica_core::text::printable_lines;
use zmica_store::{Account, HandedIn, LinkCode, StoreReader};

/// It may read files, so it is not called on the loop.
pub(crate) type Interpreter = Arc<dyn Fn(&str) -> Result<VisitorCommand> + Send + Sync>;

pub(crate) type Opener = dyn FnOnce(&mut Start) -> Result<Opening> + Send;
type TablesQuestion = dyn FnOnce(&Standings, &str) -> Result<Printed> + Send;
type StandingQuestion = dyn FnOnce(&Standings, &Name) -> Result<Printed> + Send;
type RecordsQuestion = dyn FnOnce(&StoreReader, &Name) -> Result<Printed> + Send;
type LadderQuestion = dyn FnOnce(&StoreReader, Result<Account>) -> Result<Printed> + Send;

pub(crate) enum VisitorCommand {
    Arcade(Box<Opener>),
    /// `print` is given the command's standard input, if it reads that.
    Tables {
        reads_input: bool,
        print: Box<TablesQuestion>,
    },
    /// This and the next are given the visitor's name.
    OwnStanding(Box<StandingQuestion>),
    Records(Box<RecordsQuestion>),
    /// Take the games on standard input as the member's own.
    Import,
    /// With a code, add this key to an account. Without, issue one.
    Link(Option<LinkCode>),
    /// Send the visitor's last game to this member.
    Challenge(Name),
    /// It is given the visitor's account, or why they have none.
    Ladder(Box<LadderQuestion>),
    /// Try the file on standard input as the member's bot.
    SubmitBot {
        file_name: String,
        print: fn(&HandedIn) -> Printed,
    },
    /// It is told whether the member had a bot, and their name.
    WithdrawBot(fn(bool, &Name) -> Result<Printed>),
    /// Help, or a mistake in the command.
    Print(Printed),
}

/// A command's standard output, standard error and exit code.
#[derive(Debug, Default)]
pub(crate) struct Printed {
    pub(crate) out: String,
    /// More standard output, which need not be text.
    pub(crate) file: Vec<u8>,
    pub(crate) err: String,
    pub(crate) code: u8,
}

impl Printed {
    pub(crate) fn line(out: impl ToString) -> Printed {
        Printed { out: out.to_string() + "\n", ..Printed::default() }
    }

    /// Adds `error` to standard error, and makes the command one that has failed.
    pub(crate) fn complain(&mut self, error: &anyhow::Error) {
        self.err += &format!("zmica: {}\n", printable_lines(&format!("{error:#}")));
        self.code = 1;
    }
}
