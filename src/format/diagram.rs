//! Reading a board that is drawn a row a line.

use itertools::{Either, Itertools};

use super::print::{QUEENS_HEADING, SIZE_HEADING};
use super::{Line, is_number, is_separator, locate};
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

const CELL_ENDS: [char; 3] = [',', ';', '\t'];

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
    /// In a printed grid, and in a spreadsheet, a blank cell is a square.
    fn split(line: Line<'a>, is_spreadsheet: bool) -> Self {
        let marks_in = |text: &'a str| text.chars().filter(|&c| !is_separator(c));
        let cells = if line.text.contains('|') {
            let inside = line.text.trim_matches(is_separator);
            let inside = inside.strip_prefix('|').unwrap_or(inside);
            Either::Left(inside.split_terminator('|'))
        } else if is_spreadsheet {
            Either::Right(line.raw.split(CELL_ENDS))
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

/// Whether `line` could be a part of a diagram.
pub(super) fn is_drawn(line: &Line) -> bool {
    is_border(line) || is_heading(line) || Row::split(*line, false).has_only_marks()
}

/// The number that `line` gives after `heading`, as written.
fn claim<'a>(line: &Line<'a>, heading: &str) -> Option<&'a str> {
    let (start, rest) = line.text.trim_matches(is_separator).split_at_checked(heading.len())?;
    let number = rest.trim_matches(is_separator);
    (start.eq_ignore_ascii_case(heading) && is_number(number)).then_some(number)
}

fn is_heading(line: &Line) -> bool {
    claim(line, SIZE_HEADING).or(claim(line, QUEENS_HEADING)).is_some()
}

pub(super) fn read(lines: &[Line]) -> Result<Diagram, Error> {
    let rows =
        split_rows(lines.iter().copied().filter(|line| !is_border(line) && !is_heading(line)));
    // The board of size 0 prints as its headings, or as one corner.
    if rows.is_empty() && !lines.iter().any(|line| is_heading(line) || line.text == "+") {
        return Err(Error::NoBoard);
    }
    let size = usual_width(&rows);
    // A line of the right width that the square needs is a row with a wrong mark, and no title.
    let spare = rows.len().saturating_sub(size);
    let is_title = |(index, row): &(usize, &Row)| {
        !row.has_only_marks() && (*index < spare || row.marks.len() != size)
    };
    let titles = rows.iter().enumerate().take_while(is_title).count();

    let diagram = read_rows(&rows[titles..], size)?;
    check_heading(lines, SIZE_HEADING, size)?;
    check_heading(lines, QUEENS_HEADING, diagram.board.num_queens_placed())?;
    Ok(diagram)
}

fn check_heading(lines: &[Line], heading: &str, actual: usize) -> Result<(), Error> {
    lines.iter().try_for_each(|line| match claim(line, heading) {
        Some(number) if number.parse() != Ok(actual) => {
            let claimed = format!("{heading} {number}");
            Err(Error::WrongHeading { claimed, actual }.on_line(line.number))
        }
        _ => Ok(()),
    })
}

fn split_rows<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Vec<Row<'a>> {
    let split = |is_spreadsheet| {
        let rows = lines.clone().map(move |line| Row::split(line, is_spreadsheet));
        rows.filter(|row| !row.marks.is_empty()).collect_vec()
    };
    let rows = split(false);
    let drawn = rows.iter().filter(|row| row.has_only_marks()).collect_vec();
    let marks_empty_squares =
        drawn.iter().flat_map(|row| &row.marks).any(|&mark| Mark::read(mark) == Some(Mark::Empty));
    let is_full = drawn.len() > 1 && drawn.iter().all(|row| row.marks.len() == drawn.len());
    let has_cells = lines.clone().filter(|line| line.raw.contains(CELL_ENDS)).count() > 1;
    // A sheet that marks only its queens and blocks leaves the other cells blank.
    if has_cells && !marks_empty_squares && !is_full { split(true) } else { rows }
}

/// The median width of the rows that hold only marks, so that a ragged row is blamed and not its
/// neighbours. If there are none, the width of the last.
fn usual_width(rows: &[Row]) -> usize {
    let clean = rows
        .iter()
        .filter(|row| row.has_only_marks())
        .sorted_by_key(|row| row.marks.len())
        .collect_vec();
    clean.get(clean.len() / 2).copied().or(rows.last()).map_or(0, |row| row.marks.len())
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
