//! The prefixes that wait for a row, laid out to be read and written a vector at a time.

use fearless_simd::prelude::*;

use super::key::{self, Key};
use super::{Overflow, Word};
use crate::ordered::prefix::Prefix;
use crate::support::lanes::{SLACK, count, load, store};

/// A prefix and the columns of its next row that are still to try. `T` is a vector of words, or a slice.
#[derive(Clone, Copy)]
pub struct Entry<T> {
    pub open: T,
    pub falling: T,
    pub rising: T,
    /// Never empty.
    pub untried: T,
    pub key: Key<T>,
}

impl<W: Word> Entry<&mut [W]> {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, at: usize) -> Entry<W::Native<S>> {
        let [first, second, third] = &self.key;
        Entry {
            open: load(simd, self.open, at),
            falling: load(simd, self.falling, at),
            rising: load(simd, self.rising, at),
            untried: load(simd, self.untried, at),
            key: [load(simd, first, at), load(simd, second, at), load(simd, third, at)],
        }
    }

    /// Writes the entries that `keep` picks side by side from `at`, and counts them. To save time, it
    /// writes only the first `key_words` of each key.
    #[inline(always)]
    pub fn store_kept<S: Simd, V: SimdInt<S, Element = W>>(
        &mut self,
        at: usize,
        Entry { open, falling, rising, untried, key }: Entry<V>,
        key_words: usize,
        keep: V::Mask,
    ) -> usize {
        // Compressing before any store lets the compiler work out the shuffle just once.
        let (open, untried) = (open.compress(keep), untried.compress(keep));
        let (falling, rising) = (falling.compress(keep), rising.compress(keep));
        let first = key[0].compress(keep);
        if key_words > 1 {
            store(key[1].compress(keep), self.key[1], at);
        }
        if key_words > 2 {
            store(key[2].compress(keep), self.key[2], at);
        }
        store(first, self.key[0], at);
        store(open, self.open, at);
        store(falling, self.falling, at);
        store(rising, self.rising, at);
        store(untried, self.untried, at);
        count(keep)
    }
}

const CACHE_LINE: usize = 64;
/// How many words an [`Entry`] has.
const FIELDS: usize = size_of::<Entry<u8>>();

/// Entries, stored as one array for each word.
#[derive(Debug, Default)]
pub struct Queue<W> {
    /// [`FIELDS`] arrays of `room + SLACK`, in the order of [`Entry`]'s fields.
    words: Vec<W>,
    /// Where they begin: on a cache line, so that a load touches only one.
    start: usize,
    pub room: usize,
    pub len: usize,
}

impl<W: Word> Queue<W> {
    pub fn reset(&mut self, room: usize) {
        (self.room, self.len) = (room, 0);
        if self.words.len() < FIELDS * (room + SLACK) + SLACK {
            // Unlike `resize`, this reuses the old space and leaves unused pages untouched.
            drop(std::mem::take(&mut self.words));
            self.words = vec![W::of(0); FIELDS * (room + SLACK) + SLACK];
            self.start = self.words.as_ptr().align_offset(CACHE_LINE).min(SLACK);
        }
    }

    /// Takes `room` so that the compiler sees one length for all arrays of both queues.
    #[inline(always)]
    pub fn arrays(&mut self, room: usize) -> Entry<&mut [W]> {
        let (open, rest) = self.words[self.start..].split_at_mut(room + SLACK);
        let (falling, rest) = rest.split_at_mut(room + SLACK);
        let (rising, rest) = rest.split_at_mut(room + SLACK);
        let (untried, rest) = rest.split_at_mut(room + SLACK);
        let (first, rest) = rest.split_at_mut(room + SLACK);
        let (second, rest) = rest.split_at_mut(room + SLACK);
        Entry { open, falling, rising, untried, key: [first, second, &mut rest[..room + SLACK]] }
    }

    /// Adds the prefix that has this `index` in the batch.
    pub fn admit(&mut self, prefix: &Prefix, index: usize) -> Result<(), Overflow> {
        let at = Some(self.len).filter(|&at| at < self.room).ok_or(Overflow)?;
        let Prefix { open, falling, rising, untried, .. } = *prefix;
        let words =
            [open, falling, rising, untried, (index as u32) << key::index_shift::<W>(), 0, 0];
        for (field, word) in words.into_iter().enumerate() {
            self.words[self.start + field * (self.room + SLACK) + at] = W::of(word);
        }
        self.len += 1;
        Ok(())
    }
}
