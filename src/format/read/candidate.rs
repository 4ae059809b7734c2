//! Cutting lines into squares, and telling the rows from the title and ruled lines around them.

use itertools::Itertools;

use super::line::{BARS, Mark, TextLine, is_separator, whole_decimal, without_decimals, words};
use crate::board::Error;

/// A way to cut a line. In each, a line with bars is a row of a grid, where a blank cell is a square.
#[derive(Clone, Copy, PartialEq)]
pub enum Cut {
    /// Each mark is a square: `.Q..` or `0, 1, 0, 0`.
    Marks,
    /// The same, but a decimal is one square: `0.0 1.0 0.0 0.0`.
    Decimals,
    /// The same, and so is a blank cell between these delimiters: `,Q,,`.
    Sheet(char),
}

/// A line cut into squares.
#[derive(Clone, Default)]
pub struct Row {
    pub line: usize,
    pub width: usize,
    /// The marks of the squares that are not empty, each with its column.
    pub pieces: Vec<(usize, Mark)>,
    /// What the row's empty squares are marked with, if any is.
    pub empty_mark: Option<char>,
    /// How many of the squares are blank cells of a sheet.
    pub blanks: usize,
    has_bars: bool,
    is_dashes: bool,
    /// Whether the line is one number with no leading zero, as a title may be.
    is_number: bool,
}

impl Row {
    pub fn cut(line: TextLine, cut: Cut) -> Self {
        let (text, has_bars) = (line.text, BARS.iter().any(|&bar| line.text.contains(bar)));
        let mut row = Self { line: line.number, has_bars, ..Self::default() };
        match cut {
            _ if has_bars => {
                let inside = text.trim_matches(|c| is_separator(c) && !BARS.contains(&c));
                for cell in inside.strip_prefix(BARS).unwrap_or(inside).split_terminator(BARS) {
                    row.push_cell(if cell.chars().all(is_separator) { "." } else { cell }, cut);
                }
            }
            Cut::Sheet(delimiter) if text.contains(delimiter) => {
                for cell in text.split([delimiter]) {
                    let blanks = usize::from(cell.chars().all(is_separator));
                    (row.width, row.blanks) = (row.width + blanks, row.blanks + blanks);
                    row.push_cell(cell, cut);
                }
            }
            _ => row.push_cell(text, cut),
        }
        row.is_dashes = line.is_dashes();
        row.is_number = line.lone_number().is_some() && matches!(row.pieces[..], [(0, _), ..]);
        row
    }

    /// A rank of Forsyth-Edwards Notation, where a number is that many empty squares: `1Q2`.
    pub fn cut_rank(line: TextLine) -> Self {
        let mut row = Self { line: line.number, ..Self::default() };
        let is_mark = |c: char| !c.is_ascii_digit();
        for part in line.text.split_inclusive(is_mark) {
            let (run, mark) = part.split_at(part.find(is_mark).unwrap_or(part.len()));
            let empty = if run.is_empty() { 0 } else { run.parse().unwrap_or(usize::MAX) };
            row.width = row.width.saturating_add(empty);
            row.push_cell(mark, Cut::Marks);
        }
        row
    }

    fn push_cell(&mut self, cell: &str, cut: Cut) {
        for word in words(cell) {
            for c in if cut == Cut::Marks { word } else { without_decimals(word) }.chars() {
                match Mark::read(c) {
                    Mark::Empty => self.empty_mark = Some(c),
                    mark => self.pieces.push((self.width, mark)),
                }
                self.width = self.width.saturating_add(1);
            }
        }
    }

    pub fn is_blank(&self) -> bool {
        self.blanks == self.width
    }

    /// The characters that are no marks, each with its column.
    fn unknown(&self) -> impl Iterator<Item = (usize, char)> {
        self.pieces.iter().filter_map(|&(column, mark)| match mark {
            Mark::Unknown(c) => Some((column, c)),
            _ => None,
        })
    }

    fn is_text(&self) -> bool {
        self.unknown().next().is_some()
    }
}

/// The rows that one way of cutting a text gives. They may not form a square.
#[derive(Default)]
pub struct Candidate {
    pub rows: Vec<Row>,
    /// The width that the rows should have.
    pub size: usize,
}

impl Candidate {
    pub fn cut(lines: &[TextLine], cut: Cut) -> Self {
        Self::new(lines.iter().map(|&line| Row::cut(line, cut)))
    }

