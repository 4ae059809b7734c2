//! A board whose queens can be put down and lifted in a few operations, at any size.

use crate::board::{Board, Square};
use crate::support::bits::{BitSet, Group};

/// A *filling* is a way to put queens in all the open rows. Over 2 to this power could never be listed.
const COUNTLESS_BITS: f64 = 50.0;

#[derive(Clone, Debug)]
pub struct Position {
    pub size: usize,
    /// The queens besides the board's own, in no order.
    pub queens: Vec<Square>,
    /// The open rows and the open columns, in no order once a queen has moved. No group is empty.
    pub rows: Vec<u32>,
    pub columns: Vec<Group>,
    /// The diagonals that hold a queen, the board's own included.
    falling: BitSet,
    rising: BitSet,
    /// The blocked columns, row by row.
    blocked: Vec<Group>,
    /// Where each row begins in `blocked`, up to the last row with a block, and then where that ends.
    blocked_starts: Vec<usize>,
}

impl Position {
    /// The board with `queens` on some of its free squares.
    pub fn new(board: &Board, queens: &[Square]) -> Self {
        let size = board.size();
        let mut lines = [
            BitSet::full(size),
            BitSet::full(size),
            BitSet::empty(2 * size),
            BitSet::empty(2 * size),
        ];
        for queen in board.queen_squares().iter().chain(queens) {
            lines.iter_mut().zip(queen.lines(size)).for_each(|(set, line)| set.flip(line));
        }
        let [open_rows, open_columns, falling, rising] = lines;

        let (mut blocked, mut blocked_starts) = (Vec::new(), Vec::new());
        let is_same_group =
            |a: &Square, b: &Square| a.row == b.row && a.column / u64::BITS == b.column / u64::BITS;
        for squares in board.blocked_squares().chunk_by(is_same_group) {
            blocked_starts.resize(squares[0].row as usize + 1, blocked.len());
            let bits = squares.iter().map(|square| Group::of(square.column).bits).sum();
            blocked.push(Group { bits, ..Group::of(squares[0].column) });
        }
        blocked_starts.push(blocked.len());

        let room = size - board.num_queens_placed();
        let (mut own, mut rows) = (Vec::with_capacity(room), Vec::with_capacity(room));
        own.extend(queens);
        open_rows.members().for_each(|row| rows.push(row));
        let columns = open_columns.groups().collect();
        Self { size, queens: own, rows, columns, falling, rising, blocked, blocked_starts }
    }

    pub fn open_columns(&self) -> impl Iterator<Item = u32> {
        self.columns.iter().flat_map(|group| group.members())
    }

    pub fn has_blocks(&self) -> bool {
        !self.blocked.is_empty()
    }

    /// Those of `columns` where no block and no diagonal keeps a queen out of `row`.
    #[inline(always)]
    pub fn admitted_in_row(&self, row: u32, columns: Group) -> Group {
        let first = Square { row, column: columns.first };
        let attacked =
            self.falling.window(first.falling(self.size)) | self.rising.window(first.rising());
        Group { bits: columns.bits & !attacked & !self.blocked_bits(row, columns), ..columns }
    }

    /// The same for some `rows` of one column.
    pub fn admitted_in_column(&self, column: u32, rows: Group) -> Group {
        let first = Square { row: rows.first, column };
        // The falling diagonals' numbers decrease down a column, so their window is read backwards.
        let highest = first.falling(self.size);
        let falling =
            self.falling.window(highest.saturating_sub(63)) << 63_u32.saturating_sub(highest);
        let mut bits = rows.bits & !(falling.reverse_bits() | self.rising.window(first.rising()));
        if self.has_blocks() {
            let blocked = Group { bits, ..rows }
                .members()
                .filter(|&row| self.is_blocked(Square { row, column }));
            bits ^= blocked.map(|row| Group::of(row).bits).sum::<u64>();
        }
        Group { bits, ..rows }
    }

    /// Whether no block and no diagonal keeps a queen off `square`.
    #[inline(always)]
    pub fn admits(&self, square: Square) -> bool {
        !(self.falling.contains(square.falling(self.size)) | self.rising.contains(square.rising()))
            && !self.is_blocked(square)
    }

    #[inline(always)]
    fn is_blocked(&self, square: Square) -> bool {
        self.blocked_bits(square.row, Group::of(square.column)) != 0
    }

    #[inline(always)]
    fn blocked_bits(&self, row: u32, columns: Group) -> u64 {
        let Some(&[start, end, ..]) = self.blocked_starts.get(row as usize..) else { return 0 };
        let in_row = &self.blocked[start..end];
        let found = in_row.binary_search_by_key(&columns.first, |group| group.first);
        found.map_or(0, |index| in_row[index].bits & columns.bits)
    }

