//! Telling the rows of a diagram from the title and the ruled lines around them.

use itertools::Itertools;

use super::line::{Line, Mark};
use super::row::{Cut, Row};
use crate::board::Error;

/// The rows that one way of cutting a text gives. They may not form a square.
#[derive(Default)]
pub struct Table {
    pub rows: Vec<Row>,
    /// The width that the rows should have.
    pub size: usize,
}

impl Table {
    pub fn cut(lines: &[Line], cut: Cut) -> Self {
        Self::new(lines.iter().map(|&line| Row::cut(line, cut)))
    }

    pub fn new(rows: impl Iterator<Item = Row>) -> Self {
        let rows = rows.filter(|row| row.width > 0).collect_vec();
        let mut table = Self { size: usual_width(&rows), rows };
        let has_title = table.drop_title();
        table.drop_ruled_lines();
        if has_title {
            table.drop_gap_under_title();
        }
        table
    }

    /// How many rows there are beyond those of a square.
    fn spare(&self) -> usize {
        self.rows.len().saturating_sub(self.size)
    }

    /// Drops the lines of text above the first sure row, and tells whether there were any.
    fn drop_title(&mut self) -> bool {
        // Above rows such as `0100`, or blank ones, a number of the right width looks like one more.
        let rows_resemble_numbers =
            self.rows.last().is_some_and(|last| last.leading_digit.is_some() || last.is_blank());
        let is_title = |&(index, row): &(usize, &Row)| {
            let (is_spare, fits) = (index < self.spare(), row.width == self.size);
            match row.stray {
                // A line that about fits, and that the square needs, is a row with a wrong mark.
                Some(_) => is_spare || !(fits || row.marks() + 1 >= self.size.max(2)),
                None if fits => {
                    let is_under_text = || self.rows[..index].iter().all(|row| row.stray.is_some());
                    row.is_number() && is_spare && !rows_resemble_numbers && is_under_text()
                }
                None => row.is_number() && is_spare,
            }
        };
        let top = self.rows.iter().enumerate();
        let top = top.take_while(|line| is_title(line) || line.1.is_dashes || line.1.is_blank());
        let end = top.filter(is_title).last().map_or(0, |(index, _)| index + 1);
        self.rows.drain(..end);
        end > 0
    }

    /// Where there are too many rows, drops the lines of dashes that don't look like the others.
    fn drop_ruled_lines(&mut self) {
        if self.spare() > 0 {
            let others = self.rows.iter().filter(|row| !row.is_dashes);
            let is_grid = others.clone().any(|row| row.has_bars);
            let empty_marks = others.filter_map(|row| row.empty_mark).unique().collect_vec();
            let is_in_use = |mark| empty_marks.is_empty() || empty_marks.contains(&mark);
            let fits = |row: &Row| {
                row.width == self.size
                    && (row.has_bars || !is_grid)
                    && row.empty_mark.is_some_and(is_in_use)
            };
            self.rows.retain(|row| !row.is_dashes || fits(row));
        }
    }

    /// Drops a sheet's spare blank rows under its title, unless they may as well be those at its end.
    fn drop_gap_under_title(&mut self) {
        let gap = ..self.spare();
        if self.rows[gap].iter().all(Row::is_blank) && !self.rows.last().is_some_and(Row::is_blank)
        {
            self.rows.drain(gap);
        }
    }

    /// Checks that the rows form a square, and hold only marks.
    pub fn check(&self) -> Result<(), Error> {
        let Self { rows, size } = self;
        for (row, &Row { line, width, stray, .. }) in rows.iter().enumerate() {
            if let Some((column, mark)) = stray {
                return Err(Error::UnknownMark { mark, square: (row, column) }.on_line(line));
            }
            if width != *size {
                return Err(Error::RaggedRow { row, squares: width, expected: *size }.on_line(line));
            }
        }
        let last = rows.get(*size).or(rows.last()).ok_or(Error::NoBoard)?;
        if rows.len() != *size {
            return Err(Error::NotSquare { rows: rows.len(), columns: *size }.on_line(last.line));
        }
        Ok(())
    }

    /// The squares that hold `mark`, as `(row, column)`.
    pub fn squares(&self, mark: Mark) -> impl Iterator<Item = (usize, usize)> {
        self.rows.iter().enumerate().flat_map(move |(row, Row { pieces, .. })| {
            pieces.iter().filter(move |piece| piece.1 == mark).map(move |piece| (row, piece.0))
        })
    }

    pub fn has_same_squares(&self, other: &Self) -> bool {
        self.rows.iter().map(|row| &row.pieces).eq(other.rows.iter().map(|row| &row.pieces))
    }
}

/// The median width of the lines that are surely rows, so that a ragged row is blamed and not its
/// neighbours. Without any, the narrowest line of marks, since a ruled line is wider than a row.
fn usual_width(rows: &[Row]) -> usize {
    let drawn = rows.iter().filter(|row| row.stray.is_none());
    let sure = drawn
        .clone()
        .filter(|row| !row.is_dashes && !row.is_blank() && (!row.is_number() || row.blanks > 0));
    let widths = sure.map(|row| row.width).sorted_unstable().collect_vec();
    let narrowest =
        drawn.min_by_key(|row| (row.is_number(), row.is_blank(), row.width)).or(rows.last());
    widths.get(widths.len() / 2).copied().or(narrowest.map(|row| row.width)).unwrap_or(0)
}
