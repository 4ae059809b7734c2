//! The main stream.

use std::fmt;
use std::iter::FusedIterator;
use std::task::{Poll, ready};

use fearless_simd::Level;

use super::as_usize;
use crate::board::{Board, Error, Solution};
use crate::engine::{MAX_WIDTH, Narrow, Seeded, Wide, finish};
use crate::support::interrupt::{Interrupted, Interruption};
use crate::support::step::Step;

/// The largest board with queens or blocks whose first solution in order is sure to come quickly.
const MAX_ORDERED_SIZE: usize = 24;

/// Every solution for `n` queens, one at a time. Up to n = 32 they come in lexicographic order.
/// Above that the first in order is out of reach, so they come in [`Order::Seeded(0)`](Order).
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

/// The order of a stream. Each yields every solution exactly once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Order {
    /// By the first row's column, then the second's, and so on. With more than about 32 open rows,
    /// the first solution can take minutes or ages.
    Lexicographic,
    /// From a solution that the seed picks, and then through those that share most of its queens.
    /// Within one release, a seed gives the same stream on every machine.
    Seeded(u64),
}

impl Board {
    /// Every way to complete this board, in the default order.
    ///
    /// That is [`Order::Lexicographic`] for an empty board up to n = 32 and any other up to n = 24,
    /// and `Order::Seeded(0)` beyond. Completion is NP-complete, so [some boards](crate::guide::boards#hard-boards)
    /// take very long.
    pub fn solutions(&self) -> Queens {
        let limit = if self.is_empty() { MAX_WIDTH } else { MAX_ORDERED_SIZE };
        self.solutions_in(if self.size() <= limit {
            Order::Lexicographic
        } else {
            Order::Seeded(0)
        })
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
        Queens::new(self.clone(), order, None)
    }

    /// The solutions that come after `last` in lexicographic order, without replaying those before.
    ///
    /// ```
    /// use queens::{Board, queens};
    ///
    /// let page: Vec<_> = queens(8).take(10).collect();
    /// assert!(Board::new(8).solutions_after(&page[9])?.eq(queens(8).skip(10)));
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `last` does not solve this board.
    pub fn solutions_after(&self, last: &Solution) -> Result<Queens, Error> {
        self.check_solved_by(last)?;
        let engine = if self.size() <= MAX_WIDTH {
            Engine::Narrow(Narrow::after(self, last, Level::new()))
        } else {
            Engine::Wide(Wide::after(self, last, Level::new()))
        };
        Ok(Queens::new(self.clone(), Order::Lexicographic, Some(engine)))
    }
}

/// A lazy stream of solutions, from [`queens`] or [`Board::solutions`].
///
/// The search runs ahead of the consumer by one batch of well under a millisecond. `count` runs at
/// the speed of [`Board::count_solutions`], and panics if the total overflows `usize`. `nth` builds
/// none of the solutions that it skips.
#[derive(Clone)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Queens {
    board: Board,
    order: Order,
    /// Started by the first step.
    engine: Option<Engine>,
    /// The latest solution.
    columns: Vec<usize>,
    /// Whether `columns` was found just as the search was interrupted, and is still to be yielded.
    is_held: bool,
    /// How many solutions the engine has found, or `None` if it covers only a part of the board's.
    found: Option<u128>,
    pace: Interruption<()>,
}

#[derive(Clone)]
enum Engine {
    Narrow(Narrow),
    Wide(Wide),
    Seeded(Seeded),
}

impl Engine {
    #[cold]
    fn start(board: &Board, order: Order) -> Self {
        let level = Level::new();
        match order {
            Order::Seeded(seed) => Self::Seeded(Seeded::new(board, seed, level)),
            _ if board.size() <= MAX_WIDTH && !board.is_goal() => {
                Self::Narrow(Narrow::new(board, level))
            }
            Order::Lexicographic => Self::Wide(Wide::new(board, level)),
        }
    }
}

impl Queens {
    /// With an engine, the stream is just what that engine has left.
    fn new(board: Board, order: Order, engine: Option<Engine>) -> Self {
        let (found, pace) = (engine.is_none().then_some(0), Interruption::default());
        Self { board, order, engine, columns: Vec::new(), is_held: false, found, pace }
    }

    /// The order in which the solutions come.
    pub fn order(&self) -> Order {
        self.order
    }

    /// Like `next`, but lends the columns and allocates nothing for them.
    ///
    /// ```
    /// let (mut solutions, mut corners) = (queens::queens(8), 0);
    /// while let Some(columns) = solutions.next_columns() {
    ///     corners += usize::from(columns[0] == 0);
    /// }
    /// assert_eq!(corners, 4);
    /// ```
    #[inline]
    pub fn next_columns(&mut self) -> Option<&[usize]> {
        finish(|| self.step()).then_some(&self.columns)
    }

