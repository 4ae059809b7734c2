//! Counts the solutions of an empty board by joining half boards (meet in the middle).
//!
//! Fix the set of columns that the top half uses, so that the bottom half has the others. The two
//! can then clash only on diagonals that cross the middle. Such a choice of columns is a [`Key`].
//! A *filling* of some rows gives each a queen, so that no two attack each other. For each key:
//!
//! ```text
//! tops    = for each filling of the top half, its diagonals across the middle, as bits   (halves.rs)
//! bottoms = the same for the bottom half
//! count the pairs of a top and a bottom that share no bit                                (pairs.rs)
//! ```
//!
//! On an odd board the middle row's queen is part of the key. Keys that are rotations or reflections
//! of each other have the same count, so only one of them is joined, with a weight (keys.rs).
//!
//! A half is itself made of two quarters (quarters.rs), whose fillings come from the board's geometry
//! (rows.rs). On smaller boards they are listed once for all keys (catalogue.rs). The innermost loop,
//! which counts the pairs, is in sieve.rs.

mod buffer;
mod catalogue;
mod halves;
mod keys;
mod pairs;
mod quarters;
mod rows;
mod sieve;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use fearless_simd::Level;

use crate::method::MAX_JOINED_SIZE;
use halves::Half;
use keys::{Key, Keys};
use pairs::Pairs;
use quarters::Quarters;

/// About the most fillings of a half that are held at once, at 8 bytes each. Counting their pairs
/// takes a few times as much again. Fewer would save memory from n = 24 on, and cost time there,
/// since the bottom half is listed again for each chunk of the top.
const CHUNK: usize = 6_000_000;

/// The count of one empty board, which any number of threads can work on, key by key.
#[derive(Debug)]
pub struct Join {
    size: usize,
    level: Level,
    keys: Keys,
    /// By the column of the middle row's queen; an even board uses only the first. Built on first use.
    quarters: Vec<OnceLock<Quarters>>,
    /// [`CHUNK`], except in tests.
    chunk: usize,
}

impl Join {
    /// For a size from 4 to [`MAX_JOINED_SIZE`].
    pub fn new(size: usize, level: Level) -> Self {
        debug_assert!((4..=MAX_JOINED_SIZE).contains(&size), "size {size} can't be joined");
        let quarters = std::iter::repeat_with(OnceLock::new).take(size).collect();
        Self { size, level, keys: Keys::new(size), quarters, chunk: CHUNK }
    }

    /// The number of keys, which is below 2³¹.
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// The number of solutions with these keys, or with their rotations and reflections.
    pub fn count(&self, indices: impl Iterator<Item = usize>) -> u128 {
        let (mut halves, mut pairs) = Default::default();
        indices.map(|index| self.count_key(self.keys.get(index), &mut halves, &mut pairs)).sum()
    }

    /// The halves and `pairs` are buffers, which are reused from key to key.
    fn count_key(&self, key: Key, [top, bottom]: &mut [Half; 2], pairs: &mut Pairs) -> u128 {
        let quarters = self.quarters[key.middle_queen.unwrap_or(0) as usize]
            .get_or_init(|| Quarters::new(self.size, key.middle_queen));
        let mut count = 0;
        top.for_each_chunk(self.level, quarters, key.top, self.chunk, &mut |tops| {
            if tops.is_empty() {
                return;
            }
            bottom.for_each_chunk(self.level, quarters, key.bottom, self.chunk, &mut |bottoms| {
                bottoms.iter_mut().for_each(|bits| *bits = rows::upside_down(*bits));
                count += u128::from(pairs.count(
                    self.level,
                    [tops, bottoms],
                    quarters.rows.diagonal_count,
                ));
            });
        });
        count * u128::from(key.weight)
    }
}
