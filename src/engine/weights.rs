//! Proves by counting that a grid has no solution.
//!
//! Give each column and each diagonal a positive weight, at most 1 where the line may stay empty,
//! and let a square weigh the product of its three. A solution uses each line once at most, so the
//! product of its squares is at least the product of all the lines. It is also at most the product
//! of each row's heaviest square. So if the second product is below the first, there is no solution.
//!
//! Iterative scaling finds such weights: share each row's queen among its squares by their weights,
//! and make each line lighter or heavier as it gets more or less than one queen.

use std::task::Poll;

use hashbrown::HashMap;

use super::grid::Grid;
use crate::board::Square;

/// The squares that one step may pass over: about 100 µs.
const STEP_SQUARES: usize = 20_000;
/// How far apart the two products' logarithms must be. Rounding errors are far smaller.
const MARGIN: f64 = 1e-4;
/// Weights stay within this factor of 1, so that no product of three leaves the range of `f64`.
const RANGE: f64 = 1e80;
/// The queens that lines may hold beyond one each, in all, for the grid to count as possible.
const TOLERANCE: f64 = 0.05;

#[derive(Clone, Debug)]
pub struct Weights {
    rows: Vec<Row>,
    lines: Vec<Line>,
    /// The next row of this round, and the logarithm of the heaviest squares' product before it.
    next: usize,
    heaviest: f64,
    rounds_left: usize,
}

#[derive(Clone, Debug)]
struct Row {
    is_required: bool,
    /// The column and the diagonals of each free square, as indices into `lines`.
    squares: Vec<[u32; 3]>,
}

#[derive(Clone, Debug)]
struct Line {
    is_required: bool,
    weight: f64,
    /// Its share of the queens in this round.
    load: f64,
}

impl Weights {
    pub fn new(grid: &Grid) -> Self {
        let (mut lines, mut indices) = (Vec::new(), HashMap::new());
        let mut index = |direction: u8, at: u32, is_required| {
            *indices.entry((direction, at)).or_insert_with(|| {
                lines.push(Line { is_required, weight: 1.0, load: 0.0 });
                lines.len() as u32 - 1
            })
        };
        let mut rows = Vec::new();
        for (row, columns) in grid.rows() {
            let squares = columns.map(|column| {
                let square = Square { row: row.at, column: column.at };
                let (falling, rising) = (square.falling(grid.layout.size), square.rising());
                [
                    index(0, column.at, column.is_required),
                    index(1, falling, false),
                    index(2, rising, false),
                ]
            });
            rows.push(Row { is_required: row.is_required, squares: squares.collect() });
        }
        Self { rounds_left: 200 + 50 * rows.len(), rows, lines, next: 0, heaviest: 0.0 }
    }

    /// Gives `true` for a proof that there is no solution, and `false` if none is to be had.
    pub fn step(&mut self) -> Poll<bool> {
        let mut squares = 0;
        while squares < STEP_SQUARES {
            if let Some(row) = self.rows.get(self.next) {
                // `libm` gives the same bits on every machine, so a search repeats there too.
                self.heaviest += libm::log(row.share_queen(&mut self.lines));
                self.next += 1;
                squares += row.squares.len() + 1;
                continue;
            }
            let all_lines: f64 = self.lines.iter().map(|line| libm::log(line.weight)).sum();
            if self.heaviest + MARGIN < all_lines {
                return Poll::Ready(true);
            }
            let excess: f64 = self.lines.iter_mut().map(Line::rescale).sum();
            if excess < TOLERANCE || self.rounds_left == 0 {
                return Poll::Ready(false);
            }
            (self.next, self.heaviest, self.rounds_left) = (0, 0.0, self.rounds_left - 1);
            squares += 2 * self.lines.len();
        }
        Poll::Pending
    }
}

impl Row {
    /// Adds this row's queen to the loads, and returns the most that the row can weigh.
    fn share_queen(&self, lines: &mut [Line]) -> f64 {
        let weight = |square: &[u32; 3], lines: &[Line]| -> f64 {
            square.iter().map(|&line| lines[line as usize].weight).product()
        };
        // A row that stays empty weighs 1.
        let empty = if self.is_required { 0.0 } else { 1.0 };
        let weights = self.squares.iter().map(|square| weight(square, lines));
        let (total, heaviest) = weights.fold((empty, empty), |(sum, max), w| (sum + w, w.max(max)));
        let scale = total.recip();
        for square in &self.squares {
            let share = weight(square, lines) * scale;
            square.iter().for_each(|&line| lines[line as usize].load += share);
        }
        heaviest
    }
}

impl Line {
    /// Ends a round, and returns how far the load was from what the line may hold.
    fn rescale(&mut self) -> f64 {
        let load = std::mem::take(&mut self.load);
        let limit = if self.is_required { RANGE } else { 1.0 };
        self.weight = (self.weight / load.sqrt()).clamp(RANGE.recip(), limit);
        if self.is_required { (load - 1.0).abs() } else { (load - 1.0).max(0.0) }
    }
}
