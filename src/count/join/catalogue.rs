//! A map from every set of `k` columns to a list, without hashing: a set is looked up by its rank
//! among all such sets.

use prefetch_index::prefetch_index;

/// A set is ranked by two look-ups: one by this many low bits, one by the rest. About half of the
/// columns keeps both arrays small.
const LOW_BITS: usize = 11;
const _: () = assert!(LOW_BITS <= u16::BITS as usize, "a rank is a `u16`");

#[derive(Debug)]
pub struct Catalogue<T> {
    /// By high bits, the number of the first set that has them. Sets are numbered in order of value.
    firsts: Vec<u32>,
    /// By low bits, what to add to that number: their rank among low bits with as many ones.
    ranks: Vec<u16>,
    /// Where the list of each set begins in `items`, and where the last ends.
    starts: Vec<u32>,
    items: Vec<T>,
    /// How many items may be read beyond the end of any list.
    padding: usize,
}

impl<T: Clone + Default> Catalogue<T> {
    /// Calls `list` to append the items of each set of `members` out of `size` columns.
    pub fn new(
        size: usize,
        members: u32,
        padding: usize,
        mut list: impl FnMut(u32, &mut Vec<T>),
    ) -> Self {
        let (mut firsts, mut ranks) =
            (vec![u32::MAX; 1 + (1 << size >> LOW_BITS)], vec![0; 1 << LOW_BITS]);
        let (mut starts, mut items) = (vec![0], Vec::new());
        for (set, number) in (0..1_u32 << size).filter(|set| set.count_ones() == members).zip(0..) {
            let first = &mut firsts[set as usize >> LOW_BITS];
            *first = number.min(*first);
            ranks[set as usize % (1 << LOW_BITS)] = (number - *first) as u16;
            list(set, &mut items);
            starts.push(items.len() as u32);
        }
        debug_assert!(u32::try_from(items.len()).is_ok(), "`starts` are `u32`s");
        items.resize(items.len() + padding, T::default());
        Self { firsts, ranks, starts, items, padding }
    }

    #[inline(always)]
    pub fn prefetch(&self, set: u32) {
        const CACHE_LINE: usize = 64;
        let list = self.get(set);
        for index in (0..list.len() - self.padding).step_by(CACHE_LINE / size_of::<T>()) {
            prefetch_index(list, index);
        }
    }

    /// The list of `set`, and `padding` items beyond it.
    #[inline(always)]
    pub fn get(&self, set: u32) -> &[T] {
        let (high, low) = (set as usize >> LOW_BITS, set as usize % (1 << LOW_BITS));
        let number = self.firsts[high] as usize + usize::from(self.ranks[low]);
        &self.items[self.starts[number] as usize..self.starts[number + 1] as usize + self.padding]
    }
}
