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

use super::{Fundamental, Queens};
use crate::board::{Board, Solution};
use crate::count::{CountJob, CountJobs};
pub use crate::support::bridge::Parallel;
use crate::support::bridge::parallel_iterator;
use crate::support::resumable::as_usize;

macro_rules! parallel_solutions {
    ($($stream:ty),*) => {$(
        parallel_iterator! { [] $stream => Solution {
            fn count(self) -> usize {
                as_usize(self.0.stream.count_with(|steps| steps.count_with(count_by_jobs)))
            }

            fn min(self) -> Option<Solution> {
                self.0.min()
            }

            fn max(self) -> Option<Solution> {
                self.0.max()
            }
        }}
    )*};
}

parallel_solutions!(Queens, Fundamental);

/// The most jobs of a count for each thread. More would keep the threads busy closer to the end, and
/// spend more on setting up.
const JOBS_PER_THREAD: usize = 64;

fn count_by_jobs(board: &Board) -> u128 {
    let jobs = board.count_jobs_up_to(JOBS_PER_THREAD * rayon::current_num_threads());
    jobs.into_par_iter().map(|job| job.run()).sum()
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
