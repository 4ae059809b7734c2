//! Random solutions: picked from a census of all if they are few, and else each by a random walk.

use super::census::Census;
use super::walk::Walks;
use crate::board::{Board, Solution};
use crate::support::resumable::{Resumable, Steps, public_iterator};
use crate::support::step::Step;

/// The most solutions to list before the first sample. More would be exact on more boards, and delay
/// the first sample of those that turn out to have too many.
const LISTED_FIRST: usize = 1 << 15;
/// The census then grows by this many after each walk, so that a long stream may yet get to pick from
/// it. They take about as long as the walk.
const LISTED_PER_WALK: usize = 1 << 12;

impl Board {
    /// An endless stream of random solutions, or an empty one if the board has none.
    ///
    /// Each is drawn afresh, so they can repeat. Within one release, a seed gives the same stream on
    /// every machine. How fair the draw is depends on the board:
    ///
    /// | board | each solution is equally likely |
    /// | --- | --- |
    /// | up to 32,768 solutions, such as the empty board of n = 12 | exactly: they are listed, and one is picked |
    /// | more, with most squares free, even if a few rows or columns have hardly any | nearly: a long random walk leads to each; the guide has [the tallies](crate::guide::boards#how-fair-a-draw-is) |
    /// | more, with most squares blocked, or with barely room for the queens | roughly: the walk may move little, and then solutions that are easier to find are likelier |
    /// | over 20,000 open rows | less so as the size grows, since the walk's length is capped |
    ///
    /// A pick takes well under a microsecond, and a walk a millisecond or so at n = 100. So the listing
    /// goes on between walks, and picks take over if it ends, as it does on the empty boards of n = 13
    /// and 14. It is given up at 32 MB, with 4 bytes for each open row of a solution. On a
    /// [hard board](crate::guide::boards#hard-boards) it is given up after half a second, or 32 times
    /// as long as its first solution took.
    ///
    /// ```
    /// use queens::Board;
    ///
    /// let board = Board::new(50).add_queen(0, 0)?;
    /// assert!(board.samples(7).take(3).all(|solution| solution[0] == 0));
    /// assert_eq!(Board::new(3).samples(7).next(), None);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn samples(&self, seed: u64) -> Samples {
        let steps = Sampler { walks: Walks::new(self, seed), census: None, max_listed: None };
        Samples { stream: Resumable::new(steps) }
    }
}

/// The iterator of [`Board::samples`]. It owns its data.
#[derive(Clone, derive_more::Debug)]
#[debug("Samples {{ size: {}, .. }}", stream.steps().walks.board.size())]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Samples {
    stream: Resumable<Sampler, Vec<usize>>,
}

public_iterator! { [] Samples => Solution {} }

#[derive(Clone)]
struct Sampler {
    walks: Walks,
    /// `None` before the first step, and once it has been given up.
    census: Option<Census>,
    /// While the census is incomplete and longer than this, the walks have their turn. The first step
    /// sets it.
    max_listed: Option<usize>,
}

impl Steps for Sampler {
    type Found = Vec<usize>;
    type Output = Solution;

    fn output(&self, columns: Vec<usize>) -> Solution {
        Solution::trusted(columns)
    }
}

impl Iterator for Sampler {
    type Item = Step<Vec<usize>>;

    fn next(&mut self) -> Option<Self::Item> {
        let max_listed = self.max_listed.get_or_insert_with(|| {
            self.census = Census::new(&self.walks.board);
            LISTED_FIRST
        });
        self.census.take_if(|census| census.is_hopeless());
        match &mut self.census {
            Some(census) if census.is_complete => census.pick(&mut self.walks.rng).map(Step::Found),
            Some(census) if census.len <= *max_listed => {
                census.step();
                Some(Step::Working)
            }
            Some(_) => self.walks.next().inspect(|step| {
                *max_listed += if *step == Step::Working { 0 } else { LISTED_PER_WALK };
            }),
            None => self.walks.next(),
        }
    }
}
