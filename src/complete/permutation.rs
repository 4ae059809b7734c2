//! A queen in every row and column, some of which may break the other rules.
//!
//! A *fault* is a pair of queens on one diagonal, or the *stray*: a queen on a square that is not
//! free. There is one stray at most. Without her, three rows that are confined to the columns 1 or 2,
//! 2 or 3, and 3 or 1 could never swap their way from one filling to the other.

use super::position::Position;
use crate::board::Square;

/// A swap is refused if the diagonals of its new squares already hold more queens than this. So a
/// diagonal's count fits in a byte, which spares cache misses on a huge board.
const MAX_CROWDING: i64 = u8::MAX as i64 - 2;

#[derive(Clone, Debug)]
pub struct Permutation {
    /// The column of each row's queen, and the row of each column's.
    pub columns: Vec<usize>,
    pub rows: Vec<u32>,
    /// The number of queens on each falling diagonal, and then on each rising one.
    on_diagonal: Vec<u8>,
    /// The number of pairs that share one.
    conflicts: i64,
    stray: Option<Square>,
}

impl Permutation {
    pub fn new(solution: Vec<usize>) -> Self {
        let (rows, on_diagonal) = (vec![0; solution.len()], vec![0; 4 * solution.len()]);
        let mut queens = Self { columns: solution, rows, on_diagonal, conflicts: 0, stray: None };
        (0..queens.rows.len() as u32).for_each(|row| queens.place(queens.in_row(row)));
        queens
    }

    pub fn faults(&self) -> u64 {
        self.conflicts as u64 + u64::from(self.stray.is_some())
    }

    /// Lets the queens of two open rows swap columns, if `tolerates` says yes for each fault that
    /// this adds. `board` has no queen besides its own.
    ///
    /// If a tight line proposed the swap, `proposer` is the row of its queen, and the first row's new
    /// square is the line's. Only such a swap may involve the stray, and only as the other queen. So
    /// whatever proposed a swap can propose the swap back.
    #[inline(always)]
    pub fn try_swap(
        &mut self,
        rows: [u32; 2],
        proposer: Option<u32>,
        board: &Position,
        mut tolerates: impl FnMut() -> bool,
    ) {
        let old @ [a, b] = rows.map(|row| self.in_row(row));
        let new = [Square { column: b.column, ..a }, Square { column: a.column, ..b }];
        let crowding = self.crowding(new);
        let mut added = crowding;
        if self.conflicts > 0 {
            // Two queens on one diagonal swap onto another. `crowding` counts that conflict twice
            // before, and not at all after.
            let is_mutual = a.row.abs_diff(b.row) == a.column.abs_diff(b.column);
            added -= self.crowding(old) - 4 - 2 * i64::from(is_mutual);
        }
        if !(0..added).all(|_| tolerates()) || a == b {
            return;
        }
        let leaving = self.stray.filter(|stray| old.contains(stray));
        let arriving = Some(new[1]).filter(|&square| !board.admits(square));
        let is_allowed = match (proposer, leaving, arriving) {
            (_, None, None) => board.admits(new[0]),
            (None, _, _) => false,
            (Some(row), Some(stray), _) => stray.row != row,
            (Some(_), None, Some(_)) => self.stray.is_none() && tolerates(),
        };
        if is_allowed && crowding <= MAX_CROWDING {
            for diagonal in old.map(|queen| self.diagonals(queen)).as_flattened() {
                self.on_diagonal[*diagonal] -= 1;
            }
            new.into_iter().for_each(|queen| self.place(queen));
            self.conflicts += added;
            self.stray = arriving.or(self.stray.xor(leaving));
        }
    }

    #[inline(always)]
    pub fn in_row(&self, row: u32) -> Square {
        Square { row, column: self.columns[row as usize] as u32 }
    }

    #[inline(always)]
    fn diagonals(&self, square: Square) -> [usize; 2] {
        let size = self.columns.len();
        [square.falling(size) as usize, 2 * size + square.rising() as usize]
    }

    /// The sum of the queens on the four diagonals through `squares`.
    #[inline(always)]
    fn crowding(&self, squares: [Square; 2]) -> i64 {
        let [[a, b], [c, d]] = squares.map(|square| self.diagonals(square));
        let count = |diagonal: usize| i64::from(self.on_diagonal[diagonal]);
        count(a) + count(b) + count(c) + count(d)
    }

    #[inline(always)]
    fn place(&mut self, queen: Square) {
        self.diagonals(queen).into_iter().for_each(|diagonal| self.on_diagonal[diagonal] += 1);
        let (row, column) = queen.pair();
        (self.columns[row], self.rows[column]) = (column, queen.row);
    }
}
