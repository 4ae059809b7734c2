//! Lexicographic order on boards too wide for the lanes.
//!
//! ```text
//! for each prefix of depth_first(board, next_states):
//!     list its solutions in any order
//!     if they are few, yield them sorted; if not, go on into its next states
//! ```
//!
//! So the walk enters only prefixes that are known to have solutions.

use std::task::{Poll, ready};

use fearless_simd::Level;

use super::seeded::Seeded;
use super::walk::DepthFirst;
use crate::board::{Board, NextStates, Solution};

/// The most solutions to sort at once. More would waste more on prefixes that have too many.
const MAX_BATCH: usize = 64;
/// The most columns to hold in all, which makes batches smaller on huge boards.
const MAX_BATCH_COLUMNS: usize = 1 << 20;

#[derive(Clone, Debug)]
pub struct Wide {
    board: Board,
    level: Level,
    /// The subtrees that are left come in this order: `found`, `listing`, `walk`, `past`.
    found: Vec<Vec<usize>>,
    listing: Option<Box<Listing>>,
    walk: DepthFirst<NextStates>,
    /// A solution to go on from, and its open rows whose later columns are yet to be walked.
    past: Option<(Solution, Vec<u32>)>,
}

#[derive(Clone, Debug)]
struct Listing {
    prefix: Board,
    search: Seeded,
    columns: Vec<usize>,
    solutions: Vec<Vec<usize>>,
}

impl Listing {
    fn new(prefix: Board, level: Level) -> Box<Self> {
        let search = Seeded::new(&prefix, 0, level);
        Box::new(Self { prefix, search, columns: Vec::new(), solutions: Vec::new() })
    }
}

impl Wide {
    pub fn new(board: &Board, level: Level) -> Self {
        Self { listing: Some(Listing::new(board.clone(), level)), ..Self::exhausted(board, level) }
    }

    /// Starts just past `last`, which solves `board`.
    pub fn after(board: &Board, last: &Solution, level: Level) -> Self {
        Self {
            past: Some((last.clone(), board.open_rows().collect())),
            ..Self::exhausted(board, level)
        }
    }

    fn exhausted(board: &Board, level: Level) -> Self {
        let walk = DepthFirst { levels: Vec::new() };
        Self { board: board.clone(), level, found: Vec::new(), listing: None, walk, past: None }
    }

    /// Puts the next solution in `columns`, or is `Ready(false)` if none is left.
    pub fn step(&mut self, columns: &mut Vec<usize>) -> Poll<bool> {
        if let Some(solution) = self.found.pop() {
            *columns = solution;
            return Poll::Ready(true);
        }
        if let Some(listing) = &mut self.listing {
            if !ready!(listing.search.step(&mut listing.columns)) {
                self.found = std::mem::take(&mut listing.solutions);
                self.found.sort_unstable_by(|a, b| b.cmp(a));
                self.listing = None;
            } else if listing.solutions.len()
                < (MAX_BATCH_COLUMNS / self.board.size().max(1)).clamp(1, MAX_BATCH)
            {
                listing.solutions.push(listing.columns.clone());
            } else {
                self.walk.levels.push(listing.prefix.next_states());
                self.listing = None;
            }
        } else if let Some(prefix) = self.walk.resume(|_| NextStates::none(), |_| true).next() {
            self.listing = Some(Listing::new(prefix, self.level));
        } else if let Some((last, rows)) = &mut self.past
            && let Some(row) = rows.pop()
        {
            let prefix = self.board.filled_above(row as usize, last);
            self.walk.levels.push(prefix.next_states_from(last[row as usize] + 1));
        } else {
            return Poll::Ready(false);
        }
        Poll::Pending
    }
}
