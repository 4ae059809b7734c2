//! Finds one solution of an open board by chance, in about three probes a row.
//!
//! ```text
//! until every row has its queen:
//!     pair the open rows with the open columns at random, and keep the queens that fit
//!     if none did, let an open row or column take the place of a queen that it crosses
//! ```
//!
//! It fails on crowded boards and proves nothing, so its caller bounds it.

use fastrand::Rng;

use super::position::Position;
use crate::board::Square;

/// Probes in one step: a few hundred microseconds where each misses the cache.
const STEP: usize = 10_000;

#[derive(Clone, Debug)]
pub struct Repair {
    pub position: Position,
    /// How many of the first queens stay where they are.
    pinned: usize,
    /// The next square of this round of pairing, and the queens placed when the round began.
    next: usize,
    placed_before: usize,
    /// The squares looked at so far.
    pub probes: u64,
}

impl Repair {
    /// The queens that `position` has placed are never moved.
    pub fn new(position: Position) -> Self {
        let pinned = position.placed;
        Self { position, pinned, next: pinned, placed_before: pinned, probes: 0 }
    }

    pub fn is_done(&self) -> bool {
        self.position.open().is_empty()
    }

    /// Takes one step, which ends early at `limit` probes in all.
    pub fn step(&mut self, rng: &mut Rng, limit: u64) {
        let limit = limit.min(self.probes + STEP as u64);
        while self.probes < limit && !self.is_done() {
            let len = self.position.squares.len();
            let end = len.min(self.next + STEP);
            for index in self.next..end {
                self.position.swap_columns(index, pick(rng, index..len));
                self.position.try_place(index);
            }
            self.probes += (end - self.next) as u64;
            self.next = end;
            if end == len {
                if self.position.placed == self.placed_before {
                    self.displace(rng);
                }
                (self.next, self.placed_before) = (self.position.placed, self.position.placed);
            }
        }
    }

    /// Moves some queen along her column to an open row, or along her row to an open column.
    fn displace(&mut self, rng: &mut Rng) {
        let position = &mut self.position;
        let (movable, open) = (self.pinned..position.placed, position.placed..position.squares.len());
        if movable.is_empty() {
            return;
        }
        let (start, target, to_row) = (pick(rng, movable.clone()), pick(rng, open), rng.bool());
        let lines = position.squares[target];
        let moved = |queen: Square| {
            if to_row { Square { row: lines.row, ..queen } } else { Square { column: lines.column, ..queen } }
        };
        let mut queens = (start..movable.end).chain(movable.start..start).take(STEP);
        let found = queens.find(|&queen| {
            self.probes += 1;
            position.admits(moved(position.squares[queen]))
        });
        if let Some(queen) = found {
            position.lift(queen);
            let lifted = position.placed;
            position.swap_columns(lifted, target);
            position.try_place(if to_row { target } else { lifted });
        }
    }
}

/// Draws 32 bits, so that a seed gives the same index at every word size.
#[inline]
pub fn pick(rng: &mut Rng, range: std::ops::Range<usize>) -> usize {
    rng.u32(range.start as u32..range.end as u32) as usize
}