    /// The free squares of an open row.
    pub fn free_in_row(&self, row: u32) -> impl Iterator<Item = Square> {
        let columns =
            self.columns.iter().flat_map(move |&group| self.admitted_in_row(row, group).members());
        columns.map(move |column| Square { row, column })
    }

    /// Whether there seem to be more ways to fill the open rows than could ever be listed.
    pub fn has_countless_fillings(&self) -> bool {
        self.bits_per_row().sum::<f64>() > COUNTLESS_BITS
    }

    /// Whether [`Self::has_countless_fillings`] could hold with more queens or blocks. A row with
    /// few free squares lowers the estimate until it is filled, so this leaves such rows out.
    pub fn may_get_countless_fillings(&self) -> bool {
        self.bits_per_row().filter(|&bits| bits > 0.0).sum::<f64>() > COUNTLESS_BITS
    }

    /// For each open row, log₂ of the factor by which it seems to multiply the number of fillings.
    ///
    /// An empty board has about (n / 7)ⁿ solutions (Simkin, 2021). So each row is taken to multiply
    /// the count by a seventh of its free squares.
    fn bits_per_row(&self) -> impl Iterator<Item = f64> {
        /// Counting no further keeps this quick on a huge board, and errs on the low side.
        const MAX_COUNTED: usize = 32;
        const SQUARES_PER_FACTOR: f64 = 7.0;
        let free = |&row: &u32| self.free_in_row(row).take(MAX_COUNTED).count() as f64;
        self.rows.iter().map(move |row| libm::log2(free(row) / SQUARES_PER_FACTOR))
    }

    /// Puts a queen in `rows[row_index]`, on a free `column` of `columns[group_index]`.
    #[inline(always)]
    pub fn place(&mut self, row_index: usize, group_index: usize, column: u32) {
        let queen = Square { row: self.rows.swap_remove(row_index), column };
        debug_assert!(
            self.admits(queen) && self.columns[group_index].members().any(|open| open == column)
        );
        self.columns[group_index].bits ^= Group::of(column).bits;
        if self.columns[group_index].bits == 0 {
            self.columns.swap_remove(group_index);
        }
        self.flip_diagonals(queen);
        self.queens.push(queen);
    }

    /// Puts `queens` in all the open rows.
    pub fn fill(&mut self, queens: &[Square]) {
        debug_assert_eq!(queens.len(), self.rows.len());
        self.rows.clear();
        self.columns.clear();
        queens.iter().for_each(|&queen| self.flip_diagonals(queen));
        self.queens.extend(queens);
    }

    /// Lifts `queens[index]`, and returns her square. Her row becomes the last of `rows`.
    pub fn lift(&mut self, index: usize) -> Square {
        let queen = self.queens.swap_remove(index);
        self.flip_diagonals(queen);
        self.rows.push(queen.row);
        match self.group_of(queen.column) {
            Some(index) => self.columns[index].bits |= Group::of(queen.column).bits,
            None => self.columns.push(Group::of(queen.column)),
        }
        queen
    }

    /// The index among `columns` of the group that `column` belongs in.
    pub fn group_of(&self, column: u32) -> Option<usize> {
        let first = Group::of(column).first;
        self.columns.iter().position(|group| group.first == first)
    }

    /// Lets two of `queens` trade columns, if the position admits both on their new squares.
    #[inline(always)]
    pub fn try_trade(&mut self, a: usize, b: usize) {
        let old = [self.queens[a], self.queens[b]];
        let new = [
            Square { column: old[1].column, ..old[0] },
            Square { column: old[0].column, ..old[1] },
        ];
        // The two queens need not be lifted first: none of these four squares is on a diagonal of
        // another. If `a` is `b`, her own diagonals refuse the trade.
        if self.admits(new[0]) && self.admits(new[1]) {
            old.into_iter().chain(new).for_each(|queen| self.flip_diagonals(queen));
            [self.queens[a], self.queens[b]] = new;
        }
    }

    #[inline(always)]
    fn flip_diagonals(&mut self, queen: Square) {
        self.falling.flip(queen.falling(self.size));
        self.rising.flip(queen.rising());
    }
}

/// Sets the column of each of the queens' rows.
pub fn write<'a>(queens: impl IntoIterator<Item = &'a Square>, columns: &mut [usize]) {
    for (row, column) in queens.into_iter().map(|queen| queen.pair()) {
        columns[row] = column;
    }
}

/// The tuple of columns of `board` with `queens` added. A row without a queen has 0.
pub fn columns_of(board: &Board, queens: &[Square]) -> Vec<usize> {
    let mut columns = vec![0; board.size()];
    write(board.queen_squares().iter().chain(queens), &mut columns);
    columns
}
