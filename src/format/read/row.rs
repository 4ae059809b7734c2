//! Cutting a line into squares.

use super::line::{BARS, Mark, TextLine, has_any, is_separator, without_decimals, words};

/// A way to cut a line. In each, a line with bars is a row of a grid, where a blank cell is a square.
#[derive(Clone, Copy, PartialEq)]
pub enum Cut {
    /// Each mark is a square: `.Q..` or `0, 1, 0, 0`.
    Marks,
    /// The same, but a decimal is one square: `0.0 1.0 0.0 0.0`.
    Decimals,
    /// The same, and so is a blank cell between these delimiters: `,Q,,`.
    Sheet(char),
    /// A grid has no outer bars, so there is a cell before the first bar and after the last.
    Frameless,
}

/// A line cut into squares.
#[derive(Default)]
pub struct Row {
    pub line: usize,
    pub width: usize,
    /// The marks other than [`Mark::Empty`], each with its column.
    pub pieces: Vec<(usize, Mark)>,
    /// What the row's empty squares are marked with, if any is.
    pub empty_mark: Option<char>,
    /// The columns of the blank cells.
    pub blanks: Vec<usize>,
    pub has_bars: bool,
    pub is_dashes: bool,
}

impl Row {
    pub fn cut(line: TextLine, cut: Cut) -> Self {
        let (text, has_bars, is_dashes) = (line.text, has_any(line.text, BARS), line.is_dashes());
        let mut row = Self { line: line.number, has_bars, is_dashes, ..Self::default() };
        match cut {
            Cut::Frameless if has_bars => row.push_cells(text.split(BARS), cut),
            _ if has_bars => {
                let text = text.trim_matches(|c| is_separator(c) && !BARS.contains(&c));
                row.push_cells(text.trim_prefix(BARS).split_terminator(BARS), cut);
            }
            Cut::Sheet(delimiter) if text.contains(delimiter) => {
                row.push_cells(text.split([delimiter]), cut);
            }
            _ => row.push_marks(text, cut),
        }
        row
    }

    /// A rank of Forsyth-Edwards Notation, where a number is that many empty squares: `1Q2`.
    pub fn cut_rank(line: TextLine) -> Self {
        let mut row = Self { line: line.number, ..Self::default() };
        let is_mark = |c: char| !c.is_ascii_digit();
        for piece in line.text.split_inclusive(is_mark) {
            let (run, mark) = piece.split_at(piece.find(is_mark).unwrap_or(piece.len()));
            let empty = if run.is_empty() { 0 } else { run.parse().unwrap_or(usize::MAX) };
            row.width = row.width.saturating_add(empty);
            row.push_marks(mark, Cut::Marks);
        }
        row
    }

    fn push_cells<'a>(&mut self, cells: impl Iterator<Item = &'a str>, cut: Cut) {
        for cell in cells {
            if cell.chars().all(is_separator) {
                self.blanks.push(self.width);
                self.width += 1;
            }
            self.push_marks(cell, cut);
        }
    }

    fn push_marks(&mut self, text: &str, cut: Cut) {
        for word in words(text) {
            for c in if cut == Cut::Marks { word } else { without_decimals(word) }.chars() {
                let mark = Mark::read(c);
                if matches!(mark, Mark::Empty | Mark::Shade(_)) {
                    self.empty_mark = Some(c);
                }
                self.pieces.extend((mark != Mark::Empty).then_some((self.width, mark)));
                self.width = self.width.saturating_add(1);
            }
        }
    }
}
