//! Cutting a line into squares.

use std::iter::once;

use super::line::{BARS, Line, Mark, is_number, is_separator, whole_decimal, words};

/// A way to cut a line. In each, a line with bars is a row of a grid, where a blank cell is a square.
#[derive(Clone, Copy, PartialEq)]
pub enum Cut {
    /// Each mark is a square: `.Q..` or `0, 1, 0, 0`.
    Marks,
    /// The same, but a decimal is one square: `0.0 1.0 0.0 0.0`.
    Decimals,
    /// The same, and so is a blank cell between these delimiters: `,Q,,`.
    Sheet(char),
    /// A number is that many empty squares, as in Forsyth-Edwards Notation: `1Q2`.
    Fen,
}

/// A line cut into squares. It stores only those that are not empty.
#[derive(Default)]
pub struct Row {
    pub line: usize,
    pub width: usize,
    /// The queens and blocks, each with its column.
    pub pieces: Vec<(usize, Mark)>,
    /// The first character that is no mark, with its column.
    pub stray: Option<(usize, char)>,
    /// How many characters are no mark.
    pub stray_count: usize,
    /// What the row's empty squares are marked with, if any is.
    pub empty_mark: Option<char>,
    /// How many of the squares are blank cells of a sheet.
    pub blanks: usize,
    pub is_dashes: bool,
    pub has_bars: bool,
    /// The first digit, if the line is one number.
    pub leading_digit: Option<char>,
}

impl Row {
    pub fn cut(line: Line, cut: Cut) -> Self {
        let inside = line.text.trim_matches(is_separator);
        let leading_digit = inside.chars().next().filter(|_| cut != Cut::Fen && is_number(inside));
        let is_dashes = line.is_dashes();
        let mut row = Self { line: line.number, is_dashes, leading_digit, ..Self::default() };
        row.has_bars = BARS.iter().any(|&bar| inside.contains(bar));
        match cut {
            Cut::Fen => row.push_fen(inside),
            _ if row.has_bars => {
                for cell in inside.strip_prefix(BARS).unwrap_or(inside).split_terminator(BARS) {
                    if !row.push_cell(cell, cut) {
                        row.push('.');
                    }
                }
            }
            Cut::Sheet(delimiter) if line.text.contains(delimiter) => {
                for cell in line.text.split([delimiter]) {
                    if !row.push_cell(cell, cut) {
                        (row.width, row.blanks) = (row.width + 1, row.blanks + 1);
                    }
                }
            }
            _ => _ = row.push_cell(inside, cut),
        }
        row
    }

    /// How many of the squares have a mark.
    pub fn marks(&self) -> usize {
        self.width - self.blanks - self.stray_count
    }

    pub fn is_blank(&self) -> bool {
        self.blanks == self.width
    }

    /// Whether the line is one number, as a title may be. That has no leading zero.
    pub fn is_number(&self) -> bool {
        self.leading_digit.is_some_and(|digit| digit != '0')
    }

    /// Adds the squares of `cell`, and tells whether it has any.
    fn push_cell(&mut self, cell: &str, cut: Cut) -> bool {
        let start = self.width;
        if cut == Cut::Marks || !cell.contains(['.', 'e', 'E']) {
            cell.chars().filter(|&c| !is_separator(c)).for_each(|mark| self.push(mark));
        } else {
            for word in words(cell) {
                match whole_decimal(word) {
                    Some(0) => self.push('0'),
                    Some(1) => self.push('1'),
                    _ => word.chars().for_each(|mark| self.push(mark)),
                }
            }
        }
        self.width > start
    }

    fn push_fen(&mut self, rank: &str) {
        let mut run = 0_usize;
        for c in rank.chars().map(Some).chain(once(None)) {
            if let Some(digit) = c.and_then(|c| c.to_digit(10)) {
                run = run.saturating_mul(10).saturating_add(digit as usize);
            } else {
                self.width = self.width.saturating_add(std::mem::take(&mut run));
                c.into_iter().for_each(|mark| self.push(mark));
            }
        }
    }

    #[inline]
    fn push(&mut self, mark: char) {
        match Mark::read(mark) {
            Some(Mark::Empty) => self.empty_mark = Some(mark),
            Some(piece) => self.pieces.push((self.width, piece)),
            None => {
                self.stray.get_or_insert((self.width, mark));
                self.stray_count += 1;
            }
        }
        self.width = self.width.saturating_add(1);
    }
}
