//! The operations that the sweep needs, on a vector of masks or on a single one.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use fearless_simd::prelude::*;

use crate::support::lanes::{count, load, store};

pub trait Lanes: Copy {
    const LEN: usize;
    /// A `u32` in each lane.
    type Words: Copy
        + BitAnd<Output = Self::Words>
        + BitAnd<u32, Output = Self::Words>
        + BitOr<Output = Self::Words>
        + BitXor<Output = Self::Words>
        + Not<Output = Self::Words>
        + Shl<u32, Output = Self::Words>
        + Shr<u32, Output = Self::Words>;
    /// A `bool` in each lane.
    type Flags: Copy + BitAnd<Output = Self::Flags>;

    fn load(self, from: &[u32], at: usize) -> Self::Words;
    fn store(self, words: Self::Words, into: &mut [u32], at: usize);
    /// Moves the lanes that `keep` picks to the front.
    fn compress(self, words: Self::Words, keep: Self::Flags) -> Self::Words;
    fn count(self, flags: Self::Flags) -> usize;
    /// `first`, `first + 1` and so on, and which of those are below `end`.
    fn indices(self, first: usize, end: usize) -> (Self::Words, Self::Flags);
    fn without_lowest_bit(self, words: Self::Words) -> Self::Words;
    fn min(self, a: Self::Words, b: Self::Words) -> Self::Words;
    fn zero_unless(self, keep: Self::Flags, words: Self::Words) -> Self::Words;
    fn is_nonzero(self, words: Self::Words) -> Self::Flags;
    fn are_equal(self, a: Self::Words, b: Self::Words) -> Self::Flags;
}

/// The widest vectors of a level.
#[derive(Clone, Copy)]
pub struct Vector<S>(pub S);

impl<S: Simd> Lanes for Vector<S> {
    const LEN: usize = S::u32s::LEN;
    type Words = S::u32s;
    type Flags = S::mask32s;

    #[inline(always)]
    fn load(self, from: &[u32], at: usize) -> S::u32s {
        load(self.0, from, at)
    }

    #[inline(always)]
    fn store(self, words: S::u32s, into: &mut [u32], at: usize) {
        store(words, into, at);
    }

    #[inline(always)]
    fn compress(self, words: S::u32s, keep: S::mask32s) -> S::u32s {
        words.compress(keep)
    }

    #[inline(always)]
    fn count(self, flags: S::mask32s) -> usize {
        count(flags)
    }

    #[inline(always)]
    fn indices(self, first: usize, end: usize) -> (S::u32s, S::mask32s) {
        let indices = S::u32s::from_fn(self.0, |lane| lane as u32) + first as u32;
        (indices, indices.cast_signed().simd_lt(end as i32))
    }

    #[inline(always)]
    fn without_lowest_bit(self, words: S::u32s) -> S::u32s {
        words & (words - 1)
    }

    #[inline(always)]
    fn min(self, a: S::u32s, b: S::u32s) -> S::u32s {
        a.min(b)
    }

    #[inline(always)]
    fn zero_unless(self, keep: S::mask32s, words: S::u32s) -> S::u32s {
        keep.select(words, S::u32s::splat(self.0, 0))
    }

    #[inline(always)]
    fn is_nonzero(self, words: S::u32s) -> S::mask32s {
        words.simd_ne(0)
    }

    #[inline(always)]
    fn are_equal(self, a: S::u32s, b: S::u32s) -> S::mask32s {
        a.simd_eq(b)
    }
}

/// For machines without vectors, and for unoptimised builds, where a vector operation is many calls.
#[derive(Clone, Copy)]
pub struct OneLane;

impl Lanes for OneLane {
    const LEN: usize = 1;
    type Words = u32;
    type Flags = bool;

    #[inline(always)]
    fn load(self, from: &[u32], at: usize) -> u32 {
        from[at]
    }

    #[inline(always)]
    fn store(self, word: u32, into: &mut [u32], at: usize) {
        into[at] = word;
    }

    #[inline(always)]
    fn compress(self, word: u32, _: bool) -> u32 {
        word
    }

    #[inline(always)]
    fn count(self, flag: bool) -> usize {
        flag as usize
    }

    #[inline(always)]
    fn indices(self, first: usize, end: usize) -> (u32, bool) {
        (first as u32, first < end)
    }

    #[inline(always)]
    fn without_lowest_bit(self, word: u32) -> u32 {
        word & word.wrapping_sub(1)
    }

    #[inline(always)]
    fn min(self, a: u32, b: u32) -> u32 {
        if a < b { a } else { b }
    }

    #[inline(always)]
    fn zero_unless(self, keep: bool, word: u32) -> u32 {
        if keep { word } else { 0 }
    }

    #[inline(always)]
    fn is_nonzero(self, word: u32) -> bool {
        word != 0
    }

    #[inline(always)]
    fn are_equal(self, a: u32, b: u32) -> bool {
        a == b
    }
}
