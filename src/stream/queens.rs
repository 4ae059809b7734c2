//! [`Queens`], the iterator over a board's solutions.

use super::solutions::Solutions;
use crate::board::{Board, Error, Solution};
use crate::method::{self, Order};
use crate::support::resumable::{Resumable, public_iterator};

/// Every solution for `n` queens, one at a time. Up to n = 32 they come in lexicographic order.
/// Above that the first in order takes too long to find, so they come in [`Order::Seeded(0)`](Order).
///
/// Nothing is searched until a solution is asked for. n = 0 has one solution, the empty one, and
/// n = 2 and n = 3 have none.
///
/// ```
/// use queens::queens;
///
/// assert_eq!(queens(8).next().unwrap(), [0, 4, 7, 5, 2, 6, 1, 3]);
/// assert_eq!(queens(8).filter(|solution| solution[0] == 0).count(), 4);
/// assert_eq!(queens(1000).take(3).count(), 3);
/// ```
///
/// # Panics
///
/// If `n` is above [`MAX_SIZE`](crate::MAX_SIZE).
#[track_caller]
pub fn queens(n: usize) -> Queens {
    Board::new(n).solutions()
}

impl Board {
    /// Every way to complete this board, in the default order.
    ///
    /// That is [`Order::Lexicographic`] for an empty board up to n = 32 and any other up to n = 24,
    /// and `Order::Seeded(0)` beyond. Completion is NP-complete, so [some boards](crate::guide::boards#hard-boards)
    /// take very long.
    pub fn solutions(&self) -> Queens {
        self.solutions_in(method::default_order(self))
    }

    /// Every way to complete this board, in the given order.
    ///
    /// ```
    /// use queens::{Board, Order};
    ///
    /// let first = |seed| Board::new(100).solutions_in(Order::Seeded(seed)).next();
    /// assert_eq!(first(1), first(1));
    /// assert_ne!(first(1), first(2));
    /// ```
    pub fn solutions_in(&self, order: Order) -> Queens {
        Queens { stream: Resumable::new(Solutions::new(self.clone(), order)) }
    }
}

/// A lazy stream of solutions, from [`queens`] or [`Board::solutions`].
///
/// The search runs ahead of the consumer by one batch of solutions, which starts small. Several of
/// `Iterator`'s methods take a short cut:
///
/// - `count` takes as long as [`Board::count_solutions`], whatever has been taken. It panics if the
///   total overflows `usize`. After [`after`](Self::after) it may take longer, in two cases. On an empty
///   board it also counts the solutions between `last` and the nearer end of the lexicographic order,
///   at about twice the speed of listing. In a seeded order it also lists up to twice as many
///   solutions as lie between `last` and the nearer end.
/// - `nth` builds none of the solutions that it skips.
/// - `min` and `max` take as long as a first solution in lexicographic order, unless the stream is
///   seeded and has begun. So does `last`, on a lexicographic stream.
#[derive(Clone, derive_more::Debug)]
#[debug("Queens {{ size: {}, order: {:?}, .. }}", stream.steps().board.size(), self.order())]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Queens {
    pub(super) stream: Resumable<Solutions>,
}

impl Queens {
    /// The order in which the solutions come.
    pub fn order(&self) -> Order {
        self.stream.steps().order
    }

    /// This stream from just past `last`, in its own order, whatever has been taken from it.
    ///
    /// The solutions before `last` are not listed again, so this is the way to go on to the next
    /// page. In a seeded order, the stream must have the same seed and be of the same release.
    ///
    /// ```
    /// use queens::queens;
    ///
    /// let page_1: Vec<_> = queens(100).take(20).collect();
    /// let page_2 = queens(100).after(&page_1[19])?.take(20);
    /// assert!(page_2.eq(queens(100).skip(20).take(20)));
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `last` does not solve the board. Or [`Error::TooFar`], if it lies so far along a seeded
    /// stream that no listing could have reached it. On a board that seems to have that many
    /// solutions, the call is not lazy: it finds the stream's first solution again to check.
    pub fn after(self, last: &Solution) -> Result<Self, Error> {
        Ok(Self { stream: Resumable::new(self.stream.into_steps().after(last)?) })
    }

    /// Like `next`, but lends the columns instead of building a [`Solution`].
    ///
    /// ```
    /// let (mut solutions, mut corners) = (queens::queens(8), 0);
    /// while let Some(columns) = solutions.next_columns() {
    ///     corners += usize::from(columns[0] == 0);
    /// }
    /// assert_eq!(corners, 4);
    /// ```
    pub fn next_columns(&mut self) -> Option<&[usize]> {
        self.stream.next_found().map(|()| self.stream.steps().columns())
    }

    /// A stream of the same solutions in lexicographic order, if one can be had without listing.
    pub(super) fn in_lexicographic_order(&self) -> Option<Self> {
        match self.order() {
            Order::Lexicographic => Some(self.clone()),
            _ if self.stream.steps().has_begun() => None,
            _ => Some(self.stream.steps().board.solutions_in(Order::Lexicographic)),
        }
    }
}

public_iterator! {
/// The millisecond is carried across calls, so `stop` is called also while solutions keep coming.
/// It comes later only where one pass over a huge board takes longer.
///
/// ```
/// use queens::{Board, Interrupted, Order};
/// use std::time::{Duration, Instant};
///
/// let mut out_of_reach = Board::new(200).solutions_in(Order::Lexicographic);
/// let deadline = Instant::now() + Duration::from_millis(10);
/// assert_eq!(out_of_reach.next_until(|| Instant::now() > deadline), Err(Interrupted));
/// ```
[] Queens => Solution {
    fn min(self) -> Option<Solution> {
        self.in_lexicographic_order()
            .map_or_else(|| self.reduce(Ord::min), |mut ordered| ordered.next())
    }

    fn max(self) -> Option<Solution> {
        self.in_lexicographic_order().map_or_else(|| self.reduce(Ord::max), Iterator::last)
    }

    fn last(mut self) -> Option<Solution> {
        if self.order() != Order::Lexicographic {
            return self.reduce(|_, later| later);
        }
        // If anything is left, the last item is the board's greatest solution.
        if self.stream.steps().has_begun() {
            self.next()?;
        }
        descending(&self.stream.steps().board).next()
    }
}
}

/// The solutions of `board` from the greatest down, which are its mirror image's from the least up.
pub(super) fn descending(board: &Board) -> impl Iterator<Item = Solution> + use<> {
    board.mirrored().solutions_in(Order::Lexicographic).map(|solution| solution.mirrored())
}

#[test]
fn nothing_is_searched_before_the_first_item_is_asked_for() {
    for n in [8, 1000] {
        let mut stream = queens(n);
        _ = (stream.order(), stream.size_hint(), stream.by_ref().take(0).count());
        assert!(!stream.stream.steps().has_begun());
        stream.next();
        assert!(stream.stream.steps().has_begun());
    }
}
