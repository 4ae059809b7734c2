//! The sweep's inner loop: from one row's queue to the next.

use fearless_simd::prelude::*;

use super::key::{Digit, MAX_DIGITS};
use super::queue::{Entry, Queue};
use super::{Overflow, Word};
use crate::ordered::prefix::OpenRow;
use crate::support::lanes::SLACK;

/// How many rows below the next are searched for forced queens. More would save few placements, since
/// the rows further down have more free squares.
const FORCING_ROWS: usize = 3;

/// Tries every free square of `rows[0]`, which is not the last, for each entry of the first queue,
/// and writes its column to `digit`. The children replace the entries of the second queue. Returns
/// the number of queens that it placed.
#[inline(always)]
pub fn fill<S: Simd, W: Word>(
    simd: S,
    rows: &[OpenRow],
    digit: Digit,
    [queue, below]: &mut [Queue<W>; 2],
) -> Result<usize, Overflow> {
    const { assert!(W::Native::<S>::LEN <= SLACK) };
    let (lanes, zero, one) = (W::Native::<S>::LEN, W::of(0), W::of(1));
    let (mut next, mut end, mut below_end, room) = (0, queue.len, 0, queue.room);
    let (mut entries, mut children) = (queue.arrays(room), below.arrays(room));
    // Only the words up to the digit's are in use. That one goes first, so that the loop need not
    // look for it.
    entries.key.swap(0, digit.word);
    children.key.swap(0, digit.word);
    // Show the compiler again that all arrays have one length, to spare the loop bounds checks.
    entries.key = entries.key.map(|words| &mut words[..room + SLACK]);
    children.key = children.key.map(|words| &mut words[..room + SLACK]);
    let key_words = digit.word + 1;
    let earlier_digits = W::of(u32::MAX << digit.shift << W::BITS.ilog2());
    // The rows below the next, counted from that, which spares the loop a subtraction for each.
    let (gap, mut later) = (rows[1].row - rows[0].row, [OpenRow::default(); MAX_DIGITS]);
    for (later, open) in later.iter_mut().zip(&rows[2..]) {
        *later = OpenRow { row: open.row - rows[1].row, ..*open };
    }
    let (allowed, later) = (W::of(rows[1].allowed), &later[..rows.len() - 2]);
    let indices = W::Native::<S>::from_fn(simd, |lane| W::of(lane as u32));

    let mut placements = 0;
    while next < end {
        let is_entry = indices.simd_lt(W::of((end - next) as u32));
        placements += lanes.min(end - next);
        // `next` advances by a whole vector even if this one is not full. Move `end` that far too,
        // or the entries appended below would be skipped.
        end = end.max(next + lanes);
        if end > room || below_end > room {
            return Err(Overflow);
        }
        let entry = entries.load(simd, next);
        next += lanes;

        let untried = entry.untried & (entry.untried - one);
        let has_more = is_entry & untried.simd_ne(zero);
        end += entries.store_kept(end, Entry { untried, ..entry }, key_words, has_more);

        let (queen, mut key) = (entry.untried ^ untried, entry.key);
        key[0] = key[0] & earlier_digits | (queen - one).count_ones() << digit.shift;
        let open = entry.open ^ queen;
        let (falling, rising) = ((entry.falling | queen) << gap, (entry.rising | queen) >> gap);
        let untried = open & allowed & !(falling | rising);
        let mut child = Entry { open, falling, rising, untried, key };
        child.untried = worth_trying(simd, child, later);
        let is_alive = is_entry & child.untried.simd_ne(zero);
        below_end += children.store_kept(below_end, child, key_words, is_alive);
    }
    below.len = below_end;
    Ok(placements)
}

/// Those of the entry's untried columns that the `later` rows don't rule out (forward checking).
#[inline(always)]
fn worth_trying<S: Simd, W: Word, V: SimdInt<S, Element = W>>(
    simd: S,
    Entry { open, falling, rising, mut untried, .. }: Entry<V>,
    later: &[OpenRow],
) -> V {
    // `least` of the rows' masks is 0 if any is. `needed` are the columns that no later row can take.
    let (mut least, mut needed, none) = (untried, open, V::splat(simd, W::of(0)));
    for (index, &OpenRow { row: distance, allowed }) in later.iter().enumerate() {
        let free = open & W::of(allowed) & !(falling << distance | rising >> distance);
        (least, needed) = (least.min(free), needed & !free);
        if index < FORCING_ROWS {
            // A row's only free square must not be attacked.
            let attackers = free | free << distance | free >> distance;
            untried &= !is_one_at_most(free).select(attackers, none);
        }
    }
    // This row must take a column that is needed, and can't take two.
    untried &= needed.simd_eq(none).select(open, needed);
    (least.simd_ne(none) & is_one_at_most(needed)).select(untried, none)
}

#[inline(always)]
fn is_one_at_most<S: Simd, W: Word, V: SimdInt<S, Element = W>>(squares: V) -> V::Mask {
    (squares & (squares - W::of(1))).simd_eq(W::of(0))
}
