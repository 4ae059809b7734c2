//! The prefixes that wait for a row, laid out to be read and written a vector at a time.

use fearless_simd::prelude::*;

use super::Overflow;
use crate::ordered::prefix::Prefix;
use crate::support::lanes::{SLACK, count, load, store};

/// A prefix and the columns of its next row that are still to try. `T` is a mask, a vector of them
/// or a slice.
#[derive(Clone, Copy)]
pub struct Entry<T> {
    pub open: T,
    pub falling: T,
    pub rising: T,
    /// Never empty, above the last row.
    pub untried: T,
    /// The place in the other queue whose lowest untried column made this prefix.
    pub parent: T,
}

impl Entry<&mut [u32]> {
    #[inline]
    pub fn get(&self, at: usize) -> Entry<u32> {
        Entry {
            open: self.open[at],
            falling: self.falling[at],
            rising: self.rising[at],
            untried: self.untried[at],
            parent: self.parent[at],
        }
    }

    #[inline]
    pub fn set(&mut self, at: usize, entry: Entry<u32>) {
        self.open[at] = entry.open;
        self.falling[at] = entry.falling;
        self.rising[at] = entry.rising;
        self.untried[at] = entry.untried;
        self.parent[at] = entry.parent;
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, at: usize) -> Entry<S::u32s> {
        Entry {
            open: load(simd, self.open, at),
            falling: load(simd, self.falling, at),
            rising: load(simd, self.rising, at),
            untried: load(simd, self.untried, at),
            parent: load(simd, self.parent, at),
        }
    }

    /// Writes the entries that `keep` picks from `at`, and counts them.
    #[inline(always)]
    pub fn pack<S: Simd, V>(&mut self, at: usize, entry: Entry<V>, keep: V::Mask) -> usize
    where
        V: SimdBase<S, Element = u32>,
    {
        let kept = [
            (entry.open.compress(keep), &mut *self.open),
            (entry.falling.compress(keep), &mut *self.falling),
            (entry.rising.compress(keep), &mut *self.rising),
            (entry.untried.compress(keep), &mut *self.untried),
            (entry.parent.compress(keep), &mut *self.parent),
        ];
        for (lanes, field) in kept {
            store(lanes, field, at);
        }
        count(keep)
    }
}

/// Entries, stored as one array for each field.
#[derive(Clone, Debug, Default)]
pub struct Queue {
    /// Five arrays of `room + SLACK`.
    words: Vec<u32>,
    pub room: usize,
    pub len: usize,
}

impl Queue {
    pub fn reset(&mut self, room: usize) {
        (self.room, self.len) = (room, 0);
        self.words.resize(self.words.len().max(5 * (room + SLACK)), 0);
    }

    pub fn fields(&self) -> Entry<&[u32]> {
        let len = self.room + SLACK;
        let [open, falling, rising, untried, parent] =
            std::array::from_fn(|field| &self.words[field * len..][..len]);
        Entry { open, falling, rising, untried, parent }
    }

    /// Takes `room` so that the compiler sees one length for all fields of both queues.
    #[inline(always)]
    pub fn fields_mut(&mut self, room: usize) -> Entry<&mut [u32]> {
        let (open, rest) = self.words.split_at_mut(room + SLACK);
        let (falling, rest) = rest.split_at_mut(room + SLACK);
        let (rising, rest) = rest.split_at_mut(room + SLACK);
        let (untried, rest) = rest.split_at_mut(room + SLACK);
        Entry { open, falling, rising, untried, parent: &mut rest[..room + SLACK] }
    }

    /// Appends a prefix whose next open row is `row`, unless that has no free square.
    pub fn admit(&mut self, prefix: &Prefix, parent: u32) -> Result<(), Overflow> {
        let at = Some(self.len).filter(|&at| at < self.room).ok_or(Overflow)?;
        self.len += 1;
        let Prefix { open, falling, rising, untried, .. } = *prefix;
        self.fields_mut(self.room).set(at, Entry { open, falling, rising, untried, parent });
        Ok(())
    }
}
