//! Finds one solution of an open board by chance, in about two probes a row.
//!
//! ```text
//! until every row has its queen:
//!     give each open row a free square from a random span of open columns, if it has one
//!     if none got one, let an open row or column take the place of a queen that it crosses
//! ```
//!
//! It fails on crowded boards and proves nothing, so its caller bounds it.

use std::mem::swap;

use fastrand::Rng;

use super::position::Position;
use crate::board::Square;

/// Probes in one step: about 100 µs.
const STEP: u64 = 5000;
/// The most neighbouring rows that share a span. More would save cache misses, but pack queens so
/// densely that the solution has few near neighbours.
const MAX_RUN: u64 = 8;

#[derive(Clone, Debug)]
pub struct Repair {
    pub position: Position,
    /// How many of the first queens stay where they are.
    pinned: usize,
    /// The open rows before this index have yet to be tried in this round.
    untried: usize,
    /// The open rows when this round began.
    open_before: usize,
    /// The span that the last row took a square from. The next row tries the same, since the
    /// diagonals between them are in the cache.
    span: Option<usize>,
    /// The squares and spans looked at so far.
    pub probes: u64,
    /// The probes when a queen was last added.
    last_gain: u64,
}

impl Repair {
    /// The queens that `position` has are never moved.
    pub fn new(position: Position) -> Self {
        let (pinned, open) = (position.queens.len(), position.rows.len());
        Self {
            position,
            pinned,
            untried: open,
            open_before: open,
            span: None,
            probes: 0,
            last_gain: 0,
        }
    }

    pub fn is_done(&self) -> bool {
        self.position.rows.is_empty()
    }

    /// The probes since a queen was last added.
    pub fn stall(&self) -> u64 {
        self.probes - self.last_gain
    }

    /// Takes one step, which ends early after a stall of `patience` probes.
    pub fn step(&mut self, rng: &mut Rng, patience: u64) {
        let end = self.probes + STEP;
        while self.probes < end && self.stall() < patience && !self.is_done() {
            if self.untried == 0 {
                let open = self.position.rows.len();
                if open == self.open_before {
                    self.displace(rng);
                }
                (self.untried, self.open_before) = (open, open);
            }
            self.untried -= 1;
            self.try_row(self.untried, rng);
        }
    }

    /// One try a round is best: more would fill the middle diagonals so tightly that the last rows
    /// take ten times as long.
    #[inline(always)]
    fn try_row(&mut self, index: usize, rng: &mut Rng) {
        let position = &mut self.position;
        let (row, spans) = (position.rows[index], position.spans.len());
        let tried =
            self.span.take().filter(|&span| span < spans).unwrap_or_else(|| pick(rng, spans));
        let span = position.spans[tried];
        self.probes += 1;
        if let Some(column) = span.any_of(position.unattacked(row, span), rng)
            && !position.is_blocked(Square { row, column })
        {
            position.place(index, tried, column);
            self.span = Some(tried).filter(|_| !self.probes.is_multiple_of(MAX_RUN));
            self.last_gain = self.probes;
        }
    }

    /// Moves some queen along her column to an open row, or along her row to an open column.
    fn displace(&mut self, rng: &mut Rng) {
        let (placed, position) = (self.position.queens.len(), &mut self.position);
        if placed == self.pinned {
            return;
        }
        let (row, span) = (pick(rng, position.rows.len()), pick(rng, position.spans.len()));
        let Some(column) = position.spans[span].any_of(u64::MAX, rng) else { return };
        let (movable, to_row) = (placed - self.pinned, rng.bool());
        for _ in 0..movable.min(STEP as usize) {
            self.probes += 1;
            let index = self.pinned + pick(rng, movable);
            let (mut to, mut open) =
                (position.queens[index], Square { row: position.rows[row], column });
            if to_row {
                swap(&mut to.row, &mut open.row)
            } else {
                swap(&mut to.column, &mut open.column)
            }
            if position.admits(to) {
                position.lift(index);
                // The lifted queen's row and column come last.
                let (last_row, last_span) = (position.rows.len() - 1, position.spans.len() - 1);
                let (row, span) = if to_row { (row, last_span) } else { (last_row, span) };
                return position.place(row, span, to.column);
            }
        }
    }
}

/// An index below `len`. It draws 32 bits, so that a seed gives the same at every word size.
#[inline]
pub fn pick(rng: &mut Rng, len: usize) -> usize {
    rng.u32(..len as u32) as usize
}
