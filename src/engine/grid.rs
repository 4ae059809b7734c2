//! The free squares of the open rows, as one bit set a row over the open columns.
//!
//! Hot methods take the layout's `width`, so that its common value, 1, can be a constant.

use std::sync::Arc;

use super::bits::members;
use super::head::{Head, Line};
use super::layout::Layout;
use super::position::Position;
use crate::board::Square;

/// A free square, by its row's place in the grid as it stands, and its column's bit.
#[derive(Clone, Copy, Debug)]
#[repr(align(4))]
pub struct Cell {
    place: u16,
    bit: u16,
}

/// What a look at every open line found.
pub enum Verdict {
    /// Every required line has its queen.
    Full,
    /// A required line has no free square.
    Dead,
    /// A required line has just this one.
    Forced(Cell),
    /// This line has the fewest, except that a column is counted only up to two.
    Choose(Fewest),
}

#[derive(Clone, Copy)]
pub enum Fewest {
    Row { place: u16 },
    Column { bit: u16 },
}

#[derive(Clone, Debug)]
pub struct Grid {
    pub layout: Arc<Layout>,
    /// The required columns that are still open, as a bit set. Then a record for each open row, in
    /// any order: its [`Head`], and the bit set of its free squares.
    pub words: Vec<u64>,
}

/// Which of 64 columns have at least one, two and three free squares.
#[derive(Clone, Copy, Default)]
struct Tally {
    one: u64,
    two: u64,
    three: u64,
}

impl Grid {
    /// Every open row and column of `position`, less one square.
    pub fn of_open_lines(position: &Position, except: Option<Square>) -> Self {
        let rows: Vec<_> = position.rows.iter().copied().map(Line::required).collect();
        let columns: Vec<_> = position.columns().map(Line::required).collect();
        let is_free = |square| position.admits(square) && Some(square) != except;
        Self::new(position.board.size(), &rows, &columns, is_free)
    }

    /// For at most [`MAX_LINES`](super::head::MAX_LINES) rows, and as many columns.
    pub fn new(
        size: usize,
        rows: &[Line],
        columns: &[Line],
        is_free: impl Fn(Square) -> bool,
    ) -> Self {
        let (layout, words) = Layout::new(size, rows, columns, is_free);
        Self { layout: Arc::new(layout), words }
    }

