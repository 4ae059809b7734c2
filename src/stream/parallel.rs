//! The streams and the count jobs as [`rayon`] iterators.
//!
//! `into_par_iter` on [`Queens`], [`Fundamental`] or [`CountJobs`] gives what the iterator has left.
//! A parallel `collect` keeps the sequential order. `find_any` and `take_any` stop the search within
//! a step, even where the whole could never be listed. A [`Queens`] in a seeded order
//! runs on one thread.
//!
//! ```
//! use queens::{Board, queens};
//! use rayon::prelude::*;
//!
//! assert!(queens(10).eq(queens(10).into_par_iter().collect::<Vec<_>>()));
//! assert!(queens(24).into_par_iter().find_any(|solution| solution[23] == 10).is_some());
//!
//! let jobs = Board::new(13).count_jobs();
//! assert_eq!(jobs.into_par_iter().map(|job| job.run()).sum::<u128>(), 73_712);
//! ```

use rayon::iter::plumbing::{Consumer, ProducerCallback, UnindexedConsumer};
use rayon::prelude::*;

use super::fundamental::Classes;
use super::solutions::Solutions;
use super::{Fundamental, Queens, as_usize};
use crate::board::{Board, Solution};
use crate::count::{CountJob, CountJobs};
pub use crate::support::parallel::Parallel;
use crate::support::parallel::drive;
use crate::support::split::Split;
use crate::support::step::Step;

/// Turns steps that lend each solution through `columns` into steps that carry a [`Solution`].
struct Owning<S> {
    steps: S,
    /// Whether an interrupted `next_until` found a solution that is yet to be yielded.
    is_held: bool,
}

impl<S: Split> Split for Owning<S> {
    fn split(&mut self) -> Option<Self> {
        Some(Self { steps: self.steps.split()?, is_held: false })
    }
}

macro_rules! parallel_stream {
    ($stream:ty, $steps:ty) => {
        impl Iterator for Owning<$steps> {
            type Item = Step<Solution>;

            #[inline]
            fn next(&mut self) -> Option<Step<Solution>> {
                let step = if std::mem::take(&mut self.is_held) {
                    Step::Found(())
                } else {
                    self.steps.next()?
                };
                Some(step.map(|()| Solution::trusted(self.steps.columns())))
            }
        }

        impl IntoParallelIterator for $stream {
            type Iter = Parallel<Self>;
            type Item = Solution;

            fn into_par_iter(self) -> Parallel<Self> {
                Parallel(self)
            }
        }

        impl ParallelIterator for Parallel<$stream> {
            type Item = Solution;

            fn drive_unindexed<C: UnindexedConsumer<Solution>>(self, consumer: C) -> C::Result {
                drive(
                    Owning { steps: self.0.steps, is_held: self.0.interruption.held.is_some() },
                    consumer,
                )
            }

            fn count(self) -> usize {
                as_usize(self.0.count_with(count_by_jobs))
            }

            fn min(self) -> Option<Solution> {
                self.0.min()
            }

            fn max(self) -> Option<Solution> {
                self.0.max()
            }
        }
    };
}

parallel_stream!(Queens, Solutions);
parallel_stream!(Fundamental, Classes);

fn count_by_jobs(board: &Board) -> u128 {
    board.count_jobs().into_par_iter().map(|job| job.run()).sum()
}

impl IntoParallelIterator for CountJobs {
    type Iter = Parallel<Self>;
    type Item = CountJob;

    fn into_par_iter(self) -> Parallel<Self> {
        Parallel(self)
    }
}

impl Parallel<CountJobs> {
    /// Jobs are long and of uneven length, so any thread may take any one.
    fn jobs(self) -> impl IndexedParallelIterator<Item = CountJob> {
        self.0.indices.clone().into_par_iter().with_max_len(1).map(move |index| self.0.job(index))
    }
}

impl ParallelIterator for Parallel<CountJobs> {
    type Item = CountJob;

    fn drive_unindexed<C: UnindexedConsumer<CountJob>>(self, consumer: C) -> C::Result {
        self.jobs().drive_unindexed(consumer)
    }

    fn opt_len(&self) -> Option<usize> {
        Some(self.0.len())
    }
}

impl IndexedParallelIterator for Parallel<CountJobs> {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn drive<C: Consumer<CountJob>>(self, consumer: C) -> C::Result {
        self.jobs().drive(consumer)
    }

    fn with_producer<C: ProducerCallback<CountJob>>(self, callback: C) -> C::Output {
        self.jobs().with_producer(callback)
    }
}
