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

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_little_lateness_is_made_up_for_and_a_stall_is_not() {
        let (mut ticker, began) = (Ticker::default(), Instant::now());
        ticker.set_period(Some(Duration::from_millis(100)));
        let mut times = Vec::new();
        for busy in [0, 120, 0, 5000, 0, 0] {
            tokio::time::advance(Duration::from_millis(busy)).await;
            ticker.tick().await;
            times.push(began.elapsed().as_millis());
        }
        assert_eq!(times, [100, 220, 300, 5300, 5400, 5500]);
    }
}
