//! The sweep's inner loop: from one row's queue to the next.

use fearless_simd::{Level, dispatch, prelude::*};

use super::Overflow;
use super::queue::{Entry, Queue};
use crate::ordered::prefix::OpenRow;

/// Tries every free square of `rows[0]` for each entry of `queue` from `start`.
#[inline]
pub fn fill(
    level: Level,
    rows: &[OpenRow],
    queue: &mut Queue,
    start: usize,
    below: &mut Queue,
) -> Result<(), Overflow> {
    if cfg!(unoptimised) {
        return fill_singly(rows, queue, start, below);
    }
    dispatch!(level, simd => fill_by_vectors(simd, rows, queue, start, below))
}

#[inline(always)]
fn fill_by_vectors<S: Simd>(
    simd: S,
    rows: &[OpenRow],
    queue: &mut Queue,
    start: usize,
    below: &mut Queue,
) -> Result<(), Overflow> {
    let lanes = S::u32s::LEN;
    let lane_numbers = S::u32s::from_fn(simd, |lane| lane as u32);
    let (mut next, mut end, mut below_end) = (start, queue.len, below.len);
    let room = queue.room;
    let (mut entries, mut children) = (queue.fields_mut(room), below.fields_mut(room));
    while next < end {
        if end > room || below_end > room {
            return Err(Overflow);
        }
        let entry = entries.load::<S>(simd, next);
        let place = lane_numbers + next as u32;
        let is_entry = place.cast_signed().simd_lt(end as i32);
        next += lanes;
        end = end.max(next);
        if end > room {
            return Err(Overflow);
        }

        let untried = entry.untried & (entry.untried - 1);
        end += entries.pack(end, Entry { untried, ..entry }, is_entry & untried.simd_ne(0));

        let queen = entry.untried ^ untried;
        let child = child::<S>(entry, queen, place, rows);
        below_end += children.pack(below_end, child, is_entry & child.untried.simd_ne(0));
    }
    (queue.len, below.len) = (end, below_end);
    Ok(())
}

/// The entry with `queen` in `rows[0]`. It has nothing to try if an open row or column has no square.
#[inline(always)]
fn child<S: Simd>(
    entry: Entry<S::u32s>,
    queen: S::u32s,
    parent: S::u32s,
    rows: &[OpenRow],
) -> Entry<S::u32s> {
    let (open, falling, rising) = (entry.open ^ queen, entry.falling | queen, entry.rising | queen);
    let Some(next) = rows.get(1) else { return Entry { parent, ..entry } };
    let gap = next.row - rows[0].row;
    let (falling, rising) = (falling << gap, rising >> gap);
    let untried = open & next.allowed & !(falling | rising);
    let (mut scarcest, mut reachable) = (untried, untried);
    for later in &rows[2..] {
        let distance = later.row - next.row;
        let free = open & later.allowed & !(falling << distance | rising >> distance);
        scarcest = scarcest.min(free);
        reachable |= free;
    }
    let is_alive = scarcest.simd_ne(0) & reachable.simd_eq(open);
    let untried = is_alive.select(untried, S::u32s::splat(untried.token(), 0));
    Entry { open, falling, rising, untried, parent }
}

/// For users' debug builds, where each vector operation is several calls: with vectors, the first
/// solution of n = 30 takes 24 s there, and without them 2 s.
fn fill_singly(
    rows: &[OpenRow],
    queue: &mut Queue,
    start: usize,
    below: &mut Queue,
) -> Result<(), Overflow> {
    let next = rows.get(1).unwrap_or(&rows[0]);
    let (gap, is_last) = (next.row - rows[0].row, rows.len() == 1);
    let (mut place, mut end, mut below_end) = (start, queue.len, below.len);
    let room = queue.room;
    let (mut entries, mut children) = (queue.fields_mut(room), below.fields_mut(room));
    while place < end {
        if end > room || below_end > room {
            return Err(Overflow);
        }
        let entry = entries.get(place);
        let queen = entry.untried & !(entry.untried - 1);
        if queen != entry.untried {
            entries.set(end, Entry { untried: entry.untried ^ queen, ..entry });
            end += 1;
        }
        let open = entry.open ^ queen;
        let (falling, rising) = ((entry.falling | queen) << gap, (entry.rising | queen) >> gap);
        let untried = open & next.allowed & !(falling | rising);
        if untried != 0 || is_last {
            children.set(below_end, Entry { open, falling, rising, untried, parent: place as u32 });
            below_end += 1;
        }
        place += 1;
    }
    (queue.len, below.len) = (end, below_end);
    Ok(())
}
