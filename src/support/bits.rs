//! Sets of small numbers, as the bits of words.

/// The indices of the set bits, lowest first.
#[inline(always)]
pub fn ones(mut bits: u64) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        let lowest = bits.lowest_one();
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// Some of the 64 numbers that share a word of a [`BitSet`].
#[derive(Clone, Copy, Debug)]
pub struct Group {
    /// A multiple of 64: the number that the lowest bit stands for.
    pub first: u32,
    pub bits: u64,
}

impl Group {
    #[inline]
    pub fn of(member: u32) -> Self {
        Self { first: member - member % u64::BITS, bits: 1 << (member % u64::BITS) }
    }

    #[inline]
    pub fn members(self) -> impl Iterator<Item = u32> + Clone {
        ones(self.bits).map(move |bit| self.first + bit)
    }
}

/// A set of the numbers below some bound.
#[derive(Clone, Debug)]
pub struct BitSet(Vec<u64>);

impl BitSet {
    /// It has a spare word, so that a [`Self::window`] may begin at any number below `bound`.
    pub fn empty(bound: usize) -> Self {
        Self(vec![0; bound / 64 + 2])
    }

    pub fn full(bound: usize) -> Self {
        let mut set = Self::empty(bound);
        set.0[..bound / 64].fill(u64::MAX);
        set.0[bound / 64] = (1 << (bound % 64)) - 1;
        set
    }

    #[inline]
    pub fn contains(&self, number: u32) -> bool {
        self.0[number as usize / 64] >> (number % 64) & 1 == 1
    }

    /// Those of `numbers` that are in the set, written to `buffer` with no jump to mispredict.
    #[inline]
    pub fn among<'a>(&self, numbers: &[u32], buffer: &'a mut Vec<u32>) -> &'a [u32] {
        buffer.resize(buffer.len().max(numbers.len()), 0);
        let mut kept = 0;
        for &number in numbers {
            buffer[kept] = number;
            kept += usize::from(self.contains(number));
        }
        &buffer[..kept]
    }

    /// Which of the 64 numbers from `first` on are in the set.
    #[inline]
    pub fn window(&self, first: u32) -> u64 {
        let words = &self.0[first as usize / 64..][..2];
        // Two shifts, since one by 64 would overflow.
        words[0] >> (first % 64) | words[1] << 1 << (63 - first % 64)
    }

    #[inline]
    pub fn flip(&mut self, number: u32) {
        self.flip_group(Group::of(number));
    }

    #[inline]
    pub fn flip_group(&mut self, group: Group) {
        self.0[group.first as usize / 64] ^= group.bits;
    }

    /// The groups that have a member, lowest first.
    #[inline]
    pub fn groups(&self) -> impl Iterator<Item = Group> {
        let groups = self.0.iter().zip(0..).map(|(&bits, word)| Group { first: 64 * word, bits });
        groups.filter(|group| group.bits != 0)
    }

    pub fn members(&self) -> impl Iterator<Item = u32> {
        self.groups().flat_map(Group::members)
    }
}
