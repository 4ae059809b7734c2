//! Random numbers that depend on the seed alone.
//!
//! The bits are those of xoshiro256++, a published algorithm. The `rand` project counts a change to
//! them as breaking, so no update that Cargo picks can bring one. Ranges are cut from the bits
//! here, in the same way at every word size.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};

#[derive(Clone, Debug)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A new generator, seeded from this one. Later draws from either don't affect the other.
    pub fn fork(&mut self) -> Self {
        Self::new(self.bits())
    }

    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Puts `items` in a random order (Fisher and Yates).
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|index| items.swap(index, self.below(index + 1)));
    }

    /// A number below `bound`, which is not 0. Its bias is at most `bound` in 2⁶⁴.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        debug_assert_ne!(bound, 0);
        ((u128::from(self.bits()) * bound as u128) >> u64::BITS) as usize
    }
}
