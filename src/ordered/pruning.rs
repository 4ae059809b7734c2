//! Drops the prefixes that have no solution, once the sweep has stalled.
//!
//! The sweep fills the rows from the top, so if the last rows can't be filled, it finds that out
//! again under every prefix (thrashing). [`First`] starts from the tightest rows, wherever they are.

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
    /// The solutions that the tests have found in this stall. Their prefixes need no test.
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

    /// In a stall, takes a step of the test of the outermost prefix without a witness. Is `None` if
    /// the sweep should go on instead.
    #[inline]
    pub fn step(
        &mut self,
        nest: &mut Nest<Prefix>,
        board: &Board,
        rows: &[OpenRow],
        tuning: Tuning,
    ) -> Option<()> {
        // Only queens and blocks make the last rows tighter than the first.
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
