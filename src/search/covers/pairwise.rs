//! Constraints between pairs of values: each place is a required element, and each of its values a
//! choice that covers just that.

use std::sync::Arc;

use super::{Agree, Covers, Input, MAX_VALUES};
use crate::cover::{Choice, Draft, Element};
use crate::support::resumable::{Resumable, public_iterator};

/// Finds every tuple with one value from each domain, in which all pairs of values agree.
///
/// `agree` gets two values, each with its place in the tuple, the earlier place first. It must always
/// give the same answer for the same pair. No domains give one empty tuple, and an empty domain gives
/// none.
///
/// After each choice it drops the values that disagree (forward checking), and goes on at the place
/// with the fewest left (minimum remaining values), on vector instructions. So it is often far faster
/// than [`tuples`](crate::search::tuples()), but the order of its tuples is unspecified. Within one release
/// that order is the same on every machine, and on [several threads](crate::search#threads).
///
/// `agree` is called only as the search needs it, and its answers are remembered. That takes up to
/// 270 MB, at the limit of [`MAX_VALUES`].
///
/// ```
/// use queens::search::pairwise;
///
/// // Queens that also move as knights.
/// let mut amazons = pairwise(vec![0..30_usize; 30], |(row, &column), (other_row, &other)| {
///     let (down, across) = (other_row - row, column.abs_diff(other));
///     across != 0 && across != down && across * down != 2
/// });
/// assert_eq!(amazons.next().unwrap().len(), 30);
/// ```
///
/// # Panics
///
/// If there are more than [`MAX_VALUES`] values in all, or more domains than that.
#[track_caller]
pub fn pairwise<T, F>(
    domains: impl IntoIterator<Item = impl IntoIterator<Item = T>>,
    agree: F,
) -> Pairwise<T, F>
where
    F: Fn((usize, &T), (usize, &T)) -> bool,
{
    let (mut values, mut ends) = (Vec::new(), Vec::new());
    for domain in domains {
        values.extend(domain.into_iter().take(MAX_VALUES + 1));
        assert!(
            values.len() <= MAX_VALUES && ends.len() < MAX_VALUES,
            "pairwise takes at most {MAX_VALUES} values in all (MAX_VALUES), and as many domains: \
             domain {} passes that limit",
            ends.len()
        );
        ends.push(values.len());
    }
    let (mut draft, mut start) = (Draft::new(ends.len()), 0);
    for (place, end) in ends.into_iter().enumerate() {
        (start..end).for_each(|_| draft.add_choice(&[place as Element]));
        start = end;
    }
    let input = Input { problem: Arc::new(draft.finish()), values };
    Pairwise { stream: Covers::stream(input, ByPlace(agree), None) }
}

/// The iterator of [`pairwise`].
#[derive(Clone, derive_more::Debug)]
#[debug("Pairwise {{ .. }}")]
#[must_use = "searches are lazy and do nothing unless consumed"]
pub struct Pairwise<T, F> {
    pub(super) stream: Resumable<Covers<T, ByPlace<F>>>,
}

impl<T, F: Fn((usize, &T), (usize, &T)) -> bool> Pairwise<T, F> {
    /// The same tuples in another order. The search starts afresh, whatever has been taken from it.
    ///
    /// Different seeds start at unrelated tuples, and no value is favoured for where it stands in its
    /// domain. But it is **not a fair draw**: [`ExactCover::seeded`](super::ExactCover::seeded) says
    /// why, and how to make one.
    pub fn seeded(self, seed: u64) -> Self {
        Self { stream: self.stream.into_steps().seeded(seed) }
    }
}

/// A rule that gets each value with its place.
#[derive(Clone)]
pub(super) struct ByPlace<F>(F);

impl<T, F: Fn((usize, &T), (usize, &T)) -> bool> Agree<T> for ByPlace<F> {
    #[inline]
    fn forbids(&self, input: &Input<T>, earlier: Choice, later: Choice) -> bool {
        let Input { problem, values } = input;
        let placed = |choice| (problem.place_of(choice) as usize, &values[choice as usize]);
        let (earlier, later) = (placed(earlier), placed(later));
        earlier.0 != later.0 && !(self.0)(earlier, later)
    }
}

public_iterator! {
    /// The search can't stop while it asks `agree` about a batch of pairs, up to a million at once.
    [T: Clone, F: Fn((usize, &T), (usize, &T)) -> bool] Pairwise<T, F> => Vec<T> {}
}

#[cfg(feature = "rayon")]
crate::support::bridge::parallel_iterator! {
    [T: Clone + Send, F: Fn((usize, &T), (usize, &T)) -> bool + Clone + Send] Pairwise<T, F> => Vec<T> {}
}
