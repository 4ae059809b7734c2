//! Sets as the bits of words.

/// The indices of the set bits, lowest first.
#[inline(always)]
pub fn ones(mut bits: u64) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The indices of the set bits of several words, lowest first.
#[inline(always)]
pub fn members(set: &[u64]) -> impl Iterator<Item = u32> {
    set.iter().zip(0..).flat_map(|(&word, index)| ones(word).map(move |bit| 64 * index + bit))
}

#[derive(Clone, Debug)]
pub struct Bits(Vec<u64>);

impl Bits {
    pub fn new(len: usize) -> Self {
        Self(vec![0; len / 64 + 2])
    }

    /// The 64 bits from `first`.
    #[inline]
    pub fn window(&self, first: u32) -> u64 {
        let words = &self.0[first as usize / 64..][..2];
        words[0] >> (first % 64) | words[1] << 1 << (63 - first % 64)
    }

    #[inline]
    pub fn flip(&mut self, bit: u32) {
        self.0[bit as usize / 64] ^= 1 << (bit % 64);
    }
}
