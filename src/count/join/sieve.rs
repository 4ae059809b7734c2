//! Counts the pairs from two lists that share no bit, where one list is short (the method of Four
//! Russians).
//!
//! A set of the short list's entries is a vector, with one bit for each. The 32 bits of an entry are
//! cut into a few *fields*. For each value of each field, a [`Sieve`] holds the set of entries that
//! share no bit with that value. So the partners of an entry of the other list are the intersection
//! of one such set for each field.

use fearless_simd::{prelude::*, u8x64, u32x16};

/// The most entries in a sieve, one for each bit of a `u32x16`.
pub const SIEVE_CAPACITY: usize = 512;

/// The lowest bit and the length of each field. Longer fields save look-ups, and take longer to fill.
const FIELDS: [(u32, u32); 6] = [(0, 6), (6, 6), (12, 5), (17, 5), (22, 5), (27, 5)];

/// The number of values of the longest field.
const MAX_FIELD_VALUES: usize = 64;

const _: () = {
    let (mut index, mut end) = (0, 0);
    while index < FIELDS.len() {
        let (lowest, bits) = FIELDS[index];
        assert!(lowest == end, "the fields leave no gap");
        assert!(bits >= 3 && 1 << bits <= MAX_FIELD_VALUES, "`fill` writes eight values at a time");
        (index, end) = (index + 1, end + bits);
    }
    assert!(end == u32::BITS, "the fields cover an entry");
};

/// A set of a sieve's entries. Entry `16 * bit + lane` is that bit of that lane.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Entries([u32; 16]);

pub struct Sieve {
    /// By field and then by value, the entries that share no bit with that value.
    partners: [[Entries; MAX_FIELD_VALUES]; FIELDS.len()],
}

impl Default for Sieve {
    fn default() -> Self {
        Self { partners: [[Entries::default(); _]; _] }
    }
}

impl Sieve {
    /// Counts the pairs of one of `entries`, at most [`SIEVE_CAPACITY`], and one of `others`.
    #[inline(always)]
    pub fn count_pairs<S: Simd>(&mut self, simd: S, entries: &[u32], others: &[u32]) -> u64 {
        self.fill(simd, entries);
        let mut pairs = 0;
        // A byte of the tally grows by at most 8 for each of `others`, so empty it before it overflows.
        for others in others.chunks(usize::from(u8::MAX / 8)) {
            let mut tally = u8x64::splat(simd, 0);
            for &other in others {
                let mut fitting = u32x16::splat(simd, !0);
                for (by_value, (lowest, bits)) in self.partners.iter().zip(FIELDS) {
                    let value = (other >> lowest) as usize % (1 << bits);
                    fitting &= u32x16::load_array_ref(simd, &by_value[value].0);
                }
                tally += fitting.to_bytes().count_ones();
            }
            let (low, high) = tally.widen();
            pairs += u64::from((low + high).reduce_sum());
        }
        pairs
    }

    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, entries: &[u32]) {
        let mut padded = [0; SIEVE_CAPACITY];
        padded[..entries.len()].copy_from_slice(entries);
        let mut having = [u32x16::splat(simd, 0); 32];
        for (row, words) in having.iter_mut().zip(padded.as_chunks().0) {
            *row = u32x16::load_array_ref(simd, words);
        }
        // Now `having[bit]` becomes the set of the entries that have `bit`.
        transpose(&mut having);

        // `all` leaves out the padding, which would pair with everything.
        let in_lane = |lane| (entries.len() + 15 - lane) / 16;
        let all = u32x16::from_fn(simd, |lane| ((1_u64 << in_lane(lane)) - 1) as u32);
        for (by_value, (lowest, bits)) in self.partners.iter_mut().zip(FIELDS) {
            let having = &having[lowest as usize..][..bits as usize];
            // The sets for the field's lowest three bits stay in registers. Each value of its higher
            // bits then removes the same entries from all eight.
            let mut low = [all; 8];
            for value in 1..8_usize {
                low[value] = low[value & (value - 1)] & !having[value.trailing_zeros() as usize];
            }
            for (high, rows) in by_value[..1 << bits].as_chunks_mut::<8>().0.iter_mut().enumerate()
            {
                let mut clashing = u32x16::splat(simd, 0);
                for (bit, &having) in having[3..].iter().enumerate() {
                    if high >> bit & 1 == 1 {
                        clashing |= having;
                    }
                }
                for (row, low) in rows.iter_mut().zip(low) {
                    (low & !clashing).store_array(&mut row.0);
                }
            }
        }
    }
}

/// Transposes the 32 x 32 matrix of bits in each lane: swaps its two off-diagonal quadrants, then
/// does the same within all four quadrants, and so on.
#[inline(always)]
fn transpose<S: Simd>(rows: &mut [u32x16<S>; 32]) {
    swap_corners::<S, 16>(rows);
    swap_corners::<S, 8>(rows);
    swap_corners::<S, 4>(rows);
    swap_corners::<S, 2>(rows);
    swap_corners::<S, 1>(rows);
}

#[inline(always)]
fn swap_corners<S: Simd, const SPAN: usize>(rows: &mut [u32x16<S>; 32]) {
    let low_halves = u32::MAX / ((1 << SPAN) + 1);
    for square in rows.chunks_exact_mut(2 * SPAN) {
        let (uppers, lowers) = square.split_at_mut(SPAN);
        for (upper, lower) in uppers.iter_mut().zip(lowers) {
            let difference = ((*upper >> SPAN as u32) ^ *lower) & low_halves;
            *upper ^= difference << SPAN as u32;
            *lower ^= difference;
        }
    }
}
