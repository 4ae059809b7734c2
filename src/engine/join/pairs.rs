//! Counts the pairs from two lists of bit sets that share no bit.
//!
//! **Split.** Take the highest bit. Entries of the longer list that lack it may pair with all of the
//! other list, and those that have it only with those that lack it. That drops about a quarter of
//! the pairs unseen, and leaves two smaller problems with one bit fewer.
//!
//! **Look up.** Once the longer list fits a block, give each of its entries one bit of a vector. For
//! each group of a few bits, and each value of that group, tabulate which entries share no bit with
//! it. An entry of the other list then meets the whole block in one look-up a group, and a bit count.

use fearless_simd::{Level, dispatch, prelude::*, u8x64, u32x16};

use super::list::List;
use crate::engine::lanes::{count, load, pack};

/// The entries that are tabulated at once, one for each bit of a `u32x16`.
const BLOCK: usize = 512;
/// The bits in a group. More would save look-ups, but the tables would outgrow the fastest cache.
const GROUP_BITS: u32 = 6;
const MAX_GROUPS: usize = u64::BITS.div_ceil(GROUP_BITS) as usize;

/// One bit for each entry of a block: entry `16 * bit + lane`.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Entries([u32; 16]);

type Table = [Entries; 1 << GROUP_BITS];

pub struct Pairs {
    /// The two lists of each depth of splitting.
    parts: Vec<[List; 2]>,
    tables: Vec<Table>,
}

impl Default for Pairs {
    fn default() -> Self {
        Self { parts: Vec::new(), tables: Vec::new() }
    }
}

impl Pairs {
    /// The entries use the lowest `width` bits.
    pub fn count(&mut self, level: Level, a: &List, b: &List, width: u32) -> u64 {
        self.parts.resize_with(self.parts.len().max(width as usize), Default::default);
        self.tables.resize(MAX_GROUPS, [Entries([0; 16]); _]);
        let (long, short) = if a.len >= b.len { (a, b) } else { (b, a) };
        split(level, long.entries(), short.entries(), width, &mut self.parts, &mut self.tables)
    }
}

/// Bits from `width` up are known not to clash.
fn split(level: Level, long: &[u64], short: &[u64], width: u32, parts: &mut [[List; 2]], tables: &mut [Table]) -> u64 {
    if long.is_empty() || short.is_empty() || width == 0 {
        return long.len() as u64 * short.len() as u64;
    }
    if long.len() <= BLOCK {
        return dispatch!(level, simd => look_up(simd, long, short, width, tables));
    }
    let ([long_part, short_part], deeper) = parts.split_first_mut().expect("one part for each bit");
    let (width, bit) = (width - 1, 1 << (width - 1));
    dispatch!(level, simd => filter(simd, long, bit, 0, long_part));
    let without = split(level, long_part.entries(), short, width, deeper, tables);
    dispatch!(level, simd => filter(simd, long, bit, bit, long_part));
    dispatch!(level, simd => filter(simd, short, bit, 0, short_part));
    without + split(level, long_part.entries(), short_part.entries(), width, deeper, tables)
}

/// Fills `part` with the entries whose `bit` is as `wanted`.
#[inline(always)]
fn filter<S: Simd>(simd: S, entries: &[u64], bit: u64, wanted: u64, part: &mut List) {
    part.len = 0;
    let (room, mut kept) = (part.room(entries.len()), 0);
    let vectors = entries.chunks_exact(S::u64s::LEN);
    let rest = vectors.remainder();
    for vector in vectors {
        let vector: S::u64s = load(simd, vector, 0);
        let keep = (vector & bit).simd_eq(wanted);
        pack(vector, keep, room, kept);
        kept += count(keep);
    }
    for &entry in rest {
        room[kept] = entry;
        kept += usize::from(entry & bit == wanted);
    }
    part.len = kept;
}

#[inline(always)]
fn look_up<S: Simd>(simd: S, block: &[u64], others: &[u64], width: u32, tables: &mut [Table]) -> u64 {
    // A constant number of groups unrolls the loop over them.
    match width.div_ceil(GROUP_BITS) {
        ..=4 => look_up_in::<S, 4>(simd, block, others, tables),
        5 => look_up_in::<S, 5>(simd, block, others, tables),
        6 => look_up_in::<S, 6>(simd, block, others, tables),
        7 | 8 => look_up_in::<S, 8>(simd, block, others, tables),
        _ => look_up_in::<S, MAX_GROUPS>(simd, block, others, tables),
    }
}

#[inline(always)]
fn look_up_in<S: Simd, const GROUPS: usize>(simd: S, block: &[u64], others: &[u64], tables: &mut [Table]) -> u64 {
    let tables: &mut [Table; GROUPS] = tables.first_chunk_mut().expect("a table for each group");
    tabulate(simd, block, tables);
    let mut pairs = 0;
    // A byte of the tally grows by at most 8 for each entry.
    for others in others.chunks(usize::from(u8::MAX / 8)) {
        let mut tally = u8x64::splat(simd, 0);
        for &other in others {
            let mut partners = u32x16::splat(simd, !0);
            for (table, group) in tables.iter().zip(0..) {
                let value = (other >> (GROUP_BITS * group)) as usize % table.len();
                partners &= u32x16::load_array_ref(simd, &table[value].0);
            }
            tally += partners.to_bytes().count_ones();
        }
        let (low, high) = tally.widen();
        pairs += u64::from((low + high).reduce_sum());
    }
    pairs
}

/// Fills `tables[group][value]` with the entries of `block` that share no bit with `value` there.
#[inline(always)]
fn tabulate<S: Simd, const GROUPS: usize>(simd: S, block: &[u64], tables: &mut [Table; GROUPS]) {
    let per_lane = (u32x16::splat(simd, block.len() as u32 + 15) - u32x16::from_fn(simd, |lane| lane as u32)) >> 4;
    let all = per_lane.simd_eq(0).select(per_lane, u32x16::splat(simd, !0) >> (u32x16::splat(simd, 32) - per_lane));
    let mut having = [u32x16::splat(simd, 0); 32];
    for (table, group) in tables.iter_mut().zip(0..) {
        all.store_array(&mut table[0].0);
        for bit in 0..GROUP_BITS {
            let index = GROUP_BITS * group + bit;
            if index % 32 == 0 && index < 64 {
                transpose(simd, block, index, &mut having);
            }
            let (done, next) = table.split_at_mut(1 << bit);
            for (without, with) in done.iter().zip(next) {
                (u32x16::load_array_ref(simd, &without.0) & !having[index as usize % 32]).store_array(&mut with.0);
            }
        }
    }
}

/// For each of the 32 bits from `lowest`, the entries of `block` that have it.
#[inline(always)]
fn transpose<S: Simd>(simd: S, block: &[u64], lowest: u32, rows: &mut [u32x16<S>; 32]) {
    let mut words = [0; BLOCK];
    for (word, entry) in words.iter_mut().zip(block) {
        *word = (entry >> lowest) as u32;
    }
    for (row, words) in rows.iter_mut().zip(words.as_chunks().0) {
        *row = u32x16::load_array_ref(simd, words);
    }
    // Each lane holds a 32 x 32 matrix of bits. Swap its corners, then theirs, and so on.
    for (span, mask) in [(16, 0xffff), (8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)] {
        for pair in 0..16 {
            let upper = pair + (pair & !(span - 1));
            let difference = ((rows[upper] >> span as u32) ^ rows[upper + span]) & mask;
            rows[upper] ^= difference << span as u32;
            rows[upper + span] ^= difference;
        }
    }
}
