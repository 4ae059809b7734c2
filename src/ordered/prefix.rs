//! The prefixes of a small board: tuples of columns, with their attacks as bit masks.

use super::nest::Nest;
use super::rest::Rest;
use crate::board::Board;
use crate::method::MAX_SWEPT_SIZE;
use crate::support::split::Split;
use crate::support::step::Step;

/// The prefixes that leave at most `rows_left` open rows, in order. A step looks at one prefix.
#[derive(Clone, Debug)]
pub struct Prefixes {
    pub board: Board,
    /// Top to bottom.
    pub rows: Vec<OpenRow>,
    /// At least 1, which is where it starts. Then each prefix that is found has just one solution.
    pub rows_left: usize,
    /// Each level extends the prefix that the one outside it gave last.
    pub nest: Nest<Prefix>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct OpenRow {
    pub row: u32,
    /// The columns that the board's own queens and blocks leave free.
    pub allowed: u32,
}

impl Prefixes {
    /// For a board with two open rows or more.
    pub fn new(board: &Board) -> Self {
        assert!(board.size() <= MAX_SWEPT_SIZE && board.open_row_count() >= 2);
        let all = u32::MAX >> (MAX_SWEPT_SIZE - board.size());
        let closed = |row| board.closed_columns(row).fold(0, |mask, column| mask | 1 << column);
        let mut rows = Vec::with_capacity(board.size());
        rows.extend(board.open_rows().map(|row| OpenRow { row, allowed: all & !closed(row) }));
        let mut empty = Prefix { open: all, ..Prefix::default() };
        for queen in board.queen_squares() {
            empty.columns[queen.row as usize] = queen.column as u8;
            empty.open ^= 1 << queen.column;
        }
        let mut nest = Nest::with_capacity(rows.len());
        empty.move_down(&rows);
        // The sweep would find a row or column without a free square again under every prefix.
        let reached = rows.iter().fold(0, |columns, open| columns | open.allowed);
        if reached == empty.open && rows.iter().all(|open| open.allowed != 0) {
            nest.enter(empty);
        }
        Self { board: board.clone(), rows, rows_left: 1, nest }
    }

    /// Starts just past `last`, which solves the board.
    pub fn after(board: &Board, last: &[usize]) -> Self {
        let mut prefixes = Self::new(board);
        let Self { rows, nest, .. } = &mut prefixes;
        // The last open row has no other column to try.
        for open in &rows[..rows.len() - 1] {
            let row = open.row as usize;
            let prefix = nest.find(|prefix| usize::from(prefix.columns[row]) == last[row]);
            let mut prefix = prefix.expect("a solution's queens are on free squares");
            if prefix.depth + 1 < rows.len() {
                prefix.move_down(rows);
                nest.enter(prefix);
            }
        }
        prefixes
    }

    /// All that is under the prefixes still to come.
    pub fn rest(&self) -> Rest {
        let levels = self.nest.levels().iter().filter(|prefix| prefix.untried != 0);
        let path = levels.clone().next_back().map_or([0; _], |prefix| prefix.columns);
        let columns = |untried: u32| untried.trailing_zeros()..untried.bit_width();
        let untried = levels.map(|prefix| (prefix.row, columns(prefix.untried)));
        Rest::new(&self.board, &path.map(usize::from), untried.collect())
    }
}

impl Iterator for Prefixes {
    type Item = Step<Prefix>;

    #[inline(always)]
    fn next(&mut self) -> Option<Step<Prefix>> {
        let mut prefix = self.nest.next()?;
        prefix.move_down(&self.rows);
        if self.rows.len() - prefix.depth <= self.rows_left {
            return Some((prefix.untried != 0).then_some(prefix).into());
        }
        self.nest.enter(prefix);
        Some(Step::Working)
    }
}

impl Split for Prefixes {
    fn split(&mut self) -> Option<Self> {
        Some(Self { nest: self.nest.split()?, ..self.clone() })
    }
}

/// The column of each row's queen, and 0 for a row that has none.
pub type Columns = [u8; MAX_SWEPT_SIZE];

/// A prefix, and the columns of `row` that are still to try. As an iterator, it gives the prefixes
/// with a queen on one of those, from left to right.
#[derive(Clone, Copy, Debug, Default)]
pub struct Prefix {
    pub columns: Columns,
    /// How many of the board's open rows it fills.
    pub depth: usize,
    row: u32,
    /// The columns without a queen.
    pub open: u32,
    /// The squares of `row` that are attacked from above left, and from above right.
    pub falling: u32,
    pub rising: u32,
    pub untried: u32,
}

impl Prefix {
    /// Moves `row` on to its top open row, with all the free columns there untried.
    #[inline(always)]
    pub fn move_down(&mut self, rows: &[OpenRow]) {
        let OpenRow { row, allowed } = rows[self.depth];
        self.falling <<= row - self.row;
        self.rising >>= row - self.row;
        (self.row, self.untried) = (row, self.open & allowed & !(self.falling | self.rising));
    }
}

impl Iterator for Prefix {
    /// It has yet to [move down](Self::move_down).
    type Item = Self;

    #[inline(always)]
    fn next(&mut self) -> Option<Self> {
        let column = self.untried.lowest_one()?;
        let (queen, mut longer) = (1 << column, Self { depth: self.depth + 1, ..*self });
        self.untried ^= queen;
        // Writing the one byte would stall the copy that follows.
        for (row, held) in (0..MAX_SWEPT_SIZE as u8).zip(&mut longer.columns) {
            *held |= if row == self.row as u8 { column as u8 } else { 0 };
        }
        longer.open ^= queen;
        longer.falling |= queen;
        longer.rising |= queen;
        Some(longer)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.untried.count_ones() as usize;
        (left, Some(left))
    }
}

impl ExactSizeIterator for Prefix {}

impl Split for Prefix {
    /// Gives away half of the untried columns, rounded up.
    fn split(&mut self) -> Option<Self> {
        let mut later = Some(*self).filter(|prefix| prefix.untried != 0)?;
        later.by_ref().take(self.len() / 2).for_each(drop);
        self.untried ^= later.untried;
        Some(later)
    }
}
