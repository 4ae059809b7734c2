//! Reading a solution from its list of columns, or of chess squares.

use itertools::Itertools;

use super::labels::place_of_letters;
use super::line::{DELIMITERS, Line, OPENING_BRACKETS, is_drawn, is_number, whole_decimal, words};
use super::locate;
use crate::board::{Board, Error, Solution};

/// The lines below a text's title, which may or may not be a list.
pub struct List<'a> {
    /// A number that stands alone above the rest: the size, a title, or the first column.
    number_above: Option<Line<'a>>,
    lines: &'a [Line<'a>],
    /// Whether the entries are chess squares, and not columns.
    has_squares: bool,
}

impl<'a> List<'a> {
    pub fn below_title(lines: &'a [Line<'a>]) -> Self {
        let last = lines.iter().rposition(|line| words(line.text).next().is_some()).unwrap_or(0);
        let last_word = lines.get(last).and_then(|line| words(line.text).next_back());
        let has_squares = last_word.and_then(file_and_rank).is_some();
        let is_entry =
            |word| if has_squares { file_and_rank(word).is_some() } else { column(word).is_some() };
        let is_title = |line: &&Line<'a>| {
            let is_text = !is_drawn(line.text) && !words(line.text).all(is_entry);
            let is_blank =
                words(line.text).next().is_none() && !line.text.contains(OPENING_BRACKETS);
            is_text || is_blank || line.is_dashes()
        };
        let lines = &lines[lines[..last].iter().take_while(is_title).count()..];
        match lines {
            [first, rest @ ..] if is_bare_number(first) && entries(rest).next().is_some() => {
                Self { number_above: Some(*first), lines: rest, has_squares }
            }
            _ => Self { number_above: None, lines, has_squares },
        }
    }

    /// Whether entries that can't be marks take up as much of the text as marks do, or more. Every
    /// solution from n = 4 on has that many, and no diagram without labels does.
    pub fn is_mostly_entries(&self) -> bool {
        // The digits 0 and 1 are marks too, so only the others tell of a list.
        let has_digit = |word: &str| word.bytes().any(|byte| matches!(byte, b'2'..=b'9'));
        let ends_with_marks = entries(self.lines)
            .next_back()
            .is_some_and(|last| column(last).is_none() && is_drawn(last));
        if !self.has_squares
            && (ends_with_marks || !self.lines.iter().any(|line| has_digit(line.text)))
        {
            return false;
        }

        // With one column a line, the number above is the first.
        let first = self.number_above.filter(|_| self.has_one_column_a_line());
        let words = entries(first.as_slice()).chain(entries(self.lines));
        let weight = |word: &str| match word.len() as isize {
            // A slash ends a row of a diagram.
            bytes if word.contains('/') => -bytes,
            bytes if has_digit(word) => bytes,
            bytes if is_drawn(word) => -bytes,
            bytes if file_and_rank(word).is_some() => bytes,
            _ => 0,
        };
        let is_title_of_blank_sheet =
            || self.ends_with_blank_rows() && !self.read().is_ok_and(|list| list.len() > 1);
        words.map(weight).sum::<isize>() >= 0 && !is_title_of_blank_sheet()
    }

    /// Whether this is `[]` or `[0]`, the solution for no queen or for one. As a diagram, neither
    /// is a solution.
    pub fn is_trivial(&self) -> bool {
        match entries(self.lines).at_most_one() {
            Ok(Some(word)) => column(word) == Some(0),
            Ok(None) => self.lines.iter().any(|line| line.text.contains(OPENING_BRACKETS)),
            Err(_) => false,
        }
    }

    pub fn read(&self) -> Result<Solution, Error> {
        let read = if self.has_squares { read_squares } else { read_columns };
        let Some(above) = self.number_above else { return read(self.lines) };
        let claimed = entries(&[above]).join("");
        let (number, actual) =
            (column(&claimed).unwrap_or(usize::MAX), entries(self.lines).count());
        if self.has_one_column_a_line() {
            let with_number = read(&[&[above], self.lines].concat());
            return match (with_number, (number <= actual).then(|| read(self.lines))) {
                (Ok(_), Some(Ok(_))) => {
                    let remedy = "put the columns on one line, or in brackets";
                    Err(Error::Ambiguous { size: actual, other_size: actual + 1, remedy })
                }
                (_, Some(Ok(solution))) => Ok(solution),
                (with_number, _) => with_number,
            };
        }
        // A smaller number can only be a title. A larger one may be the size of an unfinished board.
        if number > actual {
            return Err(Error::WrongHeading { claimed, actual }.on_line(above.number));
        }
        read(self.lines)
    }

    /// Whether the last lines are as many blank rows of a sheet as they have cells.
    fn ends_with_blank_rows(&self) -> bool {
        let blank = self.lines.iter().rev().take_while(|line| words(line.text).next().is_none());
        let cells = blank.clone().map(|line| line.text.split(DELIMITERS).count()).max();
        cells.is_some_and(|cells| (2..=blank.count()).contains(&cells))
    }

    fn has_one_column_a_line(&self) -> bool {
        let mut written = self.lines.iter().filter(|line| !line.text.trim().is_empty());
        written.clone().nth(1).is_some() && written.all(is_bare_number)
    }
}

fn entries<'a>(lines: &'a [Line<'a>]) -> impl DoubleEndedIterator<Item = &'a str> {
    lines.iter().flat_map(|line| words(line.text))
}

/// Whether `line` is one number. A sheet may pad it with blank cells, but one comma after it
/// continues a list.
fn is_bare_number(line: &Line) -> bool {
    let text = line.text.trim();
    let number = text.trim_end_matches([',', ';']);
    is_number(number) && text.len() != number.len() + 1
}

fn column(word: &str) -> Option<usize> {
    word.parse().ok().or_else(|| whole_decimal(word))
}

/// The file and the rank of a square such as `d5`, both counted from 1.
fn file_and_rank(word: &str) -> Option<(usize, usize)> {
    let (file, rank) = word.split_at(word.find(|c: char| c.is_ascii_digit())?);
    Some((place_of_letters(file)?, rank.parse().ok()?))
}

fn read_columns(lines: &[Line]) -> Result<Solution, Error> {
    let (mut columns, mut line_of_row) = (Vec::new(), Vec::new());
    for line in lines {
        for word in words(line.text) {
            let refusal = || Error::NotAColumn { word: word.to_owned(), row: columns.len() };
            columns.push(column(word).ok_or_else(|| refusal().on_line(line.number))?);
            line_of_row.push(line.number);
        }
    }
    Solution::try_from(&columns[..]).map_err(|error| {
        let width = line_of_row.partition_point(|&line| line == line_of_row[0]);
        let is_solution = |columns: &[usize]| Solution::try_from(columns).is_ok();
        if width > 1 && width < columns.len() && columns.chunks(width).take(2).all(is_solution) {
            Error::SecondSolution.on_line(line_of_row[width])
        } else {
            locate(error, &line_of_row)
        }
    })
}

fn read_squares(lines: &[Line]) -> Result<Solution, Error> {
    let size = entries(lines).count();
    let square = |word: &str, line: &Line| match file_and_rank(word) {
        Some((file, rank)) if file <= size && (1..=size).contains(&rank) => {
            Ok((size - rank, file - 1))
        }
        _ => Err(Error::NotAChessSquare { word: word.to_owned(), size }.on_line(line.number)),
    };
    let squares = lines.iter().flat_map(|line| words(line.text).map(|word| square(word, line)));
    let squares: Vec<_> = squares.try_collect()?;
    Solution::try_from(&Board::try_new(size)?.with_queens(squares)?)
}
