//! Counting solutions without listing them, whole or in jobs.

mod classes;
mod jobs;
mod join;
mod portions;

pub(crate) use classes::count_classes;
pub use jobs::{CountJob, CountJobs};

use crate::board::Board;
use crate::method::{self, CountingMethod};
use crate::support::tuning::Tuning;
use join::Join;
use portions::Portions;

impl Board {
    /// The number of ways to complete this board, counted on the calling thread.
    ///
    /// An empty board of up to n = 32 is counted by joining half boards, far faster than its solutions
    /// could be listed; each further row still costs about six times as much. Any other board takes no
    /// longer than listing. To use more cores or machines, see [`count_jobs`](Self::count_jobs).
    ///
    /// ```
    /// use queens::Board;
    ///
    /// assert_eq!(Board::new(12).count_solutions(), 14_200);
    /// assert_eq!(Board::new(8).add_queen(0, 0)?.count_solutions(), 4);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn count_solutions(&self) -> u128 {
        match method::counting(self) {
            CountingMethod::Join => {
                let join = Join::new(self.size(), Tuning::default().level);
                join.count(0..join.len())
            }
            CountingMethod::Sweep | CountingMethod::Cover => Portions::new(self, 0).count(0),
        }
    }
}
