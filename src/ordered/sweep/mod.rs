//! Solves the last rows under a batch of prefixes, a row at a time and a vector of prefixes at once.
//!
//! Plain backtracking spends its time on mispredicted branches. This has almost none:
//!
//! ```text
//! for each open row:
//!     for each vector of entries in the row's queue:
//!         put a queen on each entry's lowest untried column
//!         entries with more columns to try  → the back of this row's queue
//!         children that may yet be finished → the next row's queue
//! ```
//!
//! An entry holds masks and the index of its parent, but no columns. The few that survive the last
//! row are traced back through their parents, and sorted ([`traced`]).

mod lanes;
mod queue;
mod row;
mod traced;

use fearless_simd::Level;

use super::prefix::{OpenRow, Prefix};
use queue::Queue;
pub use traced::{MAX_PREFIXES, MAX_ROOM, Traced};

/// Marks a `parent` that is an index into the batch, and not into a queue.
const IN_BATCH: u32 = 1 << 31;

/// The batch needed more room than it was given.
pub struct Overflow;

#[derive(Debug, Default)]
pub struct Sweep {
    /// For the rows at even depths, and those at odd ones. Each row's entries follow the earlier rows'.
    queues: [Queue; 2],
    /// Where the solutions begin, in the queue after the last row's.
    solutions_start: usize,
}

impl Clone for Sweep {
    /// The queues are scratch space, not needed once a batch has been traced, so a clone starts empty.
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Sweep {
    /// Counts the solutions under `batch`, in queues of `room` entries.
    pub fn run(
        &mut self,
        level: Level,
        rows: &[OpenRow],
        batch: &[Prefix],
        room: usize,
    ) -> Result<usize, Overflow> {
        debug_assert!(room <= MAX_ROOM && batch.len() <= MAX_PREFIXES);
        self.queues.iter_mut().for_each(|queue| queue.reset(room));
        let depths = batch.iter().map(|prefix| prefix.depth);
        let (least, greatest) =
            (depths.clone().min().unwrap_or(rows.len()), depths.max().unwrap_or(0));
        let mut start = 0;
        for depth in least..rows.len() {
            let [even, odd] = &mut self.queues;
            let (queue, below) = if depth % 2 == 0 { (even, odd) } else { (odd, even) };
            if depth <= greatest {
                for (prefix, index) in batch.iter().zip(0..).filter(|(p, _)| p.depth == depth) {
                    queue.admit(prefix, IN_BATCH | index)?;
                }
            }
            let below_start = below.len;
            row::fill(level, &rows[depth..], queue, start, below)?;
            start = below_start;
        }
        self.solutions_start = start;
        Ok(self.queues[rows.len() % 2].len - start)
    }

    /// How many queue entries the last run used, which is about the number of queens it placed.
    pub fn placements(&self) -> usize {
        self.queues[0].len + self.queues[1].len
    }
}
