//! The free squares of the open rows, as one bit set a row over the open columns.

use std::sync::Arc;

use itertools::Itertools;

use super::lanes::ones;
use super::position::Position;
use crate::board::Square;

/// A row or a column of a grid. One that is not required may stay without a queen.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub at: u32,
    pub is_required: bool,
}

impl Line {
    pub fn required(at: u32) -> Self {
        Self { at, is_required: true }
    }

    pub fn optional(at: u32) -> Self {
        Self { at, is_required: false }
    }
}

/// A free square, by its place in the grid as it stands.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    row: u32,
    bit: u32,
}

/// What a look at every open line found.
pub enum Verdict {
    /// Every required line has its queen.
    Full,
    /// A required line has no free square.
    Dead,
    /// A required line has just this one.
    Forced(Cell),
    /// This row, or this column, has the fewest.
    Row(u32),
    Column(u32),
}

#[derive(Clone, Debug)]
pub struct Grid {
    pub layout: Arc<Layout>,
    /// The required columns that are still open, as a bit set. Then, for each open row in any
    /// order, its [`Head`] and the bit set of its free squares.
    pub words: Vec<u64>,
}

/// What stays the same while queens come and go.
#[derive(Debug)]
pub struct Layout {
    pub size: usize,
    /// Words in a bit set.
    pub width: usize,
    /// The column and the rank of each bit. Bit 0 stands for every column outside the grid.
    columns: Vec<Head>,
    /// The bit of each column, and a last 0 for all that are off the board.
    bits: Vec<u32>,
    /// How many free squares each falling and rising diagonal has, up to collisions.
    loads: [Vec<u32>; 2],
}

/// A line in one word, such that the least of them, each plus `choices(its free squares)`, is the
/// line to branch on: required, with the fewest free squares, and first in rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Head(u64);

impl Head {
    const AT_BITS: u32 = 27;
    const RANK_BITS: u32 = 16;

    fn new(line: Line, rank: u16) -> Self {
        Self(
            u64::from(!line.is_required) << 63
                | u64::from(rank) << Self::AT_BITS
                | u64::from(line.at),
        )
    }

    #[inline(always)]
    fn at(self) -> u32 {
        self.0 as u32 & ((1 << Self::AT_BITS) - 1)
    }

    #[inline(always)]
    fn is_required(self) -> bool {
        self.0 >> 63 == 0
    }

    /// This line, with `choices` free squares and `place` where its coordinate was.
    #[inline(always)]
    fn scored(self, choices: u32, place: u32) -> Self {
        let choices = u64::from(choices) << (Self::AT_BITS + Self::RANK_BITS);
        Self(self.0 - u64::from(self.at()) + choices + u64::from(place))
    }