    /// The lines cut into marks, and into decimals too if they hold any.
    pub fn by_marks(lines: &[TextLine]) -> Vec<Self> {
        let mut suspects = lines.iter().filter(|line| line.text.contains(['.', 'e', 'E']));
        let has_decimals =
            suspects.any(|line| words(line.text).any(|w| whole_decimal(w).is_some()));
        let cuts = [Cut::Marks].into_iter().chain(has_decimals.then_some(Cut::Decimals));
        cuts.map(|cut| Self::cut(lines, cut)).collect()
    }

    pub fn new(rows: impl Iterator<Item = Row>) -> Self {
        let rows = rows.filter(|row| row.width > 0).collect_vec();
        let mut candidate = Self { size: usual_width(&rows), rows };
        candidate.drop_title();
        candidate.drop_ruled_lines();
        candidate
    }

    /// How many rows there are beyond those of a square.
    fn spare(&self) -> usize {
        self.rows.len().saturating_sub(self.size)
    }

    /// Drops the lines of text and the numbers at the top. One that the square needs is kept as a
    /// row with a fault, unless it is mostly text and the last row is not.
    fn drop_title(&mut self) {
        let ends_with_marks = self.rows.last().is_some_and(|last| !last.is_text());
        let is_title = |&(index, row): &(usize, &Row)| {
            // A number as wide as the rows may be one, unless it is the size 1.
            let may_be_title =
                row.is_text() || (row.is_number && (row.width != self.size || self.size == 1));
            let is_mostly_text = 2 * row.unknown().count() > row.width;
            may_be_title && (index < self.spare() || (is_mostly_text && ends_with_marks))
        };
        let top = self.rows.iter().enumerate();
        let top = top.take_while(|line| is_title(line) || line.1.is_dashes || line.1.is_blank());
        let end = top.filter(is_title).last().map_or(0, |(index, _)| index + 1);
        self.rows.drain(..end);
    }

    /// While there are too many rows, drops lines of dashes: first those of another width, then
    /// those that are drawn unlike the other rows.
    fn drop_ruled_lines(&mut self) {
        if self.spare() > 0 {
            self.rows.retain(|row| !row.is_dashes || row.width == self.size);
        }
        if self.spare() > 0 {
            let style = |row: &Row| (row.empty_mark, row.has_bars);
            let styles = self.rows.iter().filter(|row| !row.is_dashes).map(style).counts();
            self.rows.retain(|row| styles.is_empty() || styles.contains_key(&style(row)));
        }
    }

    /// Checks that the rows form a square, and hold only marks.
    pub fn check(&self) -> Result<(), Error> {
        let Self { ref rows, size } = *self;
        for (row, cells @ &Row { line, width, .. }) in rows.iter().enumerate() {
            if let Some((column, mark)) = cells.unknown().next() {
                return Err(Error::UnknownMark { mark, square: (row, column) }.on_line(line));
            }
            if width != size {
                return Err(Error::RaggedRow { row, squares: width, expected: size }.on_line(line));
            }
        }
        let last = rows.get(size).or(rows.last()).ok_or(Error::NoBoard)?;
        if rows.len() != size {
            return Err(Error::NotSquare { rows: rows.len(), columns: size }.on_line(last.line));
        }
        Ok(())
    }

    /// The squares that hold one of `marks`, as `(row, column)`.
    pub fn squares(&self, marks: &[Mark]) -> impl Iterator<Item = (usize, usize)> {
        self.rows.iter().enumerate().flat_map(move |(row, Row { pieces, .. })| {
            pieces.iter().filter(|piece| marks.contains(&piece.1)).map(move |piece| (row, piece.0))
        })
    }
}

/// The median width of the lines that are surely rows, so that a ragged row is blamed and not its
/// neighbours. Without any, the narrowest line of dashes, since a ruled line is wider than a row.
fn usual_width(rows: &[Row]) -> usize {
    let sure = rows.iter().filter(|row| !row.is_text() && !row.is_dashes && !row.is_number);
    let widths = sure.map(|row| row.width).sorted_unstable().collect_vec();
    let narrowest = rows.iter().filter(|row| row.is_dashes).map(|row| row.width).min();
    let last = rows.last().map_or(0, |row| row.width);
    widths.get(widths.len() / 2).copied().or(narrowest).unwrap_or(last)
}
