//! Counts the pairs from two lists of bit sets that share no bit.
//!
//! Divide and conquer: pick a bit, and *split* the longer list by it. Its entries that lack the bit
//! may pair with all of the other list, and those that have it only with those that lack it. That
//! rules out about a quarter of the pairs, and leaves two smaller problems in which the bit can't
//! clash. Go on until one list fits a [`Sieve`], which counts the rest.
//!
//! The bits above the lowest 32 are picked first, so that the entries can shrink to `u32`s.

use std::cmp::Reverse;

use fearless_simd::{Level, SimdIntElement, dispatch, prelude::*, u32x16};

use super::list::List;
use super::sieve::{SIEVE_CAPACITY, Sieve};

/// Filling a sieve takes as long as looking up this many entries in it.
const FILL_COST: usize = 500;
/// Lists with up to this many pairs for each sieve that they might need are compared pair by pair.
/// That takes a fraction of the time of filling the sieves.
const PAIRS_ONE_BY_ONE: u64 = 64;
/// The most entries of each list that are read to rank the bits. More would rank them a little
/// better, and take longer.
const RANKING_SAMPLE: usize = 128;
const _: () = assert!(RANKING_SAMPLE.pow(2) < 1 << 27, "`rank_bits` packs this above five bits");

/// The buffers for counting pairs.
#[derive(Default)]
pub struct Pairs {
    /// Two lists for each depth of splitting.
    parts64: [[List<u64>; 2]; 32],
    buffers32: Buffers32,
}

/// The buffers for entries that have shrunk to 32 bits.
#[derive(Default)]
struct Buffers32 {
    lists: [Vec<u32>; 2],
    parts: [[List<u32>; 2]; 32],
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
    parts: &mut [[List<u64>; 2]],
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
    let bits = if for_sieve(lists).is_some() {
        // There will be no split, so these are never read.
        [0; 32]
    } else {
        dispatch!(level, simd => rank_bits(simd, lists))
    };
    count_u32(level, lists, &bits, &mut buffers32.parts, &mut buffers32.sieve)
}

/// Counts the pairs, given that only `bits` can clash. Splits on those in order.
fn count_u32(
    level: Level,
    lists: [&[u32]; 2],
    bits: &[u32],
    parts: &mut [[List<u32>; 2]],
    sieve: &mut Sieve,
) -> u64 {
    if lists.iter().any(|list| list.is_empty()) || bits.is_empty() {
        return lists.iter().map(|list| list.len() as u64).product();
    }
    if let Some([entries, others]) = for_sieve(lists) {
        return dispatch!(level, simd => sieve.count_pairs(simd, entries, others));
    }
    let (part, deeper) = parts.split_first_mut().expect("a part for each bit");
    split(level, lists, bits[0], part, |lists| count_u32(level, lists, &bits[1..], deeper, sieve))
}

/// Adds up `count` over the two problems that are left once `bit` can't clash.
fn split<T: SimdIntElement>(
    level: Level,
    lists: [&[T]; 2],
    bit: T,
    [long_part, short_part]: &mut [List<T>; 2],
    mut count: impl FnMut([&[T]; 2]) -> u64,
) -> u64 {
    let filter = |part: &mut List<T>, list, has_it| dispatch!(level, simd => part.filter(simd, list, bit, has_it));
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

/// The 32 bits as masks, sorted so that the one on which the most sampled pairs clash is first.
#[inline(always)]
fn rank_bits<S: Simd>(simd: S, lists: [&[u32]; 2]) -> [u32; 32] {
    let mut clashes = [u32x16::splat(simd, 1); 2];
    for (clashes, lowest) in clashes.iter_mut().zip([0, 16]) {
        let bits = u32x16::from_fn(simd, |lane| lowest + lane as u32);
        for list in lists {
            let mut uses = u32x16::splat(simd, 0);
            for &entry in list.iter().step_by(list.len().div_ceil(RANKING_SAMPLE)) {
                uses += u32x16::splat(simd, entry) >> bits & 1;
            }
            *clashes *= uses;
        }
    }
    // One word holds a bit's clashes and, below them, its position.
    let mut ranked: [_; 32] =
        std::array::from_fn(|bit| Reverse(clashes[bit / 16][bit % 16] << 5 | bit as u32));
    ranked.sort_unstable();
    ranked.map(|Reverse(key)| 1 << (key % 32))
}
