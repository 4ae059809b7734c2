//! One solution of each symmetry class.
//!
//! Each edge of the board has one queen, and some symmetry moves her to the top row, counted from
//! either corner. So if the smallest solution of a class has its top queen `a` squares from the
//! corner, no edge queen is nearer than `a` to a corner. Blocking those squares leaves a board for
//! each `a` whose solutions are all smallest, but for ties, which are compared in full.
//!
//! With the top queen in the corner, only the transpose competes. Then there is a board for each
//! column `b` of the second row's queen, where the second column's queen is further down than `b`.

use std::iter::FusedIterator;
use std::ops::Range;
use std::task::{Poll, ready};

use itertools::iproduct;

use super::as_usize;
use super::queens::{Order, Queens};
use crate::board::{Board, Error, Solution, is_canonical};
use crate::engine::{MAX_WIDTH, count_classes, finish};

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
    let empty = Board::new(n).solutions();
    let order = empty.order();
    let (current, boards) =
        if n < MIN_PRUNED_SIZE { (Some(empty), 0..0) } else { (None, 2..n - 1 + n / 2) };
    Fundamental { size: n, order, current, boards, found: 0 }
}

/// A smaller board has one solution at most.
const MIN_PRUNED_SIZE: usize = 4;

/// The iterator of [`fundamental`].
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Fundamental {
    size: usize,
    order: Order,
    current: Option<Queens>,
    /// The boards after the current one, numbered so that the range can be split: the corner boards
    /// by `b`, and then the edge boards from `size` on.
    boards: Range<usize>,
    found: u128,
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
    pub fn count_with(mut self, count_solutions: impl FnOnce(&Board) -> u128) -> u128 {
        if (MIN_PRUNED_SIZE..=MAX_WIDTH).contains(&self.size) {
            count_classes(self.size, count_solutions(&Board::new(self.size))) - self.found
        } else {
            std::iter::from_fn(|| finish(|| self.step()).then_some(1)).sum()
        }
    }

    /// Is `Ready(true)` when [`Self::columns`] has the next solution, and `Ready(false)` at the end.
    pub(super) fn step(&mut self) -> Poll<bool> {
        if let Some(current) = &mut self.current
            && ready!(current.step())
        {
            let columns = current.columns();
            let is_smallest = !may_tie(columns) || is_canonical(columns);
            self.found += u128::from(is_smallest);
            return if is_smallest { Poll::Ready(true) } else { Poll::Pending };
        }
        self.current = self.next_board();
        if self.current.is_some() { Poll::Pending } else { Poll::Ready(false) }
    }

    pub(super) fn columns(&self) -> &[usize] {
        self.current.as_ref().map_or(&[], Queens::columns)
    }

    fn next_board(&mut self) -> Option<Queens> {
        let board = match self.boards.next()? {
            b if b < self.size => corner_board(self.size, b),
            index => edge_board(self.size, index + 1 - self.size),
        };
        Some(board.expect("its squares are on the board and at peace").solutions_in(self.order))
    }

    /// Gives away a later part of the stream, if it can be split. The parts may only be listed.
    #[cfg(feature = "rayon")]
    pub(super) fn split(&mut self) -> Option<Self> {
        if self.current.is_none() {
            self.current = self.next_board();
        }
        let middle = self.boards.start + self.boards.len() / 2;
        let boards = middle..std::mem::replace(&mut self.boards.end, middle);
        let current = if boards.is_empty() { Some(self.current.as_mut()?.split()?) } else { None };
        Some(Self { current, boards, ..*self })
    }
}

/// The top queen is in the corner, and the next in column `b`.
fn corner_board(size: usize, b: usize) -> Result<Board, Error> {
    Board::new(size).with_blocked((2..=b).map(|row| (row, 1)))?.with_queens([(0, 0), (1, b)])
}

/// The top queen is `a` squares from the corner, and no edge queen is nearer to one.
fn edge_board(size: usize, a: usize) -> Result<Board, Error> {
    let near_corners = iproduct!([0, size - 1], (0..a).chain(size - a..size));
    let edges = near_corners.flat_map(|(edge, along)| [(edge, along), (along, edge)]);
    Board::new(size).with_blocked(edges)?.add_queen(0, a)
}

/// Whether another edge queen is just as near a corner as the top one, who is not in it.
fn may_tie(columns: &[usize]) -> bool {
    let [top @ (1..), .., bottom] = *columns else { return false };
    let last = columns.len() - 1;
    let is_on_edge = |row: usize| columns[row] == 0 || columns[row] == last;
    bottom == last - top || is_on_edge(top) || is_on_edge(last - top)
}

impl Iterator for Fundamental {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        self.nth(0)
    }

    fn nth(&mut self, n: usize) -> Option<Solution> {
        (0..=n).all(|_| finish(|| self.step())).then(|| Solution::trusted(self.columns()))
    }

    fn count(self) -> usize {
        as_usize(self.count_with(Board::count_solutions))
    }
}

impl FusedIterator for Fundamental {}