    #[inline(always)]
    fn choices(self) -> u64 {
        self.0 >> (Self::AT_BITS + Self::RANK_BITS)
    }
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
        let rows = position.rows.iter().copied().map(Line::required).collect();
        let columns = position.columns().map(Line::required).collect();
        let is_free = |square| position.admits(square) && Some(square) != except;
        Self::new(position.board.size(), rows, columns, is_free)
    }

    pub fn new(
        size: usize,
        rows: Vec<Line>,
        columns: Vec<Line>,
        is_free: impl Fn(Square) -> bool,
    ) -> Self {
        let width = (columns.len() + 1).div_ceil(64);
        let buckets = (2 * size).min(8 * (rows.len() + columns.len())).next_power_of_two();
        let loads = [vec![0; buckets], vec![0; buckets]];
        let mut layout =
            Layout { size, width, columns: Vec::new(), bits: vec![0; size + 1], loads };

        // Bits are in the order of `columns` for now.
        let mut sets = vec![0_u64; rows.len() * width];
        let square = |row: &Line, column: usize| Square { row: row.at, column: columns[column].at };
        for (row, set) in rows.iter().zip(sets.chunks_mut(width)) {
            for column in (0..columns.len()).filter(|&column| is_free(square(row, column))) {
                set[column / 64] |= 1 << (column % 64);
                let [falling, rising] = layout.buckets(square(row, column));
                layout.loads[0][falling] += 1;
                layout.loads[1][rising] += 1;
            }
        }

        // Lines whose squares lie on crowded diagonals go first: a queen there decides the most.
        let mut crowding = vec![(0_u64, 0_u64); rows.len() + columns.len()];
        for (index, (row, set)) in rows.iter().zip(sets.chunks(width)).enumerate() {
            for column in members(set) {
                let load = u64::from(layout.load(square(row, column as usize)));
                for line in [index, rows.len() + column as usize] {
                    crowding[line] = (crowding[line].0 + load, crowding[line].1 + 1);
                }
            }
        }
        let rank = |line: usize| {
            let (load, squares) = crowding[line];
            u16::MAX - u16::try_from(16 * load / squares.max(1)).unwrap_or(u16::MAX)
        };
        let heads =
            columns.iter().enumerate().map(|(i, &line)| Head::new(line, rank(rows.len() + i)));
        layout.columns = [Head(u64::MAX)].into_iter().chain(heads.sorted_unstable()).collect();

        let mut words = vec![0; width + rows.len() * (1 + width)];
        let (required, records) = words.split_at_mut(width);
        for (head, bit) in layout.columns.iter().zip(0..).skip(1) {
            layout.bits[head.at() as usize] = bit;
            required[bit as usize / 64] |= u64::from(head.is_required()) << (bit % 64);
        }
        for (index, (record, set)) in
            records.chunks_mut(1 + width).zip(sets.chunks(width)).enumerate()
        {
            record[0] = Head::new(rows[index], rank(index)).0;
            for column in members(set) {
                let bit = layout.bits[columns[column as usize].at as usize];
                record[1 + bit as usize / 64] |= 1 << (bit % 64);
            }
        }
        Self { layout: Arc::new(layout), words }
    }

    /// The open rows, each with its free squares.
    pub fn rows(
        &self,
    ) -> impl ExactSizeIterator<Item = (Line, impl Iterator<Item = (Line, Cell)>)> {
        let line = |head: Head| Line { at: head.at(), is_required: head.is_required() };
        let width = self.layout.width;
        self.words[width..].chunks_exact(1 + width).enumerate().map(move |(row, record)| {
            let cell =
                move |bit| (line(self.layout.columns[bit as usize]), Cell { row: row as u32, bit });
            (line(Head(record[0])), members(&record[1..]).map(cell))
        })
    }

    /// Calls `visit` with each free square of a row.
    #[inline(always)]
    pub fn cells_in_row(&self, width: usize, row: u32, mut visit: impl FnMut(Cell)) {
        let set = &self.words[width + row as usize * (1 + width) + 1..][..width];
        members(set).for_each(|bit| visit(Cell { row, bit }));
    }

    /// The free squares of a column.
    #[inline(always)]
    pub fn cells_in_column(&self, width: usize, bit: u32) -> impl Iterator<Item = Cell> {
        let records = self.words[width..].chunks_exact(1 + width).zip(0..);
        let is_free = move |record: &[u64]| record[1 + word_of(bit, width)] >> (bit % 64) & 1 == 1;
        records.filter(move |(record, _)| is_free(record)).map(move |(_, row)| Cell { row, bit })
    }

    #[inline(always)]
    pub fn square(&self, width: usize, cell: Cell) -> Square {
        let row = Head(self.words[width + cell.row as usize * (1 + width)]).at();
        Square { row, column: self.layout.columns[cell.bit as usize].at() }
    }

    /// Puts a queen on `cell`, if one is given, and looks for the line with the fewest free squares.
    ///
    /// `width` is the layout's. Callers pass it so that the common value, 1, can be a constant.
    #[inline(always)]
    pub fn place(&mut self, width: usize, cell: Option<Cell>) -> Verdict {
        // With no cell, a queen so far off the board that she attacks nothing on it.
        let (mut queen, mut queens_bit) = (Square { row: 0, column: 1 << 31 }, 0);
        if let Some(cell) = cell {
            (queen, queens_bit) = (self.square(width, cell), cell.bit);
            let last = self.words.len() - (1 + width);
            self.words.copy_within(last..last + 1 + width, width + cell.row as usize * (1 + width));
            self.words.truncate(last);
        }
        let (required, records) = self.words.split_at_mut(width);
        remove(required, queens_bit);

        let (mut narrow, mut wide) = ([Tally::default()], Vec::new());
        let tallies = if width == 1 {
            &mut narrow[..]
        } else {
            wide.resize(width, Tally::default());
            &mut wide[..]
        };
        let size = self.layout.size;
        let bits = &self.layout.bits[..=size];
        let mut best = Head(u64::MAX);
        for (record, row) in records.chunks_exact_mut(1 + width).zip(0..) {
            let (head, free) = (Head(record[0]), &mut record[1..]);
            let distance = head.at().wrapping_sub(queen.row);
            let diagonals =
                [queen.column.wrapping_add(distance), queen.column.wrapping_sub(distance)];
            remove(free, queens_bit);
            for column in diagonals {
                remove(free, bits[size.min(column as usize)]);
            }
            let mut choices = 0;
            for (&word, tally) in free.iter().zip(&mut *tallies) {
                choices += word.count_ones();
                tally.three |= tally.two & word;
                tally.two |= tally.one & word;
                tally.one |= word;
            }
            best = best.min(head.scored(choices, row));
        }

        if best.choices() == 0 || first_column(required, tallies, |tally| !tally.one).is_some() {
            return Verdict::Dead;
        }
        if best.choices() == 1 {
            let mut only = Cell { row: best.at(), bit: 0 };
            self.cells_in_row(width, only.row, |cell| only = cell);
            return Verdict::Forced(only);
        }
        if let Some(bit) = first_column(required, tallies, |tally| !tally.two) {
            return self.cells_in_column(width, bit).next().map_or(Verdict::Dead, Verdict::Forced);
        }
        let pair = first_column(required, tallies, |tally| !tally.three);
        match pair.filter(|&bit| self.layout.columns[bit as usize].scored(2, 0) < best) {
            Some(bit) => Verdict::Column(bit),
            None if best.is_required() => Verdict::Row(best.at()),
            None => first_column(required, tallies, |_| !0).map_or(Verdict::Full, Verdict::Column),
        }
    }
}

