//! Solves the last rows under a batch of prefixes, a row at a time and a vector of prefixes at once.
//!
//! Plain backtracking spends its time on mispredicted branches. This has almost none:
//!
//! ```text
//! for each open row but the last:
//!     for each vector of entries in the row's queue:
//!         put a queen on each entry's lowest untried column
//!         entries with more columns to try  → the back of this row's queue
//!         children that may yet be finished → the next row's queue
//! ```
//!
//! The entries that reach the last row are the solutions, out of order. Each carries its columns in
//! a [`key`], by which they are then sorted.

mod key;
mod plain;
mod queue;
mod row;

use fearless_simd::{Level, SimdIntElement, dispatch};

use super::prefix::{Prefix, Prefixes};
use crate::method::MAX_SWEPT_SIZE;
pub use key::MAX_PREFIXES;
use queue::{Entry, Queue};

/// What a lane holds, with a bit for each column of the board.
pub trait Word: SimdIntElement + Into<u32> {
    /// The low bits of `wide`.
    #[inline(always)]
    fn of(wide: u32) -> Self {
        (wide & u32::MAX >> (32 - Self::BITS)).try_into().unwrap_or_default()
    }
}

impl Word for u16 {}
impl Word for u32 {}

/// The batch needed more room than it was given.
pub struct Overflow;

/// The sweep on lanes of the type `W`.
#[derive(Debug, Default)]
pub struct Sweep<W> {
    /// For the row that is being swept, and for the next. A run leaves its solutions in the first.
    queues: [Queue<W>; 2],
    /// For each solution, the top bits of its key, and in the bits of [`PLACE`] its place in the queue.
    order: Vec<u64>,
}

const PLACE: u64 = u16::MAX as u64;

/// The solutions that a run found, and the queens that it placed.
pub struct Tally {
    pub solutions: usize,
    pub placements: usize,
}

impl<W: Word> Sweep<W> {
    /// The most open rows under a prefix. The last needs no digit.
    pub fn max_rows(&self) -> usize {
        key::digits::<W>().count() + 1
    }

    /// Solves `batch`, which came from `prefixes`, in queues of `room` entries. If there are
    /// `columns`, they become those of the solutions, in order and end to end.
    pub fn run(
        &mut self,
        level: Level,
        prefixes: &Prefixes,
        batch: &[Prefix],
        room: usize,
        columns: Option<&mut Vec<usize>>,
    ) -> Result<Tally, Overflow> {
        debug_assert!(room < PLACE as usize / 2 && batch.len() <= MAX_PREFIXES);
        debug_assert!(batch.is_sorted_by(|a, b| a.depth >= b.depth));
        if cfg!(unoptimised) || level.is_fallback() {
            return plain::run(prefixes, batch, room, columns);
        }
        self.queues.iter_mut().for_each(|queue| queue.reset(room));
        let (rows, mut digits, mut placements) = (&prefixes.rows, key::digits::<W>(), 0);
        let mut waiting = batch.len();
        for depth in batch.last().map_or(rows.len(), |prefix| prefix.depth)..rows.len() {
            while waiting > 0 && batch[waiting - 1].depth == depth {
                waiting -= 1;
                self.queues[0].admit(&batch[waiting], waiting)?;
            }
            if depth + 1 < rows.len() {
                let digit = digits.next().expect("a prefix leaves at most `max_rows`");
                let (rows, queues) = (&rows[depth..], &mut self.queues);
                placements += dispatch!(level, simd => row::fill(simd, rows, digit, queues))?;
                self.queues.swap(0, 1);
            }
        }
        let solutions = self.queues[0].len;
        if let Some(columns) = columns.filter(|_| solutions > 0) {
            self.write(level, prefixes, batch, columns);
        }
        Ok(Tally { solutions, placements })
    }

    /// Sorts the solutions in the first queue, and unpacks their keys into `columns`.
    fn write(&mut self, level: Level, from: &Prefixes, batch: &[Prefix], columns: &mut Vec<usize>) {
        let Self { queues: [queue, _], order } = self;
        let (solutions, size) = (queue.len, from.board.size());
        let Entry { key: [first, second, third], untried, .. } = queue.arrays(queue.room);
        let place = |word: u64| (word & PLACE) as usize;
        let key = |at: usize| [first[at].into(), second[at].into(), third[at].into()];
        let top_bits = |[first, second, third]: [u32; 3]| {
            let join = |high: u64, low| high << W::BITS | u64::from(low);
            let two = join(first.into(), second);
            if W::BITS < 32 { join(join(two, third), 0) } else { two }
        };
        // Single words sort twice as fast as whole keys, and seldom tie.
        order.clear();
        order.extend((0..solutions).map(|at| top_bits(key(at)) & !PLACE | at as u64));
        order.sort_unstable();
        for tied in order.chunk_by_mut(|a, b| a ^ b <= PLACE).filter(|tied| tied.len() > 1) {
            tied.sort_unstable_by_key(|&word| key(place(word)));
        }

        // By row: where its digit is, so that all the rows can be read by vector operations.
        let (mut shifts, mut masks) = ([0; MAX_SWEPT_SIZE], [[0; MAX_SWEPT_SIZE]; key::WORDS]);
        let [swept @ .., last] = &from.rows[batch[batch.len() - 1].depth..] else { return };
        for (open, digit) in swept.iter().zip(key::digits::<W>()) {
            shifts[open.row as usize] = digit.shift;
            masks[digit.word][open.row as usize] = (W::BITS as u32 - 1) << digit.shift;
        }
        // Each solution gets `W::BITS` rows, and the next overwrites those that are too many.
        columns.resize(solutions * size + W::BITS, 0);
        let (all, order) = (&mut columns[..], &order[..]);
        dispatch!(level, _ => for (index, &word) in order.iter().enumerate() {
            let (key, columns) = (key(place(word)), &mut all[index * size..][..W::BITS]);
            let above = batch[(key[0] >> key::index_shift::<W>()) as usize].columns;
            let mut words = [0; MAX_SWEPT_SIZE];
            for row in 0..W::BITS {
                let digit = key[0] & masks[0][row] | key[1] & masks[1][row] | key[2] & masks[2][row];
                words[row] = digit >> shifts[row] | u32::from(above[row]);
            }
            (0..W::BITS).for_each(|row| columns[row] = words[row] as usize);
            columns[last.row as usize] = untried[place(word)].into().trailing_zeros() as usize;
        });
        columns.truncate(solutions * size);
    }
}

impl<W: Word> Clone for Sweep<W> {
    /// It is all scratch space, so a clone starts empty.
    fn clone(&self) -> Self {
        Self::default()
    }
}
