//! Counting solutions without listing them, whole or in jobs.

mod classes;
mod halving;
mod jobs;
mod join;
#[cfg(test)]
mod tests;

pub(crate) use classes::count_classes;
pub use jobs::{CountJob, CountJobs};

use crate::board::Board;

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
        self.count_jobs_up_to(1).map(|job| job.run()).sum()
    }
}