    /// Like `next`, but asks `stop` about every millisecond whether to give up for now.
    ///
    /// The millisecond is carried across calls, so `stop` is asked also while solutions keep coming.
    /// Only setting up or copying a large board takes longer: up to 0.1 s for a hard one of 1000 open
    /// rows. Every call makes progress, and
    /// `Ok(None)` alone means that no solution is left.
    ///
    /// ```
    /// use queens::{Board, Interrupted, Order};
    /// use std::time::{Duration, Instant};
    ///
    /// let mut out_of_reach = Board::new(200).solutions_in(Order::Lexicographic);
    /// let deadline = Instant::now() + Duration::from_millis(10);
    /// assert_eq!(out_of_reach.next_until(|| Instant::now() > deadline), Err(Interrupted));
    /// ```
    ///
    /// # Errors
    ///
    /// [`Interrupted`] if `stop` returns `true`. Nothing is lost: the next call goes on from there.
    pub fn next_until(
        &mut self,
        mut stop: impl FnMut() -> bool,
    ) -> Result<Option<Solution>, Interrupted> {
        let mut pace = std::mem::take(&mut self.pace);
        let steps = std::iter::from_fn(|| match self.step() {
            Poll::Ready(is_found) => is_found.then_some(Step::Found(())),
            Poll::Pending => Some(Step::Working),
        });
        let result = pace.next_until(steps, &mut stop);
        (self.is_held, self.pace) = (pace.held.take().is_some(), pace);
        Ok(result?.map(|()| Solution::trusted(self.columns())))
    }

    /// Is `Ready(true)` when [`Self::columns`] has the next solution, and `Ready(false)` at the end.
    #[inline]
    pub(super) fn step(&mut self) -> Poll<bool> {
        if std::mem::take(&mut self.is_held) {
            return Poll::Ready(true);
        }
        let is_found = ready!(match self
            .engine
            .get_or_insert_with(|| Engine::start(&self.board, self.order))
        {
            Engine::Narrow(engine) => engine.step(&mut self.columns),
            Engine::Wide(engine) => engine.step(&mut self.columns),
            Engine::Seeded(engine) => engine.step(&mut self.columns),
        });
        if let Some(found) = &mut self.found {
            *found += u128::from(is_found);
        }
        Poll::Ready(is_found)
    }

    #[inline]
    pub(super) fn columns(&self) -> &[usize] {
        &self.columns
    }

    /// Counts what is left, with `count_all` for the whole board where that is the quicker way.
    pub(super) fn count_with(mut self, count_all: impl FnOnce(&Board) -> u128) -> u128 {
        let held = u128::from(std::mem::take(&mut self.is_held));
        let left = if let Some(found) = self.found
            && (self.engine.is_none() || self.board.is_empty())
        {
            count_all(&self.board) - found
        } else if let Some(Engine::Narrow(engine)) = self.engine {
            engine.count()
        } else {
            std::iter::from_fn(|| self.next_columns().map(|_| 1)).sum()
        };
        held + left
    }

    /// Gives away a later part of the stream, if it can be split.
    #[cfg(feature = "rayon")]
    pub(super) fn split(&mut self) -> Option<Self> {
        let Engine::Narrow(engine) =
            self.engine.get_or_insert_with(|| Engine::start(&self.board, self.order))
        else {
            return None;
        };
        let later = Engine::Narrow(engine.split()?);
        self.found = None;
        Some(Self::new(self.board.clone(), self.order, Some(later)))
    }
}

impl Iterator for Queens {
    type Item = Solution;

    #[inline]
    fn next(&mut self) -> Option<Solution> {
        self.next_columns().map(Solution::trusted)
    }

    fn nth(&mut self, n: usize) -> Option<Solution> {
        for _ in 0..n {
            self.next_columns()?;
        }
        self.next()
    }

    fn count(self) -> usize {
        as_usize(self.count_with(Board::count_solutions))
    }
}

impl FusedIterator for Queens {}

impl fmt::Debug for Queens {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Queens")
            .field("board", &self.board)
            .field("order", &self.order)
            .finish_non_exhaustive()
    }
}

#[test]
fn nothing_is_searched_before_the_first_item_is_asked_for() {
    for n in [8, 1000] {
        let mut stream = queens(n);
        _ = (stream.order(), stream.size_hint(), stream.by_ref().take(0).count());
        assert!(stream.engine.is_none());
        stream.next();
        assert_eq!(stream.found, Some(1));
    }
}
