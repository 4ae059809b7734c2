//! Reading boards and solutions from text.
//!
//! A text is a [`list`] of columns or squares, or a [`diagram`]. A diagram is cut into rows of
//! squares in each known way, and is read if exactly one board comes out.

mod candidate;
mod diagram;
mod labels;
mod line;
mod list;
mod row;
mod sheet;

use std::str::FromStr;

use itertools::{Itertools, iproduct};

use self::line::{TextLine, words};
use super::grid::SIZE_HEADING;
use super::print::QUEENS_HEADING;
use crate::board::{Board, Error, Solution};

const HEADINGS: [&str; 2] = [SIZE_HEADING, QUEENS_HEADING];

impl FromStr for Board {
    type Err = Error;

    /// Reads a printed board, a typed diagram, or a list. The [guide](crate::guide::text) has the
    /// forms.
    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(read(text, false)?.board)
    }
}

impl FromStr for Solution {
    type Err = Error;

    /// Reads a list of columns or of squares, or a diagram with a queen in every row. The
    /// [guide](crate::guide::text) has the forms.
    fn from_str(text: &str) -> Result<Self, Error> {
        let solution = |prefers_list| {
            let Reading { board, line_of_row } = read(text, prefers_list)?;
            Self::try_from(&board).map_err(|error| locate(error, &line_of_row))
        };
        solution(false).or_else(|error| solution(true).or(Err(error)))
    }
}

/// A board that was read, and where its rows are in the text.
struct Reading {
    board: Board,
    line_of_row: Vec<usize>,
}

/// Puts `queens` on `board`. An error names its line.
fn place(board: Board, queens: &[(usize, usize)], lines: Vec<usize>) -> Result<Reading, Error> {
    let board = board.with_queens(queens.iter().copied()).map_err(|it| locate(it, &lines))?;
    Ok(Reading { board, line_of_row: lines })
}

/// With `prefers_list`, a text such as `[0]` is a list, although it may be a diagram too.
fn read(text: &str, prefers_list: bool) -> Result<Reading, Error> {
    let is_heading = |line: &TextLine| HEADINGS.iter().any(|it| line.number_after(it).is_some());
    let (headings, lines): (Vec<_>, Vec<_>) = line::split(text).into_iter().partition(is_heading);
    let printed = headings.iter().find_map(|line| line.number_after(SIZE_HEADING)?.parse().ok());
    // The solution of size 0 prints as one corner.
    let printed = printed.or((lines.is_empty() && words(text).contains(&"+")).then_some(0));
    let (entries, diagram) = (list::trim(&lines), || diagram::read(&lines, printed));
    let reading = if list::is_likely(entries, prefers_list) {
        // If the numbers are no valid list, they may be the labels around a diagram. A single square
        // doesn't count here, or any faulty list that ends in a line `1` would read as one.
        let labelled = || diagram().ok().filter(|it| it.board.size() > 1);
        list::read(entries).or_else(|error| labelled().ok_or(error))?
    } else {
        diagram()?
    };
    let facts = [reading.board.size(), reading.board.num_queens_placed()];
    for (line, (heading, actual)) in iproduct!(headings, HEADINGS.iter().zip(facts)) {
        if let Some(number) = line.number_after(heading).filter(|n| n.parse() != Ok(actual)) {
            let claimed = format!("{heading} {number}");
            return Err(Error::WrongHeading { claimed, actual }.on_line(line.number));
        }
    }
    Ok(reading)
}

/// Adds the line to an error about a square, if its row has one.
fn locate(error: Error, line_of_row: &[usize]) -> Error {
    use Error::{Attacked, EmptyRow, OffBoard};
    let (OffBoard { square: (row, _), .. } | Attacked { square: (row, _), .. } | EmptyRow { row }) =
        error
    else {
        return error;
    };
    if let Some(&line) = line_of_row.get(row) { error.on_line(line) } else { error }
}
