//! Reading a list of columns, of chess squares, or of pairs of a row and a column.

use itertools::Itertools;

use super::line::{self, CLOSING_BRACKETS, OPENING_BRACKETS, TextLine, whole_decimal, words};
use super::{Reading, diagram, place};
use crate::board::{Board, Error};
use crate::format::chess::ChessSquare;

/// What a list of columns may hold for a row without a queen.
const OPEN_ROWS: [&str; 4] = ["-1", "None", "null", "nil"];

/// The smallest solution with a column above 1, which no diagram has as a mark.
const MIN_SIZE_UNLIKE_A_DIAGRAM: usize = 4;

/// The lines that hold the list, if the text is one. A mistyped list stays, to be refused.
pub fn trim<'a>(lines: &'a [TextLine<'a>]) -> &'a [TextLine<'a>] {
    let is_square = |line: &TextLine| words(line.text).exactly_one().is_ok_and(is_chess_square);
    let has_lone_square = lines.iter().any(is_square);
    line::trim(lines, &|line| {
        // A mistyped chess square has its file as a stray too.
        let max_strays = 1 + usize::from(has_lone_square && words(line.text).count() == 1);
        let words = words(line.text);
        let alike = words.clone().filter(|it| is_entry(it) || it.contains(char::is_numeric));
        let is_list = words.clone().all(is_entry)
            || (1..=max_strays).contains(&line::count_strays(line.text))
            || alike.count() > 2.max(words.count() / 2);
        line.is_dashes() || (!is_list && diagram::is_prose(line))
    })
}

/// Whether the words look like entries and not like a diagram's marks. With `prefers_list`, so does
/// a short text that may be either, such as `[0]`.
pub fn is_likely(lines: &[TextLine], prefers_list: bool) -> bool {
    let is_no_mark = |word: &str| {
        word.contains(|c| matches!(c, '2'..='9')) || is_chess_square(word) || is_open_row(word)
    };
    let is_telling = |word| is_no_mark(word) && !word.contains('/');
    let tally = |(all, telling), word| (all + 1, telling + usize::from(is_telling(word)));
    let (all, telling) = entries(lines).fold((0, 0), tally);
    if all < MIN_SIZE_UNLIKE_A_DIAGRAM && entries(lines).all(is_entry) {
        let has_brackets = lines.iter().any(|line| line.text.contains(OPENING_BRACKETS));
        return (all > 1 && telling > 0) || (prefers_list && (all > 0 || has_brackets));
    }
    // A longer solution has only two columns that are marks, and may have its size above it.
    telling >= 2 && all <= 2 * telling + 1
}

/// A number alone on the first line may be the size, a title, or the first column.
pub fn read(lines: &[TextLine]) -> Result<Reading, Error> {
    let whole = read_entries(lines);
    let [first, rest @ ..] = lines else { return whole };
    let Some(number) = first.lone_number().filter(|_| rest.iter().any(TextLine::has_words)) else {
        return whole;
    };
    let is_upright = rest.iter().all(|it| it.lone_number().is_some() || it.text.trim().is_empty());
    match (whole, read_entries(rest)) {
        (Ok(whole), Ok(rest)) if is_upright => {
            let remedy = "put the columns on one line, or in brackets";
            let [size, other_size] = [rest, whole].map(|it| it.board.size());
            Err(Error::Ambiguous { size, other_size, remedy })
        }
        // A smaller number can only be a title. A larger one may be an unfinished board's size.
        (_, Ok(rest)) if column(number).is_none_or(|size| size > rest.board.size()) => {
            let (claimed, actual) = (number.to_owned(), rest.board.size());
            Err(Error::WrongHeading { claimed, actual }.on_line(first.number))
        }
        (whole, Err(_)) if whole.is_ok() || is_upright => whole,
        (_, rest) => rest,
    }
}

fn read_entries(lines: &[TextLine]) -> Result<Reading, Error> {
    // The lines, or the pairs of brackets, that hold entries.
    let groups = line::by_brackets(lines, |groups| {
        let groups = groups.iter().filter(|group| group.has_words());
        groups.map(|group| (group.number, words(group.text).count())).collect_vec()
    });
    let has = |brackets| lines.iter().any(|line| line.text.contains(brackets));
    // Two columns a line never repeat a number, and the pairs of a solution always do.
    let has_pairs = groups.len() > 1
        && groups.iter().all(|&(_, length)| length == 2)
        && (has(OPENING_BRACKETS) || !entries(lines).all_unique());
    // Open rows would hide a lost entry, or a matrix, so such a list must be plainly one and whole.
    let is_one_list = groups.len() == 1 && has(OPENING_BRACKETS) == has(CLOSING_BRACKETS);

    let words = lines.iter().flat_map(|line| words(line.text).map(|word| (word, line.number)));
    let words = words.collect_vec();
    let size = words.len();
    if words.last().is_some_and(|(word, _)| is_chess_square(word)) {
        let square = |(word, line)| {
            let square = ChessSquare::parse(word).and_then(|square| square.on_board(size));
            square.ok_or_else(|| Error::NotAChessSquare { word: word.into(), size }.on_line(line))
        };
        let queens: Vec<_> = words.into_iter().map(square).try_collect()?;
        return place(Board::try_new(size)?, &queens, Vec::new());
    }
    let queen = |(row, &(word, line)): (usize, &(&str, usize))| {
        let refusal = || Error::NotAColumn { word: word.into(), row }.on_line(line);
        column(word).map(|column| (row, column)).ok_or_else(refusal)
    };
    let filled = words.iter().enumerate().filter(|(_, it)| !(is_one_list && is_open_row(it.0)));
    let queens: Vec<_> = filled.map(queen).try_collect()?;
    let columns = queens.iter().map(|&(_, column)| column);
    if has_pairs {
        return place(Board::try_new(size / 2)?, &columns.tuples().collect_vec(), Vec::new());
    }
    let is_a_solution = |rows| Board::new(rows).with_queens(queens[..rows].to_vec()).is_ok();
    let line_of_row = words.iter().map(|&(_, line)| line).collect();
    place(Board::try_new(size)?, &queens, line_of_row).map_err(|error| match groups[..] {
        _ if columns.sorted_unstable().eq(1..=size) => Error::CountsFromOne { size },
        [(_, rows @ 2..), (line, _), ..] if is_a_solution(rows) => {
            Error::SecondSolution.on_line(line)
        }
        _ => error,
    })
}

fn entries<'a>(lines: &'a [TextLine<'a>]) -> impl Iterator<Item = &'a str> {
    lines.iter().flat_map(|line| words(line.text))
}

fn is_entry(word: &str) -> bool {
    column(word).is_some() || is_open_row(word) || is_chess_square(word)
}

fn column(word: &str) -> Option<usize> {
    word.parse().ok().or_else(|| whole_decimal(word))
}

fn is_open_row(word: &str) -> bool {
    OPEN_ROWS.iter().any(|open| word.eq_ignore_ascii_case(open))
}

fn is_chess_square(word: &str) -> bool {
    ChessSquare::parse(word).is_some()
}
