//! A list of bit sets that is written a vector at a time.

use fearless_simd::{SimdIntElement, prelude::*};

use crate::support::lanes::{SLACK, count, load, store};

#[derive(Debug, Default)]
pub struct Buffer<T> {
    /// The first `len` are the entries. The rest is room to write in, with any contents.
    words: Vec<T>,
    pub len: usize,
}

impl<T: SimdIntElement> Buffer<T> {
    #[inline(always)]
    pub fn entries(&mut self) -> &mut [T] {
        &mut self.words[..self.len]
    }

    /// Room after the entries for `more` of them, and a vector of slack.
    #[inline(always)]
    pub fn room(&mut self, more: usize) -> &mut [T] {
        let needed = self.len + more + SLACK;
        if self.words.len() < needed {
            self.words.resize(needed, T::default());
        }
        &mut self.words[self.len..]
    }

    /// Replaces the list with those of `entries` that have `bit`, or that lack it if not `has_it`.
    #[inline(always)]
    pub fn filter<S: Simd>(&mut self, simd: S, entries: &[T], bit: T, has_it: bool) {
        self.len = 0;
        let wanted = if has_it { bit } else { T::default() };
        let (room, mut kept) = (self.room(entries.len()), 0);
        let vectors = entries.chunks_exact(T::Native::<S>::LEN);
        for &entry in vectors.remainder() {
            room[kept] = entry;
            kept += usize::from(entry & bit == wanted);
        }
        for vector in vectors {
            let vector: T::Native<S> = load(simd, vector, 0);
            let keep = (vector & bit).simd_eq(wanted);
            store(vector.compress(keep), room, kept);
            kept += count(keep);
        }
        self.len = kept;
    }
}
