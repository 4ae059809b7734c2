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

// These give the same bits on every machine, so a search repeats there too.
use libm::{exp, log};

use super::incidence::Incidence;

/// The squares that one step may pass over: about 100 µs.
const STEP_SQUARES: usize = 20_000;
/// How far apart the two products' logarithms must be. Rounding errors are far smaller.
const MARGIN: f64 = 1e-4;
/// The largest logarithm of a weight, so that no product of three leaves the range of `f64`.
const RANGE: f64 = 200.0;
/// The queens that lines may hold beyond one each, in all, for the grid to count as possible.
const TOLERANCE: f64 = 0.05;
const MAX_ROUNDS: u32 = 2000;

#[derive(Clone, Debug)]
pub struct Weights {
    incidence: Incidence,
    /// By number. Those of the rows are not used.
    lines: Vec<Line>,
    round: u32,
    /// The next row of this round, and the logarithm of the heaviest squares' product before it.
    next: usize,
    heaviest: f64,
}

#[derive(Clone, Debug)]
struct Line {
    weight: f64,
    /// Its share of the queens in this round.
    load: f64,
    /// The weight's logarithm, and where the last round would have put that without momentum.
    level: f64,
    aim: f64,
}

impl Weights {
    /// For a grid in which every required line has a free square.
    pub fn new(incidence: Incidence) -> Self {
        let lines = vec![
            Line { weight: 1.0, load: 0.0, level: 0.0, aim: 0.0 };
            incidence.is_required.len()
        ];
        Self { incidence, lines, round: 0, next: 0, heaviest: 0.0 }
    }

    /// Gives `true` for a proof that there is no solution, and `false` if none is to be had.
    pub fn step(&mut self) -> Poll<bool> {
        let (rows, mut squares) = (self.incidence.rows.len(), 0);
        while squares < STEP_SQUARES {
            if self.next < rows {
                self.heaviest += log(self.share_queen(self.next));
                squares += self.incidence.rows[self.next].len() + 4;
                self.next += 1;
                continue;
            }
            let lines = &mut self.lines[rows..];
            if self.heaviest + MARGIN < lines.iter().map(|line| line.level).sum() {
                return Poll::Ready(true);
            }
            // Nesterov's momentum. Without it, a margin of one queen in n takes n² rounds to show.
            let momentum = f64::from(self.round) / f64::from(self.round + 3);
            let lines = lines.iter_mut().zip(&self.incidence.is_required[rows..]);
            let excess: f64 =
                lines.map(|(line, &is_required)| line.rescale(is_required, momentum)).sum();
            if excess < TOLERANCE || self.round == MAX_ROUNDS {
                return Poll::Ready(false);
            }
            (self.round, self.next, self.heaviest) = (self.round + 1, 0, 0.0);
            squares += 4 * self.lines.len();
        }
        Poll::Pending
    }

    /// Adds the queen of `row` to the loads, and returns the most that the row can weigh.
    fn share_queen(&mut self, row: usize) -> f64 {
        let squares = &self.incidence.lines[self.incidence.rows[row].clone()];
        let weight = |square: &[u32; 4], lines: &[Line]| -> f64 {
            square[1..].iter().map(|&line| lines[line as usize].weight).product()
        };
        // A row that stays empty weighs 1.
        let empty = if self.incidence.is_required[row] { 0.0 } else { 1.0 };
        let weights = squares.iter().map(|square| weight(square, &self.lines));
        let (total, heaviest) = weights.fold((empty, empty), |(sum, max), w| (sum + w, w.max(max)));
        let scale = total.recip();
        for square in squares {
            let share = weight(square, &self.lines) * scale;
            square[1..].iter().for_each(|&line| self.lines[line as usize].load += share);
        }
        heaviest
    }
}

impl Line {
    /// Ends a round, and returns how far the load was from what the line may hold.
    fn rescale(&mut self, is_required: bool, momentum: f64) -> f64 {
        let load = std::mem::take(&mut self.load);
        let bound = |level: f64| level.clamp(-RANGE, if is_required { RANGE } else { 0.0 });
        // Each of a square's three lines makes a third of the correction.
        let aim = bound(self.level - log(load).max(-1.0) / 3.0);
        self.level = bound(aim + momentum * (aim - self.aim));
        (self.aim, self.weight) = (aim, exp(self.level));
        if is_required { (load - 1.0).abs() } else { (load - 1.0).max(0.0) }
    }
}
