//! Sets of cells as bits, so that a whole set takes a step at once.

use std::array;
use std::ops::{BitAnd, BitOr, BitXor, Sub};

pub(super) const WORD_BITS: usize = u128::BITS as usize;

/// One bit for each cell of a board, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct CellBits<const WORDS: usize>([u128; WORDS]);

impl<const WORDS: usize> CellBits<WORDS> {
    pub(super) const EMPTY: Self = CellBits([0; WORDS]);

    pub(super) fn contains(&self, cell: u16) -> bool {
        let (word, bit) = Self::word_and_bit(cell);
        self.0[word] & bit != 0
    }

    pub(super) fn insert(&mut self, cell: u16) {
        let (word, bit) = Self::word_and_bit(cell);
        self.0[word] |= bit;
    }

    pub(super) fn remove(&mut self, cell: u16) {
        let (word, bit) = Self::word_and_bit(cell);
        self.0[word] &= !bit;
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub(super) fn count(&self) -> i32 {
        self.0.iter().map(|word| word.count_ones() as i32).sum()
    }

    /// In reading order.
    pub(super) fn cells(mut self) -> impl Iterator<Item = u16> {
        std::iter::from_fn(move || {
            let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
            let cell = index * WORD_BITS + word.trailing_zeros() as usize;
            *word &= *word - 1;
            Some(cell as u16)
        })
    }

    /// Every cell moved `places` on in reading order.
    #[inline(always)]
    pub(super) fn forward(self, places: usize) -> Self {
        let (words, bits) = Self::words_and_bits(places);
        CellBits(array::from_fn(|to| {
            let from = to.wrapping_sub(words);
            // In two shifts, because one by a whole word would overflow.
            let carried = self.word(from.wrapping_sub(1)) >> 1 >> (WORD_BITS - 1 - bits);
            self.word(from) << bits | carried
        }))
    }

    /// Every cell moved `places` back in reading order.
    #[inline(always)]
    pub(super) fn back(self, places: usize) -> Self {
        let (words, bits) = Self::words_and_bits(places);
        CellBits(array::from_fn(|to| {
            let from = to + words;
            let carried = self.word(from + 1) << 1 << (WORD_BITS - 1 - bits);
            self.word(from) >> bits | carried
        }))
    }

    fn word(&self, index: usize) -> u128 {
        if index < WORDS { self.0[index] } else { 0 }
    }

    /// The `% WORDS` changes nothing, but lets the compiler keep a set of one word in registers.
    fn words_and_bits(places: usize) -> (usize, usize) {
        (places / WORD_BITS % WORDS, places % WORD_BITS)
    }

    fn word_and_bit(cell: u16) -> (usize, u128) {
        let (word, bit) = Self::words_and_bits(cell.into());
        (word, 1 << bit)
    }
}

impl<const WORDS: usize> FromIterator<u16> for CellBits<WORDS> {
    fn from_iter<I: IntoIterator<Item = u16>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        for cell in cells {
            set.insert(cell);
        }
        set
    }
}

impl<const WORDS: usize> BitOr for CellBits<WORDS> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        CellBits(array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const WORDS: usize> BitAnd for CellBits<WORDS> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        CellBits(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> BitXor for CellBits<WORDS> {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        CellBits(array::from_fn(|word| self.0[word] ^ other.0[word]))
    }
}

impl<const WORDS: usize> Sub for CellBits<WORDS> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        CellBits(array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}