    /// The open rows, each with the columns of its free squares.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = (Line, impl Iterator<Item = Line>)> {
        let column = |bit| self.layout.columns[bit as usize].line();
        let records = self.records(self.layout.width);
        records.map(move |record| (Head(record[0]).line(), members(&record[1..]).map(column)))
    }

    #[inline(always)]
    fn records(&self, width: usize) -> std::slice::ChunksExact<'_, u64> {
        self.words[width..].chunks_exact(1 + width)
    }

    #[inline(always)]
    pub fn cells_in_row(&self, width: usize, place: u16) -> impl Iterator<Item = Cell> {
        let set = &self.words[record_start(width, place) + 1..][..width];
        members(set).map(move |bit| Cell { place, bit: bit as u16 })
    }

    #[inline(always)]
    pub fn cells_in_column(&self, width: usize, bit: u16) -> impl Iterator<Item = Cell> {
        let is_free = move |record: &&[u64]| record[1 + word_of(bit, width)] >> (bit % 64) & 1 == 1;
        self.records(width)
            .filter(is_free)
            .map(move |record| Cell { place: Head(record[0]).place(), bit })
    }

    #[inline(always)]
    pub fn square(&self, width: usize, cell: Cell) -> Square {
        let row = Head(self.words[record_start(width, cell.place)]).line().at;
        Square { row, column: self.layout.columns[usize::from(cell.bit)].line().at }
    }

    /// Puts a queen on `cell`, if one is given, and looks for the line with the fewest free squares.
    #[inline(always)]
    pub fn place(&mut self, width: usize, cell: Option<Cell>) -> Verdict {
        let (queen, queens_bit, bits) = match cell {
            Some(cell) => (self.close_lines(width, cell), cell.bit, &self.layout.bits[..]),
            None => (Square::default(), 0, &[0][..]),
        };
        let wrap = bits.len() - 1;
        let bits = &bits[..=wrap];

        let (mut narrow, mut wide) = ([Tally::default()], Vec::new());
        let tallies = if width == 1 {
            &mut narrow[..]
        } else {
            wide.resize(width, Tally::default());
            &mut wide[..]
        };
        let (row, column) = queen.pair();
        let mut best = Head::WORST;
        for record in self.words[width..].chunks_exact_mut(1 + width) {
            let (head, free) = (Head(record[0]), &mut record[1..]);
            // The head's lowest bits are its row, and `wrap` cuts off the others.
            let distance = (head.0 as usize).wrapping_sub(row);
            remove(free, queens_bit);
            remove(free, bits[column.wrapping_add(distance) & wrap]);
            remove(free, bits[column.wrapping_sub(distance) & wrap]);
            let mut choices = 0;
            for (&word, tally) in free.iter().zip(&mut *tallies) {
                choices += word.count_ones();
                tally.three |= tally.two & word;
                tally.two |= tally.one & word;
                tally.one |= word;
            }
            best = best.min(head.with_choices(choices));
        }
        self.judge(width, best, tallies)
    }

    /// Drops the row and the column of `cell`, and returns its square.
    #[inline(always)]
    fn close_lines(&mut self, width: usize, cell: Cell) -> Square {
        let square = self.square(width, cell);
        let (hole, last) = (record_start(width, cell.place), self.words.len() - (1 + width));
        self.words.copy_within(last + 1..last + 1 + width, hole + 1);
        self.words[hole] = Head(self.words[last]).moved_to(cell.place).0;
        self.words.truncate(last);
        remove(&mut self.words[..width], cell.bit);
        square
    }

    #[inline(always)]
    fn judge(&self, width: usize, best_row: Head, tallies: &[Tally]) -> Verdict {
        let required = &self.words[..width];
        let forced = |cell: Option<Cell>| cell.map_or(Verdict::Dead, Verdict::Forced);
        if first_column(required, tallies, |tally| !tally.one).is_some() {
            return Verdict::Dead;
        }
        if best_row.choices() <= 1 {
            return forced(self.cells_in_row(width, best_row.place()).next());
        }
        if let Some(bit) = first_column(required, tallies, |tally| !tally.two) {
            return forced(self.cells_in_column(width, bit).next());
        }
        if let Some(bit) = first_column(required, tallies, |tally| !tally.three)
            && self.layout.columns[usize::from(bit)].with_choices(2) < best_row
        {
            return Verdict::Choose(Fewest::Column { bit });
        }
        if best_row.line().is_required {
            return Verdict::Choose(Fewest::Row { place: best_row.place() });
        }
        match first_column(required, tallies, |_| !0) {
            Some(bit) => Verdict::Choose(Fewest::Column { bit }),
            None => Verdict::Full,
        }
    }
}

#[inline(always)]
fn record_start(width: usize, place: u16) -> usize {
    width + usize::from(place) * (1 + width)
}

/// The first of the `required` columns that `pick` picks.
#[inline(always)]
fn first_column(required: &[u64], tallies: &[Tally], pick: impl Fn(&Tally) -> u64) -> Option<u16> {
    let mut words = required.iter().zip(tallies).map(|(word, tally)| word & pick(tally)).zip(0..);
    words
        .find(|&(word, _)| word != 0)
        .map(|(word, index)| 64 * index + word.trailing_zeros() as u16)
}

#[inline(always)]
fn remove(set: &mut [u64], bit: u16) {
    set[word_of(bit, set.len())] &= !(1 << (bit % 64));
}

#[inline(always)]
fn word_of(bit: u16, width: usize) -> usize {
    if width == 1 { 0 } else { usize::from(bit) / 64 }
}
