//! The tick timer. It sleeps while nothing moves, does not drift, and never fires in a burst.

use std::time::Duration;

use tokio::time::{Instant, sleep_until};

#[derive(Debug, Default)]
pub(super) struct Ticker {
    /// The period, and when the one under way began.
    running: Option<(Duration, Instant)>,
}

impl Ticker {
    /// A new period starts now. The same one goes on undisturbed.
    pub(super) fn set_period(&mut self, period: Option<Duration>) {
        if period != self.running.map(|(period, _)| period) {
            self.running = period.map(|period| (period, Instant::now()));
        }
    }

    pub(super) async fn tick(&mut self) {
        let Some((period, began)) = &mut self.running else { return std::future::pending().await };
        let due = *began + *period;
        sleep_until(due).await;
        // A little lateness is made up for. After a stall the player gets a whole step again.
        let now = Instant::now();
        *began = if now - due < *period / 2 { due } else { now };
    }
}
