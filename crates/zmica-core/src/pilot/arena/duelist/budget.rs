//! When a search has to stop.

/// How many positions of a small board go by between two looks at the clock.
const BETWEEN_LOOKS: u32 = 64;

#[derive(Clone, Copy)]
pub(super) struct SearchBudget<'a> {
    /// How many positions may be looked at, on a board of one word.
    pub(super) positions: u32,
    is_time_up: &'a dyn Fn() -> bool,
    until_look: u32,
}

impl<'a> SearchBudget<'a> {
    pub(super) fn of(positions: u32) -> SearchBudget<'a> {
        SearchBudget { positions, is_time_up: &|| false, until_look: 0 }
    }

    pub(super) fn until(is_time_up: &'a dyn Fn() -> bool) -> SearchBudget<'a> {
        SearchBudget { positions: u32::MAX, is_time_up, until_look: 0 }
    }

    /// Pays for a position that is as much work as `cost` of a small board. `None` once it is spent.
    #[inline]
    pub(super) fn spend(&mut self, cost: u32) -> Option<()> {
        self.positions = self.positions.checked_sub(cost)?;
        self.until_look = self.until_look.saturating_sub(cost);
        if self.until_look == 0 {
            self.until_look = BETWEEN_LOOKS;
            if (self.is_time_up)() {
                self.positions = 0;
                return None;
            }
        }
        Some(())
    }
}
