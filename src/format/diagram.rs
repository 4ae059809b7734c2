//! Reading a board that is drawn a row a line.

use itertools::{Either, Itertools};

use super::print::{QUEENS_HEADING, SIZE_HEADING};
use super::{Line, is_separator, locate};
use crate::board::{Board, Error, Solution};

pub(super) struct Diagram {
    pub board: Board,
    line_of_row: Vec<usize>,
}

impl Diagram {
    pub fn solution(&self) -> Result<Solution, Error> {
        Solution::try_from(&self.board).map_err(|error| locate(error, &self.line_of_row))
    }
}

#[derive(PartialEq)]
enum Mark {
    Queen,
    Empty,
    Blocked,
}

impl Mark {
    fn read(mark: char) -> Option<Self> {
        match mark {
            'Q' | 'q' | '1' | '♛' | '♕' => Some(Self::Queen),
            '.' | '_' | '-' | '0' => Some(Self::Empty),
            'x' | 'X' | '#' => Some(Self::Blocked),
            _ => None,
        }
    }
}

/// A line and the character on each of its squares.
struct Row<'a> {
    line: Line<'a>,
    marks: Vec<char>,
}

impl<'a> Row<'a> {
    /// In a printed grid, and in a spreadsheet that marks no empty square, a blank cell is a square.
    fn split(line: Line<'a>, is_spreadsheet: bool) -> Self {
        let marks_in = |text: &'a str| text.chars().filter(|&c| !is_separator(c));
        let cells = if line.text.contains('|') {
            let inside = line.text.trim_matches(is_separator);
            let inside = inside.strip_prefix('|').unwrap_or(inside);
            Either::Left(inside.split_terminator('|'))
        } else if is_spreadsheet {
            Either::Right(line.text.split([',', ';']))
        } else {
            return Self { line, marks: marks_in(line.text).collect() };
        };
        Self { line, marks: cells.flat_map(|cell| marks_in(cell).pad_using(1, |_| '.')).collect() }
    }

    fn has_only_marks(&self) -> bool {
        self.marks.iter().all(|&mark| Mark::read(mark).is_some())
    }
}

fn is_border(line: &Line) -> bool {
    line.text.contains('+') && line.text.chars().all(|c| matches!(c, '+' | '-') || is_separator(c))
}

/// The number that `line` gives after `heading`, as written.
fn claim<'a>(line: &Line<'a>, heading: &str) -> Option<&'a str> {
    let (start, rest) = line.text.trim_matches(is_separator).split_at_checked(heading.len())?;
    let number = rest.trim_matches(is_separator);
    let is_number = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
    (is_number && start.eq_ignore_ascii_case(heading)).then_some(number)
}

pub(super) fn read(lines: &[Line]) -> Result<Diagram, Error> {
    let is_heading = |line: &Line| claim(line, SIZE_HEADING).or(claim(line, QUEENS_HEADING)).is_some();
    let drawn = lines.iter().copied().filter(|line| !is_border(line) && !is_heading(line));
    let mut rows = split_rows(drawn);
    if rows.is_empty() && !lines.iter().any(|line| is_heading(line) || line.text == "+") {
        return Err(Error::NoBoard);
    }

    // The median, so that a ragged row is blamed and not its neighbours.
    let widths = rows.iter().rev().map(|row| row.marks.len());
    let candidates = rows.iter().rev().filter(|row| row.has_only_marks()).map(|row| row.marks.len());
    let width = median(candidates.collect()).or(widths.take(1).next()).unwrap_or(0);
    // A line that the square needs is a row with a wrong mark, and never a title.
    let spare = rows.len().saturating_sub(width);
    let titles = rows.iter().enumerate();
    let titles = titles.take_while(|(i, row)| !row.has_only_marks() && (*i < spare || row.marks.len() > width + 1));
    rows.drain(..titles.count());

    let diagram = read_rows(&rows, width)?;
    let board = &diagram.board;
    for (heading, actual) in [(SIZE_HEADING, board.size()), (QUEENS_HEADING, board.num_queens_placed())] {
        for line in lines {
            if let Some(claimed) = claim(line, heading).filter(|claimed| claimed.parse() != Ok(actual)) {
                let claimed = format!("\"{heading} {claimed}\"");
                return Err(Error::WrongHeading { claimed, actual }.on_line(line.number));
            }
        }
    }
    Ok(diagram)
}

fn split_rows<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Vec<Row<'a>> {
    let split = |is_spreadsheet| {
        let rows = lines.clone().map(move |line| Row::split(line, is_spreadsheet));
        rows.filter(|row| !row.marks.is_empty()).collect_vec()
    };
    let rows = split(false);
    let mut marks = rows.iter().filter(|row| row.has_only_marks()).flat_map(|row| &row.marks);
    let marks_empty_squares = marks.any(|&mark| Mark::read(mark) == Some(Mark::Empty));
    if marks_empty_squares { rows } else { split(true) }
}

fn median(mut numbers: Vec<usize>) -> Option<usize> {
    numbers.sort_unstable();
    numbers.get(numbers.len() / 2).copied()
}

fn read_rows(rows: &[Row], size: usize) -> Result<Diagram, Error> {
    let (mut queens, mut blocked) = (Vec::new(), Vec::new());
    for (row, Row { line, marks }) in rows.iter().enumerate() {
        for (column, &mark) in marks.iter().enumerate() {
            let square = (row, column);
            match Mark::read(mark) {
                Some(Mark::Queen) => queens.push(square),
                Some(Mark::Blocked) => blocked.push(square),
                Some(Mark::Empty) => {}
                None => return Err(Error::UnknownMark { mark, square }.on_line(line.number)),
            }
        }
        if marks.len() != size {
            let ragged = Error::RaggedRow { row, squares: marks.len(), expected: size };
            return Err(ragged.on_line(line.number));
        }
    }
    if let Some(last) = rows.get(size).or(rows.last()).filter(|_| rows.len() != size) {
        return Err(Error::NotSquare { rows: rows.len(), columns: size }.on_line(last.line.number));
    }
    let line_of_row = rows.iter().map(|row| row.line.number).collect_vec();
    let board = Board::try_new(size)?.with_blocked(blocked)?.with_queens(queens);
    Ok(Diagram { board: board.map_err(|error| locate(error, &line_of_row))?, line_of_row })
}
