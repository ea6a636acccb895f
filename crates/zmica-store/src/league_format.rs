//! The bytes of the league's file. `docs/hosting/storage.md` lays them out.

use std::io::{self, Read, Write};

use chrono::DateTime;

use zmica_core::league::{Before, League, RivalTable};
use zmica_core::ranking::{Entry, Names, PlayerId, ShortId, Table};

const MAGIC: [u8; 8] = *b"ZMICALGE";
const VERSION: u64 = 1;
/// The magic, the version and a [`LeagueHeader`].
#[cfg(feature = "server")]
pub(super) const HEADER_BYTES: usize = 48;
/// The file passes through a buffer of this many bytes, which stays in the cache.
const PIECE: usize = 64 << 10;

#[derive(Debug, thiserror::Error)]
pub(super) enum FormatError {
    #[error("it is damaged; `zmica league new` makes new rivals and keeps people's scores")]
    Damaged,
    #[error("a newer Zmica wrote it (version {0}; this one reads up to {VERSION})")]
    Newer(u64),
    #[error(transparent)]
    Io(io::Error),
}

impl From<io::Error> for FormatError {
    fn from(error: io::Error) -> FormatError {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => FormatError::Damaged,
            _ => FormatError::Io(error),
        }
    }
}

/// The start of the file. It differs between any two leagues that differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LeagueHeader {
    players: u64,
    seed: u64,
    season: u64,
    since_millis: u64,
}

impl LeagueHeader {
    pub(crate) fn of(league: &League) -> LeagueHeader {
        let since_millis = league.since.timestamp_millis().cast_unsigned();
        LeagueHeader {
            players: league.players() as u64,
            seed: league.seed,
            season: league.season,
            since_millis,
        }
    }
}

/// Everything in the file is a word of eight bytes, which may hold two numbers.
type Word = [u8; 8];

fn pair(low: u32, high: u32) -> Word {
    (u64::from(high) << 32 | u64::from(low)).to_le_bytes()
}

fn unpair(word: Word) -> (u32, u32) {
    let both = u64::from_le_bytes(word);
    (both as u32, (both >> 32) as u32)
}

pub(super) fn write(league: &League, mut file: impl Write) -> io::Result<()> {
    let (mut checksum, mut piece) = (crc32fast::Hasher::new(), Vec::with_capacity(PIECE));
    let mut put = |words: &mut dyn Iterator<Item = Word>| loop {
        piece.clear();
        words.take(PIECE / 8).for_each(|word| piece.extend(word));
        if piece.is_empty() {
            return io::Result::Ok(());
        }
        checksum.update(&piece);
        file.write_all(&piece)?;
    };
    let LeagueHeader { players, seed, season, since_millis } = LeagueHeader::of(league);
    let header = [VERSION, players, seed, season, since_millis].map(u64::to_le_bytes);
    put(&mut [MAGIC].into_iter().chain(header))?;
    put(&mut league.names.crowd().iter().map(|id| id.to_bytes()))?;
    for RivalTable { table, before } in &league.tables {
        put(&mut table.entries().map(|entry| pair(entry.player.0, entry.score)))?;
        let before = before.iter().flat_map(|before| before.places.iter().zip(&before.scores));
        put(&mut before.map(|(&place, &score)| pair(place, score)))?;
    }
    file.write_all(&pair(checksum.finalize(), 0))
}

pub(super) struct LeagueReader<R> {
    file: R,
    checksum: crc32fast::Hasher,
    piece: Vec<Word>,
}

impl<R: Read> LeagueReader<R> {
    pub(super) fn new(file: R) -> LeagueReader<R> {
        LeagueReader { file, checksum: crc32fast::Hasher::new(), piece: Vec::new() }
    }

    /// Hands the next `count` words to `take`, a piece at a time. It says whether they make sense.
    fn words(
        &mut self,
        mut count: usize,
        mut take: impl FnMut(&[Word]) -> bool,
    ) -> Result<(), FormatError> {
        while count > 0 {
            self.piece.resize(count.min(PIECE / 8), Word::default());
            self.file.read_exact(self.piece.as_flattened_mut())?;
            self.checksum.update(self.piece.as_flattened());
            count -= self.piece.len();
            check(take(&self.piece))?;
        }
        Ok(())
    }

    fn number(&mut self) -> Result<u64, FormatError> {
        self.words(1, |_| true)?;
        Ok(u64::from_le_bytes(self.piece[0]))
    }

    pub(super) fn header(&mut self) -> Result<LeagueHeader, FormatError> {
        check(self.number()?.to_le_bytes() == MAGIC)?;
        match self.number()? {
            VERSION => {}
            0 => return Err(FormatError::Damaged),
            newer => return Err(FormatError::Newer(newer)),
        }
        let (players, seed) = (self.number()?, self.number()?);
        Ok(LeagueHeader { players, seed, season: self.number()?, since_millis: self.number()? })
    }

    pub(super) fn league(mut self) -> Result<League, FormatError> {
        let LeagueHeader { players, seed, season, since_millis } = self.header()?;
        let players = usize::try_from(players).ok().filter(|count| League::PLAYERS.contains(count));
        let since = DateTime::from_timestamp_millis(since_millis.cast_signed());
        let (players, since) = players.zip(since).ok_or(FormatError::Damaged)?;
        let mut names = Names::with_room_for(players);
        self.words(players, |ids| {
            ids.iter().all(|&id| names.add_to_crowd(ShortId::from_bytes(id)))
        })?;
        let tables = [self.rival_table(players, season)?, self.rival_table(players, season)?];
        let expected = self.checksum.clone().finalize();
        check(self.number()? == u64::from(expected))?;
        Ok(League { seed, season, since, names, tables })
    }

    fn rival_table(&mut self, players: usize, season: u64) -> Result<RivalTable, FormatError> {
        let (mut table, mut lowest) = (Table::builder(players), u32::MAX);
        let mut seen = vec![0u64; players.div_ceil(64)];
        self.words(players, |words| {
            words.iter().map(|&word| unpair(word)).all(|(number, score)| {
                let (entry, bit) = (Entry { player: PlayerId(number), score }, 1 << (number % 64));
                if score > lowest
                    || number as usize >= players
                    || seen[number as usize / 64] & bit != 0
                {
                    return false;
                }
                seen[number as usize / 64] |= bit;
                lowest = score;
                table.push(entry);
                true
            })
        })?;
        let mut before = None;
        if season > 1 {
            let (mut places, mut scores) =
                (Vec::with_capacity(players), Vec::with_capacity(players));
            self.words(players, |words| {
                places.extend(words.iter().map(|&word| unpair(word).0));
                scores.extend(words.iter().map(|&word| unpair(word).1));
                true
            })?;
            check(places.iter().all(|&place| (place as usize) < players))?;
            before = Some(Before { places, scores });
        }
        Ok(RivalTable { table: table.finish(), before })
    }
}

fn check(is_sound: bool) -> Result<(), FormatError> {
    if is_sound { Ok(()) } else { Err(FormatError::Damaged) }
}
