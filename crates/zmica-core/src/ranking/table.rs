//! Players in order of their best scores, with nothing to sort at a look-up.

use super::counts::Counts;
use super::{PlayerId, Rank};

const CHUNK: usize = 256;
/// A chunk starts this full, so that most new scores fit without a split.
const FILL: usize = 208;
/// A search in a chunk first looks at one key in so many. Those loads do not wait for each other,
/// as a binary search's do.
const STRIDE: usize = 16;

/// Room for so many newcomers, before the first of them would copy a large table's index.
const SPARE_PLAYERS: usize = 1024;

/// Smaller is better: the score inverted, then the order in which scores were reached.
type SortKey = u64;
/// The order starts at 1. Zeroed memory costs nothing until it is used.
const ABSENT: SortKey = 0;

fn key(score: u32, order: u32) -> SortKey {
    u64::from(!score) << 32 | (u64::from(order) + 1)
}

fn score(key: SortKey) -> u32 {
    !((key >> 32) as u32)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub player: PlayerId,
    pub score: u32,
}

/// A player's rank, and the players around them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub rank: Rank,
    pub score: u32,
    pub above: Option<Entry>,
    pub below: Option<Entry>,
}

/// A run of neighbouring ranks. Never empty.
#[derive(Clone, Debug)]
struct Chunk {
    keys: Vec<SortKey>,
    players: Vec<PlayerId>,
}

impl Chunk {
    fn new() -> Chunk {
        Chunk { keys: Vec::with_capacity(CHUNK), players: Vec::with_capacity(CHUNK) }
    }

    #[inline]
    fn count_below(&self, key: SortKey) -> usize {
        let is_below = |other: &&SortKey| **other < key;
        let samples = self.keys.iter().skip(STRIDE - 1).step_by(STRIDE);
        let start = STRIDE * samples.filter(is_below).count();
        start + self.keys[start..].iter().take(STRIDE).filter(is_below).count()
    }

    #[inline]
    fn entry(&self, index: usize) -> Option<Entry> {
        Some(Entry { player: *self.players.get(index)?, score: score(self.keys[index]) })
    }
}

/// Each player's best score. On equal scores, whoever reached it first ranks higher.
#[derive(Clone, Debug, Default)]
pub struct Table {
    keys_by_player: Vec<SortKey>,
    chunks: Vec<Chunk>,
    /// For each chunk but the first, a key that parts it from the one before.
    fences: Vec<SortKey>,
    counts: Counts,
    len: usize,
    next_order: u32,
}

/// Makes a table from entries that come best first, each player once.
#[derive(Debug)]
pub struct Builder {
    table: Table,
    chunk: Chunk,
}

impl Builder {
    fn reusing(keys_by_player: Vec<SortKey>) -> Builder {
        Builder { table: Table { keys_by_player, ..Table::default() }, chunk: Chunk::new() }
    }

    #[inline]
    pub fn push(&mut self, entry: Entry) {
        if self.chunk.keys.len() == FILL {
            self.table.chunks.push(std::mem::replace(&mut self.chunk, Chunk::new()));
        }
        let key = key(entry.score, self.table.len as u32);
        self.table.len += 1;
        self.chunk.keys.push(key);
        self.chunk.players.push(entry.player);
        self.table.keys_by_player[entry.player.index()] = key;
    }

    pub fn finish(self) -> Table {
        let Builder { mut table, chunk } = self;
        table.chunks.extend(Some(chunk).filter(|chunk| !chunk.keys.is_empty()));
        table.fences = table.chunks.iter().skip(1).map(|chunk| chunk.keys[0]).collect();
        table.next_order = table.len as u32;
        table.recount();
        table
    }
}