impl Layout {
    #[inline(always)]
    fn buckets(&self, square: Square) -> [usize; 2] {
        let last = self.loads[0].len() - 1;
        [square.falling(self.size) as usize & last, square.rising() as usize & last]
    }

    /// About how many free squares a queen on `square` would attack diagonally, at the start.
    #[inline(always)]
    pub fn load(&self, square: Square) -> u32 {
        let [falling, rising] = self.buckets(square);
        self.loads[0][falling] + self.loads[1][rising]
    }
}

/// The first of the `required` columns that `pick` picks.
#[inline(always)]
fn first_column(required: &[u64], tallies: &[Tally], pick: impl Fn(&Tally) -> u64) -> Option<u32> {
    let mut words = required.iter().zip(tallies).map(|(word, tally)| word & pick(tally)).zip(0..);
    words.find(|&(word, _)| word != 0).map(|(word, index)| 64 * index + word.trailing_zeros())
}

#[inline(always)]
fn members(set: &[u64]) -> impl Iterator<Item = u32> {
    set.iter().zip(0..).flat_map(|(&word, index)| ones(word).map(move |bit| 64 * index + bit))
}

#[inline(always)]
fn remove(set: &mut [u64], bit: u32) {
    set[word_of(bit, set.len())] &= !(1 << (bit % 64));
}

#[inline(always)]
fn word_of(bit: u32, width: usize) -> usize {
    if width == 1 { 0 } else { bit as usize / 64 }
}
