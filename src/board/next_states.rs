//! The boards that are one move on.

use std::iter::FusedIterator;
use std::ops::Range;

use super::{Board, Square};
use crate::support::split::Split;

impl Board {
    /// The boards with one more queen in the top empty row, left to right.
    ///
    /// A full board has none. The iterator owns its data, so this method can be handed to a
    /// [search](crate::search) as it is.
    ///
    /// ```
    /// let board = queens::Board::new(4).add_queen(0, 0)?;
    /// let moves: Vec<_> = board.next_states().flat_map(|next| next.queens().last()).collect();
    /// assert_eq!(moves, [(1, 2), (1, 3)]);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn next_states(&self) -> NextStates {
        let Some(row) = self.open_rows().next() else {
            return NextStates { board: Board::new(0), row: 0, columns: 0..0, closed: Vec::new() };
        };
        let mut closed: Vec<u32> = self.closed_columns(row).collect();
        closed.sort_unstable_by(|a, b| b.cmp(a));
        closed.dedup();
        NextStates { board: self.clone(), row, columns: 0..self.size as u32, closed }
    }

    /// This board with the free squares of its top empty row blocked, but for those in `columns`.
    pub(crate) fn confined_to(&self, columns: Range<u32>) -> Self {
        let mut states = self.next_states();
        let row = states.row as usize;
        let others = std::iter::from_fn(|| states.next_column()).filter(|c| !columns.contains(c));
        self.with_blocked(others.map(|column| (row, column as usize))).expect("they are free")
    }
}

/// The iterator of [`Board::next_states`].
#[derive(Clone, derive_more::Debug)]
#[debug("NextStates {{ row: {row}, columns: {columns:?}, .. }}")]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct NextStates {
    board: Board,
    row: u32,
    /// The columns still to try.
    columns: Range<u32>,
    /// Those of `columns` that take no queen, from right to left.
    closed: Vec<u32>,
}

impl NextStates {
    fn next_column(&mut self) -> Option<u32> {
        self.columns.find(|column| self.closed.pop_if(|closed| closed == column).is_none())
    }
}

impl Iterator for NextStates {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        let column = self.next_column()?;
        Some(self.board.with_free_square_taken(Square { row: self.row, column }))
    }

    fn nth(&mut self, n: usize) -> Option<Board> {
        for _ in 0..n {
            self.next_column()?;
        }
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.columns.len() - self.closed.len();
        (left, Some(left))
    }

    fn count(self) -> usize {
        self.len()
    }
}

impl ExactSizeIterator for NextStates {}

impl FusedIterator for NextStates {}

impl Split for NextStates {
    /// Gives away the later half of the boards, rounded up.
    fn split(&mut self) -> Option<Self> {
        let mut later = (self.len() > 0).then(|| self.clone())?;
        (0..self.len() / 2).for_each(|_| _ = later.next_column());
        self.columns.end = later.columns.start;
        self.closed.drain(..later.closed.len());
        Some(later)
    }
}
