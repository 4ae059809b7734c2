//! The exact search: backtracking on the row or column with the fewest free squares.
//!
//! That alone has two blind spots, so a search that has stalled shares its time with two helpers:
//!
//! - It can't count, and would try every way to seat 14 rows in 13 columns. [`Weights`] look for
//!   such a proof at each branch on the current path, from the top down.
//! - One unlucky early choice can cost ages. Where any one solution will do, short *dives* try
//!   their luck from the start, in random order.
//!
//! Time is counted in steps and never read from a clock, so a search always repeats.

use std::task::Poll;

use fastrand::Rng;
use fearless_simd::Level;

use super::backtrack::{Backtrack, BranchId};
use super::grid::Grid;
use super::weights::Weights;
use crate::board::Square;

/// Each helper gets one step in this many. Fewer would slow the proofs that exhaustion has to find,
/// which is all that can be hoped for on narrow grids alone.
const NARROW_TURNS: u64 = 32;
const WIDE_TURNS: u64 = 3;
/// The queens that a dive may place for each open row.
const DIVE_LENGTH: u64 = 8;

#[derive(Clone, Debug)]
pub struct Exact {
    level: Level,
    main: Backtrack,
    /// Steps since the last solution.
    stall: u64,
    /// The weights for one branch of `main`.
    weights: Option<(BranchId, Box<Weights>)>,
    /// Whether the weights' last verdict was a proof, which earns them every other step.
    is_weighing_well: bool,
    dives: Option<Box<Dives>>,
}

#[derive(Clone, Debug)]
struct Dives {
    start: Grid,
    current: Backtrack,
    rng: Rng,
}

impl Exact {
    pub fn for_all(grid: Grid, level: Level) -> Self {
        let main = Backtrack::new(grid, None);
        Self { level, main, stall: 0, weights: None, is_weighing_well: false, dives: None }
    }

    /// A search that may find a solution twice, and so is good for the first only.
    pub fn for_one(grid: Grid, mut rng: Rng, level: Level) -> Self {
        let current = Backtrack::new(grid.clone(), Some(rng.fork()));
        let dives = Some(Box::new(Dives { start: grid.clone(), current, rng }));
        Self { dives, ..Self::for_all(grid, level) }
    }

    /// Gives the queens of the next solution, or `None` if none is left.
    pub fn step(&mut self) -> Poll<Option<&[Square]>> {
        self.stall += 1;
        let turns = if self.main.is_narrow() { NARROW_TURNS } else { WIDE_TURNS };
        let turn = self.stall % turns;
        if turn == turns - 1 || self.is_weighing_well && turn == 0 {
            self.weigh();
        } else if let Some(dives) = self.dives.as_mut().filter(|_| turn == 0) {
            if dives.current.placements > DIVE_LENGTH * dives.start.rows().len() as u64 {
                dives.current = Backtrack::new(dives.start.clone(), Some(dives.rng.fork()));
            }
            return dives.current.step(self.level);
        }
        let found = self.main.step(self.level);
        if found.is_ready() {
            self.stall = 0;
        }
        found
    }

    fn weigh(&mut self) {
        let Some(branch) = self.main.first_unsettled() else { return };
        self.weights.take_if(|(weighed, _)| *weighed != branch);
        let start = || (branch, Box::new(Weights::new(&self.main.grid_at(branch))));
        if let Poll::Ready(is_hopeless) = self.weights.get_or_insert_with(start).1.step() {
            self.is_weighing_well = is_hopeless;
            self.main.settle(branch, is_hopeless);
        }
    }
}
