//! Counting: which engine counts which board, and how the work splits into jobs.

mod jobs;

use fearless_simd::Level;

pub use jobs::{CountJob, CountJobs};

use crate::board::Board;
use crate::engine::join::Join;
use crate::engine::{MAX_WIDTH, Narrow, Seeded, finish};

/// Below this size, sweeping the board is quicker than building the join's tables.
const MIN_JOINED_SIZE: usize = 12;

/// Above this size, a board with blocks is counted faster by the fewest choices than by the sweep.
const MAX_SWEPT_SIZE_WITH_BLOCKS: usize = 24;

impl Board {
    /// The number of ways to complete this board, counted on the calling thread.
    ///
    /// An empty board is counted by joining half boards, far faster than its solutions could be
    /// listed; each further row still costs about six times as much. Any other board takes no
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
        if let Some(join) = self.join() {
            return join.count(0..join.len());
        }
        let has_blocks = self.blocked().next().is_some();
        let max_swept_size = if has_blocks { MAX_SWEPT_SIZE_WITH_BLOCKS } else { MAX_WIDTH };
        if self.size() <= max_swept_size && !self.is_goal() {
            return Narrow::new(self, Level::new()).count();
        }
        let (mut search, mut columns) = (Seeded::new(self, 0, Level::new()), Vec::new());
        std::iter::from_fn(|| finish(|| search.step(&mut columns)).then_some(1)).sum()
    }

    fn join(&self) -> Option<Join> {
        let is_joined = self.is_empty() && (MIN_JOINED_SIZE..=MAX_WIDTH).contains(&self.size());
        is_joined.then(|| Join::new(self.size(), Level::new()))
    }
}
