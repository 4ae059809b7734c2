//! Boards, solutions, their symmetries and their errors.

mod error;
mod next_states;
mod solution;
mod square;
mod symmetry;

use std::fmt::Debug;
use std::iter::FusedIterator;
use std::sync::Arc;

use itertools::Itertools;

pub use error::Error;
pub use next_states::NextStates;
pub use solution::Solution;
pub(crate) use square::Square;
pub use symmetry::Symmetries;
pub(crate) use symmetry::is_canonical;

/// The largest board size. One solution of this size takes 800 MB on a 64-bit machine.
pub const MAX_SIZE: usize = 100_000_000;
// The 64 is the spare word at the end of a bit set of diagonals.
const _: () =
    assert!(2 * MAX_SIZE as u64 + 64 <= u32::MAX as u64, "a diagonal's number is a `u32`");

/// A position on the way to a solution: queens that don't attack each other, and blocked squares.
///
/// A blocked square takes no queen and stops no attack. Squares are `(row, column)`, counted from 0
/// with row 0 at the top. A board never changes: each edit returns a new one.
///
/// Memory grows with what is on the board, not with its size. Only [`matrix`](Self::matrix) and
/// `Display` are quadratic. The [guide](crate::guide::text) has the text and serde forms.
///
/// ```
/// use queens::Board;
///
/// let board = Board::new(4).add_queen(0, 1)?;
/// assert!(!board.is_valid_move(1, 2));
/// assert!(board.solutions().eq([[1, 3, 0, 2]]));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use = "a board never changes: each edit returns a new one"]
pub struct Board {
    size: usize,
    /// Sorted, and none attacks another.
    queens: Vec<Square>,
    /// Sorted and distinct, with no queen on any. Shared, so that adding a queen doesn't copy them.
    blocked: Arc<[Square]>,
}

impl Board {
    /// An empty board of `size` rows and columns.
    ///
    /// # Panics
    ///
    /// If `size` is above [`MAX_SIZE`].
    #[track_caller]
    pub fn new(size: usize) -> Self {
        match Self::try_new(size) {
            Ok(board) => board,
            Err(error) => panic!("{error}"),
        }
    }

    /// An empty board of `size` rows and columns.
    ///
    /// # Errors
    ///
    /// If `size` is above [`MAX_SIZE`].
    pub fn try_new(size: usize) -> Result<Self, Error> {
        if size > MAX_SIZE {
            return Err(Error::TooLarge { size });
        }
        Ok(Self { size, queens: Vec::new(), blocked: Arc::default() })
    }

    /// The number of rows, and of columns.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The number of queens on the board.
    pub fn num_queens_placed(&self) -> usize {
        self.queens.len()
    }

    /// The queens' squares, top to bottom.
    pub fn queens(
        &self,
    ) -> impl DoubleEndedIterator<Item = (usize, usize)>
    + ExactSizeIterator
    + FusedIterator
    + Clone
    + Debug {
        // By index, since a slice's iterator has every item in its `Debug`.
        (0..self.queens.len()).map(|index| self.queens[index].pair())
    }

    /// The blocked squares, top to bottom and left to right.
    pub fn blocked(&self) -> impl FusedIterator<Item = (usize, usize)> + Clone + Debug {
        (0..self.blocked.len()).map(|index| self.blocked[index].pair())
    }

    /// All size² squares: `[row][column]` is 1 under a queen, else 0.
    pub fn matrix(&self) -> Vec<Vec<u8>> {
        let mut matrix = vec![vec![0; self.size]; self.size];
        for (row, column) in self.queens() {
            matrix[row][column] = 1;
        }
        matrix
    }

    /// Whether a queen can go on this square: it is on the board, and not blocked, taken or attacked.
    ///
    /// Takes time in proportion to the number of queens on the board.
    pub fn is_valid_move(&self, row: usize, column: usize) -> bool {
        self.check_move(row, column).is_ok()
    }

    /// This board with one more queen. To add many, [`with_queens`](Self::with_queens) is faster.
    ///
    /// # Errors
    ///
    /// If the square is off the board, blocked, taken or attacked.
    pub fn add_queen(&self, row: usize, column: usize) -> Result<Self, Error> {
        Ok(self.with_free_square_taken(self.check_move(row, column)?))
    }

    /// This board without the queen of `row`, if there is one.
    pub fn remove_queen(&self, row: usize) -> Self {
        let mut board = self.clone();
        board.queens.retain(|queen| queen.row as usize != row);
        board
    }

