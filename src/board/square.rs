//! Squares, the lines through them, and the attack rule.

use itertools::Itertools;

use super::Error;

/// A square of a board of at most [`MAX_SIZE`](super::MAX_SIZE) rows. Ordered by row, then column.
#[derive(Clone, Copy, derive_more::Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[debug("({row}, {column})")]
pub(crate) struct Square {
    pub row: u32,
    pub column: u32,
}

impl Square {
    /// For a row and a column that are known to be on the board.
    #[inline]
    pub fn at(row: usize, column: usize) -> Self {
        Self { row: row as u32, column: column as u32 }
    }

    pub fn on_board(size: usize, (row, column): (usize, usize)) -> Result<Self, Error> {
        if row < size && column < size {
            Ok(Self::at(row, column))
        } else {
            Err(Error::OffBoard { square: (row, column), size })
        }
    }

    #[inline]
    pub fn pair(self) -> (usize, usize) {
        (self.row as usize, self.column as usize)
    }

    /// The number, below `2 * size`, of the diagonal that falls to the right through this square.
    #[inline]
    pub fn falling(self, size: usize) -> u32 {
        size as u32 + self.column - self.row
    }

    /// The number, below `2 * size`, of the diagonal that rises to the right through this square.
    #[inline]
    pub fn rising(self) -> u32 {
        self.row + self.column
    }

    /// Row, column and both diagonals. Two queens attack each other if they share one.
    #[inline]
    pub fn lines(self, size: usize) -> [u32; 4] {
        [self.row, self.column, self.falling(size), self.rising()]
    }

    #[inline]
    pub fn attacks(self, other: Self, size: usize) -> bool {
        self.lines(size).into_iter().zip(other.lines(size)).any(|(mine, theirs)| mine == theirs)
    }

    /// The columns that a queen here attacks in another row.
    #[inline]
    pub fn attacked_in(self, row: u32, size: usize) -> impl Iterator<Item = u32> {
        let distance = self.row.abs_diff(row);
        [self.column.wrapping_sub(distance), self.column, self.column + distance]
            .into_iter()
            .filter(move |&column| column < size as u32)
    }
}

/// Fails at the first of `queens` that an earlier one attacks. It sorts the k queens by each kind of
/// line in turn, so it takes O(k log k) time at any board size.
pub(crate) fn check_no_attacks(queens: &[Square], size: usize) -> Result<(), Error> {
    let clashes = (0..4).flat_map(|direction| {
        // The line in the high half of a word and the index in the low half. That sorts three times as
        // fast as a pair.
        let key =
            |(queen, index): (&Square, u64)| u64::from(queen.lines(size)[direction]) << 32 | index;
        let neighbours = queens.iter().zip(0..).map(key).sorted_unstable().tuple_windows();
        let on_one_line = neighbours.filter(|(a, b)| a >> 32 == b >> 32);
        on_one_line.map(|(earlier, later)| (later as u32, earlier as u32))
    });
    clashes.min().map_or(Ok(()), |(later, earlier)| {
        Err(Error::clash(queens[later as usize], queens[earlier as usize]))
    })
}
