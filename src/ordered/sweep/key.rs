//! The *key* of an entry: the index of its prefix in the batch, and then a digit for the column of
//! each swept row. So the solutions are in the order of their keys.

use super::Word;

pub const WORDS: usize = 3;
/// The top bits of the first word, which hold the index.
const INDEX_BITS: usize = 7;
pub const MAX_PREFIXES: usize = 1 << INDEX_BITS;
/// How many [`digits`] there are in the widest words.
pub const MAX_DIGITS: usize = 17;

/// The most significant word comes first. After its last digit, a key may hold anything.
pub type Key<W> = [W; WORDS];

pub const fn index_shift<W: Word>() -> u32 {
    (W::BITS - INDEX_BITS) as u32
}

/// Where in a key a row's column is.
#[derive(Clone, Copy)]
pub struct Digit {
    pub word: usize,
    pub shift: u32,
}

/// As many as fit after the index, none of them across two words.
pub fn digits<W: Word>() -> impl Iterator<Item = Digit> {
    let (bits, mut word, mut shift) = (W::BITS.ilog2(), 0, index_shift::<W>());
    std::iter::from_fn(move || {
        if shift < bits {
            (word, shift) = (word + 1, W::BITS as u32);
        }
        shift -= bits;
        (word < WORDS).then_some(Digit { word, shift })
    })
}