    /// This board with more queens, in O(k log k) time for k queens in all.
    ///
    /// # Errors
    ///
    /// If a square is off the board, blocked, taken or attacked.
    pub fn with_queens(
        &self,
        squares: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, Error> {
        let mut board = self.clone();
        // With more queens than rows, two must clash, so an endless iterator ends in an error too.
        for square in squares.into_iter().take(self.size + 1) {
            board.queens.push(self.check_unblocked(square)?);
        }
        square::check_no_attacks(&board.queens, self.size)?;
        board.queens.sort_unstable();
        Ok(board)
    }

    /// This board with more blocked squares, in O(k log k) time for k of them in all.
    ///
    /// Blocking a square twice is harmless.
    ///
    /// # Errors
    ///
    /// If a square is off the board or holds a queen.
    pub fn with_blocked(
        &self,
        squares: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, Error> {
        let mut blocked = self.blocked.to_vec();
        for square in squares {
            let square = Square::on_board(self.size, square)?;
            if self.queens.binary_search(&square).is_ok() {
                return Err(Error::Occupied { square: square.pair() });
            }
            blocked.push(square);
        }
        blocked.sort();
        blocked.dedup();
        Ok(Self { size: self.size, queens: self.queens.clone(), blocked: blocked.into() })
    }

    /// Whether the board has no queen and no blocked square.
    pub fn is_empty(&self) -> bool {
        self.queens.is_empty() && self.blocked.is_empty()
    }

    /// Whether every row has its queen.
    pub fn is_goal(&self) -> bool {
        self.queens.len() == self.size
    }

    fn check_unblocked(&self, (row, column): (usize, usize)) -> Result<Square, Error> {
        let square = Square::on_board(self.size, (row, column))?;
        if self.blocked.binary_search(&square).is_ok() {
            Err(Error::Blocked { square: (row, column) })
        } else {
            Ok(square)
        }
    }

    fn check_move(&self, row: usize, column: usize) -> Result<Square, Error> {
        let square = self.check_unblocked((row, column))?;
        let attacker = self.queens.iter().find(|queen| queen.attacks(square, self.size));
        attacker.map_or(Ok(square), |&queen| Err(Error::clash(square, queen)))
    }

    /// This board with a queen on `square`, which the caller has checked.
    fn with_free_square_taken(&self, square: Square) -> Self {
        let (above, below) = self.queens.split_at(self.queens.partition_point(|&q| q < square));
        let queens = [above, &[square], below].concat();
        Self { size: self.size, queens, blocked: Arc::clone(&self.blocked) }
    }

    /// Checks that `solution` completes this board.
    pub(crate) fn check_solved_by(&self, solution: &Solution) -> Result<(), Error> {
        if solution.len() != self.size {
            return Err(Error::WrongSize { solution: solution.len(), board: self.size });
        }
        let has_queen = |&(row, column): &(usize, usize)| solution[row] == column;
        if let Some(square) = self.queens().find(|square| !has_queen(square)) {
            return Err(Error::MissingQueen { square });
        }
        self.blocked().find(has_queen).map_or(Ok(()), |square| Err(Error::Blocked { square }))
    }

    /// This board with the rows above `end` filled as in `solution`, which must complete it.
    pub(crate) fn filled_above(&self, end: usize, solution: &[usize]) -> Self {
        let above =
            solution[..end].iter().enumerate().map(|(row, &column)| Square::at(row, column));
        let below = self.queens.iter().copied().skip_while(|queen| (queen.row as usize) < end);
        let queens = above.chain(below).collect();
        Self { size: self.size, queens, blocked: Arc::clone(&self.blocked) }
    }

    fn blocked_in(&self, row: u32) -> &[Square] {
        let from_row = &self.blocked[self.blocked.partition_point(|square| square.row < row)..];
        &from_row[..from_row.partition_point(|square| square.row == row)]
    }

    #[inline]
    pub(crate) fn blocked_squares(&self) -> &[Square] {
        &self.blocked
    }

    pub(crate) fn queen_squares(&self) -> &[Square] {
        &self.queens
    }

    pub(crate) fn open_row_count(&self) -> usize {
        self.size - self.queens.len()
    }

    /// This board seen in a mirror, with its columns from right to left.
    pub(crate) fn mirrored(&self) -> Self {
        let mirror =
            |square: &Square| Square { column: self.size as u32 - 1 - square.column, ..*square };
        let rows = self.blocked.chunk_by(|a, b| a.row == b.row);
        let blocked = rows.flat_map(|row| row.iter().rev().map(mirror)).collect();
        Self { size: self.size, queens: self.queens.iter().map(mirror).collect(), blocked }
    }

    /// The rows without a queen, top to bottom.
    pub(crate) fn open_rows(&self) -> impl Iterator<Item = u32> {
        let mut taken = self.queens.iter().map(|queen| queen.row).peekable();
        (0..self.size as u32).filter(move |row| taken.next_if_eq(row).is_none())
    }

    /// The columns of an open row that are blocked or attacked, in any order and with repeats.
    pub(crate) fn closed_columns(&self, row: u32) -> impl Iterator<Item = u32> {
        let attacked = self.queens.iter().flat_map(move |queen| queen.attacked_in(row, self.size));
        attacked.chain(self.blocked_in(row).iter().map(|square| square.column))
    }
}

impl From<&Solution> for Board {
    fn from(solution: &Solution) -> Self {
        Self::new(solution.len()).filled_above(solution.len(), solution)
    }
}

impl TryFrom<&Board> for Solution {
    type Error = Error;

    /// Fails if a row has no queen.
    fn try_from(board: &Board) -> Result<Self, Error> {
        match board.open_rows().next() {
            Some(row) => Err(Error::EmptyRow { row: row as usize }),
            None => Ok(Self::trusted(board.queens().map(|(_, column)| column).collect_vec())),
        }
    }
}
