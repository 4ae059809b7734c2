//! Printing, a line at a time.

use std::fmt::{self, Debug, Display, Formatter};

use itertools::Itertools;

use crate::board::{Board, Solution};

pub(super) const SIZE_HEADING: &str = "Board size:";
pub(super) const QUEENS_HEADING: &str = "Number of queens placed:";

impl Display for Solution {
    /// Prints the grid, which takes about 8n² bytes, with no line end after the last line.
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        const CELL: &str = "|   ";
        let border = "+---".repeat(self.len()) + "+";
        let empty_row = CELL.repeat(self.len()) + "|\n";
        for column in self {
            let queen = CELL.len() * column + "| ".len();
            let parts = [&border, "\n", &empty_row[..queen], "Q", &empty_row[queen + 1..]];
            parts.into_iter().try_for_each(|part| f.write_str(part))?;
        }
        f.write_str(&border)
    }
}

impl Debug for Solution {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self[..].fmt(f)
    }
}

impl Display for Board {
    /// Prints the size, the number of queens and the matrix, with `x` for a blocked square.
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{SIZE_HEADING} {}\n{QUEENS_HEADING} {}", self.size(), self.num_queens_placed())?;
        let empty_row = std::iter::repeat_n("0", self.size()).join(", ");
        let queens = self.queens().map(|square| (square, "1"));
        let mut marks = queens.merge(self.blocked().map(|square| (square, "x"))).peekable();
        for row in 0..self.size() {
            f.write_str("\n[")?;
            let mut written = 0;
            for ((_, column), mark) in marks.peeking_take_while(|((at, _), _)| *at == row) {
                let offset = "0, ".len() * column;
                f.write_str(&empty_row[written..offset])?;
                f.write_str(mark)?;
                written = offset + mark.len();
            }
            write!(f, "{}]", &empty_row[written..])?;
        }
        Ok(())
    }
}

impl Debug for Board {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board")
            .field("size", &self.size())
            .field("queens", &self.queens().collect_vec())
            .field("blocked", &self.blocked().collect_vec())
            .finish()
    }
}
