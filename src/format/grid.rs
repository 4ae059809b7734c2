//! Drawing in text. The command line includes this file too, so it imports nothing from the crate.

use std::fmt::{Result, Write};

pub const SIZE_HEADING: &str = "Board size:";

/// A `(row, column)`, and the mark to draw there.
type Piece = ((usize, usize), char);

/// Writes the ruled grid, with no line end after it. `pieces` come in the order of their squares.
pub fn write_grid(out: &mut impl Write, n: usize, pieces: impl Iterator<Item = Piece>) -> Result {
    let border = "+---".repeat(n) + "+";
    let empty_row = format!("\n{}|\n{border}", "|   ".repeat(n));
    out.write_str(&border)?;
    write_rows(out, n, &empty_row, |column| "\n| ".len() + "|   ".len() * column, pieces)
}

/// Writes `size` copies of `empty_row`, with each mark in place of the byte at its column's `offset`.
pub fn write_rows(
    out: &mut impl Write,
    size: usize,
    empty_row: &str,
    offset: impl Fn(usize) -> usize,
    pieces: impl Iterator<Item = Piece>,
) -> Result {
    let mut pieces = pieces.peekable();
    (0..size).try_for_each(|row| {
        let mut written = 0;
        while let Some(((_, column), mark)) = pieces.next_if(|((at, _), _)| *at == row) {
            out.write_str(&empty_row[written..offset(column)])?;
            out.write_char(mark)?;
            written = offset(column) + 1;
        }
        out.write_str(&empty_row[written..])
    })
}
