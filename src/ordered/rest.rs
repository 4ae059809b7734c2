//! What is left of a board's solutions, from some point of the lexicographic order on.

use std::ops::Range;

use crate::board::Board;

/// Smaller boards that hold those solutions, in order. Each follows one path down to some row, and
/// there allows only the columns that are still to try. They are built one at a time, since all
/// together would take quadratic space.
#[derive(Clone, Debug)]
pub struct Rest {
    board: Board,
    /// A column for each row, down to the last of `untried`.
    path: Box<[usize]>,
    /// Open rows from top to bottom, each with its columns.
    untried: Vec<(u32, Range<u32>)>,
}

impl Rest {
    pub fn new(board: &Board, path: &[usize], untried: Vec<(u32, Range<u32>)>) -> Self {
        Self { board: board.clone(), path: path.into(), untried }
    }

    /// The solutions after `last`, which solves `board`.
    pub fn after(board: &Board, last: &[usize]) -> Self {
        let to_the_right = |row| (row, last[row as usize] as u32 + 1..last.len() as u32);
        Self::new(board, last, board.open_rows().map(to_the_right).collect())
    }
}

impl Iterator for Rest {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        let (row, columns) = self.untried.pop()?;
        Some(self.board.filled_above(row as usize, &self.path).confined_to(columns))
    }
}
