//! Counts the pairs from two lists of bit sets that share no bit.
//!
//! Divide and conquer: pick a bit, and *split* the longer list by it. Its entries that lack the bit
//! may pair with all of the other list, and those that have it only with those that lack it. That
//! rules out about a quarter of the pairs, and leaves two smaller problems in which the bit can't
//! clash. Go on until one list fits a [`Sieve`], which counts the rest.
//!
//! The bits are picked from the highest down, since those clash most often. So the entries can soon
//! shrink to `u32`s.

use fearless_simd::{Level, SimdIntElement, dispatch};

use super::buffer::Buffer;
use super::sieve::{SIEVE_CAPACITY, Sieve};

/// Filling a sieve takes as long as looking up this many entries in it.
const FILL_COST: usize = 500;
/// Lists with up to this many pairs for each sieve that they might need are compared pair by pair.
/// That takes a fraction of the time of filling the sieves.
const PAIRS_ONE_BY_ONE: u64 = 64;

/// The buffers for counting pairs.
#[derive(Default)]
pub struct Pairs {
    /// Two lists for each depth of splitting.
    parts64: [[Buffer<u64>; 2]; 32],
    buffers32: Buffers32,
}

/// The buffers for entries that have shrunk to 32 bits.
#[derive(Default)]
struct Buffers32 {
    lists: [Vec<u32>; 2],
    parts: [[Buffer<u32>; 2]; 32],
    sieve: Box<Sieve>,
}

impl Pairs {
    /// Counts the pairs that share no bit. The entries use only the lowest `bit_count` bits.
    pub fn count(&mut self, level: Level, lists: [&[u64]; 2], bit_count: u32) -> u64 {
        debug_assert!(bit_count <= u64::BITS);
        count_u64(level, lists, bit_count, &mut self.parts64, &mut self.buffers32)
    }
}

/// Counts the pairs, given that no bit from `bit_count` up can clash.
fn count_u64(
    level: Level,
    lists: [&[u64]; 2],
    bit_count: u32,
    parts: &mut [[Buffer<u64>; 2]],
    buffers32: &mut Buffers32,
) -> u64 {
    if lists.iter().any(|list| list.is_empty()) {
        return 0;
    }
    if bit_count > u32::BITS {
        // Each bit still to split on nearly doubles the sieves to fill, too many for short lists.
        let [long, short] = longer_first(lists);
        if long.len() as u64 * short.len() as u64 <= PAIRS_ONE_BY_ONE << (bit_count - u32::BITS) {
            return dispatch!(level, _ => count_one_by_one(long, short));
        }
        let (part, deeper) = parts.split_first_mut().expect("a part for each bit");
        let count = |lists: [&[u64]; 2]| count_u64(level, lists, bit_count - 1, deeper, buffers32);
        return split(level, lists, 1 << (bit_count - 1), part, count);
    }
    for (shrunk, list) in buffers32.lists.iter_mut().zip(lists) {
        shrunk.clear();
        dispatch!(level, _ => shrunk.extend(list.iter().map(|&entry| entry as u32)));
    }
    let lists = buffers32.lists.each_ref().map(Vec::as_slice);
    count_u32(level, lists, bit_count, &mut buffers32.parts, &mut buffers32.sieve)
}

/// The same, for entries that have shrunk.
fn count_u32(
    level: Level,
    lists: [&[u32]; 2],
    bit_count: u32,
    parts: &mut [[Buffer<u32>; 2]],
    sieve: &mut Sieve,
) -> u64 {
    if lists.iter().any(|list| list.is_empty()) || bit_count == 0 {
        return lists.iter().map(|list| list.len() as u64).product();
    }
    if let Some([entries, others]) = for_sieve(lists) {
        return dispatch!(level, simd => sieve.count_pairs(simd, entries, others));
    }
    let (part, deeper) = parts.split_first_mut().expect("a part for each bit");
    let count = |lists: [&[u32]; 2]| count_u32(level, lists, bit_count - 1, deeper, sieve);
    split(level, lists, 1 << (bit_count - 1), part, count)
}

/// Adds up `count` over the two problems that are left once `bit` can't clash.
fn split<T: SimdIntElement>(
    level: Level,
    lists: [&[T]; 2],
    bit: T,
    [long_part, short_part]: &mut [Buffer<T>; 2],
    mut count: impl FnMut([&[T]; 2]) -> u64,
) -> u64 {
    let filter = |part: &mut Buffer<T>, list, has_it| dispatch!(level, simd => part.filter(simd, list, bit, has_it));
    let [long, short] = longer_first(lists);
    filter(long_part, long, false);
    let without = count([long_part.entries(), short]);
    filter(long_part, long, true);
    filter(short_part, short, false);
    without + count([long_part.entries(), short_part.entries()])
}

#[inline(always)]
fn count_one_by_one(long: &[u64], short: &[u64]) -> u64 {
    let mut pairs = 0;
    for a in short {
        for b in long {
            pairs += u64::from(a & b == 0);
        }
    }
    pairs
}

fn longer_first<T>([a, b]: [&[T]; 2]) -> [&[T]; 2] {
    if a.len() >= b.len() { [a, b] } else { [b, a] }
}

/// The list to put in a sieve and the list to look up, unless another split is cheaper.
fn for_sieve(lists: [&[u32]; 2]) -> Option<[&[u32]; 2]> {
    let [long, short] = longer_first(lists);
    if long.len() <= SIEVE_CAPACITY {
        return Some([long, short]);
    }
    // A split would fill a second sieve, and look up the short list about one and a half times.
    (short.len() <= SIEVE_CAPACITY && long.len() < FILL_COST + short.len() * 3 / 2)
        .then_some([short, long])
}
