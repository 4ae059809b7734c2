//! The rows that one way of cutting a text gives, and whether they are a board.

use itertools::Itertools;

use super::line::{Mark, TextLine};
use super::row::{Cut, Row};
use crate::board::{Board, Error};

/// Below this size, the only solution is a single square, where a lone `x` is surely no queen.
const MIN_SIZE_OF_CROSSES_AS_QUEENS: usize = 4;

#[derive(Default)]
pub struct Candidate {
    pub rows: Vec<Row>,
    /// The width that the rows should have.
    pub size: usize,
    /// Whether this is a sheet that may have lost its last rows and columns.
    pub may_be_cropped: bool,
}

impl Candidate {
    pub fn cut(lines: &[TextLine], cut: Cut) -> Self {
        Self::new(lines.iter().map(|&line| Row::cut(line, cut)))
    }

    /// While there are too many rows, drops lines of dashes as ruled lines: first those of another
    /// width, then those that are drawn unlike the other rows.
    pub fn new(rows: impl Iterator<Item = Row>) -> Self {
        let mut rows = rows.filter(|row| row.width > 0).collect_vec();
        let (dashes, others): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row.is_dashes);
        // The median, so that a ragged row is blamed and not its neighbours. Of lines of dashes
        // alone, the narrowest, since a ruled line is wider than a row.
        let median = others.iter().map(|row| row.width).sorted_unstable().nth(others.len() / 2);
        let size = median.or(dashes.iter().map(|row| row.width).min()).unwrap_or(0);
        let style = |row: &Row| (row.empty_mark, row.has_bars);
        let styles = others.into_iter().map(style).counts();
        if rows.len() > size {
            rows.retain(|row| !row.is_dashes || row.width == size);
        }
        if rows.len() > size {
            rows.retain(|row| styles.is_empty() || styles.contains_key(&style(row)));
        }
        Self { rows, size, may_be_cropped: false }
    }

    /// Checks that the rows form a square, and hold only marks.
    pub fn check_shape(&self) -> Result<(), Error> {
        let Self { ref rows, size, .. } = *self;
        for (row, &Row { line, width, ref pieces, .. }) in rows.iter().enumerate() {
            for &(column, mark) in pieces {
                if let Mark::Unknown(mark) = mark {
                    return Err(Error::UnknownMark { mark, square: (row, column) }.on_line(line));
                }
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

    /// Refuses a shade that may be a piece, since another empty square of its colour differs.
    pub fn check_shades(&self) -> Result<(), Error> {
        let is_all_shaded = self.rows.iter().all(|row| row.pieces.len() == self.size);
        let mut shade_of_colour = [None; 2];
        for (square @ (row, column), mark) in self.pieces() {
            if let Mark::Shade(mark) = mark
                && !(is_all_shaded
                    && *shade_of_colour[(row + column) % 2].get_or_insert(mark) == mark)
            {
                return Err(Error::UnknownMark { mark, square }.on_line(self.rows[row].line));
            }
        }
        Ok(())
    }

    /// Refuses a diagram that seems to use the marks of blocked squares for something else, or may
    /// be only a corner of its board.
    pub fn check_meaning(&self) -> Result<(), Error> {
        let size = self.size;
        let [queens, crosses, hashes] =
            [Mark::Queen, Mark::Cross, Mark::Hash].map(|mark| self.squares(mark).count());
        if queens == 0
            && crosses == size
            && size >= MIN_SIZE_OF_CROSSES_AS_QUEENS
            && Board::try_new(size)?.with_queens(self.squares(Mark::Cross)).is_ok()
        {
            return Err(Error::QueensOrBlocked);
        }
        if queens < size && queens + crosses + hashes == size.saturating_pow(2) {
            return Err(Error::EmptyOrBlocked);
        }
        let remedy = "a spreadsheet leaves out its last rows and columns if they are blank, so \
                      write . on every empty square, or the size above the board";
        let doubt = Error::Ambiguous { size, other_size: size + 1, remedy };
        if self.may_be_cropped { Err(doubt) } else { Ok(()) }
    }

    /// The marks other than [`Mark::Empty`], each with its `(row, column)`.
    pub fn pieces(&self) -> impl Iterator<Item = ((usize, usize), Mark)> {
        let rows = self.rows.iter().map(|row| row.pieces.iter()).enumerate();
        rows.flat_map(|(row, pieces)| pieces.map(move |&(column, mark)| ((row, column), mark)))
    }

    pub fn squares(&self, mark: Mark) -> impl Iterator<Item = (usize, usize)> {
        self.pieces().filter_map(move |(square, other)| (other == mark).then_some(square))
    }
}
