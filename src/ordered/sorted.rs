//! Lexicographic order on a board of any size.
//!
//! ```text
//! solutions(prefix) = list them in any order
//!                     if they are few, yield them sorted
//!                     if not, prefix.next_states().flat_map(solutions)
//! ```
//!
//! So only prefixes that have solutions are extended. "Few" is the number of solutions yielded so
//! far, up to a limit. The first then comes as soon as possible, and the listings that are cut short
//! waste only a fraction of the time.

use super::nest::Nest;
use crate::board::{Board, NextStates, Solution};
use crate::complete::Unordered;
use crate::support::step::Step;
use crate::support::tuning::Tuning;

/// The most solutions to sort at once, and the most columns in all. More would waste less on setting
/// up searches, and take more memory.
const MAX_SORTED: usize = 2048;
const MAX_SORTED_COLUMNS: usize = 1 << 20;

/// A solution's columns, in half the space of 64-bit `usize`s.
type Packed = Box<[u32]>;

#[derive(Clone, Debug)]
pub struct Sorted {
    board: Board,
    tuning: Tuning,
    /// What is left comes in this order: `found` (last first), `listing`, `nest` and `resumed`.
    found: Vec<Packed>,
    listing: Option<Box<Listing>>,
    nest: Nest<NextStates>,
    resumed: Option<Resumed>,
    /// The least solution of the last listing that was cut short. Its prefixes are known to have a
    /// solution, so they are extended without a listing.
    witness: Option<Packed>,
    yielded: usize,
    /// The latest solution.
    columns: Vec<usize>,
}

#[derive(Clone, Debug)]
struct Listing {
    prefix: Board,
    search: Unordered,
    solutions: Vec<Packed>,
}

/// The outer part of the nest after `last`. It is built as it is needed, since it would take a
/// board for each open row.
#[derive(Clone, Debug)]
struct Resumed {
    last: Solution,
    /// The rows whose columns to the right of `last`'s are yet to be tried, top to bottom.
    rows: Vec<u32>,
}

impl Sorted {
    pub fn new(board: &Board, tuning: Tuning) -> Self {
        let mut stream = Self::ended(board, tuning);
        stream.list(board.clone());
        stream
    }

    /// Starts just past `last`, which solves `board`.
    pub fn after(board: &Board, last: &Solution, tuning: Tuning) -> Self {
        let resumed = Some(Resumed { last: last.clone(), rows: board.open_rows().collect() });
        Self { resumed, ..Self::ended(board, tuning) }
    }

    fn ended(board: &Board, tuning: Tuning) -> Self {
        let (found, listing, resumed, witness, yielded, columns) = Default::default();
        let nest = Nest(Vec::new());
        Self {
            board: board.clone(),
            tuning,
            found,
            listing,
            nest,
            resumed,
            witness,
            yielded,
            columns,
        }
    }

    /// The solution that the last step found.
    pub fn columns(&self) -> &[usize] {
        &self.columns
    }

    fn list(&mut self, prefix: Board) {
        let search = Unordered::new(&prefix, self.tuning);
        self.listing = Some(Box::new(Listing { prefix, search, solutions: Vec::new() }));
    }

    fn go_on_listing(&mut self, mut listing: Box<Listing>) {
        let few = self.yielded.min(MAX_SORTED).min(MAX_SORTED_COLUMNS / self.board.size().max(1));
        let Some(step) = listing.search.next() else {
            self.found = listing.solutions;
            return self.found.sort_unstable_by(|a, b| b.cmp(a));
        };
        if step != Step::Working {
            listing
                .solutions
                .push(listing.search.columns().iter().map(|&column| column as u32).collect());
        }
        if listing.solutions.len() > few && !listing.prefix.is_goal() {
            self.witness = listing.solutions.into_iter().min();
            self.nest.0.push(listing.prefix.next_states());
        } else {
            self.listing = Some(listing);
        }
    }

    fn enter(&mut self, prefix: Board) {
        let is_witnessed =
            |witness: &Packed| prefix.queens().all(|(row, column)| witness[row] as usize == column);
        if !prefix.is_goal() && self.witness.as_ref().is_some_and(is_witnessed) {
            self.nest.0.push(prefix.next_states());
        } else {
            self.list(prefix);
        }
    }
}

impl Iterator for Sorted {
    /// [`Self::columns`] tells what was found.
    type Item = Step<()>;

    fn next(&mut self) -> Option<Step<()>> {
        if let Some(solution) = self.found.pop() {
            self.columns.clear();
            self.columns.extend(solution.iter().map(|&column| column as usize));
            self.yielded = self.yielded.saturating_add(1);
            return Some(Step::Found(()));
        }
        if let Some(listing) = self.listing.take() {
            self.go_on_listing(listing);
        } else if let Some(prefix) = self.nest.next() {
            self.enter(prefix);
        } else {
            let Resumed { last, rows } = self.resumed.as_mut()?;
            let row = rows.pop()? as usize;
            self.nest.0.push(self.board.filled_above(row, last).next_states_from(last[row] + 1));
        }
        Some(Step::Working)
    }
}

#[cfg(feature = "rayon")]
impl crate::support::split::Split for Sorted {
    fn split(&mut self) -> Option<Self> {
        let later = Self { yielded: self.yielded, ..Self::ended(&self.board, self.tuning) };
        match self.resumed {
            Some(_) if self.nest.0.is_empty() => None,
            Some(_) => Some(Self { resumed: self.resumed.take(), ..later }),
            None => Some(Self { nest: self.nest.split()?, ..later }),
        }
    }
}
