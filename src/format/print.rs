//! Printing, a line at a time.

use std::fmt::{self, Debug, Display, Formatter};

use itertools::Itertools;

use crate::board::{Board, Solution};

pub(super) const SIZE_HEADING: &str = "Board size:";
pub(super) const QUEENS_HEADING: &str = "Number of queens placed:";

/// Writes `size` copies of `empty_row`, with each mark in place of the character that `offset` gives
/// for its column. The marks come in reading order.
fn write_rows(
    f: &mut Formatter<'_>,
    size: usize,
    empty_row: &str,
    offset: impl Fn(usize) -> usize,
    marks: impl Iterator<Item = ((usize, usize), &'static str)>,
) -> fmt::Result {
    let mut marks = marks.peekable();
    for row in 0..size {
        let mut written = 0;
        for ((_, column), mark) in marks.peeking_take_while(|((at, _), _)| *at == row) {
            f.write_str(&empty_row[written..offset(column)])?;
            f.write_str(mark)?;
            written = offset(column) + 1;
        }
        f.write_str(&empty_row[written..])?;
    }
    Ok(())
}

fn write_grid(
    f: &mut Formatter<'_>,
    size: usize,
    marks: impl Iterator<Item = ((usize, usize), &'static str)>,
) -> fmt::Result {
    const CELL: &str = "|   ";
    let border = "+---".repeat(size) + "+";
    let empty_row = ["\n", &CELL.repeat(size), "|\n", &border].concat();
    f.write_str(&border)?;
    write_rows(f, size, &empty_row, |column| "\n| ".len() + CELL.len() * column, marks)
}

impl Display for Solution {
    /// Prints the grid, which takes about 8n² bytes, with no line end after the last line.
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_grid(f, self.len(), self.iter().copied().enumerate().map(|square| (square, "Q")))
    }
}

impl Debug for Solution {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self[..].fmt(f)
    }
}

impl Display for Board {
    /// Prints the size, the number of queens and the matrix, with `x` for a blocked square. `{:#}`
    /// prints a grid in place of the matrix.
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let size = self.size();
        write!(f, "{SIZE_HEADING} {size}\n{QUEENS_HEADING} {}", self.num_queens_placed())?;
        let marks = |queen| {
            let queens = self.queens().map(move |square| (square, queen));
            queens.merge(self.blocked().map(|square| (square, "x")))
        };
        if f.alternate() {
            f.write_str("\n")?;
            return write_grid(f, size, marks("Q"));
        }
        let empty_row = format!("\n[{}]", std::iter::repeat_n("0", size).join(", "));
        write_rows(f, size, &empty_row, |column| "\n[".len() + "0, ".len() * column, marks("1"))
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
