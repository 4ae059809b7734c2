//! Counts any board by the sweep or the cover search, in portions that can be counted apart.

use std::sync::OnceLock;

use crate::board::Board;
use crate::complete::{Encoding, First, MAX_QUICKLY_ENCODED_ROWS, Seeded};
use crate::cover::Exhaustive;
use crate::method::{self, CountingMethod};
use crate::ordered::Swept;
use crate::support::random::Rng;
use crate::support::step::Step;
use crate::support::tuning::Tuning;

/// Before any portion is counted, up to this many steps, plus the square of the number of open rows, go
/// to finding out whether the board has a solution. If it has none, no portion need prove that again.
const STEPS_FOR_PROOF: usize = 1000;

/// A board's solutions, cut into `2^halvings` portions.
pub struct Portions {
    board: Board,
    halvings: u32,
    /// Worked out by the first portion that is counted.
    common: OnceLock<Common>,
}

/// What all portions need to know of the board.
enum Common {
    NoSolution,
    SuitsSweep,
    /// The board as a problem for the cover search.
    Encoded(Encoding),
    /// It has too many free squares to encode, and so in all likelihood too many solutions to count.
    /// Portion 0 lists them all.
    TooLarge,
}

impl Portions {
    pub fn new(board: &Board, halvings: u32) -> Self {
        Self { board: board.clone(), halvings, common: OnceLock::new() }
    }

    /// The number of solutions in portion `index`.
    pub fn count(&self, index: usize) -> u128 {
        debug_assert!(index < 1 << self.halvings);
        let tuning = Tuning::default();
        match self.common.get_or_init(|| self.prepare()) {
            Common::SuitsSweep => {
                Swept::portion(&self.board, index, self.halvings, tuning).count_solutions()
            }
            Common::Encoded(encoding) => {
                let portion = encoding.start().into_portion(index, self.halvings, tuning.level);
                portion.map_or(0, |portion| Exhaustive::new(portion, tuning).count_solutions())
            }
            Common::TooLarge if index == 0 => {
                Seeded::new(&self.board, 0, tuning).filter_map(Step::found).map(|()| 1).sum()
            }
            Common::TooLarge | Common::NoSolution => 0,
        }
    }

    fn prepare(&self) -> Common {
        let rows = self.board.open_row_count();
        if self.halvings > 0 || rows > MAX_QUICKLY_ENCODED_ROWS {
            let mut first = First::new(&self.board, Rng::new(0), Tuning::default());
            for _ in 0..STEPS_FOR_PROOF.saturating_add(rows.saturating_mul(rows)) {
                match first.next() {
                    None => return Common::NoSolution,
                    Some(Step::Found(_)) => break,
                    Some(Step::Working) => {}
                }
            }
        }
        match method::counting(&self.board) {
            CountingMethod::Sweep => Common::SuitsSweep,
            _ => Encoding::of_board(&self.board).map_or(Common::TooLarge, Common::Encoded),
        }
    }
}
