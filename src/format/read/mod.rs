//! Reading boards and solutions from text.
//!
//! A text is a [`list`] if it is mostly column numbers or chess squares. Any other is a [`diagram`],
//! which is cut into rows in each known way, and is read if exactly one board comes out.

mod diagram;
mod labels;
mod line;
mod list;
mod row;
mod table;

use std::str::FromStr;

use self::line::Line;
use self::list::List;
use super::print::{QUEENS_HEADING, SIZE_HEADING};
use crate::board::{Board, Error, Solution};

impl FromStr for Board {
    type Err = Error;

    /// Reads a printed board, a typed diagram, or a solution's list. The [guide](crate::guide::text)
    /// has the forms.
    fn from_str(text: &str) -> Result<Self, Error> {
        let text = Text::new(text);
        let list = List::below_title(&text.lines);
        if text.is_list(&list) {
            text.read_list(&list).map(|solution| Self::from(&solution))
        } else {
            text.read_diagram().map(|diagram| diagram.board)
        }
    }
}

impl FromStr for Solution {
    type Err = Error;

    /// Reads a list of columns or of chess squares, or a diagram with a queen in every row. The
    /// [guide](crate::guide::text) has the forms.
    fn from_str(text: &str) -> Result<Self, Error> {
        let text = Text::new(text);
        let list = List::below_title(&text.lines);
        if text.is_list(&list)
            || (text.headings.is_empty() && text.unlabelled.is_none() && list.is_trivial())
        {
            text.read_list(&list)
        } else {
            text.read_diagram()?.solution()
        }
    }
}

/// A text, sorted into the lines that every form treats alike and the rest.
struct Text<'a> {
    /// Lines such as `Board size: 4`, which a printed board starts with.
    headings: Vec<Line<'a>>,
    /// Borders, and column labels below the last row.
    frame: Vec<Line<'a>>,
    lines: Vec<Line<'a>>,
    /// The same lines without their labels, if the rows seem to have any.
    unlabelled: Option<labels::Unlabelled<'a>>,
}

impl<'a> Text<'a> {
    fn new(text: &'a str) -> Self {
        let mut lines = line::split(text);
        let is_heading = |line: &mut Line| {
            line.number_after(SIZE_HEADING).or(line.number_after(QUEENS_HEADING)).is_some()
        };
        let headings = lines.extract_if(.., is_heading).collect();
        let mut frame: Vec<_> = lines.extract_if(.., |line| line.is_border()).collect();
        frame.extend(labels::take_footer(&mut lines));
        let unlabelled = labels::strip(&lines, &frame);
        Self { headings, frame, lines, unlabelled }
    }

    fn is_list(&self, list: &List) -> bool {
        self.unlabelled.is_none() && list.is_mostly_entries()
    }

    fn read_list(&self, list: &List) -> Result<Solution, Error> {
        let solution = list.read()?;
        self.check_headings(solution.len(), solution.len())?;
        Ok(solution)
    }

    fn read_diagram(&self) -> Result<diagram::Diagram, Error> {
        let diagram = diagram::read(self)?;
        self.check_headings(diagram.board.size(), diagram.board.num_queens_placed())?;
        Ok(diagram)
    }

    fn check_headings(&self, size: usize, queens: usize) -> Result<(), Error> {
        for (heading, actual) in [(SIZE_HEADING, size), (QUEENS_HEADING, queens)] {
            for line in &self.headings {
                if let Some(number) = line.number_after(heading)
                    && number.parse() != Ok(actual)
                {
                    let claimed = format!("{heading} {number}");
                    return Err(Error::WrongHeading { claimed, actual }.on_line(line.number));
                }
            }
        }
        Ok(())
    }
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
