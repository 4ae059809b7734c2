//! Reading boards and solutions from text.
//!
//! A text is a [`list`] of columns or chess squares, or a [`diagram`]. A diagram is cut into rows of
//! squares in each known way, and is read if exactly one board comes out.

mod candidate;
mod diagram;
mod labels;
mod line;
mod list;
mod sheet;

use std::str::FromStr;

use itertools::Itertools;

use self::diagram::Diagram;
use self::line::{TextLine, words};
use self::list::List;
use super::print::{QUEENS_HEADING, SIZE_HEADING};
use crate::board::{Board, Error, Solution};

impl FromStr for Board {
    type Err = Error;

    /// Reads a printed board, a typed diagram, or a solution's list. The [guide](crate::guide::text)
    /// has the forms.
    fn from_str(text: &str) -> Result<Self, Error> {
        read(text, |solution| Self::from(&solution), |diagram| Ok(diagram.board))
    }
}

impl FromStr for Solution {
    type Err = Error;

    /// Reads a list of columns or of chess squares, or a diagram with a queen in every row. The
    /// [guide](crate::guide::text) has the forms.
    fn from_str(text: &str) -> Result<Self, Error> {
        read(text, |solution| solution, Diagram::solution).or_else(|error| {
            // A list such as `[]` or `[0]` is too short to be told from a diagram by its looks.
            let lines = line::split(text);
            let list = List::below_title(&lines);
            if list.is_short() && !lines.iter().any(is_heading) { list.read() } else { Err(error) }
        })
    }
}

fn read<T>(
    text: &str,
    from_list: impl Fn(Solution) -> T,
    from_diagram: impl Fn(Diagram) -> Result<T, Error>,
) -> Result<T, Error> {
    let (headings, lines): (Vec<_>, Vec<_>) = line::split(text).into_iter().partition(is_heading);
    // The solution of size 0 prints as one corner.
    let is_printed = !headings.is_empty() || (lines.is_empty() && words(text).contains(&"+"));
    let list = List::below_title(&lines);
    let diagram = match list.is_likely().then(|| list.read()) {
        None => Diagram::read(&lines, is_printed)?,
        Some(Ok(solution)) => {
            check_headings(&headings, solution.len(), solution.len())?;
            return Ok(from_list(solution));
        }
        // The numbers may be a diagram's labels. But a faulty list that ends in a line `1` is no
        // title above a board of one square.
        Some(Err(error)) => {
            Diagram::read(&lines, is_printed).ok().filter(|it| it.board.size() > 1).ok_or(error)?
        }
    };
    check_headings(&headings, diagram.board.size(), diagram.board.num_queens_placed())?;
    from_diagram(diagram)
}

/// Whether this is a line such as `Board size: 4`, which a printed board starts with.
fn is_heading(line: &TextLine) -> bool {
    line.number_after(SIZE_HEADING).or(line.number_after(QUEENS_HEADING)).is_some()
}

fn check_headings(headings: &[TextLine], size: usize, queens: usize) -> Result<(), Error> {
    for line in headings {
        for (heading, actual) in [(SIZE_HEADING, size), (QUEENS_HEADING, queens)] {
            if let Some(number) = line.number_after(heading).filter(|n| n.parse() != Ok(actual)) {
                let claimed = format!("{heading} {number}");
                return Err(Error::WrongHeading { claimed, actual }.on_line(line.number));
            }
        }
    }
    Ok(())
}

/// Adds the line to an error about a square, given the line of each row.
fn locate(error: Error, line_of_row: &[usize]) -> Error {
    match error {
        Error::OffBoard { square: (row, _), .. }
        | Error::Attacked { square: (row, _), .. }
        | Error::EmptyRow { row } => error.on_line(line_of_row[row]),
        other => other,
    }
}
