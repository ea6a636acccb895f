//! The standard rules, while hazards close in from the sides.

use std::ops::Range;

use super::{RuleSetFacts, standard};
use crate::game::Size;
use crate::game::arena::Arena;

pub(super) const RULES: RuleSetFacts =
    RuleSetFacts { name: "royale", shrinks: true, chance_stages: &[shrink], ..standard::RULES };

/// The rectangle that the hazards have not reached.
#[derive(Clone, Debug)]
pub(in crate::game::arena) struct SafeArea {
    /// The columns, and the rows.
    sides: [Range<u32>; 2],
    shrinkings: u32,
}

impl SafeArea {
    pub(in crate::game::arena) fn whole(size: Size) -> SafeArea {
        SafeArea { sides: [0..size.width(), 0..size.height()], shrinkings: 0 }
    }
}

/// A rule set and a map may both have this stage. The second time in a turn it does nothing.
pub(in crate::game::arena) fn shrink(Arena { position, dice, safe, .. }: &mut Arena) {
    let due = position.turn.checked_div(position.hazard_rule.shrink_every).unwrap_or(0);
    if safe.shrinkings < due {
        safe.shrinkings += 1;
        let span = &mut safe.sides[dice.below(2)];
        _ = if dice.below(2) == 0 { span.next() } else { span.next_back() };
    } else if !position.map.leaves_trails() {
        return;
    }
    let [columns, rows] = &safe.sides;
    for cell in position.board.size().cells() {
        if !(columns.contains(&cell.x) && rows.contains(&cell.y)) && position.hazards.on(cell) == 0
        {
            position.hazards.add(cell, 1);
        }
    }
}
