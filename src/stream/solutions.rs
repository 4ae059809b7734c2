//! The steps of a board's stream, by whichever method lists it.

use crate::board::{Board, Error, Solution};
use crate::complete::Seeded;
use crate::method::{self, ListingMethod, Order};
use crate::ordered::{Prefixes, Rest, Sorted, Swept};
use crate::support::resumable::Steps;
use crate::support::step::Step;
use crate::support::tuning::Tuning;

#[derive(Clone, Debug)]
pub struct Solutions {
    pub board: Board,
    pub order: Order,
    /// Set up by the first step.
    search: Option<Search>,
    /// The solution that it starts just past, if not at the beginning.
    start: Option<Solution>,
    /// How many solutions it has found.
    found: u128,
}

#[derive(Clone, Debug)]
enum Search {
    Swept(Box<Swept>),
    Sorted(Box<Sorted>),
    Seeded(Box<Seeded>),
}

impl Search {
    #[cold]
    fn new(board: &Board, order: Order) -> Self {
        let tuning = Tuning::default();
        match method::listing(board, order) {
            ListingMethod::Swept => Self::Swept(Swept::new(Prefixes::new(board), tuning).into()),
            ListingMethod::Sorted => Self::Sorted(Sorted::new(board, tuning).into()),
            ListingMethod::Seeded(seed) => Self::Seeded(Seeded::new(board, seed, tuning).into()),
        }
    }
}

impl Solutions {
    pub fn new(board: Board, order: Order) -> Self {
        Self { board, order, search: None, start: None, found: 0 }
    }

    pub fn after(self, last: &Solution) -> Result<Self, Error> {
        let (board, tuning) = (&self.board, Tuning::default());
        board.check_solved_by(last)?;
        let search = match method::listing(board, self.order) {
            ListingMethod::Swept => {
                Search::Swept(Swept::new(Prefixes::after(board, last), tuning).into())
            }
            ListingMethod::Sorted => {
                Search::Sorted(Sorted::of(Some(Rest::after(board, last)), tuning).into())
            }
            ListingMethod::Seeded(seed) => {
                Search::Seeded(Seeded::after(board, seed, last, tuning)?.into())
            }
        };
        Ok(Self { search: Some(search), start: Some(last.clone()), found: 0, ..self })
    }

    pub fn has_begun(&self) -> bool {
        self.search.is_some()
    }

    /// The solution that the last step found.
    #[inline]
    pub fn columns(&self) -> &[usize] {
        match &self.search {
            Some(Search::Swept(search)) => search.columns(),
            Some(Search::Sorted(search)) => search.columns(),
            Some(Search::Seeded(search)) => search.columns(),
            None => &[],
        }
    }

    /// Counts what is left, given a way to `count` a whole board.
    pub fn count_with(mut self, count: impl Fn(&Board) -> u128) -> u128 {
        let (board, found) = (self.board.clone(), self.found);
        let Some(last) = self.start.take() else { return count(&board) - found };
        if self.order == Order::Lexicographic {
            let count_after =
                |last: &[usize]| Rest::after(&board, last).map(|b| count(&b)).sum::<u128>();
            if !method::counts_rest_from_total(&board, &last) {
                return count_after(&last) - found;
            }
            // As many come before `last` as after its mirror image.
            return count(&board) - count_after(&last.mirrored()) - 1 - found;
        }
        // Only a listing tells how far along a seeded stream `last` is. List the solutions after it and
        // those before it in turns, until either end.
        let mut before = Self::new(board.clone(), self.order);
        while self.next_found().is_some() {
            if before.next_found().is_some() && last == *before.columns() {
                return count(&board) - before.found - found;
            }
        }
        self.found - found
    }
}

impl Iterator for Solutions {
    /// [`Self::columns`] tells what was found.
    type Item = Step<()>;

    #[inline]
    fn next(&mut self) -> Option<Step<()>> {
        let step = match self.search.get_or_insert_with(|| Search::new(&self.board, self.order)) {
            Search::Swept(search) => search.next(),
            Search::Sorted(search) => search.next(),
            Search::Seeded(search) => search.next(),
        }?;
        self.found += u128::from(step != Step::Working);
        Some(step)
    }
}

impl Steps for Solutions {
    type Found = ();
    type Output = Solution;

    #[inline]
    fn output(&self, (): ()) -> Solution {
        Solution::trusted(self.columns())
    }

    fn count_found(self) -> u128 {
        self.count_with(Board::count_solutions)
    }
}

#[cfg(feature = "rayon")]
impl crate::support::split::Split for Solutions {
    /// After a split, `found` no longer tells what is left, so neither part may be counted by it.
    fn split(&mut self) -> Option<Self> {
        let later = match self.search.as_mut()? {
            Search::Swept(search) => Search::Swept(search.split()?.into()),
            Search::Sorted(search) => Search::Sorted(search.split()?.into()),
            Search::Seeded(_) => return None,
        };
        Some(Self { search: Some(later), ..Self::new(self.board.clone(), self.order) })
    }
}
