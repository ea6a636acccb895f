//! How much of the machine a session's pilots may have.

use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use super::Allowance;
use crate::os;

/// A pilot that waits looks up this often, to see whether it is still wanted.
const LONGEST_NAP: Duration = Duration::from_millis(200);

/// Allowances of seconds, all of which a thought is charged to. With none there is no limit.
#[derive(Clone, Debug, Default)]
pub(super) struct Thinking(Vec<Arc<Allowance>>);

impl Thinking {
    /// This with a further limit, of so many cores.
    pub(super) fn within(&self, cores: f64) -> Thinking {
        let further = Arc::new(Allowance::new(cores, cores));
        Thinking(self.0.iter().cloned().chain([further]).collect())
    }

    /// A pilot that is limited also gives way to people's games.
    pub(super) fn spawn(&self, work: impl FnOnce(&Thinking) + Send + 'static) {
        let thinking = self.clone();
        thread::spawn(move || {
            if !thinking.0.is_empty() {
                os::lower_thread_priority();
            }
            work(&thinking);
        });
    }

    /// Waits until there is time for `thought`. `None` if the pilot is dismissed meanwhile.
    pub(super) fn in_turn<T>(&self, employer: &Weak<()>, thought: impl FnOnce() -> T) -> Option<T> {
        while let wait = self.spend(Duration::ZERO)
            && !wait.is_zero()
        {
            thread::sleep(wait.min(LONGEST_NAP));
            employer.upgrade()?;
        }
        let began = Instant::now();
        let result = thought();
        self.spend(began.elapsed());
        Some(result)
    }

    fn spend(&self, time: Duration) -> Duration {
        self.0.iter().map(|allowance| allowance.spend(time.as_secs_f64())).max().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pilot_whose_time_is_used_up_by_another_session_waits_until_it_is_dismissed() {
        let all = Thinking::default().within(1.0);
        let (one, other) = (all.within(0.25), all.within(0.25));
        assert_eq!(other.in_turn(&Weak::new(), || 7), Some(7));
        one.spend(Duration::from_secs(1000));
        assert_eq!(other.in_turn(&Weak::new(), || 7), None);
    }
}
