//! The exact search: backtracking on the row or column with the fewest free squares.
//!
//! That alone has two blind spots, so a search that has stalled shares its time with two helpers:
//!
//! - It can't count, and would try every way to seat 14 rows in 13 columns. A [`Matching`] and
//!   then [`Weights`] look for such a proof at each branch on the current path, from the top down.
//! - One unlucky early choice can cost ages. Where any one solution will do, [`Wander`] looks too.
//!
//! Time is counted in steps and never read from a clock, so a search always repeats.

use std::task::{Poll, ready};

use fastrand::Rng;
use fearless_simd::Level;

use super::backtrack::{Backtrack, BranchId};
use super::grid::Grid;
use super::incidence::Incidence;
use super::matching::Matching;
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
    refutation: Option<Refutation>,
    /// Whether the last refutation succeeded, which earns the next one every other step.
    is_refuting_well: bool,
}

impl Exact {
    pub fn new(grid: Grid, level: Level) -> Self {
        Self {
            level,
            backtrack: Backtrack::new(grid),
            stall: 0,
            refutation: None,
            is_refuting_well: false,
        }
    }

    /// Gives the queens of the next solution, or `None` if none is left.
    pub fn step(&mut self) -> Poll<Option<&[Square]>> {
        self.stall += 1;
        if self.stall.is_multiple_of(if self.is_refuting_well { 2 } else { self.turns() }) {
            self.refute();
            return Poll::Pending;
        }
        let queens = ready!(self.backtrack.step(self.level));
        self.stall = 0;
        Poll::Ready(queens)
    }

    fn turns(&self) -> u64 {
        if self.backtrack.is_narrow() { NARROW_TURNS } else { WIDE_TURNS }
    }

    fn refute(&mut self) {
        let Some(branch) = self.backtrack.first_unsettled() else { return };
        self.refutation.take_if(|refutation| refutation.branch != branch);
        let start = || Refutation::new(branch, &self.backtrack.grid_at(branch));
        if let Poll::Ready(is_hopeless) = self.refutation.get_or_insert_with(start).step() {
            self.is_refuting_well = is_hopeless;
            self.backtrack.settle(branch, is_hopeless);
        }
    }
}

/// A try at proving one branch hopeless. Weights could show all that a matching does, but a
/// shortage of one line in many takes them 40 times as long or more.
#[derive(Clone, Debug)]
struct Refutation {
    branch: BranchId,
    matching: Matching,
    weights: Weights,
}

impl Refutation {
    fn new(branch: BranchId, grid: &Grid) -> Self {
        let incidence = Incidence::new(grid);
        Self { branch, matching: Matching::new(&incidence), weights: Weights::new(incidence) }
    }

    fn step(&mut self) -> Poll<bool> {
        if ready!(self.matching.step()) { Poll::Ready(true) } else { self.weights.step() }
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
