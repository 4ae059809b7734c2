//! Constraints between pairs of values, as a problem for [`cover`](crate::cover): each place is a
//! required line, and each of its values a choice.

mod agreement;
#[cfg(test)]
mod tests;

use std::fmt;
use std::iter::FusedIterator;
use std::sync::Arc;

use crate::cover::{Choice, Line, Problem, Scouted, State};
use crate::support::interrupt::{Interrupted, Interruption};
use crate::support::random::Rng;
use crate::support::step::Step;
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
    search: Scouted<1, Agreement<T, F>>,
    interruption: Interruption<Vec<Choice>>,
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
        Self { search, interruption: Interruption::default() }
    }
}

impl<T: Clone, F: Fn((usize, &T), (usize, &T)) -> bool> Pairwise<T, F> {
    /// Like `next`, but returns early when `stop` returns `true`. See
    /// [`Search::next_until`](super::Search::next_until).
    ///
    /// The search can't stop while it asks `agree` about a batch of pairs, up to a million at once.
    ///
    /// # Errors
    ///
    /// [`Interrupted`] if `stop` returns `true`. Nothing is lost: the next call goes on from there.
    pub fn next_until(
        &mut self,
        stop: impl FnMut() -> bool,
    ) -> Result<Option<Vec<T>>, Interrupted> {
        Ok(self.interruption.next_until(&mut self.search, stop)?.map(|choices| self.tuple(choices)))
    }

    fn tuple(&self, mut choices: Vec<Choice>) -> Vec<T> {
        // Choices are numbered place by place, so this puts the values in order of place.
        choices.sort_unstable();
        choices.into_iter().map(|choice| self.search.rule().value(choice).clone()).collect()
    }
}

impl<T: Clone, F: Fn((usize, &T), (usize, &T)) -> bool> Iterator for Pairwise<T, F> {
    type Item = Vec<T>;

    fn next(&mut self) -> Option<Vec<T>> {
        self.nth(0)
    }

    fn nth(&mut self, n: usize) -> Option<Vec<T>> {
        (0..n).try_for_each(|_| self.interruption.next(&mut self.search).map(drop))?;
        self.interruption.next(&mut self.search).map(|choices| self.tuple(choices))
    }

    fn count(self) -> usize {
        self.interruption.held.into_iter().chain(self.search.filter_map(Step::found)).count()
    }
}

impl<T: Clone, F: Fn((usize, &T), (usize, &T)) -> bool> FusedIterator for Pairwise<T, F> {}

impl<T, F> fmt::Debug for Pairwise<T, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pairwise").finish_non_exhaustive()
    }
}

#[cfg(feature = "rayon")]
mod parallel {
    use rayon::iter::plumbing::UnindexedConsumer;
    use rayon::prelude::*;

    use super::{Interruption, Pairwise, Step};
    use crate::support::parallel::{Parallel, drive};
    use crate::support::split::Split;

    /// The steps of a search, with their tuples built.
    struct Steps<T, F>(Pairwise<T, F>);

    impl<T: Clone, F: Fn((usize, &T), (usize, &T)) -> bool> Iterator for Steps<T, F> {
        type Item = Step<Vec<T>>;

        fn next(&mut self) -> Option<Self::Item> {
            let step = self
                .0
                .interruption
                .held
                .take()
                .map(Step::Found)
                .or_else(|| self.0.search.next())?;
            Some(step.map(|choices| self.0.tuple(choices)))
        }
    }

    impl<T: Clone, F: Fn((usize, &T), (usize, &T)) -> bool + Clone> Split for Steps<T, F> {
        fn split(&mut self) -> Option<Self> {
            Some(Self(Pairwise {
                search: self.0.search.split()?,
                interruption: Interruption::default(),
            }))
        }
    }

    impl<T, F> IntoParallelIterator for Pairwise<T, F>
    where
        T: Clone + Send,
        F: Fn((usize, &T), (usize, &T)) -> bool + Clone + Send,
    {
        type Iter = Parallel<Self>;
        type Item = Vec<T>;

        fn into_par_iter(self) -> Parallel<Self> {
            Parallel(self)
        }
    }

    impl<T, F> ParallelIterator for Parallel<Pairwise<T, F>>
    where
        T: Clone + Send,
        F: Fn((usize, &T), (usize, &T)) -> bool + Clone + Send,
    {
        type Item = Vec<T>;

        fn drive_unindexed<C: UnindexedConsumer<Vec<T>>>(self, consumer: C) -> C::Result {
            drive(Steps(self.0), consumer)
        }
    }
}