impl Table {
    /// For players whose numbers are below `players`.
    pub fn builder(players: usize) -> Builder {
        Builder::reusing(vec![ABSENT; players + SPARE_PLAYERS])
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Keeps `score` if it is the player's first or beats their best, and tells whether it did.
    #[inline]
    pub fn submit(&mut self, player: PlayerId, score: u32) -> bool {
        if self.score_of(player).is_some_and(|best| best >= score) {
            return false;
        }
        self.remove(player);
        if self.keys_by_player.len() <= player.index() {
            self.keys_by_player.resize(player.index() + 1, ABSENT);
        }
        self.insert(player, key(score, self.next_order));
        self.next_order += 1;
        true
    }

    /// As [`Table::submit`] for each of `entries` in turn, which name each player at most once and
    /// only players who are in the table. One merge is quicker when a large share of it changes.
    pub(crate) fn submit_all(&mut self, mut entries: Vec<Entry>) {
        entries.retain(|entry| self.score_of(entry.player).is_some_and(|best| best < entry.score));
        let mut has_risen = vec![false; self.keys_by_player.len()];
        entries.iter().for_each(|entry| has_risen[entry.player.index()] = true);
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.score));
        let mut risen = entries.into_iter().peekable();
        // The new table moves into the old one's memory as that is given up.
        let Table { keys_by_player, chunks, .. } = std::mem::take(self);
        let mut merged = Builder::reusing(keys_by_player);
        let old = chunks.into_iter().flat_map(|chunk| chunk.players.into_iter().zip(chunk.keys));
        old.filter(|(player, _)| !has_risen[player.index()]).for_each(|(player, key)| {
            let old = Entry { player, score: score(key) };
            while let Some(new) = risen.next_if(|new| new.score > old.score) {
                merged.push(new);
            }
            merged.push(old);
        });
        risen.for_each(|new| merged.push(new));
        *self = merged.finish();
    }

    #[inline]
    pub(crate) fn remove(&mut self, player: PlayerId) {
        let Some(key) = self.key_of(player) else { return };
        let (index, offset) = self.locate(key);
        let chunk = &mut self.chunks[index];
        chunk.keys.remove(offset);
        chunk.players.remove(offset);
        self.keys_by_player[player.index()] = ABSENT;
        self.len -= 1;
        self.counts.add(index, -1);
        if chunk.keys.is_empty() {
            self.chunks.remove(index);
            if !self.fences.is_empty() {
                self.fences.remove(index.saturating_sub(1));
            }
            self.recount();
        }
    }

    #[inline]
    fn insert(&mut self, player: PlayerId, key: SortKey) {
        if self.chunks.is_empty() {
            self.chunks.push(Chunk::new());
            self.recount();
        }
        let (index, offset) = self.locate(key);
        let chunk = &mut self.chunks[index];
        chunk.keys.insert(offset, key);
        chunk.players.insert(offset, player);
        self.keys_by_player[player.index()] = key;
        self.len += 1;
        self.counts.add(index, 1);
        if chunk.keys.len() == CHUNK {
            let mut upper = Chunk::new();
            upper.keys.extend(chunk.keys.drain(CHUNK / 2..));
            upper.players.extend(chunk.players.drain(CHUNK / 2..));
            self.fences.insert(index, upper.keys[0]);
            self.chunks.insert(index + 1, upper);
            self.recount();
        }
    }

    fn recount(&mut self) {
        self.counts = Counts::new(self.chunks.iter().map(|chunk| chunk.keys.len()));
    }

    #[inline]
    fn key_of(&self, player: PlayerId) -> Option<SortKey> {
        self.keys_by_player.get(player.index()).copied().filter(|&key| key != ABSENT)
    }

    /// The chunk where `key` is or would be, and its place in it.
    #[inline]
    fn locate(&self, key: SortKey) -> (usize, usize) {
        let index = self.fences.partition_point(|&fence| fence <= key);
        (index, self.chunks.get(index).map_or(0, |chunk| chunk.count_below(key)))
    }

    #[inline]
    fn count_below(&self, key: SortKey) -> usize {
        let (index, offset) = self.locate(key);
        self.counts.before(index) + offset
    }

    #[inline]
    pub fn score_of(&self, player: PlayerId) -> Option<u32> {
        self.key_of(player).map(score)
    }

    #[inline]
    pub fn rank_of(&self, player: PlayerId) -> Option<Rank> {
        Some(self.count_below(self.key_of(player)?) + 1)
    }

    #[inline]
    pub fn place_of(&self, player: PlayerId) -> Option<Place> {
        let key = self.key_of(player)?;
        let (index, offset) = self.locate(key);
        let chunk = &self.chunks[index];
        let rank = self.counts.before(index) + offset + 1;
        Some(Place {
            rank,
            score: score(key),
            above: chunk.entry(offset.wrapping_sub(1)).or_else(|| self.at(rank - 1)),
            below: chunk.entry(offset + 1).or_else(|| self.at(rank + 1)),
        })
    }

    /// Whichever of `players` ranks highest.
    pub(crate) fn best_of(&self, players: impl Iterator<Item = PlayerId>) -> Option<PlayerId> {
        let keyed = players.filter_map(|player| Some((self.key_of(player)?, player)));
        keyed.min().map(|(_, player)| player)
    }

    pub fn at(&self, rank: Rank) -> Option<Entry> {
        let (index, offset) = self.counts.locate(rank.checked_sub(1)?);
        self.chunks.get(index)?.entry(offset)
    }

    /// How many players have `score` or more.
    pub(crate) fn count_at_least(&self, score: u32) -> usize {
        self.count_below(key(score, u32::MAX - 1))
    }

    /// Everyone, best first.
    pub fn entries(&self) -> impl Iterator<Item = Entry> + '_ {
        let pairs = self.chunks.iter().flat_map(|chunk| chunk.players.iter().zip(&chunk.keys));
        pairs.map(|(&player, &key)| Entry { player, score: score(key) })
    }
}
