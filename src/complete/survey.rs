//! Finds the *tight* rows and columns of a board, those with few free squares, and encodes them.
//!
//! Every solution of the board fills them. So if they can't all be filled, it has none. If every
//! row is tight, the encoding is that of the whole board.

use super::encoding::{Encoder, max_choices};
use super::position::Position;
use crate::board::{Board, Square};
use crate::support::bits::{BitSet, Group};
use crate::support::step::Step;
use crate::support::tuning::Work;

/// The cost of finding the free squares in a group, and of encoding one square.
const WORK_PER_GROUP: Work = 4;
const WORK_PER_SQUARE: Work = 25;

#[derive(Clone, Copy, Debug)]
enum RowOrColumn {
    Row(u32),
    Column(u32),
}

/// Counts the free squares of each open line, and then encodes the tight ones. The last step gives
/// the encoder.
#[derive(Clone, Debug)]
pub struct Survey {
    position: Position,
    open_rows: Vec<Group>,
    /// The most free squares in a tight line.
    max_per_line: usize,
    /// The free squares in the tight lines so far, and the most that fit in the encoding. A line that
    /// would pass that does not count as tight.
    squares: usize,
    max_squares: usize,
    /// Last first: the lines to measure, and once there is an encoder, the lines to add to it.
    waiting: Vec<RowOrColumn>,
    /// The group at which to begin measuring. Neighbouring lines tend to be free in the same
    /// groups, so this soon shows that a line is not tight.
    promising_group: usize,
    /// Ascending.
    tight_rows: Vec<u32>,
    tight_columns: Vec<u32>,
    encoder: Option<Encoder>,
}

impl Survey {
    pub fn new(board: &Board, max_per_line: usize) -> Self {
        let position = Position::new(board, &[]);
        let mut open_rows = BitSet::empty(board.size());
        position.rows.iter().for_each(|&row| open_rows.flip(row));
        let rows = position.rows.iter().copied().map(RowOrColumn::Row);
        let mut waiting: Vec<_> =
            rows.chain(position.open_columns().map(RowOrColumn::Column)).collect();
        waiting.reverse();
        Self {
            position,
            open_rows: open_rows.groups().collect(),
            max_per_line,
            squares: 0,
            max_squares: max_choices(board),
            waiting,
            promising_group: 0,
            tight_rows: Vec::new(),
            tight_columns: Vec::new(),
            encoder: None,
        }
    }

    /// Whether every open row has been found tight, so that the encoding is of the whole board.
    pub fn is_whole(&self) -> bool {
        self.tight_rows.len() == self.position.rows.len()
    }

    pub fn step(&mut self, budget: Work) -> Step<Encoder> {
        let mut work = 0;
        while work < budget {
            work += match (self.waiting.pop(), self.encoder.is_some()) {
                (Some(line), false) => self.measure(line),
                (None, false) => self.start_encoding(),
                (Some(line), true) => self.encode(line),
                (None, true) => {
                    let squares = budget.div_ceil(WORK_PER_SQUARE) as usize;
                    return self.encoder.take_if(|encoder| encoder.index(squares)).into();
                }
            };
        }
        Step::Working
    }

    /// The open lines that cross `line`.
    fn crossing(&self, line: RowOrColumn) -> &[Group] {
        match line {
            RowOrColumn::Row(_) => &self.position.columns,
            RowOrColumn::Column(_) => &self.open_rows,
        }
    }

    /// Those of `crossing` that meet `line` at a free square.
    fn free(&self, line: RowOrColumn, crossing: Group) -> Group {
        match line {
            RowOrColumn::Row(row) => self.position.admitted_in_row(row, crossing),
            RowOrColumn::Column(column) => self.position.admitted_in_column(column, crossing),
        }
    }

    fn measure(&mut self, line: RowOrColumn) -> Work {
        // If all rows are tight, their squares are all the free ones, and every column is required.
        if let RowOrColumn::Column(column) = line
            && self.is_whole()
        {
            self.tight_columns.push(column);
            return 1;
        }
        let groups = self.crossing(line).len();
        let first = self.promising_group.min(groups);
        let is_by_square = matches!(line, RowOrColumn::Column(_)) && self.position.has_blocks();
        let (mut free, mut work) = (0, 0);
        for index in (first..groups).chain(0..first) {
            let group = self.crossing(line)[index];
            if free == 0 {
                self.promising_group = index;
            }
            free += self.free(line, group).bits.count_ones() as usize;
            work += WORK_PER_GROUP * if is_by_square { group.bits.count_ones().into() } else { 1 };
            if free > self.max_per_line.min(self.max_squares - self.squares) {
                return work;
            }
        }
        self.squares += free;
        if free == 0 {
            // This line alone proves that there is no solution.
            (self.waiting, self.tight_rows, self.tight_columns) = Default::default();
        }
        match line {
            RowOrColumn::Row(row) => self.tight_rows.push(row),
            RowOrColumn::Column(column) => self.tight_columns.push(column),
        }
        work
    }

    fn start_encoding(&mut self) -> Work {
        let mut encoder = Encoder::new(self.position.size, &self.tight_rows, &self.tight_columns);
        encoder.reserve(self.squares);
        self.encoder = Some(encoder);
        if !self.is_whole() {
            self.waiting.extend(self.tight_columns.iter().rev().copied().map(RowOrColumn::Column));
        }
        self.waiting.extend(self.tight_rows.iter().rev().copied().map(RowOrColumn::Row));
        WORK_PER_SQUARE * self.waiting.len() as Work
    }

    fn encode(&mut self, line: RowOrColumn) -> Work {
        let mut encoder = self.encoder.take().expect("encoding has started");
        let mut work = WORK_PER_GROUP * self.crossing(line).len() as Work;
        for crossing in
            self.crossing(line).iter().flat_map(|&group| self.free(line, group).members())
        {
            work += WORK_PER_SQUARE;
            match line {
                RowOrColumn::Row(row) => encoder.add(Square { row, column: crossing }),
                // A tight row has brought this square already.
                RowOrColumn::Column(_) if self.tight_rows.binary_search(&crossing).is_ok() => {}
                RowOrColumn::Column(column) => encoder.add(Square { row: crossing, column }),
            }
        }
        self.encoder = Some(encoder);
        work
    }
}
