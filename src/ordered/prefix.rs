//! The prefixes of a small board: tuples of columns, with their attacks as bit masks.

use std::num::NonZero;

use crate::board::Board;
use crate::method::MAX_SWEPT_SIZE;

/// The column of each row's queen, and 0 for a row that has none.
pub type Columns = [u8; MAX_SWEPT_SIZE];

#[derive(Clone, Copy, Debug)]
pub struct OpenRow {
    pub row: u32,
    /// The columns that the board's own queens and blocks leave free.
    pub allowed: u32,
}

/// The board's open rows, top to bottom.
pub fn open_rows(board: &Board) -> Vec<OpenRow> {
    let open_row = |row| {
        let closed = board.closed_columns(row).fold(0, |mask, column| mask | 1 << column);
        OpenRow { row, allowed: every_column(board) & !closed }
    };
    let mut rows = Vec::with_capacity(board.size());
    rows.extend(board.open_rows().map(open_row));
    rows
}

fn every_column(board: &Board) -> u32 {
    assert!(board.size() <= MAX_SWEPT_SIZE);
    ((1_u64 << board.size()) - 1) as u32
}

/// A prefix, and the columns of its next open row that are still to try. As an iterator, it gives
/// those columns from left to right.
#[derive(Clone, Copy, Debug)]
pub struct Prefix {
    pub columns: Columns,
    /// How many of the board's open rows it fills, which is never all.
    pub depth: usize,
    /// The columns without a queen.
    pub open: u32,
    /// The squares of the next open row that are attacked from above left, and from above right.
    pub falling: u32,
    pub rising: u32,
    pub untried: u32,
}

impl Prefix {
    /// The prefix with no queens but the board's. `rows` are its open rows, and not empty.
    pub fn empty(board: &Board, rows: &[OpenRow]) -> Self {
        let (open, untried) = (every_column(board), rows[0].allowed);
        let mut prefix = Self { columns: [0; _], depth: 0, open, falling: 0, rising: 0, untried };
        for queen in board.queen_squares() {
            prefix.columns[queen.row as usize] = queen.column as u8;
            prefix.open &= !(1 << queen.column);
        }
        prefix
    }

    /// With a queen in `column` of the next open row, which is not the last.
    #[inline]
    pub fn extended(&self, column: u32, rows: &[OpenRow]) -> Self {
        let (row, next, queen) = (rows[self.depth].row, rows[self.depth + 1], 1 << column);
        let mut columns = self.columns;
        columns[row as usize] = column as u8;
        let open = self.open ^ queen;
        let falling = (self.falling | queen) << (next.row - row);
        let rising = (self.rising | queen) >> (next.row - row);
        let untried = open & next.allowed & !(falling | rising);
        Self { columns, depth: self.depth + 1, open, falling, rising, untried }
    }

    /// Gives away half of the untried columns, rounded up.
    pub fn split_off_later_half(&mut self) -> Self {
        let mut later = *self;
        later.by_ref().take(self.len() / 2).for_each(drop);
        self.untried ^= later.untried;
        later
    }

    /// Whether `columns` has the same queens in the rows that this prefix fills.
    pub fn begins<C: Copy + Into<usize>>(&self, columns: &[C], rows: &[OpenRow]) -> bool {
        let is_same = |open: &OpenRow| {
            columns[open.row as usize].into() == usize::from(self.columns[open.row as usize])
        };
        rows[..self.depth].iter().all(is_same)
    }

    pub fn to_board(self, board: &Board, rows: &[OpenRow]) -> Board {
        board.filled_above(rows[self.depth].row as usize, &self.columns.map(usize::from))
    }
}

impl Iterator for Prefix {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        let column = NonZero::new(self.untried)?.trailing_zeros();
        self.untried ^= 1 << column;
        Some(column)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.untried.count_ones() as usize;
        (left, Some(left))
    }
}

impl ExactSizeIterator for Prefix {}

#[cfg(feature = "rayon")]
impl crate::support::split::Split for Prefix {
    fn split(&mut self) -> Option<Self> {
        (self.untried != 0).then(|| self.split_off_later_half())
    }
}
