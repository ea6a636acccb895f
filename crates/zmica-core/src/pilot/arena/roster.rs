//! The built-in pilots of the arena, by name.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::Contender;
use super::duelist::{Apprentice, Duelist};
use super::gentle::{ArenaCautious, ArenaGreedy};

/// A built-in pilot of the arena. Its name is no person's, even if a person is called the same.
#[derive(Clone, Copy, Debug)]
pub struct ArenaPilot {
    pub name: &'static str,
    /// How hard it is to beat, in a word.
    pub strength: &'static str,
    /// Its fixed mark on a ladder. `docs/developing/duelist.md` says how to measure it.
    pub ladder_rating: Option<u32>,
    /// How long it thinks about a move, as in `duelist:100`. With none, its games repeat exactly.
    pub time: Option<Duration>,
    make: fn() -> Box<dyn Contender>,
}

impl ArenaPilot {
    /// From the gentlest up.
    pub const ALL: &[ArenaPilot] = &[
        ArenaPilot::new("greedy", "easy", Some(1280), || Box::new(ArenaGreedy)),
        ArenaPilot::new("cautious", "fair", Some(1500), || Box::new(ArenaCautious)),
        ArenaPilot::new("apprentice", "tricky", None, || Box::new(Apprentice)),
        ArenaPilot::DUELIST,
    ];
    const DUELIST: ArenaPilot =
        ArenaPilot::new("duelist", "hard", Some(2970), || Box::new(Duelist));
    const MILLISECONDS: RangeInclusive<u64> = 1..=60_000;

    const fn new(
        name: &'static str,
        strength: &'static str,
        ladder_rating: Option<u32>,
        make: fn() -> Box<dyn Contender>,
    ) -> ArenaPilot {
        ArenaPilot { name, strength, ladder_rating, time: None, make }
    }

    /// Reads a pilot's name, or `duelist:MS`. `None` if the text names no pilot.
    pub fn named(text: &str) -> Result<Option<ArenaPilot>> {
        let (name, time) = text.split_once(':').map_or((text, None), |(name, ms)| (name, Some(ms)));
        let known =
            ArenaPilot::ALL.iter().find(|pilot| pilot.name.eq_ignore_ascii_case(name.trim()));
        let (Some(&pilot), Some(time)) = (known, time) else { return Ok(known.copied()) };
        ensure!(pilot == ArenaPilot::DUELIST, "`{text}`: only the duelist takes a time to think");
        let (least, most) = ArenaPilot::MILLISECONDS.into_inner();
        let time = time.trim().parse().ok().filter(|ms| ArenaPilot::MILLISECONDS.contains(ms));
        let time = time.with_context(|| {
            format!("`{text}`: expected {least} to {most} milliseconds a move, such as duelist:100")
        })?;
        Ok(Some(ArenaPilot {
            time: Some(Duration::from_millis(time)),
            ladder_rating: None,
            ..pilot
        }))
    }

    pub fn make(self) -> Box<dyn Contender> {
        (self.make)()
    }
}

impl PartialEq for ArenaPilot {
    fn eq(&self, other: &ArenaPilot) -> bool {
        (self.name, self.time) == (other.name, other.time)
    }
}

impl fmt::Display for ArenaPilot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.time {
            Some(time) => f.pad(&format!("{}:{}", self.name, time.as_millis())),
            None => f.pad(self.name),
        }
    }
}
