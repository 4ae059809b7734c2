//! A count in pieces that can run anywhere, in any order.

use std::iter::FusedIterator;
use std::ops::Range;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::halving::Part;
use super::join::Join;
use crate::board::Board;
use crate::method::{self, CountingMethod};
use crate::support::tuning::Tuning;

/// About how many of the join's keys make a job, up to [`MAX_SIZE_FOR_MANY_KEYS`]. More would reuse
/// buffers better and make jobs more alike in length, and leave fewer jobs to spread.
const KEYS_PER_JOB: usize = 16;
/// Above this size one key takes a tenth of a second or more, and is a job of its own.
const MAX_SIZE_FOR_MANY_KEYS: usize = 22;

/// A count that is not a join has one job up to this many open rows, and four times as many for each
/// further row. More jobs would spread the work more evenly, and spend more on setting up.
const ROWS_IN_ONE_JOB: usize = 12;
/// Such a count has at most 2 to this power of jobs.
const MAX_HALVINGS: u32 = 12;

impl Board {
    /// The count in independent jobs, whose results add up to [`count_solutions`](Self::count_solutions).
    ///
    /// The list depends only on the board and the release of this crate, and skipping a job costs
    /// nothing. So `.skip(i).step_by(k)` is the share of machine `i` out of `k`. This call searches
    /// nothing. The [guide](crate::guide::counting) spreads a count over threads and over a cluster.
    ///
    /// ```
    /// let jobs = queens::Board::new(12).count_jobs();
    /// let share = |i| jobs.clone().skip(i).step_by(3).map(|job| job.run()).sum::<u128>();
    /// assert_eq!(share(0) + share(1) + share(2), 14_200);
    /// ```
    pub fn count_jobs(&self) -> CountJobs {
        self.count_jobs_up_to(usize::MAX)
    }

    /// The same count in at most `max_jobs` jobs, which is not 0.
    pub(crate) fn count_jobs_up_to(&self, max_jobs: usize) -> CountJobs {
        let tuning = Tuning::default();
        if let CountingMethod::Join = method::counting(self) {
            let join = Join::new(self.size(), tuning.level);
            let keys = if self.size() <= MAX_SIZE_FOR_MANY_KEYS { KEYS_PER_JOB } else { 1 };
            debug_assert!(join.len() >= keys, "a board that is joined has keys for a whole job");
            // A job takes every `jobs`th key. An odd stride gives it a fair mix of quick and slow
            // keys, whose pattern follows powers of two.
            let jobs = ((join.len() / keys).min(max_jobs) - 1) | 1;
            let count = Arc::new(move |job| join.count((job..join.len()).step_by(jobs)));
            return CountJobs { count, indices: 0..jobs };
        }
        let rows = self.open_row_count().saturating_sub(ROWS_IN_ONE_JOB) as u32;
        let halvings = (2 * rows).min(MAX_HALVINGS).min(max_jobs.ilog2());
        let whole = Part::whole(self, 1 << halvings, tuning);
        // Without the `^`, a share of every second job would get the same half of every last split, and
        // the later halves are the larger.
        let count = Arc::new(move |job: usize| whole.count(job ^ job >> (halvings / 2).max(1)));
        CountJobs { count, indices: 0..1 << halvings }
    }
}

/// Runs the job of an index, with the setup that all the jobs of a count have in common.
type Count = Arc<dyn Fn(usize) -> u128 + Send + Sync + RefUnwindSafe>;

/// The iterator of [`Board::count_jobs`]. Its jobs, and its clones' jobs, reuse each other's setup.
#[derive(Clone, derive_more::Debug)]
#[debug("CountJobs {{ indices: {indices:?}, .. }}")]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct CountJobs {
    count: Count,
    pub(crate) indices: Range<usize>,
}

impl CountJobs {
    pub(crate) fn job(&self, index: usize) -> CountJob {
        CountJob { count: Arc::clone(&self.count), index }
    }
}

impl Iterator for CountJobs {
    type Item = CountJob;

    fn next(&mut self) -> Option<CountJob> {
        self.nth(0)
    }

    fn nth(&mut self, n: usize) -> Option<CountJob> {
        self.indices.nth(n).map(|index| self.job(index))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }

    fn count(self) -> usize {
        self.len()
    }

    fn last(mut self) -> Option<CountJob> {
        self.nth(self.len().saturating_sub(1))
    }
}

impl ExactSizeIterator for CountJobs {}

impl FusedIterator for CountJobs {}

/// One piece of a count, from [`Board::count_jobs`].
#[derive(Clone, derive_more::Debug)]
#[debug("CountJob {{ index: {index}, .. }}")]
#[must_use = "a job does nothing unless it is run"]
pub struct CountJob {
    count: Count,
    index: usize,
}

impl CountJob {
    /// Counts this job's solutions, on the calling thread.
    pub fn run(&self) -> u128 {
        (self.count)(self.index)
    }
}
