//! One solution of each symmetry class: the lexicographically smallest.
//!
//! Each edge of the board has one queen, and a symmetry can move her to the top row, at her distance
//! from either corner. So if the smallest solution of a class has its top queen in column `a`, no
//! edge queen is nearer than `a` to a corner. Blocking those squares gives a board for each `a`. Its
//! solutions are smallest unless another edge queen is also `a` from a corner, and only those are
//! compared with their symmetries.
//!
//! With the top queen in the corner, only the transpose can be smaller. Then there is a board for
//! each column `b` of the queen in row 1, on which the queen in column 1 must be below row `b`.

use std::ops::Range;

use itertools::iproduct;

use super::queens::descending;
use super::solutions::Solutions;
use crate::board::{Board, Solution, is_canonical};
use crate::count::count_classes;
use crate::method::{self, Order};
use crate::support::resumable::{Resumable, Steps, public_iterator};
use crate::support::step::Step;

/// The smallest solution of each class under rotation and reflection.
///
/// Up to n = 32 they come in lexicographic order. Above that the order is unspecified, and the
/// first come as quickly as those of [`queens`](crate::queens). The search prunes by symmetry, so
/// `fundamental(n).flat_map(|s| s.symmetries())` is the fastest way to list all solutions.
///
/// `count` lists none: it runs at the speed of [`Board::count_solutions`], and panics if the total
/// overflows `usize`.
///
/// ```
/// use queens::fundamental;
///
/// assert_eq!(fundamental(8).count(), 12);
/// assert_eq!(fundamental(8).flat_map(|solution| solution.symmetries()).count(), 92);
/// ```
///
/// # Panics
///
/// If `n` is above [`MAX_SIZE`](crate::MAX_SIZE).
#[track_caller]
pub fn fundamental(n: usize) -> Fundamental {
    let order = method::default_order(&Board::new(n));
    let boards = if n < MIN_PRUNED_SIZE { 0..1 } else { 2..n - 1 + n / 2 };
    let steps = Classes { size: n, order, current: None, boards, found: 0 };
    Fundamental { stream: Resumable::new(steps) }
}

/// A smaller board has one solution at most.
const MIN_PRUNED_SIZE: usize = 4;

/// The iterator of [`fundamental`].
#[derive(Clone, derive_more::Debug)]
#[debug("Fundamental {{ size: {}, .. }}", stream.steps().size)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Fundamental {
    pub(super) stream: Resumable<Classes>,
}

impl Fundamental {
    /// Like `count`, but leaves it to `count_solutions` to count the empty board, which is nearly all
    /// of the work. So that part can run on your threads or machines, or show its progress.
    ///
    /// ```
    /// use queens::{Board, fundamental};
    ///
    /// let by_jobs = |board: &Board| board.count_jobs().map(|job| job.run()).sum();
    /// assert_eq!(fundamental(12).count_with(by_jobs), 1787);
    /// ```
    pub fn count_with(self, count_solutions: impl FnOnce(&Board) -> u128) -> u128 {
        self.stream.count_with(|classes| classes.count_with(count_solutions))
    }

    fn is_lexicographic(&self) -> bool {
        self.stream.steps().order == Order::Lexicographic
    }
}

public_iterator! { [] Fundamental => Solution {
    fn min(mut self) -> Option<Solution> {
        if self.is_lexicographic() { self.next() } else { self.reduce(Ord::min) }
    }

    fn max(self) -> Option<Solution> {
        if self.is_lexicographic() { self.last() } else { self.reduce(Ord::max) }
    }

    fn last(mut self) -> Option<Solution> {
        if !self.is_lexicographic() {
            return self.reduce(|_, later| later);
        }
        // If anything is left, the last item is the greatest of all, so search from the other end.
        self.next()?;
        let Classes { size, boards, .. } = self.stream.into_steps();
        let boards = (boards.start - 1..boards.end).rev().map(|number| board(size, number));
        boards.flat_map(|board| descending(&board)).find(|solution| is_canonical(solution))
    }
}}

/// The steps of [`Fundamental`].
#[derive(Clone, Debug)]
pub(super) struct Classes {
    size: usize,
    order: Order,
    current: Option<Solutions>,
    /// The boards after the current one, numbered as in [`board`].
    boards: Range<usize>,
    found: u128,
}

impl Classes {
    /// The solution that the last step found.
    pub fn columns(&self) -> &[usize] {
        self.current.as_ref().map_or(&[], Solutions::columns)
    }

    pub fn count_with(self, count_solutions: impl FnOnce(&Board) -> u128) -> u128 {
        count_classes(self.size, count_solutions(&Board::new(self.size))) - self.found
    }
}

impl Steps for Classes {
    type Found = ();
    type Output = Solution;

    fn output(&self, (): ()) -> Solution {
        Solution::trusted(self.columns())
    }

    fn count_found(self) -> u128 {
        self.count_with(Board::count_solutions)
    }
}

impl Iterator for Classes {
    /// [`Self::columns`] tells what was found.
    type Item = Step<()>;

    #[inline]
    fn next(&mut self) -> Option<Step<()>> {
        let Some(step) = self.current.as_mut().and_then(Solutions::next) else {
            self.current = Some(Solutions::new(board(self.size, self.boards.next()?), self.order));
            return Some(Step::Working);
        };
        let is_smallest = |(): &()| !may_tie(self.columns()) || is_canonical(self.columns());
        let found = step.found().filter(is_smallest);
        self.found += u128::from(found.is_some());
        Some(found.into())
    }
}

#[cfg(feature = "rayon")]
impl crate::support::split::Split for Classes {
    /// After a split, `found` no longer tells what is left, so neither part may be counted by it.
    fn split(&mut self) -> Option<Self> {
        let current = self.current.as_mut()?;
        let middle = self.boards.start + self.boards.len() / 2;
        let boards = middle..std::mem::replace(&mut self.boards.end, middle);
        let current = if boards.is_empty() { Some(current.split()?) } else { None };
        Some(Self { current, boards, ..*self })
    }
}

/// The boards are numbered in lexicographic order: first those with the top queen in the corner, by
/// their `b`, and from `size` on the others, by their `a`.
fn board(size: usize, number: usize) -> Board {
    let empty = Board::new(size);
    let board = if size < MIN_PRUNED_SIZE {
        Ok(empty)
    } else if number < size {
        let b = number;
        empty
            .with_blocked((2..=b).map(|row| (row, 1)))
            .and_then(|board| board.with_queens([(0, 0), (1, b)]))
    } else {
        let a = number + 1 - size;
        let near_corners = iproduct!([0, size - 1], (0..a).chain(size - a..size));
        let edges = near_corners.flat_map(|(edge, along)| [(edge, along), (along, edge)]);
        empty.with_blocked(edges).and_then(|board| board.add_queen(0, a))
    };
    board.expect("its squares are on the board, and its queens don't attack each other")
}

/// Whether another edge queen is as near to a corner as the top one. With the top queen in the
/// corner it is `false`, since that board's blocks already rule out the transpose.
fn may_tie(columns: &[usize]) -> bool {
    let [top @ (1..), .., bottom] = *columns else { return false };
    let last = columns.len() - 1;
    let is_on_edge = |row: usize| columns[row] == 0 || columns[row] == last;
    bottom == last - top || is_on_edge(top) || is_on_edge(last - top)
}
