//! Printing, a line at a time.

use std::fmt::{self, Display, Formatter};

use itertools::Itertools;

use super::grid::{SIZE_HEADING, write_grid, write_rows};
use crate::board::{Board, Solution};

pub(super) const QUEENS_HEADING: &str = "Number of queens placed:";

impl Display for Solution {
    /// Prints the grid, which takes about 8n² bytes, with no line end after the last line.
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_grid(f, self.len(), self.iter().copied().enumerate().map(|square| (square, 'Q')))
    }
}

impl Display for Board {
    /// Prints the size, the number of queens and the matrix, with `x` for a blocked square.
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{SIZE_HEADING} {}\n{QUEENS_HEADING} {}", self.size(), self.num_queens_placed())?;
        let empty_row = format!("\n[{}]", std::iter::repeat_n("0", self.size()).join(", "));
        let queens = self.queens().map(|square| (square, '1'));
        let marks = queens.merge(self.blocked().map(|square| (square, 'x')));
        write_rows(f, self.size(), &empty_row, |column| "\n[".len() + "0, ".len() * column, marks)
    }
}
