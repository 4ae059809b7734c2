//! The solutions of a sweep, traced back to their columns and sorted.

use super::{IN_BATCH, Sweep};
use crate::method::MAX_SWEPT_SIZE;
use crate::ordered::prefix::{Columns, OpenRow, Prefix};

/// Solutions are sorted by one word each. From the top, it has the index of the prefix in the batch,
/// the columns of the first nine rows below the prefix, and the index of the solution. Ties in all
/// but the index are broken by the full columns.
type Key = u64;
const DIGIT_BITS: u32 = MAX_SWEPT_SIZE.ilog2();
const TOP_DIGIT: u32 = Key::BITS - DIGIT_BITS;
const INDEX_BITS: u32 = 14;
const _: () = assert!(MAX_SWEPT_SIZE <= 1 << DIGIT_BITS, "a column is one digit");

/// The most prefixes in a batch, and the most room in a queue, that a key allows.
pub const MAX_PREFIXES: usize = 1 << DIGIT_BITS;
pub const MAX_ROOM: usize = 1 << (INDEX_BITS - 1);

#[derive(Clone, Debug, Default)]
pub struct Traced {
    /// Sorted. Those before `next` have been handed over.
    keys: Vec<Key>,
    next: usize,
    /// By index. Only the swept rows are filled in.
    columns: Vec<Columns>,
    /// By index: the ancestor that the trace has reached, in a queue or in the batch.
    entries: Vec<u32>,
}

impl Traced {
    pub fn len(&self) -> usize {
        self.keys.len() - self.next
    }

    /// Replaces the contents with the solutions of the last run of `sweep`.
    pub fn trace(&mut self, sweep: &Sweep, rows: &[OpenRow], batch: &[Prefix]) {
        let Self { keys, columns, entries, .. } = self;
        let last = &sweep.queues[rows.len() % 2];
        entries.clear();
        entries.extend(&last.fields().parent[sweep.solutions_start..last.len]);
        assert!(entries.len() <= 1 << INDEX_BITS && batch.len() <= MAX_PREFIXES);
        keys.clear();
        keys.resize(entries.len(), 0);
        columns.clear();
        columns.resize(entries.len(), [0; _]);

        // A row at a time, so that no load waits for the one before.
        let least_depth = batch.iter().map(|prefix| prefix.depth).min().unwrap_or(0);
        for (depth, open) in rows.iter().enumerate().skip(least_depth).rev() {
            let queue = sweep.queues[depth % 2].fields();
            let (row, parents) =
                (open.row as usize % MAX_SWEPT_SIZE, &queue.parent[..queue.untried.len()]);
            for ((entry, key), columns) in entries.iter_mut().zip(&mut *keys).zip(&mut *columns) {
                // A trace that has reached the batch has `IN_BATCH` set, and so is out of range.
                if let Some(untried) = queue.untried.get(*entry as usize) {
                    columns[row] = untried.trailing_zeros() as u8;
                    *key = with_top_digit(*key, untried.trailing_zeros());
                    *entry = parents[*entry as usize];
                }
            }
        }
        for ((key, entry), index) in keys.iter_mut().zip(&*entries).zip(0..) {
            *key = with_top_digit(*key, entry ^ IN_BATCH) >> INDEX_BITS << INDEX_BITS | index;
        }
        keys.sort_unstable();
        for tied in keys
            .chunk_by_mut(|a, b| a >> INDEX_BITS == b >> INDEX_BITS)
            .filter(|tied| tied.len() > 1)
        {
            tied.sort_unstable_by_key(|&key| columns[index_of(key)]);
        }
        self.next = 0;
    }

    /// Writes the next solution to `columns`, if one is left.
    #[inline]
    pub fn pop_into(&mut self, batch: &[Prefix], columns: &mut [usize]) -> Option<()> {
        let key = *self.keys.get(self.next)?;
        self.next += 1;
        let (above, swept) =
            (&batch[(key >> TOP_DIGIT) as usize].columns, &self.columns[index_of(key)]);
        let both: Columns = std::array::from_fn(|row| above[row] | swept[row]);
        columns.iter_mut().zip(both).for_each(|(column, byte)| *column = byte.into());
        Some(())
    }
}

#[inline]
fn with_top_digit(key: Key, digit: u32) -> Key {
    Key::from(digit) << TOP_DIGIT | key >> DIGIT_BITS
}

#[inline]
fn index_of(key: Key) -> usize {
    (key % (1 << INDEX_BITS)) as usize
}
