//! The top rows of a narrow board: a tuple of columns, with its attacks as bit masks.

use crate::board::Board;

/// The widest board whose row fits one lane.
pub const MAX_WIDTH: usize = u32::BITS as usize;

/// The column of each row's queen, and 0 for a row that has none.
pub type Columns = [u8; MAX_WIDTH];

/// A board as one mask for each open row.
#[derive(Clone, Debug)]
pub struct Rules {
    pub board: Board,
    /// Top to bottom.
    pub rows: Vec<OpenRow>,
}

#[derive(Clone, Copy, Debug)]
pub struct OpenRow {
    pub row: u32,
    /// The columns that the board's own queens and blocks leave free.
    pub allowed: u32,
}

impl Rules {
    pub fn new(board: &Board) -> Self {
        let open_row = |row| {
            let closed = board.closed_columns(row).fold(0, |mask, column| mask | 1 << column);
            OpenRow { row, allowed: every_column(board) & !closed }
        };
        let mut rows = Vec::with_capacity(board.size());
        rows.extend(board.open_rows().map(open_row));
        Self { board: board.clone(), rows }
    }

    /// The prefix with no queens but the board's.
    pub fn start(&self) -> Prefix {
        let open = every_column(&self.board);
        let mut start = Prefix { columns: [0; MAX_WIDTH], depth: 0, open, falling: 0, rising: 0 };
        for queen in self.board.queen_squares() {
            start.columns[queen.row as usize] = queen.column as u8;
            start.open &= !(1 << queen.column);
        }
        start
    }

    #[inline]
    pub fn rows_left(&self, prefix: &Prefix) -> usize {
        self.rows.len() - prefix.depth
    }

    /// The prefixes that are one open row longer.
    #[inline]
    pub fn extensions(&self, prefix: &Prefix) -> Extensions {
        let OpenRow { row, allowed } = self.rows[prefix.depth];
        let gap = self.rows.get(prefix.depth + 1).map_or(0, |next| next.row - row);
        Extensions { prefix: *prefix, row, gap, untried: prefix.free_columns() & allowed }
    }

    pub fn board_of(&self, prefix: &Prefix) -> Board {
        let end = self.rows.get(prefix.depth).map_or(self.board.size(), |next| next.row as usize);
        self.board.filled_above(end, &prefix.columns.map(usize::from))
    }
}

fn every_column(board: &Board) -> u32 {
    ((1_u64 << board.size()) - 1) as u32
}

#[derive(Clone, Copy, Debug)]
pub struct Prefix {
    pub columns: Columns,
    /// How many of the board's open rows are filled.
    pub depth: usize,
    /// The columns without a queen.
    pub open: u32,
    /// The squares of the next open row that are attacked from above left, and from above right.
    pub falling: u32,
    pub rising: u32,
}

impl Prefix {
    #[inline]
    pub fn free_columns(&self) -> u32 {
        self.open & !(self.falling | self.rising)
    }
}

/// One level of the nest: `prefix` with each untried column of the next open row, left to right.
#[derive(Clone, Copy, Debug)]
pub struct Extensions {
    pub prefix: Prefix,
    pub untried: u32,
    row: u32,
    /// Rows from this open row to the next.
    gap: u32,
}

impl Extensions {
    #[inline]
    pub fn none(prefix: &Prefix) -> Self {
        Self { prefix: *prefix, untried: 0, row: 0, gap: 0 }
    }

    /// Skips the columns left of the one that `solution` has in this row.
    pub fn skip_to(&mut self, solution: &[usize]) {
        self.untried &= u32::MAX << solution[self.row as usize];
    }
}

impl Iterator for Extensions {
    type Item = Prefix;

    #[inline]
    fn next(&mut self) -> Option<Prefix> {
        let column = std::num::NonZero::new(self.untried)?.trailing_zeros();
        let queen = 1 << column;
        self.untried ^= queen;
        let Prefix { mut columns, depth, open, falling, rising } = self.prefix;
        columns[self.row as usize] = column as u8;
        let (falling, rising) = ((falling | queen) << self.gap, (rising | queen) >> self.gap);
        Some(Prefix { columns, depth: depth + 1, open: open ^ queen, falling, rising })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.untried.count_ones() as usize;
        (left, Some(left))
    }
}

impl ExactSizeIterator for Extensions {}
