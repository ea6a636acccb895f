//! Loading only the rivals that a few look-ups can meet. Building whole tables would be most of
//! the time that `zmica rank NAME` takes.

use rustc_hash::FxHashSet;

use super::Best;
use crate::ranking::{Builder, Entry, Names, PlayerId};

/// Who will be looked up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Excerpt<'a> {
    pub(crate) names: &'a [String],
    /// Everyone who will be seated among the rivals.
    pub(crate) bests: &'a [Best],
}

/// Passes a table's entries on to a [`Builder`], or has it skip them.
#[derive(Debug)]
pub(crate) struct Sieve {
    wanted: FxHashSet<PlayerId>,
    /// The scores of people that have not been passed yet, lowest first.
    scores: Vec<u32>,
    /// The latest entry, whether it is wanted itself, and whether it is next to something that is.
    held: Option<(Entry, bool, bool)>,
}

impl Excerpt<'_> {
    pub(crate) fn sieve(&self, rivals: &Names) -> Sieve {
        // A rival who has made way for a person may be asked for under their new ID.
        let people = self.bests.iter().map(|best| best.name.key());
        let names = self.names.iter().map(|name| name.trim().to_owned()).chain(people);
        let mut scores: Vec<u32> = self.bests.iter().map(|best| best.score.0).collect();
        scores.sort_unstable();
        Sieve { wanted: names.filter_map(|name| rivals.find(&name)).collect(), scores, held: None }
    }
}

impl Sieve {
    /// Entries come best first. Each is held back until the next shows whether it is a neighbour.
    #[inline]
    pub(crate) fn push(&mut self, entry: Entry, table: &mut Builder) {
        let is_wanted = self.wanted.contains(&entry.player);
        let mut are_both_needed =
            is_wanted || self.held.is_some_and(|(_, was_wanted, _)| was_wanted);
        while self.scores.pop_if(|score| *score > entry.score).is_some() {
            are_both_needed = true;
        }
        match self.held.replace((entry, is_wanted, are_both_needed)) {
            Some((held, _, is_needed)) if is_needed || are_both_needed => table.push(held),
            Some(_) => table.skip(),
            None => {}
        }
    }

    pub(crate) fn finish(self, table: &mut Builder) {
        self.held.into_iter().for_each(|(last, ..)| table.push(last));
    }
}
