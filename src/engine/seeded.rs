//! Every solution once, starting from one that a seed picks.
//!
//! It finds one solution, the anchor, and then backtracks out of it as if the search had gone
//! straight down to it, through the rows in a seeded shuffle:
//!
//! ```text
//! yield the anchor
//! for each row, in shuffled order:
//!     lift its queen
//!     yield every way to fill the lifted rows that puts this row's queen elsewhere
//! ```
//!
//! So a solution comes with the last of its rows that differs from the anchor. Most are found
//! among a few dozen lifted rows, whatever the size of the board.

use std::task::{Poll, ready};

use fastrand::Rng;
use fearless_simd::Level;

use super::exact::Exact;
use super::first::First;
use super::grid::Grid;
use super::position::Position;
use super::repair::pick;
use crate::board::{Board, Square};

#[derive(Clone, Debug)]
pub struct Seeded {
    level: Level,
    rng: Rng,
    stage: Stage,
}

#[derive(Clone, Debug)]
enum Stage {
    Anchoring(First),
    /// The anchor less its lifted queens, and the search for other ways to put them back.
    Lifting(Position, Option<Box<Exact>>),
}

impl Seeded {
    pub fn new(board: &Board, seed: u64, level: Level) -> Self {
        let mut rng = Rng::with_seed(seed);
        Self { level, stage: Stage::Anchoring(First::new(board, rng.u64(..), level)), rng }
    }

    /// Puts the next solution in `columns`, or is `Ready(false)` if none is left.
    ///
    /// It writes only the rows that may have changed, so pass the same `columns` every time.
    pub fn step(&mut self, columns: &mut Vec<usize>) -> Poll<bool> {
        match &mut self.stage {
            Stage::Anchoring(first) => {
                let Some(mut anchor) = ready!(first.step()) else { return Poll::Ready(false) };
                anchor.rows.shrink_to_fit();
                *columns = vec![0; anchor.board.size()];
                write(anchor.board.queen_squares(), columns);
                write(&anchor.queens, columns);
                self.stage = Stage::Lifting(anchor, None);
                Poll::Ready(true)
            }
            Stage::Lifting(position, search) => {
                if let Some(search) = search
                    && let Some(queens) = ready!(search.step())
                {
                    write(queens, columns);
                    return Poll::Ready(true);
                }
                if position.queens.is_empty() {
                    return Poll::Ready(false);
                }
                let lifted = position.lift(pick(&mut self.rng, position.queens.len()));
                let grid = Grid::of_open_lines(position, Some(lifted));
                *search = Some(Box::new(Exact::new(grid, self.level)));
                Poll::Pending
            }
        }
    }
}

fn write(queens: &[Square], columns: &mut [usize]) {
    for (row, column) in queens.iter().map(|queen| queen.pair()) {
        columns[row] = column;
    }
}
