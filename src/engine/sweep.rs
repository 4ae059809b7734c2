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

use std::cmp::Reverse;

use fearless_simd::{Level, dispatch, prelude::*};

use super::lanes::{SLACK, count, load, store};
use super::prefix::{MAX_WIDTH, OpenRow, Prefix, Rules};

/// Marks a `parent` that is an index into the batch, and not a place in a queue.
const IN_BATCH: u32 = 1 << 31;

/// The most prefixes in a batch, and the most open rows under each, that a [`Tail`] can hold.
pub const MAX_PREFIXES: usize = MAX_WIDTH;
pub const MAX_ROWS: usize = 2 * Tail::DIGITS_PER_WORD - 1;

/// The batch needed more room than it was given.
pub struct Overflow;

#[derive(Debug)]
pub struct Sweep {
    level: Level,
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
        Self::new(self.level)
    }
}

impl Sweep {
    pub fn new(level: Level) -> Self {
        Self { level, queues: Default::default(), solutions_start: 0, top: 0, places: Vec::new() }
    }

    pub fn level(&self) -> Level {
        self.level
    }

    /// Counts the solutions under `batch`, in queues of `room` entries.
    pub fn run(&mut self, rules: &Rules, batch: &[Prefix], room: usize) -> Result<usize, Overflow> {
        self.queues.iter_mut().for_each(|queue| queue.reset(room));
        self.top = batch.iter().map(|prefix| prefix.depth).min().unwrap_or(rules.rows.len());
        let bottom = batch.iter().map(|prefix| prefix.depth).max().unwrap_or(0);
        let mut start = 0;
        for depth in self.top..=rules.rows.len() {
            let [even, odd] = &mut self.queues;
            let (queue, below) = if depth % 2 == 0 { (even, odd) } else { (odd, even) };
            let rows = &rules.rows[depth..];
            if depth <= bottom {
                for (prefix, index) in batch.iter().zip(0..).filter(|(p, _)| p.depth == depth) {
                    queue.admit(prefix, rows.first(), IN_BATCH | index)?;
                }
            }
            if !rows.is_empty() {
                let below_start = below.len;
                dispatch!(self.level, simd => fill_row(simd, rows, queue, start, below))?;
                start = below_start;
            }
        }
        self.solutions_start = start;
        Ok(self.queues[rules.rows.len() % 2].len - start)
    }

    /// How many entries the last run took.
    pub fn work(&self) -> usize {
        self.queues[0].len + self.queues[1].len
    }

    /// Puts the solutions of the last run in `tails`, last first.
    pub fn trace(&mut self, rules: &Rules, tails: &mut Vec<Tail>) {
        let last = &self.queues[rules.rows.len() % 2];
        self.places.clear();
        self.places.extend(&last.fields().parent[self.solutions_start..last.len]);
        tails.resize(self.places.len(), Tail::default());
        // A row at a time, so that no load waits for the one before.
        for depth in (self.top..rules.rows.len()).rev() {
            let (queue, digit) = (self.queues[depth % 2].fields(), rules.rows.len() - depth);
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
    const DIGIT_BITS: usize = MAX_WIDTH.ilog2() as usize;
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
    pub fn write(self, rules: &Rules, batch: &[Prefix], columns: &mut [usize]) {
        let prefix =
            &batch[(self.0[1] >> (Self::DIGIT_BITS * (Self::DIGITS_PER_WORD - 1))) as usize];
        let swept = &rules.rows[prefix.depth..];
        for (column, &known) in columns.iter_mut().zip(&prefix.columns) {
            *column = known.into();
        }
        for (rows, mut word) in swept.rchunks(Self::DIGITS_PER_WORD).zip(self.0) {
            for open in rows.iter().rev() {
                columns[open.row as usize] = word as usize % MAX_WIDTH;
                word >>= Self::DIGIT_BITS;
            }
        }
    }
}

/// Tries every free square of `rows[0]` for each entry of `queue` from `start`.
#[inline(always)]
fn fill_row<S: Simd>(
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

/// A prefix and the columns of its next row that are still to try. `T` is a vector or a slice.
#[derive(Clone, Copy)]
struct Entry<T> {
    open: T,
    falling: T,
    rising: T,
    /// Never empty, above the last row.
    untried: T,
    /// The place in the other queue whose lowest untried column made this prefix.
    parent: T,
}

impl Entry<&mut [u32]> {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, at: usize) -> Entry<S::u32s> {
        Entry {
            open: load(simd, self.open, at),
            falling: load(simd, self.falling, at),
            rising: load(simd, self.rising, at),
            untried: load(simd, self.untried, at),
            parent: load(simd, self.parent, at),
        }
    }

    /// Writes the entries that `keep` picks from `at`, and counts them.
    #[inline(always)]
    fn pack<S: Simd, V>(&mut self, at: usize, entry: Entry<V>, keep: V::Mask) -> usize
    where
        V: SimdBase<S, Element = u32>,
    {
        let kept = [
            (entry.open.compress(keep), &mut *self.open),
            (entry.falling.compress(keep), &mut *self.falling),
            (entry.rising.compress(keep), &mut *self.rising),
            (entry.untried.compress(keep), &mut *self.untried),
            (entry.parent.compress(keep), &mut *self.parent),
        ];
        for (lanes, field) in kept {
            store(lanes, field, at);
        }
        count(keep)
    }
}

/// Entries, stored as one array for each field.
#[derive(Clone, Debug, Default)]
struct Queue {
    /// Five arrays of `room + SLACK`.
    words: Vec<u32>,
    room: usize,
    len: usize,
}

impl Queue {
    fn reset(&mut self, room: usize) {
        (self.room, self.len) = (room, 0);
        self.words.resize(self.words.len().max(5 * (room + SLACK)), 0);
    }

    fn fields(&self) -> Entry<&[u32]> {
        let len = self.room + SLACK;
        let [open, falling, rising, untried, parent] =
            std::array::from_fn(|field| &self.words[field * len..][..len]);
        Entry { open, falling, rising, untried, parent }
    }

    /// Takes `room` so that the compiler sees one length for all fields of both queues.
    #[inline(always)]
    fn fields_mut(&mut self, room: usize) -> Entry<&mut [u32]> {
        let (open, rest) = self.words.split_at_mut(room + SLACK);
        let (falling, rest) = rest.split_at_mut(room + SLACK);
        let (rising, rest) = rest.split_at_mut(room + SLACK);
        let (untried, rest) = rest.split_at_mut(room + SLACK);
        Entry { open, falling, rising, untried, parent: &mut rest[..room + SLACK] }
    }

    /// Appends a prefix whose next open row is `row`, unless that has no free square.
    fn admit(
        &mut self,
        prefix: &Prefix,
        row: Option<&OpenRow>,
        parent: u32,
    ) -> Result<(), Overflow> {
        let untried = row.map_or(u32::MAX, |row| prefix.free_columns() & row.allowed);
        let at = Some(self.len).filter(|&at| at < self.room).ok_or(Overflow)?;
        self.len += usize::from(untried != 0);
        let entries = self.fields_mut(self.room);
        (entries.open[at], entries.untried[at], entries.parent[at]) =
            (prefix.open, untried, parent);
        (entries.falling[at], entries.rising[at]) = (prefix.falling, prefix.rising);
        Ok(())
    }
}
