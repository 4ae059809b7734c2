//! A grid as plain lists: the lines through each free square, with the lines numbered from 0.

use std::ops::Range;

use hashbrown::HashMap;
use itertools::Itertools;

use super::grid::Grid;
use crate::board::Square;

#[derive(Clone, Debug)]
pub struct Incidence {
    /// Each free square, row by row.
    pub squares: Vec<Square>,
    /// The row, the column and the diagonals of each.
    pub lines: Vec<[u32; 4]>,
    /// The squares of each row. The rows are the first lines.
    pub rows: Vec<Range<usize>>,
    /// For each line, whether it must get a queen.
    pub is_required: Vec<bool>,
}

impl Incidence {
    pub fn new(grid: &Grid) -> Self {
        let mut is_required: Vec<_> = grid.rows().map(|(row, _)| row.is_required).collect();
        let (mut squares, mut lines, mut rows) = (Vec::new(), Vec::new(), Vec::new());
        let mut numbers: [HashMap<u32, u32>; 3] = Default::default();
        let mut number = |direction: usize, at, required| {
            *numbers[direction].entry(at).or_insert_with(|| {
                is_required.push(required);
                is_required.len() as u32 - 1
            })
        };
        for ((row, columns), row_number) in grid.rows().zip(0..) {
            let start = squares.len();
            for column in columns {
                let square = Square { row: row.at, column: column.at };
                let (falling, rising) = (square.falling(grid.layout.size), square.rising());
                let column = number(0, column.at, column.is_required);
                lines.push([
                    row_number,
                    column,
                    number(1, falling, false),
                    number(2, rising, false),
                ]);
                squares.push(square);
            }
            rows.push(start..squares.len());
        }
        Self { squares, lines, rows, is_required }
    }

    pub fn required_lines(&self) -> impl Iterator<Item = u32> {
        self.is_required.iter().positions(|&is_required| is_required).map(|line| line as u32)
    }

    /// For each line, `item(line, square)` of each of its squares, or nothing if it is optional.
    pub fn along_required_lines(&self, item: impl Fn(u32, u32) -> u32) -> Vec<Vec<u32>> {
        let mut items = vec![Vec::new(); self.is_required.len()];
        for (&[row, column, ..], square) in self.lines.iter().zip(0..) {
            for line in [row, column].into_iter().filter(|&line| self.is_required[line as usize]) {
                items[line as usize].push(item(line, square));
            }
        }
        items
    }
}
