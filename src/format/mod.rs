//! Boards and solutions as text, and in serde's data model.

mod diagram;
mod list;
mod print;
#[cfg(feature = "serde")]
mod serde;

use std::str::FromStr;

use crate::board::{Board, Error, Solution};

/// A line of text that is not the fence of a Markdown code block, and not blank but for tabs, which
/// may be the empty cells of a sheet.
#[derive(Clone, Copy)]
struct Line<'a> {
    /// Counted from 1, as editors do.
    number: usize,
    /// Without the white space around it, and with it.
    text: &'a str,
    raw: &'a str,
}

fn lines(text: &str) -> Vec<Line<'_>> {
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    let numbered =
        lines.zip(1..).map(|(text, number)| Line { number, text: text.trim(), raw: text });
    numbered
        .filter(|line| !line.raw.trim_matches(' ').is_empty() && !line.text.starts_with("```"))
        .collect()
}

/// Whether `c` may stand between or around squares and columns, with no meaning of its own.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '[' | ']' | '(' | ')' | '"')
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

impl FromStr for Board {
    type Err = Error;

    /// Reads a printed board, a printed solution or a [typed diagram](crate::guide::boards#text).
    fn from_str(text: &str) -> Result<Self, Error> {
        diagram::read(&lines(text)).map(|diagram| diagram.board)
    }
}

impl FromStr for Solution {
    type Err = Error;

    /// Reads a list of columns, or a [diagram](crate::guide::boards#text) with a queen in every row.
    fn from_str(text: &str) -> Result<Self, Error> {
        let lines = lines(text);
        let written: Vec<_> = lines.iter().copied().filter(|line| !line.text.is_empty()).collect();
        match list::find(&written) {
            Some(list) => list::read(list),
            None => diagram::read(&lines)?.solution(),
        }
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
