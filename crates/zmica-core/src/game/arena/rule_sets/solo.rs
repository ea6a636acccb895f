//! The standard rules, until no snake is left.

use super::{RuleSetFacts, standard};

pub(super) const RULES: RuleSetFacts =
    RuleSetFacts { name: "solo", survivors: 0, ..standard::RULES };
