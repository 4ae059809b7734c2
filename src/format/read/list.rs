//! Reading a solution from its list of columns, or of chess squares.

use itertools::Itertools;

use super::labels::place_of_letters;
use super::line::{OPENING_BRACKETS, TextLine, count_unknown, whole_decimal, words};
use super::locate;
use crate::board::{Board, Error, Solution};

/// The smallest solution with a column above 1, which no diagram has as a mark.
const MIN_SIZE_UNLIKE_A_DIAGRAM: usize = 4;

/// The lines below a text's title, which may or may not be a list.
pub struct List<'a> {
    lines: &'a [TextLine<'a>],
    /// Whether the entries are chess squares, and not columns.
    has_squares: bool,
}

impl<'a> List<'a> {
    pub fn below_title(lines: &'a [TextLine<'a>]) -> Self {
        let has_squares = entries(lines).next_back().and_then(file_and_rank).is_some();
        let is_entry =
            |word| if has_squares { file_and_rank(word).is_some() } else { column(word).is_some() };
        let is_title = |line: &&TextLine<'a>| {
            let is_text = count_unknown(line.text) > 0 && !words(line.text).all(is_entry);
            let is_number = has_squares && line.lone_number().is_some();
            let is_blank = !line.has_words() && !line.text.contains(OPENING_BRACKETS);
            (is_text && !is_number) || is_blank || line.is_dashes()
        };
        let last = lines.iter().rposition(TextLine::has_words).unwrap_or(0);
        Self { lines: &lines[lines[..last].iter().take_while(is_title).count()..], has_squares }
    }

    /// Whether the words look like entries and not like marks: two at least, and half of all but
    /// one, which may be a title. That holds for every solution from n = 4 on.
    pub fn is_likely(&self) -> bool {
        let is_no_mark = |word: &&str| {
            word.bytes().any(|byte| matches!(byte, b'2'..=b'9')) || file_and_rank(word).is_some()
        };
        let count = entries(self.lines).filter(is_no_mark).count();
        count >= 2 && entries(self.lines).nth(2 * count + 1).is_none()
    }

    /// Whether this is a list too short for `is_likely`, such as `[]`, `0` or `a1`.
    pub fn is_short(&self) -> bool {
        let is_entry =
            |word| column(word).is_some_and(|it| it < 10) || file_and_rank(word).is_some();
        self.lines.iter().any(|line| line.has_words() || line.text.contains(OPENING_BRACKETS))
            && entries(self.lines).nth(MIN_SIZE_UNLIKE_A_DIAGRAM - 1).is_none()
            && entries(self.lines).all(is_entry)
    }

    /// A number alone on the first line may be the size, a title, or the first column.
    pub fn read(&self) -> Result<Solution, Error> {
        let read = if self.has_squares { read_squares } else { read_columns };
        let whole = read(self.lines);
        let [first, rest @ ..] = self.lines else { return whole };
        let Some(number) = first.lone_number().filter(|_| rest.iter().any(TextLine::has_words))
        else {
            return whole;
        };
        let is_upright =
            rest.iter().all(|it| it.lone_number().is_some() || it.text.trim().is_empty());
        match (whole, read(rest)) {
            (Ok(whole), Ok(rest)) if is_upright => {
                let remedy = "put the columns on one line, or in brackets";
                Err(Error::Ambiguous { size: rest.len(), other_size: whole.len(), remedy })
            }
            // A smaller number can only be a title. A larger one may be an unfinished board's size.
            (_, Ok(rest)) if column(number).is_none_or(|size| size > rest.len()) => {
                let (claimed, actual) = (number.to_owned(), rest.len());
                Err(Error::WrongHeading { claimed, actual }.on_line(first.number))
            }
            (whole, Err(_)) if whole.is_ok() || is_upright => whole,
            (_, rest) => rest,
        }
    }
}

fn entries<'a>(lines: &'a [TextLine<'a>]) -> impl DoubleEndedIterator<Item = &'a str> {
    lines.iter().flat_map(|line| words(line.text))
}

fn column(word: &str) -> Option<usize> {
    word.parse().ok().or_else(|| whole_decimal(word))
}

/// The file and the rank of a square such as `d5`, both counted from 1.
fn file_and_rank(word: &str) -> Option<(usize, usize)> {
    let (file, rank) = word.split_at(word.find(|c: char| c.is_ascii_digit())?);
    Some((place_of_letters(file)?, rank.parse().ok()?))
}

fn read_columns(lines: &[TextLine]) -> Result<Solution, Error> {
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
        if width > 1 && width < columns.len() && Solution::try_from(&columns[..width]).is_ok() {
            Error::SecondSolution.on_line(line_of_row[width])
        } else {
            locate(error, &line_of_row)
        }
    })
}

fn read_squares(lines: &[TextLine]) -> Result<Solution, Error> {
    let size = entries(lines).count();
    let square = |word: &str, line: &TextLine| match file_and_rank(word) {
        Some((file, rank)) if file <= size && (1..=size).contains(&rank) => {
            Ok((size - rank, file - 1))
        }
        _ => Err(Error::NotAChessSquare { word: word.to_owned(), size }.on_line(line.number)),
    };
    let squares = lines.iter().flat_map(|line| words(line.text).map(|word| square(word, line)));
    let squares: Vec<_> = squares.try_collect()?;
    Solution::try_from(&Board::try_new(size)?.with_queens(squares)?)
}
