//! The steps of a board's stream, by whichever method lists it.

use crate::board::{Board, Error, Solution};
use crate::complete::Seeded;
use crate::method::{self, ListingMethod, Order};
use crate::ordered::{Sorted, Swept};
use crate::support::resumable::Steps;
use crate::support::step::Step;
use crate::support::tuning::Tuning;

#[derive(Clone, Debug)]
pub struct Solutions {
    pub board: Board,
    pub order: Order,
    /// Set up by the first step.
    search: Option<Search>,
    /// How many solutions it has found, or `None` if it covers only some of the board's.
    found: Option<u128>,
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
            ListingMethod::Swept => Self::Swept(Swept::new(board, tuning).into()),
            ListingMethod::Sorted => Self::Sorted(Sorted::new(board, tuning).into()),
            ListingMethod::Seeded(seed) => Self::Seeded(Seeded::new(board, seed, tuning).into()),
        }
    }
}

impl Solutions {
    pub fn new(board: Board, order: Order) -> Self {
        Self { board, order, search: None, found: Some(0) }
    }

    pub fn after(self, last: &Solution) -> Result<Self, Error> {
        let (board, tuning) = (&self.board, Tuning::default());
        board.check_solved_by(last)?;
        let search = match method::listing(board, self.order) {
            ListingMethod::Swept => Search::Swept(Swept::after(board, last, tuning).into()),
            ListingMethod::Sorted => Search::Sorted(Sorted::after(board, last, tuning).into()),
            ListingMethod::Seeded(seed) => {
                Search::Seeded(Seeded::after(board, seed, last, tuning)?.into())
            }
        };
        Ok(Self { search: Some(search), found: None, ..self })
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

    /// Counts what is left, with `count_all` for the whole board where that is the quicker way.
    pub fn count_with(self, count_all: impl FnOnce(&Board) -> u128) -> u128 {
        match (self.found, &self.search) {
            (Some(found), search) if search.is_none() || self.board.is_empty() => {
                count_all(&self.board) - found
            }
            (_, Some(Search::Swept(search))) => search.clone().count_solutions(),
            _ => self.filter_map(Step::found).map(|()| 1).sum(),
        }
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
        if let Some(found) = &mut self.found {
            *found += u128::from(step != Step::Working);
        }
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
    fn split(&mut self) -> Option<Self> {
        let later = match self.search.as_mut()? {
            Search::Swept(search) => Search::Swept(search.split()?.into()),
            Search::Sorted(search) => Search::Sorted(search.split()?.into()),
            Search::Seeded(_) => return None,
        };
        self.found = None;
        Some(Self {
            board: self.board.clone(),
            order: self.order,
            search: Some(later),
            found: None,
        })
    }
}
