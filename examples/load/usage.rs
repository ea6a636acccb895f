//! What processes use, as Linux tells it.

use std::fs;
use std::ops::Sub;

use anyhow::{Context, Result};

/// In `/proc`, whatever the kernel's own clock does.
const TICKS_A_SECOND: f64 = 100.0;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu_seconds: f64,
    /// Pages that processes share are divided among them.
    pub mebibytes: f64,
}

impl Usage {
    pub fn of(processes: &[u32]) -> Result<Usage> {
        let mut sum = Usage::default();
        for id in processes {
            let stat = fs::read_to_string(format!("/proc/{id}/stat"))?;
            let after_name = stat.rsplit_once(')').context("an unknown /proc")?.1;
            for ticks in after_name.split_whitespace().skip(11).take(2) {
                sum.cpu_seconds += ticks.parse::<f64>()? / TICKS_A_SECOND;
            }
            let memory = fs::read_to_string(format!("/proc/{id}/smaps_rollup"))?;
            let kibibytes = memory.split_whitespace().skip_while(|&word| word != "Pss:").nth(1);
            sum.mebibytes += kibibytes.context("an unknown /proc")?.parse::<f64>()? / 1024.0;
        }
        Ok(sum)
    }
}

impl Sub for Usage {
    type Output = Usage;

    fn sub(self, earlier: Usage) -> Usage {
        Usage {
            cpu_seconds: self.cpu_seconds - earlier.cpu_seconds,
            mebibytes: self.mebibytes - earlier.mebibytes,
        }
    }
}
