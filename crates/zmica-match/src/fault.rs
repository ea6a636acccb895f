//! Why a player gave no move, and how that is put to its author.

use std::process::ExitStatus;
use std::time::Duration;

use crate::confine::Breach;
use crate::stopwatch::WALL_FACTOR;

const LAST_LINES: usize = 8;
const FLUSH: &str = "a missed flush is the usual cause, so end each answer with a line break and \
                     flush it, as Python's print(move, flush=True) does";

/// Any text in it is safe to show.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum BotFault {
    #[error("gave no answer within {} s", .0.as_secs_f64())]
    Late(Duration),
    #[error("was silent for its first {} s", .0.as_secs_f64())]
    NeverAnswered(Duration),
    #[error("over its {} s budget", .0.as_secs_f64())]
    OverBudget(Duration),
    #[error("{0}")]
    OverLimit(Breach),
    #[error("crashed ({0})")]
    Crashed(ExitStatus),
    #[error("exited before the game was over")]
    Exited,
    #[error("closed its standard output before the game was over")]
    ClosedOutput,
    #[error("answered nonsense: `{0}` is not U, D, L or R")]
    Nonsense(String),
    #[error("flooded its output")]
    Flood,
    /// A server's response that holds no move.
    #[error("{0}")]
    BadResponse(String),
    /// A pilot gave up, or a bot was known to be broken before the game.
    #[error("{0}")]
    Forfeit(String),
    #[error("could not be asked: {0}")]
    Unreachable(String),
    /// The fault of the machine, or of whoever named the player.
    #[error("{0}")]
    NotStarted(String),
}

/// The flag that gives a bot more time, in the command that is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeoutFlag {
    BotTimeout,
    /// The arena's, in milliseconds.
    Timeout,
    /// On a ladder no flag changes any limit.
    None,
}

impl BotFault {
    pub(crate) fn is_slowness(&self) -> bool {
        matches!(self, BotFault::Late(_) | BotFault::NeverAnswered(_) | BotFault::OverBudget(_))
    }

    /// Whether the player was not there, so that the game says nothing of how it plays.
    pub fn is_absence(&self) -> bool {
        matches!(self, BotFault::Unreachable(_) | BotFault::NotStarted(_))
    }

    /// In one line. Of a crash, the last thing that the bot said.
    pub fn brief(&self, error_output: &str) -> String {
        match (self, error_output.lines().last()) {
            (BotFault::Crashed(_), Some(last_words)) => format!("crashed: {}", last_words.trim()),
            _ => self.to_string().lines().next().unwrap_or_default().to_owned(),
        }
    }

    /// With what to do about it, and the end of the bot's standard error.
    pub fn explained(&self, flag: TimeoutFlag, error_output: &str) -> String {
        let name = if flag == TimeoutFlag::Timeout { "--timeout" } else { "--bot-timeout" };
        let reason = match self {
            BotFault::NeverAnswered(_) if flag == TimeoutFlag::None => format!("{self}; {FLUSH}"),
            BotFault::Late(_) | BotFault::OverBudget(_) | BotFault::OverLimit(_)
                if flag == TimeoutFlag::None =>
            {
                self.to_string()
            }
            BotFault::Late(limit) if flag == TimeoutFlag::Timeout => {
                format!("no answer within the {name} of {} ms", limit.as_millis())
            }
            BotFault::Late(limit) => {
                format!("no answer within the {name} of {} s", limit.as_secs_f64())
            }
            BotFault::NeverAnswered(_) => {
                format!("{self}; {FLUSH}; if it needs longer to load, raise {name} past that")
            }
            BotFault::OverBudget(_) => format!(
                "{self}; that is CPU time, or {WALL_FACTOR} times as much with its sleeping, and \
                 --budget gives it more"
            ),
            BotFault::OverLimit(Breach::Memory(_)) => format!("{self}; --memory gives it more"),
            BotFault::Nonsense(_) => format!("{self}; print notes to standard error"),
            BotFault::Flood => {
                format!("{self}; answer each line that you read with one line, and no more")
            }
            _ => self.to_string(),
        };
        let lines = Vec::from_iter(error_output.lines());
        match &lines[lines.len().saturating_sub(LAST_LINES)..] {
            [] => reason,
            last => format!("{reason}\nIts standard error ends:\n{}", last.join("\n")),
        }
    }
}
