//! What the vector kernels share: loading, storing, and counting the lanes that a mask picks.
//!
//! Each kernel is generic over [`Simd`] and chosen at run time. It and all that it calls must be
//! `#[inline(always)]`, or they are compiled for the baseline instruction set.

use fearless_simd::prelude::*;

/// The most lanes that any vector of 16-bit or wider elements has. A buffer has this much slack, so
/// that a whole vector can be loaded or stored at its end.
pub const SLACK: usize = 32;

#[inline(always)]
pub fn load<S: Simd, V: SimdBase<S>>(simd: S, from: &[V::Element], at: usize) -> V {
    V::from_slice(simd, &from[at..at + V::LEN])
}

#[inline(always)]
pub fn store<S: Simd, V: SimdBase<S>>(lanes: V, into: &mut [V::Element], at: usize) {
    lanes.store_slice(&mut into[at..at + V::LEN]);
}

#[inline(always)]
pub fn count<S: Simd>(keep: impl SimdMask<S>) -> usize {
    keep.to_bitmask().count_ones() as usize
}
