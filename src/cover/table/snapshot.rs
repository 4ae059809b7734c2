//! The storage of snapshots, and of all that is laid out like one.

pub const SEGMENT_BITS: u32 = 512;

/// A snapshot is a few of these, each one cache line and one vector of the widest kind.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct Segment(pub [u64; 8]);
const _: () = assert!(size_of::<Segment>() == (SEGMENT_BITS / u8::BITS) as usize);

/// The index of a bit in a snapshot.
pub type Bit = u32;

/// Lane `number` of the snapshot that begins at `segments[start]`.
#[inline(always)]
pub fn lane(segments: &[Segment], start: u32, number: u32, lane_bits: u32) -> u32 {
    let first = number * lane_bits;
    let word = segments[(start + first / SEGMENT_BITS) as usize].0
        [(first % SEGMENT_BITS / u64::BITS) as usize];
    (word >> (first % u64::BITS)) as u32 & u32::MAX >> (u32::BITS - lane_bits)
}

/// Sets `bits`, moved up to begin at `first`. They must stay within one lane.
#[inline(always)]
pub fn set(segments: &mut [Segment], first: Bit, bits: u32) {
    debug_assert!(u64::from(bits).leading_zeros() >= first % u64::BITS);
    *word_mut(segments, first) |= u64::from(bits) << (first % u64::BITS);
}

#[inline(always)]
pub fn clear(segments: &mut [Segment], bit: Bit) {
    *word_mut(segments, bit) &= !(1 << (bit % u64::BITS));
}

#[inline(always)]
fn word_mut(segments: &mut [Segment], bit: Bit) -> &mut u64 {
    &mut segments[(bit / SEGMENT_BITS) as usize].0[(bit % SEGMENT_BITS / u64::BITS) as usize]
}

/// Combines `other` into `segments` word by word, as far as the shorter goes.
#[inline]
pub fn combine(segments: &mut [Segment], other: &[Segment], combine: impl Fn(u64, u64) -> u64) {
    for (segment, other) in segments.iter_mut().zip(other) {
        segment.0.iter_mut().zip(other.0).for_each(|(word, other)| *word = combine(*word, other));
    }
}
