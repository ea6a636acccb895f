//! Everything that decides a game apart from the turns.

use chrono::NaiveDate;

use super::{Board, Mode, SeedRule, Size, Speed, Variant};

/// The latest version of the rules. A change that makes the same setup and turns play or score
/// differently, a redrawn Breakout room included, needs a new number and the old rules kept for
/// old games.
pub const RULES_VERSION: u32 = 3;

/// A mode, a board and a seed. The same setup and the same turns give the same game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    mode: Mode,
    board: Board,
    seed: u64,
    /// Only in a daily mode.
    day: Option<NaiveDate>,
    variant: Variant,
    /// Only in a timed mode.
    speed: Option<Speed>,
}

impl Setup {
    /// A game of Classic.
    pub fn classic(board: Board, seed: u64) -> Setup {
        Setup::new(Mode::CLASSIC, board, seed)
    }

    /// The challenge of `day`, with the apples of `seed`.
    pub fn daily(day: NaiveDate, seed: u64) -> Setup {
        Setup { day: Some(day), ..Setup::new(Mode::DAILY, Board::open(Size::DEFAULT), seed) }
    }

    /// A game of `mode`, on `board` unless the mode brings its own. In a daily mode it is of the
    /// day whose number `seed` is.
    pub fn new(mode: Mode, board: Board, seed: u64) -> Setup {
        let speed = mode.is_timed().then_some(Speed::DEFAULT);
        let (board, day) = (mode.board_given(board), day_numbered(seed, mode));
        Setup { mode, board, seed, day, variant: Variant::PLAIN, speed }
    }

    /// The league's modes stay plain.
    pub fn with_variant(self, variant: Variant) -> Setup {
        if self.mode.has_one_table() { self } else { Setup { variant, ..self } }
    }

    /// Only a timed mode keeps it.
    pub fn at_speed(self, speed: Speed) -> Setup {
        Setup { speed: self.speed.and(Some(speed)), ..self }
    }

    pub fn with_seed(&self, seed: u64) -> Setup {
        Setup { seed, day: day_numbered(seed, self.mode), ..self.clone() }
    }

    pub fn variant(&self) -> Variant {
        self.variant
    }

    pub fn speed(&self) -> Option<Speed> {
        self.speed
    }

    /// The seed that a daily mode has on `day` away from any server: the number of the day.
    pub fn seed_of(day: NaiveDate) -> u64 {
        i64::from(day.to_epoch_days()).cast_unsigned()
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The day whose apples a game of a daily mode has.
    pub fn day(&self) -> Option<NaiveDate> {
        self.day
    }

    /// Its day, if a server chose that day's seed.
    pub fn servers_day(&self) -> Option<NaiveDate> {
        self.day.filter(|&day| self.seed != Setup::seed_of(day))
    }
}

fn day_numbered(seed: u64, mode: Mode) -> Option<NaiveDate> {
    let days = i32::try_from(seed.cast_signed()).ok()?;
    NaiveDate::from_epoch_days(days).filter(|_| mode.seed() == SeedRule::Daily)
}
