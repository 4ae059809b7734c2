//! Counts the symmetry classes of an empty board without listing them.
//!
//! By Burnside's lemma, their number is the average, over the eight symmetries, of the number of
//! solutions that each leaves unchanged. The identity leaves all, a reflection none, and the turns
//! few enough to list.

use crate::method::MAX_JOINED_SIZE;
use crate::search::depth_first;
use crate::support::bits::ones;

/// The classes of a board with `solutions` in all, for a size from 2 to [`MAX_JOINED_SIZE`].
pub fn count_classes(size: usize, solutions: u128) -> u128 {
    debug_assert!((2..=MAX_JOINED_SIZE).contains(&size));
    let extensions = |&top: &Twins| ones(top.open).filter_map(move |column| top.extend(column));
    let unchanged_by_half_turn = depth_first(Twins::none(size), extensions, |top| top.open == 0);
    // Each counts for the half turn, and some for both quarter turns too.
    let turns = unchanged_by_half_turn.map(|top| if top.survives_quarter_turns() { 3 } else { 1 });
    (solutions + turns.sum::<u128>()) / 8
}

/// The queens of the top rows, each with a twin that is a half turn away.
#[derive(Clone, Copy)]
struct Twins {
    /// The last row, and the last column.
    last: u8,
    /// How many of the top rows have a queen.
    rows: u8,
    /// By row, for the twins too.
    columns: [u8; MAX_JOINED_SIZE],
    /// The columns without a queen, as bits.
    open: u64,
    /// The diagonals that they hold, by distance from the centre, which is the same for twins.
    falling: u32,
    rising: u32,
}

impl Twins {
    /// No twins yet. Twins on a column or diagonal through the centre would attack each other, so those
    /// start out taken. On an odd board, the middle row's queen is on the centre, as its own twin.
    fn none(size: usize) -> Self {
        let (last, middle) = (size as u8 - 1, size as u8 / 2);
        let open = ((1 << size) - 1) ^ (size as u64 % 2) << middle;
        Self { last, rows: 0, columns: [middle; _], open, falling: 1, rising: 1 }
    }

    #[inline]
    fn extend(mut self, column: u32) -> Option<Self> {
        let (row, column, last) = (self.rows, column as u8, self.last);
        let (falling, rising) = (1 << row.abs_diff(column), 1 << (row + column).abs_diff(last));
        if self.falling & falling != 0 || self.rising & rising != 0 {
            return None;
        }
        for (row, column) in [(row, column), (last - row, last - column)] {
            self.columns[usize::from(row)] = column;
            self.open ^= 1 << column;
        }
        let (falling, rising) = (self.falling | falling, self.rising | rising);
        Some(Self { rows: row + 1, falling, rising, ..self })
    }

    fn survives_quarter_turns(&self) -> bool {
        let column = |row: u8| self.columns[usize::from(row)];
        (0..self.rows).all(|row| column(column(row)) == self.last - row)
    }
}
