//! A board whose queens can be put down and lifted in a few operations, at any size.

use hashbrown::HashMap;

use crate::board::{Board, Square};
use crate::support::bits::{BitSet, Group};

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
    /// The bits of the blocked columns, by row and by the first column of their group.
    pub blocked: HashMap<(u32, u32), u64>,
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

        let key = |square: &Square| (square.row, Group::of(square.column).first);
        let bit = |square: &Square| Group::of(square.column).bits;
        let groups = board.blocked_squares().chunk_by(|a, b| key(a) == key(b));
        let blocked = groups.map(|group| (key(&group[0]), group.iter().map(bit).sum())).collect();

        let room = size - board.num_queens_placed();
        let (mut own, mut rows) = (Vec::with_capacity(room), Vec::with_capacity(room));
        own.extend(queens);
        open_rows.members().for_each(|row| rows.push(row));
        let columns = open_columns.groups().collect();
        Self { size, queens: own, rows, columns, falling, rising, blocked }
    }

    pub fn open_columns(&self) -> impl Iterator<Item = u32> {
        self.columns.iter().flat_map(|group| group.members())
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
        if !self.blocked.is_empty() {
            let is_blocked = |&row: &u32| self.blocked_bits(row, Group::of(column)) != 0;
            let blocked = Group { bits, ..rows }.members().filter(is_blocked);
            bits ^= blocked.map(|row| Group::of(row).bits).sum::<u64>();
        }
        Group { bits, ..rows }
    }

    /// Whether no block and no diagonal keeps a queen off `square`.
    #[inline(always)]
    pub fn admits(&self, square: Square) -> bool {
        !(self.falling.contains(square.falling(self.size)) | self.rising.contains(square.rising()))
            && self.blocked_bits(square.row, Group::of(square.column)) == 0
    }

    #[inline(always)]
    fn blocked_bits(&self, row: u32, columns: Group) -> u64 {
        self.blocked.get(&(row, columns.first)).map_or(0, |bits| bits & columns.bits)
    }

    /// The free squares of an open row.
    pub fn free_in_row(&self, row: u32) -> impl Iterator<Item = Square> {
        let columns =
            self.columns.iter().flat_map(move |&group| self.admitted_in_row(row, group).members());
        columns.map(move |column| Square { row, column })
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

    #[inline(always)]
    fn flip_diagonals(&mut self, queen: Square) {
        self.falling.flip(queen.falling(self.size));
        self.rising.flip(queen.rising());
    }
}

/// Sets the column of each of the queens' rows.
pub fn write(queens: impl IntoIterator<Item = Square>, columns: &mut [usize]) {
    for (row, column) in queens.into_iter().map(|queen| queen.pair()) {
        columns[row] = column;
    }
}

/// The tuple of columns of `board` with `queens` added. A row without a queen has 0.
pub fn columns_of(board: &Board, queens: &[Square]) -> Vec<usize> {
    let mut columns = vec![0; board.size()];
    write(board.queen_squares().iter().chain(queens).copied(), &mut columns);
    columns
}
