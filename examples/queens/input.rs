//! The board that the options describe.

use std::ffi::OsString;
use std::num::ParseIntError;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::{fs, io};

use clap::builder::{OsStringValueParser, TypedValueParser};
use queens::Board;

use crate::Failure;
use crate::chess::ChessSquare;
use crate::options::Options;

/// Where the board comes from.
#[derive(Clone)]
pub enum Source {
    Size(usize),
    File(PathBuf),
}

impl Source {
    /// A whole number is a size, even a negative or a huge one. Anything else names a file.
    pub fn parser() -> impl TypedValueParser<Value = Self> {
        OsStringValueParser::new().try_map(|text: OsString| -> Result<Self, ParseIntError> {
            let is_number = |text: &&str| {
                let digits = text.trim_prefix(['-', '+']);
                !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
            };
            match text.to_str().filter(is_number) {
                Some(number) => number.parse().map(Self::Size),
                None => Ok(Self::File(text.into())),
            }
        })
    }
}

/// A square as it was typed. Where a chess square lies depends on the board's size.
#[derive(Clone)]
pub struct Square {
    text: String,
    place: Place,
}

#[derive(Clone, Copy)]
enum Place {
    Pair { row: usize, column: usize },
    Chess(ChessSquare),
}

impl FromStr for Square {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim_matches([' ', '(', ')']).parse().ok();
        let pair = || {
            let (row, column) = text.split_once(',')?;
            Some(Place::Pair { row: number(row)?, column: number(column)? })
        };
        let place = pair().or_else(|| ChessSquare::parse(text.trim()).map(Place::Chess));
        let place = place.ok_or("write ROW,COLUMN from 0, or a chess square such as d5")?;
        Ok(Self { text: text.to_owned(), place })
    }
}

impl Square {
    /// `(row, column)`, if this is on a board of `size` rows.
    fn on_board(&self, size: usize) -> Option<(usize, usize)> {
        match self.place {
            Place::Pair { row, column } => (row < size && column < size).then_some((row, column)),
            Place::Chess(square) => square.on_board(size),
        }
    }
}

pub fn board(options: &Options) -> Result<Board, Failure> {
    let board = match (&options.source, &options.board) {
        (Some(Source::Size(n)), _) => Board::try_new(*n).map_err(Failure::refused)?,
        (Some(Source::File(path)), _) | (_, Some(path)) => read(path)?,
        (None, None) => unreachable!("one of them is required"),
    };
    let board = add(&board, "--block", &options.block, Board::with_blocked)?;
    add(&board, "--queen", &options.queen, Board::with_queens)
}

fn read(path: &Path) -> Result<Board, Failure> {
    let (name, text) = match path.to_str() {
        Some("-") => ("standard input".into(), io::read_to_string(io::stdin())),
        _ => (path.display().to_string(), fs::read_to_string(path)),
    };
    let text = text.map_err(|error| Failure::Refused(format!("can't read {name}: {error}")))?;
    text.parse().map_err(|error| Failure::Refused(format!("{name}: {error}")))
}

/// Adds the squares of `option` all at once, which is quick. A refusal names the first that fails.
fn add(
    board: &Board,
    option: &str,
    squares: &[Square],
    with: impl Fn(&Board, Vec<(usize, usize)>) -> Result<Board, queens::Error>,
) -> Result<Board, Failure> {
    let n = board.size();
    let refuse =
        |square: &Square, cause| Failure::Refused(format!("{option} {}: {cause}", square.text));
    let place = |square: &Square| {
        square.on_board(n).ok_or_else(|| refuse(square, format!("that is off the {n} x {n} board")))
    };
    let places: Vec<_> = squares.iter().map(place).collect::<Result<_, _>>()?;
    with(board, places.clone()).map_err(|_| {
        let up_to = |index: usize| with(board, places[..=index].to_vec());
        let first = Vec::from_iter(0..places.len()).partition_point(|&index| up_to(index).is_ok());
        refuse(&squares[first], up_to(first).expect_err("this square fails").to_string())
    })
}

/// What was read, in words.
pub fn describe(board: &Board) -> String {
    let some = |count, thing| format!("{count} {thing}{}", if count == 1 { "" } else { "s" });
    let queens = some(board.num_queens_placed(), "queen");
    let blocked = some(board.blocked().count(), "blocked square");
    format!("the {n} x {n} board with {queens} and {blocked}", n = board.size())
}
