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
//! An entry holds masks and the place of its parent, but no columns. The few that survive the last
//! row are traced back through their parents, and sorted.

mod queue;
mod row;

use std::cmp::Reverse;

use fearless_simd::Level;

use super::MAX_SWEPT_SIZE;
use super::prefix::{OpenRow, Prefix};
use queue::Queue;

/// Marks a `parent` that is an index into the batch, and not a place in a queue.
const IN_BATCH: u32 = 1 << 31;

/// The most prefixes in a batch, and the most open rows under each, that a [`Tail`] can hold.
pub const MAX_PREFIXES: usize = MAX_SWEPT_SIZE;
pub const MAX_ROWS: usize = 2 * Tail::DIGITS_PER_WORD - 1;

/// The batch needed more room than it was given.
pub struct Overflow;

#[derive(Debug, Default)]
pub struct Sweep {
    /// Rows take turns: each appends to the one that the row above did not use.
    queues: [Queue; 2],
    /// Where the solutions begin in the queue after the last row's.
    solutions_start: usize,
    /// The depth of the batch's shortest prefix.
    top: usize,
    /// Where each solution's trace has got to.
    places: Vec<u32>,
}

impl Clone for Sweep {
    /// The buffers mean nothing once a batch has been traced.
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
        self.queues.iter_mut().for_each(|queue| queue.reset(room));
        self.top = batch.iter().map(|prefix| prefix.depth).min().unwrap_or(rows.len());
        let bottom = batch.iter().map(|prefix| prefix.depth).max().unwrap_or(0);
        let mut start = 0;
        for depth in self.top..=rows.len() {
            let [even, odd] = &mut self.queues;
            let (queue, below) = if depth % 2 == 0 { (even, odd) } else { (odd, even) };
            let rest = &rows[depth..];
            if depth <= bottom {
                for (prefix, index) in batch.iter().zip(0..).filter(|(p, _)| p.depth == depth) {
                    queue.admit(prefix, IN_BATCH | index)?;
                }
            }
            if !rest.is_empty() {
                let below_start = below.len;
                row::fill(level, rest, queue, start, below)?;
                start = below_start;
            }
        }
        self.solutions_start = start;
        Ok(self.queues[rows.len() % 2].len - start)
    }

    /// How many entries the last run took.
    pub fn placements(&self) -> usize {
        self.queues[0].len + self.queues[1].len
    }

    /// Puts the solutions of the last run in `tails`, last first.
    pub fn trace(&mut self, rows: &[OpenRow], tails: &mut Vec<Tail>) {
        let last = &self.queues[rows.len() % 2];
        self.places.clear();
        self.places.extend(&last.fields().parent[self.solutions_start..last.len]);
        tails.resize(self.places.len(), Tail::default());
        // A row at a time, so that no load waits for the one before.
        for depth in (self.top..rows.len()).rev() {
            let (queue, digit) = (self.queues[depth % 2].fields(), rows.len() - depth);
            for (place, tail) in self.places.iter_mut().zip(&mut *tails) {
                if let Some(untried) = queue.untried.get(*place as usize) {
                    tail.set(digit, untried.trailing_zeros());
                    *place = queue.parent[*place as usize];
                }
            }
        }
        for (place, tail) in self.places.iter().zip(&mut *tails) {
            tail.set(MAX_ROWS + 1, place ^ IN_BATCH);
        }
        tails.sort_unstable_by_key(|tail| Reverse(tail.number()));
    }
}

/// A solution as a number in base 32, which sorts as the solution does. Digit `k`, from 1, is the
/// column of the `k`th open row from the bottom, and the highest is the prefix's index in the batch.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tail([u64; 2]);

impl Tail {
    const DIGIT_BITS: usize = MAX_SWEPT_SIZE.ilog2() as usize;
    const DIGITS_PER_WORD: usize = 64 / Self::DIGIT_BITS;

    #[inline]
    fn set(&mut self, digit: usize, value: u32) {
        let (word, place) =
            ((digit - 1) / Self::DIGITS_PER_WORD, (digit - 1) % Self::DIGITS_PER_WORD);
        self.0[word] |= u64::from(value) << (Self::DIGIT_BITS * place);
    }

    fn number(self) -> u128 {
        u128::from(self.0[1]) << 64 | u128::from(self.0[0])
    }

    #[inline]
    pub fn write(self, rows: &[OpenRow], batch: &[Prefix], columns: &mut [usize]) {
        let prefix =
            &batch[(self.0[1] >> (Self::DIGIT_BITS * (Self::DIGITS_PER_WORD - 1))) as usize];
        let swept = &rows[prefix.depth..];
        for (column, &known) in columns.iter_mut().zip(&prefix.columns) {
            *column = known.into();
        }
        for (rows, mut word) in swept.rchunks(Self::DIGITS_PER_WORD).zip(self.0) {
            for open in rows.iter().rev() {
                columns[open.row as usize] = word as usize % MAX_SWEPT_SIZE;
                word >>= Self::DIGIT_BITS;
            }
        }
    }
}
