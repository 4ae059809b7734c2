//! Counts the pairs from two lists of bit sets that share no bit.
//!
//! Divide and conquer: pick a bit, and *split* the longer list by it. Its entries that lack the bit
//! may pair with all of the other list, and those that have it only with those that lack it. That
//! rules out about a quarter of the pairs, and leaves two smaller problems in which the bit can't
//! clash. Go on until the longer list fits a [`Sieve`], which counts the rest.
//!
//! The bits are picked from the highest down, since those clash most often. So the entries can soon
//! shrink to `u32`s.

use fearless_simd::{Level, SimdIntElement, dispatch};

use super::buffer::Buffer;
use super::sieve::{SIEVE_CAPACITY, Sieve};

/// Lists with up to this many pairs for each sieve that they might need are compared pair by pair.
/// That takes a fraction of the time of filling the sieves. Each bit above the lowest 32 nearly
/// doubles their number.
const PAIRS_ONE_BY_ONE: u64 = 64;

/// The buffers for counting pairs.
#[derive(Default)]
pub struct Pairs {
    filtered64: Vec<[Buffer<u64>; 2]>,
    shrunk: [Vec<u32>; 2],
    filtered32: [[Buffer<u32>; 2]; 32],
    sieve: Box<Sieve>,
}

impl Pairs {
    /// Counts the pairs that share no bit. The entries use only the lowest `bit_count` bits.
    pub fn count(&mut self, level: Level, lists: [&[u64]; 2], bit_count: u32) -> u64 {
        debug_assert!(bit_count <= u64::BITS);
        let Self { filtered64, shrunk, filtered32, sieve } = self;
        filtered64.resize_with(bit_count as usize, Default::default);
        split(level, lists, filtered64, &mut |lists, bit_count| {
            if bit_count > 32 {
                return count_if_few(lists, PAIRS_ONE_BY_ONE << (bit_count - 32));
            }
            for (shrunk, list) in shrunk.iter_mut().zip(lists) {
                shrunk.clear();
                dispatch!(level, _ => shrunk.extend(list.iter().map(|&entry| entry as u32)));
            }
            let lists = shrunk.each_ref().map(Vec::as_slice);
            Some(split(level, lists, &mut filtered32[..bit_count], &mut |[long, short], _| {
                let fits = long.len() <= SIEVE_CAPACITY;
                fits.then(|| dispatch!(level, simd => sieve.count_pairs(simd, long, short)))
            }))
        })
    }
}

/// Counts the pairs, by splitting until `try_count` takes the lists. That gets the longer list first,
/// and the number of bits that can still clash. `filtered` has two buffers for each such bit.
fn split<T: SimdIntElement + From<bool>>(
    level: Level,
    [a, b]: [&[T]; 2],
    filtered: &mut [[Buffer<T>; 2]],
    try_count: &mut impl FnMut([&[T]; 2], usize) -> Option<u64>,
) -> u64 {
    let [long, short] = if a.len() >= b.len() { [a, b] } else { [b, a] };
    let Some(([of_long, of_short], lower)) = filtered.split_last_mut() else {
        return long.len() as u64 * short.len() as u64;
    };
    if short.is_empty() {
        return 0;
    }
    try_count([long, short], lower.len() + 1).unwrap_or_else(|| {
        let bit = T::from(true) << lower.len();
        dispatch!(level, simd => of_long.filter(simd, long, bit, false));
        let without = split(level, [of_long.entries(), short], lower, try_count);
        dispatch!(level, simd => of_long.filter(simd, long, bit, true));
        dispatch!(level, simd => of_short.filter(simd, short, bit, false));
        without + split(level, [of_long.entries(), of_short.entries()], lower, try_count)
    })
}

/// Tries the pairs one by one, unless there are more than `most`.
fn count_if_few([long, short]: [&[u64]; 2], most: u64) -> Option<u64> {
    let partners = |a| long.iter().filter(|&b| a & b == 0).count() as u64;
    (long.len() as u64 * short.len() as u64 <= most).then(|| short.iter().map(partners).sum())
}
