//! The streams and the count jobs as [`rayon`] iterators.
//!
//! `into_par_iter` on [`Queens`], [`Fundamental`] or [`CountJobs`] gives what the iterator has left.
//! A parallel `collect` keeps the sequential order. `find_any` and `take_any` stop the search within
//! a batch, even where the whole could never be listed. A [`Queens`] splits if it is lexicographic
//! and up to n = 32; any other runs on one thread.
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

use std::task::Poll;

use rayon::iter::plumbing::{Consumer, ProducerCallback, UnindexedConsumer};
use rayon::prelude::*;

use super::{Fundamental, Queens, as_usize};
use crate::board::{Board, Solution};
use crate::count::{CountJob, CountJobs};

pub use crate::support::parallel::Parallel;
use crate::support::{parallel::drive as drive_steps, split::Split, step::Step};

trait Stream: Sized + Send {
    fn split(&mut self) -> Option<Self>;
    fn step(&mut self) -> Poll<Option<Solution>>;
}

struct Steps<S>(S);

impl<S: Stream> Iterator for Steps<S> {
    type Item = Step<Solution>;

    fn next(&mut self) -> Option<Step<Solution>> {
        match self.0.step() {
            Poll::Ready(item) => item.map(Step::Found),
            Poll::Pending => Some(Step::Working),
        }
    }
}

impl<S: Stream> Split for Steps<S> {
    fn split(&mut self) -> Option<Self> {
        self.0.split().map(Steps)
    }
}

fn drive<C: UnindexedConsumer<Solution>>(stream: impl Stream, consumer: C) -> C::Result {
    drive_steps(Steps(stream), consumer)
}

macro_rules! streams {
    ($($stream:ident),*) => {$(
        impl Stream for $stream {
            fn split(&mut self) -> Option<Self> {
                $stream::split(self)
            }

            fn step(&mut self) -> Poll<Option<Solution>> {
                $stream::step(self).map(|is_found| is_found.then(|| Solution::trusted(self.columns())))
            }
        }

        impl IntoParallelIterator for $stream {
            type Iter = Parallel<Self>;
            type Item = Solution;

            fn into_par_iter(self) -> Parallel<Self> {
                Parallel(self)
            }
        }
    )*};
}

streams!(Queens, Fundamental);

fn count_by_jobs(board: &Board) -> u128 {
    board.count_jobs().into_par_iter().map(|job| job.run()).sum()
}

impl ParallelIterator for Parallel<Queens> {
    type Item = Solution;

    fn drive_unindexed<C: UnindexedConsumer<Solution>>(self, consumer: C) -> C::Result {
        drive(self.0, consumer)
    }

    fn count(self) -> usize {
        as_usize(self.0.count_with(count_by_jobs))
    }
}

impl ParallelIterator for Parallel<Fundamental> {
    type Item = Solution;

    fn drive_unindexed<C: UnindexedConsumer<Solution>>(self, consumer: C) -> C::Result {
        drive(self.0, consumer)
    }

    fn count(self) -> usize {
        as_usize(self.0.count_with(count_by_jobs))
    }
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
