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

/// Lists the free squares of each tight line, and then encodes them.
#[derive(Clone, Debug)]
pub struct Survey {
    /// The board, with no queen besides its own.
    pub position: Position,
    open_rows: Vec<Group>,
    /// The most free squares in a tight line.
    max_per_line: usize,
    /// How many more squares fit in the encoding. A line that has more does not count as tight.
    room: usize,
    /// Last first.
    unmeasured: Vec<RowOrColumn>,
    /// The group at which to begin measuring. Neighbouring lines tend to be free in the same
    /// groups, so this soon shows that a line is not tight.
    promising_group: usize,
    /// Ascending.
    pub tight_rows: Vec<u32>,
    tight_columns: Vec<u32>,
    /// The free squares of each tight row and then, unless all rows are tight, of each tight column.
    pub tight_lines: Vec<Vec<Square>>,
    /// How many of those are in the encoder.
    encoded: usize,
    encoder: Option<Encoder>,
}

impl Survey {
    pub fn new(board: &Board, max_per_line: usize) -> Self {
        let position = Position::new(board, &[]);
        let mut open_rows = BitSet::empty(board.size());
        position.rows.iter().for_each(|&row| open_rows.flip(row));
        let rows = position.rows.iter().copied().map(RowOrColumn::Row);
        let mut unmeasured: Vec<_> =
            rows.chain(position.open_columns().map(RowOrColumn::Column)).collect();
        unmeasured.reverse();
        Self {
            position,
            open_rows: open_rows.groups().collect(),
            max_per_line,
            room: max_choices(board),
            unmeasured,
            promising_group: 0,
            tight_rows: Vec::new(),
            tight_columns: Vec::new(),
            tight_lines: Vec::new(),
            encoded: 0,
            encoder: None,
        }
    }

    /// Whether every open row has been found tight, so that the encoding is of the whole board.
    pub fn is_whole(&self) -> bool {
        self.tight_rows.len() == self.position.rows.len()
    }

    /// Takes a step of measuring. Is `None` if all lines have been measured.
    pub fn measure(&mut self, budget: Work) -> Option<()> {
        let mut work = 0;
        while work < budget {
            let line = self.unmeasured.pop()?;
            work += self.measure_line(line);
        }
        Some(())
    }

    /// Takes a step of measuring or of encoding. The last one gives the encoder.
    pub fn step(&mut self, budget: Work) -> Step<Encoder> {
        if self.measure(budget).is_some() {
            return Step::Working;
        }
        let Self { position, tight_rows, tight_columns, tight_lines, encoded, .. } = self;
        let encoder = self.encoder.get_or_insert_with(|| {
            let mut encoder = Encoder::new(position.size, tight_rows, tight_columns);
            encoder.reserve(tight_lines.iter().map(Vec::len).sum());
            encoder
        });
        let mut left = budget.div_ceil(WORK_PER_SQUARE) as usize;
        while left > 0 {
            let Some(squares) = tight_lines.get(*encoded) else {
                return self.encoder.take_if(|encoder| encoder.index(left)).into();
            };
            // A column leaves out the squares that the tight rows have brought.
            let is_new =
                |row| *encoded < tight_rows.len() || tight_rows.binary_search(&row).is_err();
            squares
                .iter()
                .filter(|square| is_new(square.row))
                .for_each(|&square| encoder.add(square));
            (left, *encoded) = (left.saturating_sub(squares.len()), *encoded + 1);
        }
        Step::Working
    }

    fn measure_line(&mut self, line: RowOrColumn) -> Work {
        let (position, is_whole) = (&self.position, self.is_whole());
        let (crossing, is_by_square) = match line {
            RowOrColumn::Row(_) => (&position.columns, false),
            // If all rows are tight, their squares are all the free ones, and every column is required.
            RowOrColumn::Column(column) if is_whole => {
                self.tight_columns.push(column);
                return 1;
            }
            RowOrColumn::Column(_) => (&self.open_rows, !position.blocked.is_empty()),
        };
        let free_in = |&group: &Group| match line {
            RowOrColumn::Row(row) => position.admitted_in_row(row, group),
            RowOrColumn::Column(column) => position.admitted_in_column(column, group),
        };
        let first = self.promising_group.min(crossing.len());
        let (mut free, mut work) = (0, 0);
        for index in (first..crossing.len()).chain(0..first) {
            let group = &crossing[index];
            if free == 0 {
                self.promising_group = index;
            }
            free += free_in(group).bits.count_ones() as usize;
            work += WORK_PER_GROUP * if is_by_square { group.bits.count_ones().into() } else { 1 };
            if free > self.max_per_line.min(self.room) {
                return work;
            }
        }
        self.room -= free;
        if free == 0 {
            // This line alone proves that there is no solution.
            (self.unmeasured, self.tight_rows, self.tight_columns, self.tight_lines) =
                Default::default();
        }
        let crossed = crossing.iter().map(free_in).flat_map(Group::members);
        self.tight_lines.push(match line {
            RowOrColumn::Row(row) => {
                self.tight_rows.push(row);
                crossed.map(|column| Square { row, column }).collect()
            }
            RowOrColumn::Column(column) => {
                self.tight_columns.push(column);
                crossed.map(|row| Square { row, column }).collect()
            }
        });
        2 * work
    }
}
