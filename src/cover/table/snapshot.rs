//! The storage of snapshots, and of all that is laid out like one.

pub const BLOCK_BITS: u32 = 512;

/// A snapshot is a few of these, each one cache line and one vector of the widest kind.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct Block(pub [u64; 8]);

/// The index of a bit in a snapshot.
pub type Bit = u32;

/// Lane `number` of the snapshot that begins at `blocks[start]`.
#[inline(always)]
pub fn lane(blocks: &[Block], start: u32, number: u32, lane_bits: u32) -> u32 {
    let first = number * lane_bits;
    let word =
        blocks[(start + first / BLOCK_BITS) as usize].0[(first % BLOCK_BITS / u64::BITS) as usize];
    (word >> (first % u64::BITS)) as u32 & u32::MAX >> (u32::BITS - lane_bits)
}

/// Sets `bits`, moved up to begin at `first`. They must stay within one lane.
#[inline(always)]
pub fn set(blocks: &mut [Block], first: Bit, bits: u32) {
    *word_mut(blocks, first) |= u64::from(bits) << (first % u64::BITS);
}

#[inline(always)]
pub fn clear(blocks: &mut [Block], bit: Bit) {
    *word_mut(blocks, bit) &= !(1 << (bit % u64::BITS));
}

#[inline(always)]
fn word_mut(blocks: &mut [Block], bit: Bit) -> &mut u64 {
    &mut blocks[(bit / BLOCK_BITS) as usize].0[(bit % BLOCK_BITS / u64::BITS) as usize]
}

/// Combines `other` into `blocks` word by word, as far as the shorter goes.
#[inline]
pub fn combine(blocks: &mut [Block], other: &[Block], combine: impl Fn(u64, u64) -> u64) {
    for (block, other) in blocks.iter_mut().zip(other) {
        block.0.iter_mut().zip(other.0).for_each(|(word, other)| *word = combine(*word, other));
    }
}
