//! Backtracking over a tuple, whose values are both the moves and the state.

use std::iter::{Empty, empty};

use itertools::Either::{self, Left, Right};

use super::in_place::{InPlace, Reversible};

/// Finds every tuple of `len` values in which each value fits those before it, in the order of `values`.
///
/// `fits` gets a prefix and a value, and says whether the value may come next. The search extends only
/// prefixes that fit. A `len` of 0 gives one empty tuple.
///
/// `values` is cloned for each prefix, so pass something that is free to clone: a range, a small
/// array, or `&vec` in place of a `Vec`. A step then allocates nothing. `next` gives each tuple as a
/// `Vec`, and [`next_ref`](InPlace::next_ref) lends it as a slice. The search can run on
/// [several threads](super#threads).
///
/// ```
/// use queens::search::tuples;
///
/// let orders = tuples(3, ['a', 'b', 'c'], |before, letter| !before.contains(letter));
/// assert!(orders.map(String::from_iter).eq(["abc", "acb", "bac", "bca", "cab", "cba"]));
/// ```
pub fn tuples<T, V, F>(len: usize, values: V, fits: F) -> InPlace<Tuples<V, F>>
where
    V: IntoIterator<Item = T> + Clone,
    F: FnMut(&[T], &T) -> bool,
{
    InPlace::new(Tuples { len, values, fits })
}

/// The problem of [`tuples`].
#[derive(Clone, derive_more::Debug)]
#[debug("Tuples {{ len: {len}, .. }}")]
pub struct Tuples<V, F> {
    len: usize,
    values: V,
    fits: F,
}

impl<V, F> Reversible for Tuples<V, F>
where
    V: IntoIterator + Clone,
    F: FnMut(&[V::Item], &V::Item) -> bool,
{
    type State = [V::Item];
    type Move = V::Item;
    type Moves = Either<V::IntoIter, Empty<V::Item>>;

    #[inline]
    fn state<'a>(&'a self, prefix: &'a [V::Item]) -> &'a [V::Item] {
        prefix
    }

    #[inline]
    fn moves(&mut self, prefix: &[V::Item]) -> Self::Moves {
        if prefix.len() < self.len { Left(self.values.clone().into_iter()) } else { Right(empty()) }
    }

    #[inline]
    fn apply(&mut self, prefix: &[V::Item], value: &V::Item) -> bool {
        (self.fits)(prefix, value)
    }

    #[inline]
    fn undo(&mut self, _: &V::Item) {}

    #[inline]
    fn is_goal(&mut self, prefix: &[V::Item]) -> bool {
        prefix.len() == self.len
    }
}
