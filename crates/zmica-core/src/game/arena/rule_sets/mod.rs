//! The arena's rule sets. Each is one file with a list of stages, and one line in [`RuleSet::ALL`].

mod constrictor;
pub(super) mod royale;
mod solo;
mod standard;
mod wrapped;

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result};

use super::{Arena, Position};
use crate::game::Edges;

/// A part of a turn that follows from the position and the snakes' headings alone.
pub(super) type Stage = fn(&mut Position);
/// A part of a turn that no player can foresee.
pub(super) type ChanceStage = fn(&mut Arena);

#[derive(Clone, Copy)]
pub struct RuleSet(pub(super) &'static RuleSetFacts);

pub(super) struct RuleSetFacts {
    /// Battlesnake's. Files store it, and bots are told it.
    name: &'static str,
    edges: Edges,
    /// A round goes on while more snakes than this live.
    pub(super) survivors: usize,
    always_grows: bool,
    pub(super) shrinks: bool,
    /// Before the first turn.
    pub(super) opening: &'static [Stage],
    pub(super) stages: &'static [Stage],
    /// They come after the others.
    pub(super) chance_stages: &'static [ChanceStage],
}

impl RuleSet {
    pub const ALL: &[RuleSet] = &[
        RuleSet(&standard::RULES),
        RuleSet::SOLO,
        RuleSet::ROYALE,
        RuleSet::CONSTRICTOR,
        RuleSet(&wrapped::RULES),
        RuleSet(&constrictor::WRAPPED),
    ];
    pub const SOLO: RuleSet = RuleSet(&solo::RULES);
    pub const ROYALE: RuleSet = RuleSet(&royale::RULES);
    pub const CONSTRICTOR: RuleSet = RuleSet(&constrictor::RULES);

    /// The standard rules on a board with these edges.
    pub const fn standard(edges: Edges) -> RuleSet {
        match edges {
            Edges::Solid => RuleSet(&standard::RULES),
            Edges::Wrap => RuleSet(&wrapped::RULES),
        }
    }

    pub fn name(self) -> &'static str {
        self.0.name
    }

    pub fn edges(self) -> Edges {
        self.0.edges
    }

    /// The rule set that differs from this one only in its edges, if there is one.
    pub fn with_edges(self, edges: Edges) -> Option<RuleSet> {
        let facts = |RuleSet(it): RuleSet| (it.survivors, it.always_grows, it.shrinks);
        RuleSet::ALL.iter().copied().find(|&it| it.edges() == edges && facts(it) == facts(self))
    }

    /// Whether every snake grows on every turn, with full health.
    pub(crate) fn always_grows(self) -> bool {
        self.0.always_grows
    }
}

impl FromStr for RuleSet {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<RuleSet> {
        let is_meant = |rules: &&RuleSet| rules.name().eq_ignore_ascii_case(name.trim());
        RuleSet::ALL.iter().find(is_meant).copied().with_context(|| {
            let names: Vec<&str> = RuleSet::ALL.iter().map(|rules| rules.name()).collect();
            format!("expected one of {}", names.join(", "))
        })
    }
}

impl PartialEq for RuleSet {
    fn eq(&self, other: &RuleSet) -> bool {
        self.name() == other.name()
    }
}

impl Eq for RuleSet {}

impl fmt::Debug for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
