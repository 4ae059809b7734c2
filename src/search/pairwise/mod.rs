//! Constraints between pairs of values, as a problem for [`cover`](crate::cover): each place is a
//! required line, and each of its values a choice.

mod agreement;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::Arc;

use crate::cover::{Choice, Line, Problem, Scouted, State};
use crate::support::random::Rng;
use crate::support::resumable::{Resumable, Steps, public_iterator};
use crate::support::tuning::Tuning;
use agreement::Agreement;

/// The most values that [`pairwise`] takes in all its domains together, and the most domains.
pub const MAX_VALUES: usize = 32_768;

/// Until backtracking finds its first tuple, local search takes turns with it, on one thread. That
/// ends after this many steps without a new tuple. More would find more tuples early, and keep other
/// threads waiting longer.
const SCOUTING_STEPS: u64 = 2000;
/// A large problem gets `places * values / PAIRS_PER_SCOUTING_STEP` steps more.
const PAIRS_PER_SCOUTING_STEP: u64 = 20;

/// Finds every tuple with one value from each domain, in which all pairs of values agree.
///
/// `agree` gets two values, each with its place in the tuple, the earlier place first. It must always
/// give the same answer for the same pair. No domains give one empty tuple, and an empty domain gives
/// none.
///
/// After each choice it drops the values that disagree (forward checking), and goes on at the place
/// with the fewest left (minimum remaining values), on vector instructions. So it is often far faster
/// than [`tuples`](super::tuples()), but the order of its tuples is unspecified. Within one release
/// that order is the same on every machine, and on [several threads](super#threads).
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
    Pairwise::new(domains, agree, Tuning::default())
}

/// The iterator of [`pairwise`].
#[derive(Clone)]
#[must_use = "searches are lazy and do nothing unless consumed"]
pub struct Pairwise<T, F> {
    stream: Resumable<Scouted<1, Agreement<T, F>>, Vec<Choice>>,
}

impl<T, F: Fn((usize, &T), (usize, &T)) -> bool> Pairwise<T, F> {
    #[track_caller]
    fn new(
        domains: impl IntoIterator<Item = impl IntoIterator<Item = T>>,
        agree: F,
        tuning: Tuning,
    ) -> Self {
        let (mut values, mut places) = (Vec::new(), 0);
        for domain in domains {
            values.extend(domain.into_iter().map(|value| (places, value)).take(MAX_VALUES + 1));
            places += 1;
            assert!(
                values.len().max(places) <= MAX_VALUES,
                "pairwise takes at most {MAX_VALUES} values in all (MAX_VALUES), and as many domains: \
                 domain {} passes that limit",
                places - 1
            );
        }
        let mut problem = Problem::new(places);
        values.iter().for_each(|&(place, _)| problem.add_choice([place as Line]));
        let patience = SCOUTING_STEPS + (places * values.len()) as u64 / PAIRS_PER_SCOUTING_STEP;
        let state = State::new(Arc::new(problem), Agreement::new(values, agree));
        let search = Scouted::new(state, patience, Rng::new(0), tuning);
        Self { stream: Resumable::new(search) }
    }
}

impl<T: Clone, F: Fn((usize, &T), (usize, &T)) -> bool> Steps for Scouted<1, Agreement<T, F>> {
    type Found = Vec<Choice>;
    type Output = Vec<T>;

    fn output(&self, mut choices: Vec<Choice>) -> Vec<T> {
        // Choices are numbered place by place, so this puts the values in order of place.
        choices.sort_unstable();
        choices.into_iter().map(|choice| self.rule().value(choice).clone()).collect()
    }
}

public_iterator! {
    /// The search can't stop while it asks `agree` about a batch of pairs, up to a million at once.
    [T: Clone, F: Fn((usize, &T), (usize, &T)) -> bool] Pairwise<T, F> => Vec<T> {}
}

impl<T, F> fmt::Debug for Pairwise<T, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pairwise").finish_non_exhaustive()
    }
}

#[cfg(feature = "rayon")]
crate::support::bridge::parallel_iterator! {
    [T: Clone + Send, F: Fn((usize, &T), (usize, &T)) -> bool + Clone + Send] Pairwise<T, F> => Vec<T> {}
}
