//! The built-in pilots of the arena, by name.

use std::fmt;

use super::Contender;
use super::duelist::Duelist;
use super::gentle::{ArenaCautious, ArenaGreedy};

/// A built-in pilot of the arena. Its name is no person's, even if a person is called the same.
#[derive(Clone, Copy, Debug)]
pub struct ArenaPilot {
    pub name: &'static str,
    /// How hard it is to beat, in a word.
    pub strength: &'static str,
    /// Its fixed mark on a ladder. `docs/developing/duelist.md` says how to measure it.
    pub ladder_rating: Option<u32>,
    make: fn() -> Box<dyn Contender>,
}

impl ArenaPilot {
    /// From the gentlest up.
    pub const ALL: &[ArenaPilot] = &[
        ArenaPilot {
            name: "greedy",
            strength: "easy",
            ladder_rating: Some(1280),
            make: || Box::new(ArenaGreedy),
        },
        ArenaPilot {
            name: "cautious",
            strength: "fair",
            ladder_rating: Some(1500),
            make: || Box::new(ArenaCautious),
        },
        ArenaPilot {
            name: "duelist",
            strength: "hard",
            ladder_rating: Some(2400),
            make: || Box::new(Duelist::default()),
        },
    ];

    pub fn make(self) -> Box<dyn Contender> {
        (self.make)()
    }
}

impl PartialEq for ArenaPilot {
    fn eq(&self, other: &ArenaPilot) -> bool {
        self.name == other.name
    }
}

impl fmt::Display for ArenaPilot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
