//! What a game comes to: each seat's place and log, or nothing if the machine was at fault.

use std::io::Write;

use crate::TimeoutFlag;
use crate::runner::Side;

/// A disk that cannot take so much has no room for a bot's own files either.
const PROBE_BYTES: usize = 1 << 20;

/// From 1, for each seat. A forfeit comes after all who played on, or a bot that is about to lose
/// would gain by crashing.
pub fn places(sides: &[Side]) -> Vec<usize> {
    let order = |side: &Side| if side.forfeit.is_some() { usize::MAX } else { side.result.place };
    let place = |side| 1 + sides.iter().filter(|other| order(other) < order(side)).count();
    sides.iter().map(place).collect()
}

/// The end of a bot's standard error, after the reason for its forfeit if there is one.
pub fn log_of(side: &Side) -> String {
    let reason = side.forfeit.iter().map(|fault| fault.explained(TimeoutFlag::None, ""));
    Vec::from_iter(reason.chain([side.error_output.clone()])).join("\n").trim_end().to_owned()
}

/// The machine before a game, by which its own faults are told from a bot's. How a bot died is no
/// guide to that, since one that is losing could kill itself in the same way.
#[derive(Clone, Copy, Debug)]
pub struct MachineState {
    /// The processes that Linux has killed for want of memory.
    oom_kills: Option<u64>,
}

impl MachineState {
    pub fn now() -> MachineState {
        let counts = std::fs::read_to_string("/proc/vmstat").unwrap_or_default();
        let kills = counts.lines().find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok());
        MachineState { oom_kills: kills }
    }

    /// Why the game that these played must count for nobody.
    pub fn fault_in(self, sides: &[Side]) -> Option<String> {
        let mut forfeits = sides.iter().filter_map(|side| side.forfeit.as_ref()).peekable();
        forfeits.peek()?;
        if let Some(absence) = forfeits.find(|fault| fault.is_absence()) {
            return Some(absence.to_string());
        } else if MachineState::now().oom_kills != self.oom_kills {
            return Some("the machine ran out of memory".to_owned());
        }
        let probe = tempfile::tempfile().and_then(|mut file| file.write_all(&vec![1; PROBE_BYTES]));
        probe.err().map(|error| format!("the machine cannot write a file: {error}"))
    }
}
