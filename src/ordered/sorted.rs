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
use super::rest::Rest;
use crate::board::{Board, NextStates};
use crate::complete::Unordered;
use crate::support::split::Split;
use crate::support::step::Step;
use crate::support::tuning::Tuning;

/// The most solutions to sort at once, and the most columns in all. More would waste less on setting
/// up searches, and take more memory.
const MAX_SORTED: usize = 2048;
const MAX_SORTED_COLUMNS: usize = 1 << 19;

#[derive(Clone, Debug)]
pub struct Sorted {
    tuning: Tuning,
    /// What is left comes in this order: `found` (last first), `listing`, `nest` and `rest`.
    found: Vec<Vec<usize>>,
    listing: Option<Box<Listing>>,
    nest: Nest<NextStates>,
    rest: Option<Rest>,
    /// The least solution of the last listing that was cut short. Its prefixes are known to have a
    /// solution, so they are extended without a listing.
    witness: Option<Vec<usize>>,
    yielded: usize,
    /// The latest solution.
    columns: Vec<usize>,
}

#[derive(Clone, Debug)]
struct Listing {
    prefix: Board,
    search: Unordered,
    solutions: Vec<Vec<usize>>,
}

impl Sorted {
    pub fn new(board: &Board, tuning: Tuning) -> Self {
        let mut stream = Self::of(None, tuning);
        stream.list(board.clone());
        stream
    }

    /// The solutions of `rest`, if there is one.
    pub fn of(rest: Option<Rest>, tuning: Tuning) -> Self {
        let (found, listing, witness, yielded, columns) = Default::default();
        let nest = Nest::with_capacity(0);
        Self { tuning, found, listing, nest, rest, witness, yielded, columns }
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
        let size = listing.prefix.size().max(1);
        let few = self.yielded.min(MAX_SORTED).min(MAX_SORTED_COLUMNS / size);
        let Some(step) = listing.search.next() else {
            self.found = listing.solutions;
            return self.found.sort_unstable_by(|a, b| b.cmp(a));
        };
        if step != Step::Working {
            listing.solutions.push(listing.search.columns().to_vec());
        }
        if listing.solutions.len() > few && !listing.prefix.is_goal() {
            self.witness = listing.solutions.into_iter().min();
            self.nest.enter(listing.prefix.next_states());
        } else {
            self.listing = Some(listing);
        }
    }

    fn enter(&mut self, prefix: Board) {
        let is_witnessed =
            |witness: &Vec<usize>| prefix.queens().all(|(row, column)| witness[row] == column);
        if !prefix.is_goal() && self.witness.as_ref().is_some_and(is_witnessed) {
            self.nest.enter(prefix.next_states());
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
            self.columns = solution;
            self.yielded = self.yielded.saturating_add(1);
            return Some(Step::Found(()));
        }
        if let Some(listing) = self.listing.take() {
            self.go_on_listing(listing);
        } else if let Some(prefix) = self.nest.next() {
            self.enter(prefix);
        } else {
            let board = self.rest.as_mut()?.next()?;
            self.list(board);
        }
        Some(Step::Working)
    }
}

impl Split for Sorted {
    fn split(&mut self) -> Option<Self> {
        let later = Self { yielded: self.yielded, ..Self::of(None, self.tuning) };
        match self.rest {
            Some(_) if self.nest.levels().is_empty() => None,
            Some(_) => Some(Self { rest: self.rest.take(), ..later }),
            None => Some(Self { nest: self.nest.split()?, ..later }),
        }
    }
}
