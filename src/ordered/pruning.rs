//! Drops the prefixes that have no solution, once the sweep has long found none.
//!
//! The sweep fills the rows from the top, so on its own it would hang on a board whose trouble lies
//! in the last rows. [`First`] finds such trouble wherever it is.

use super::nest::Nest;
use super::prefix::{OpenRow, Prefix};
use crate::board::Board;
use crate::complete::{First, columns_of};
use crate::support::random::Rng;
use crate::support::step::Step;
use crate::support::tuning::{Tuning, Work};

/// After sweeping for this many steps' worth without a solution, test the prefixes. Less would test
/// more that have solutions, which gains nothing.
const PATIENCE_IN_STEPS: Work = 6;

#[derive(Clone, Debug, Default)]
pub struct Pruning {
    /// The sweep's work since its last solution.
    stall: Work,
    /// The solutions that the tests have found in this stall.
    witnesses: Vec<Vec<usize>>,
    test: Option<(Prefix, Box<First>)>,
}

impl Pruning {
    /// Notes that the sweep has done `work` and found `solutions`.
    #[inline]
    pub fn record(&mut self, work: Work, solutions: usize) {
        self.stall += work;
        if solutions > 0 {
            *self = Self::default();
        }
    }

    /// Works on the outermost prefix in doubt. Is `None` if the sweep should go on.
    #[inline]
    pub fn step(
        &mut self,
        nest: &mut Nest<Prefix>,
        board: &Board,
        rows: &[OpenRow],
        tuning: Tuning,
    ) -> Option<()> {
        // An empty board has no such trouble.
        if self.stall < PATIENCE_IN_STEPS * tuning.step || board.is_empty() {
            return None;
        }
        let (prefix, mut first) = self.test.take().or_else(|| {
            let is_known =
                |prefix: &Prefix| self.witnesses.iter().any(|witness| prefix.begins(witness, rows));
            let prefix = *nest.0.iter().find(|prefix| !is_known(prefix))?;
            Some((prefix, Box::new(First::new(&prefix.to_board(board, rows), Rng::new(0), tuning))))
        })?;
        match first.next() {
            Some(Step::Working) => self.test = Some((prefix, first)),
            Some(Step::Found(full)) => {
                self.witnesses.push(columns_of(&prefix.to_board(board, rows), &full.queens))
            }
            None => nest
                .0
                .retain(|other| other.depth < prefix.depth || !prefix.begins(&other.columns, rows)),
        }
        Some(())
    }
}
