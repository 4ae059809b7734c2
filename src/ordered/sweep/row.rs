//! The sweep's inner loop: from one row's queue to the next.

use fearless_simd::{Level, dispatch};

use super::Overflow;
use super::lanes::{Lanes, OneLane, Vector};
use super::queue::{Entry, Queue};
use crate::ordered::prefix::OpenRow;
use crate::support::lanes::SLACK;

/// Tries every free square of `rows[0]` for each entry of `queue` from `start`.
#[inline]
pub fn fill(
    level: Level,
    rows: &[OpenRow],
    queue: &mut Queue,
    start: usize,
    below: &mut Queue,
) -> Result<(), Overflow> {
    if cfg!(unoptimised) || level.is_fallback() {
        return fill_on(OneLane, rows, queue, start, below);
    }
    dispatch!(level, simd => fill_on(Vector(simd), rows, queue, start, below))
}

#[inline(always)]
fn fill_on<L: Lanes>(
    lanes: L,
    rows: &[OpenRow],
    queue: &mut Queue,
    start: usize,
    below: &mut Queue,
) -> Result<(), Overflow> {
    const { assert!(L::LEN <= SLACK) };
    debug_assert_eq!(queue.room, below.room);
    let (mut next, mut end, mut below_end) = (start, queue.len, below.len);
    let room = queue.room;
    let (mut entries, mut children) = (queue.fields_mut(room), below.fields_mut(room));
    while next < end {
        let (index, is_entry) = lanes.indices(next, end);
        // `next` advances by a whole vector even if this one is not full. Move `end` that far too,
        // or the entries appended below would be skipped.
        if end < next + L::LEN {
            end = next + L::LEN;
        }
        if end > room || below_end > room {
            return Err(Overflow);
        }
        let entry = entries.load(lanes, next);
        next += L::LEN;

        let untried = lanes.without_lowest_bit(entry.untried);
        end += entries.store_kept(
            lanes,
            end,
            Entry { untried, ..entry },
            is_entry & lanes.is_nonzero(untried),
        );

        let child = child(lanes, Entry { parent: index, ..entry }, entry.untried ^ untried, rows);
        below_end += children.store_kept(
            lanes,
            below_end,
            child,
            is_entry & lanes.is_nonzero(child.untried),
        );
    }
    (queue.len, below.len) = (end, below_end);
    Ok(())
}

/// The entry with `queen` in `rows[0]`. On vectors, it has nothing to try if any open row or column
/// is left without a free square (forward checking). After the last row it only records its parent.
#[inline(always)]
fn child<L: Lanes>(
    lanes: L,
    entry: Entry<L::Words>,
    queen: L::Words,
    rows: &[OpenRow],
) -> Entry<L::Words> {
    let [this, next, rest @ ..] = rows else { return entry };
    let (open, gap) = (entry.open ^ queen, next.row - this.row);
    let (falling, rising) = ((entry.falling | queen) << gap, (entry.rising | queen) >> gap);
    let untried = open & next.allowed & !(falling | rising);
    let child = Entry { open, falling, rising, untried, parent: entry.parent };
    // Looking further ahead pays only where many lanes share the cost.
    if L::LEN == 1 {
        return child;
    }
    // The least of the rows' masks is 0 if any is.
    let (mut least, mut in_any_row) = (untried, untried);
    for later in rest {
        let distance = later.row - next.row;
        let free = open & later.allowed & !(falling << distance | rising >> distance);
        least = lanes.min(least, free);
        in_any_row = in_any_row | free;
    }
    let is_alive = lanes.is_nonzero(least) & lanes.are_equal(in_any_row, open);
    Entry { untried: lanes.zero_unless(is_alive, untried), ..child }
}
