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

/// The bits of each field, lowest first. Longer fields save look-ups, and take longer to fill.
const FIELDS: [usize; 6] = [6, 6, 5, 5, 5, 5];

/// The number of values of the longest field.
const MAX_FIELD_VALUES: usize = 1 << FIELDS[0];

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
                let (mut fitting, mut fields) = (u32x16::splat(simd, !0), other as usize);
                for (by_value, bits) in self.partners.iter().zip(FIELDS) {
                    fitting &= u32x16::load_array_ref(simd, &by_value[fields % (1 << bits)].0);
                    fields >>= bits;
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
        let mut having = having.iter();
        for (by_value, bits) in self.partners.iter_mut().zip(FIELDS) {
            all.store_array(&mut by_value[0].0);
            // Each bit doubles the values that are done: with it, they lose the entries that have it.
            for (bit, &having) in (0..bits).zip(&mut having) {
                let (done, with_bit) = by_value.split_at_mut(1 << bit);
                for (without, with) in done.iter().zip(with_bit) {
                    (u32x16::load_array_ref(simd, &without.0) & !having).store_array(&mut with.0);
                }
            }
        }
        debug_assert_eq!(having.len(), 0, "the fields cover an entry");
    }
}

/// Transposes the 32 x 32 matrix of bits in each lane: swaps its two off-diagonal quadrants, then
/// does the same within all four quadrants, and so on.
#[inline(always)]
fn transpose<S: Simd>(rows: &mut [u32x16<S>; 32]) {
    for span in [16, 8, 4, 2, 1] {
        let low_halves = u32::MAX / ((1 << span) + 1);
        for square in rows.chunks_exact_mut(2 * span) {
            let (uppers, lowers) = square.split_at_mut(span);
            for (upper, lower) in uppers.iter_mut().zip(lowers) {
                let difference = ((*upper >> span as u32) ^ *lower) & low_halves;
                *upper ^= difference << span as u32;
                *lower ^= difference;
            }
        }
    }
}
