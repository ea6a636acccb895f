//! A limit on how fast something may be used: a bucket that fills at a steady rate.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

#[derive(Debug)]
pub(crate) struct Allowance {
    per_second: f64,
    burst: f64,
    /// What was left, and when. It is negative after an overdraft.
    balance: Mutex<(f64, Instant)>,
}

impl Allowance {
    /// It starts full, with `burst` in it.
    pub(crate) fn new(per_second: f64, burst: f64) -> Allowance {
        Allowance { per_second, burst, balance: Mutex::new((burst, Instant::now())) }
    }

    pub(crate) fn per_hour(count: u32) -> Allowance {
        Allowance::new(f64::from(count) / 3600.0, count.into())
    }

    /// Takes `amount` even if it is not there, and tells how long the overdraft takes to make up.
    pub(crate) fn spend(&self, amount: f64) -> Duration {
        let left = self.balance_after(amount, Instant::now());
        Duration::try_from_secs_f64((-left).max(0.0) / self.per_second).unwrap_or_default()
    }

    pub(crate) fn has(&self, amount: f64) -> bool {
        self.balance_after(0.0, Instant::now()) >= amount
    }

    pub(crate) fn is_full(&self) -> bool {
        self.has(self.burst)
    }

    fn balance_after(&self, amount: f64, now: Instant) -> f64 {
        let mut balance = self.balance.lock().unwrap_or_else(PoisonError::into_inner);
        let (left, then) = *balance;
        let earned = now.saturating_duration_since(then).as_secs_f64() * self.per_second;
        *balance = ((left + earned).min(self.burst) - amount, now.max(then));
        balance.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_fills_at_its_rate_and_no_further_than_its_burst() {
        let allowance = Allowance::new(2.0, 10.0);
        let began = Instant::now();
        let after =
            |amount, seconds| allowance.balance_after(amount, began + Duration::from_secs(seconds));
        assert_eq!(
            [after(14.0, 0), after(0.0, 1), after(1.0, 3), after(0.0, 999)],
            [-4.0, -2.0, 1.0, 10.0]
        );
        assert_eq!(allowance.spend(16.0), Duration::from_secs(3));
    }
}
