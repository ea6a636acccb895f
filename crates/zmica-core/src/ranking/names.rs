//! Who is who: from a name to a player and back.

use std::collections::HashMap;

use super::name::fold;
use super::{Name, PlayerId, ShortId};

const EMPTY: u32 = u32::MAX;
/// A slot holds a player in these bits. The rest hold a piece of the hash, so that a probe seldom
/// has to fetch an ID that turns out to be another.
const PLAYER_BITS: u32 = 0x00ff_ffff;

/// First a crowd of up to 16 million players with a [`ShortId`], who take about 16 bytes each, and
/// then any number with a [`Name`].
#[derive(Clone, Debug, Default)]
pub struct Names {
    crowd: Vec<ShortId>,
    /// An open-addressed index of `crowd`. It is four times smaller than a `HashMap`, and the cache
    /// misses of this look-up are most of what a rank costs.
    slots: Vec<u32>,
    /// The slots that renaming has used up.
    renames: usize,
    named: Vec<Name>,
    by_key: HashMap<String, PlayerId>,
}

impl Names {
    /// Room for a crowd of `players`.
    pub fn with_room_for(players: usize) -> Names {
        let slots = vec![EMPTY; 2 * players + 64];
        Names { crowd: Vec::with_capacity(players), slots, ..Names::default() }
    }

    /// Adds to the crowd, unless the ID is taken. The crowd comes before any named player.
    #[inline]
    pub fn add_to_crowd(&mut self, id: ShortId) -> bool {
        let Err(slot) = self.probe(id) else { return false };
        self.slots[slot] = tag(id) | self.crowd.len() as u32;
        self.crowd.push(id);
        true
    }

    pub fn crowd(&self) -> &[ShortId] {
        &self.crowd
    }

    /// Gives a player of the crowd an ID that nobody has, and returns their old one.
    pub(crate) fn rename(&mut self, player: PlayerId, id: ShortId) -> ShortId {
        // The old slot stays. It no longer matches, and matches again if the ID is given back.
        let old = std::mem::replace(&mut self.crowd[player.index()], id);
        if let Err(slot) = self.probe(id) {
            self.slots[slot] = tag(id) | player.0;
            self.renames += 1;
        }
        if self.renames > self.slots.len() / 4 {
            self.reindex();
        }
        old
    }

    /// Clears out old slots, before they fill the index.
    fn reindex(&mut self) {
        self.renames = 0;
        self.slots.fill(EMPTY);
        for id in std::mem::take(&mut self.crowd) {
            self.add_to_crowd(id);
        }
    }

    /// The player with `name`, who is added if there is none. The latest spelling is kept.
    pub(crate) fn add(&mut self, name: &Name) -> PlayerId {
        let next = PlayerId((self.crowd.len() + self.named.len()) as u32);
        let player = *self.by_key.entry(name.key()).or_insert(next);
        match self.named.get_mut(player.index() - self.crowd.len()) {
            Some(spelling) => spelling.clone_from(name),
            None => self.named.push(name.clone()),
        }
        player
    }

    /// Everyone but the crowd.
    pub(crate) fn named(&self) -> &[Name] {
        &self.named
    }

    /// The player called `name`, in any letter case.
    #[inline]
    pub fn find(&self, name: &str) -> Option<PlayerId> {
        let in_crowd = ShortId::new(name.as_bytes()).and_then(|id| self.find_in_crowd(id));
        in_crowd.or_else(|| self.by_key.get(&fold(name)).copied())
    }

    #[inline]
    pub(crate) fn find_in_crowd(&self, id: ShortId) -> Option<PlayerId> {
        self.probe(id).ok()
    }

    /// Everyone whose name starts with `prefix`, in any letter case.
    pub(crate) fn starting_with(&self, prefix: &str) -> impl Iterator<Item = PlayerId> {
        let crowd = ShortId::new(prefix.as_bytes()).into_iter().flat_map(|prefix| {
            let numbered = (0..).map(PlayerId).zip(&self.crowd);
            numbered.filter(move |(_, id)| id.starts_with(prefix)).map(|(player, _)| player)
        });
        let prefix = fold(prefix);
        let named = self.by_key.iter().filter(move |(key, _)| key.starts_with(&prefix));
        crowd.chain(named.map(|(_, &player)| player))
    }

    pub fn spelling(&self, player: PlayerId) -> String {
        match self.crowd.get(player.index()) {
            Some(id) => id.to_string(),
            None => self.named[player.index() - self.crowd.len()].to_string(),
        }
    }

    /// The player with `id`, or else the empty slot where they would go.
    #[inline]
    fn probe(&self, id: ShortId) -> Result<PlayerId, usize> {
        let mut index = (((id.scrambled() >> 32) * self.slots.len() as u64) >> 32) as usize;
        while let Some(&slot) = self.slots.get(index).filter(|&&slot| slot != EMPTY) {
            let player = PlayerId(slot & PLAYER_BITS);
            if slot & !PLAYER_BITS == tag(id) && self.crowd[player.index()] == id {
                return Ok(player);
            }
            index = if index + 1 == self.slots.len() { 0 } else { index + 1 };
        }
        Err(index)
    }
}

#[inline]
fn tag(id: ShortId) -> u32 {
    id.scrambled() as u32 & !PLAYER_BITS
}
