//! The time of day, from a clock that may be wrong.

use std::time::SystemTime;

use anyhow::{Result, ensure};
use chrono::{DateTime, Utc};

/// As `Utc::now`, which panics before 1970.
pub(super) fn now() -> Result<DateTime<Utc>> {
    checked(SystemTime::now())
}

fn checked(time: SystemTime) -> Result<DateTime<Utc>> {
    ensure!(time >= SystemTime::UNIX_EPOCH, "this computer's clock is before 1970; set the date");
    Ok(time.into())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_clock_before_1970_gives_a_message() {
        let error = checked(SystemTime::UNIX_EPOCH - Duration::from_secs(1)).unwrap_err();
        assert!(error.to_string().contains("before 1970"));
        assert_eq!(checked(SystemTime::UNIX_EPOCH).unwrap(), DateTime::UNIX_EPOCH);
    }
}
