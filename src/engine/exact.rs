//! The exact search: backtracking on the row or column with the fewest free squares.
//!
//! That alone has two blind spots, so a search that has stalled shares its time with two helpers:
//!
//! - It can't count, and would try every way to seat 14 rows in 13 columns. [`Weights`] look for
//!   such a proof at each branch on the current path, from the top down.
//! - One unlucky early choice can cost ages. Where any one solution will do, [`Wander`] looks too.
//!
//! Time is counted in steps and never read from a clock, so a search always repeats.

use std::task::{Poll, ready};

use fastrand::Rng;
use fearless_simd::Level;

use super::backtrack::{Backtrack, BranchId};
use super::grid::Grid;
use super::incidence::Incidence;
use super::wander::Wander;
use super::weights::Weights;
use crate::board::Square;

/// Each helper gets one step in this many. Fewer would slow the proofs by exhaustion, but on a wide
/// grid there is little hope of those.
const NARROW_TURNS: u64 = 32;
const WIDE_TURNS: u64 = 3;

/// Lists every solution of a grid.
#[derive(Clone, Debug)]
pub struct Exact {
    level: Level,
    backtrack: Backtrack,
    /// Steps since the last solution.
    stall: u64,
    /// The weights for one branch on the path.
    weights: Option<(BranchId, Weights)>,
    /// Whether the weights' last verdict was a proof, which earns them every other step.
    is_weighing_well: bool,
}

impl Exact {
    pub fn new(grid: Grid, level: Level) -> Self {
        Self {
            level,
            backtrack: Backtrack::new(grid),
            stall: 0,
            weights: None,
            is_weighing_well: false,
        }
    }

    /// Gives the queens of the next solution, or `None` if none is left.
    pub fn step(&mut self) -> Poll<Option<&[Square]>> {
        self.stall += 1;
        if self.stall.is_multiple_of(if self.is_weighing_well { 2 } else { self.turns() }) {
            self.weigh();
            return Poll::Pending;
        }
        let queens = ready!(self.backtrack.step(self.level));
        self.stall = 0;
        Poll::Ready(queens)
    }

    fn turns(&self) -> u64 {
        if self.backtrack.is_narrow() { NARROW_TURNS } else { WIDE_TURNS }
    }

    fn weigh(&mut self) {
        let Some(branch) = self.backtrack.first_unsettled() else { return };
        self.weights.take_if(|(weighed, _)| *weighed != branch);
        let start = || (branch, Weights::new(Incidence::new(&self.backtrack.grid_at(branch))));
        if let Poll::Ready(is_hopeless) = self.weights.get_or_insert_with(start).1.step() {
            self.is_weighing_well = is_hopeless;
            self.backtrack.settle(branch, is_hopeless);
        }
    }
}

/// Finds one solution of a grid.
#[derive(Clone, Debug)]
pub struct AnyOne {
    exact: Exact,
    start: Grid,
    rng: Rng,
    /// Set up at its first turn, by when `exact` has seen that no required line is without a square.
    wander: Option<Wander>,
}

impl AnyOne {
    pub fn new(grid: Grid, rng: Rng, level: Level) -> Self {
        Self { exact: Exact::new(grid.clone(), level), start: grid, rng, wander: None }
    }

    /// Gives the queens of a solution, or `None` if there is none.
    pub fn step(&mut self) -> Poll<Option<Vec<Square>>> {
        if let Poll::Ready(queens) = self.exact.step() {
            return Poll::Ready(queens.map(<[_]>::to_vec));
        }
        if !self.exact.stall.is_multiple_of(self.exact.turns()) {
            return Poll::Pending;
        }
        let start = || Wander::new(Incidence::new(&self.start), self.rng.fork());
        self.wander.get_or_insert_with(start).step().map(Some)
    }
}
