//! The eight rotations and reflections of a solution.

use std::iter::FusedIterator;

use super::Solution;

impl Solution {
    /// The distinct images of this solution under rotation and reflection, itself first.
    ///
    /// There are 8, 4 or 2, or just 1 for n = 0 and n = 1. Each takes O(n) time.
    ///
    /// ```
    /// let solution = queens::Solution::try_from([1, 3, 0, 2])?;
    /// assert!(solution.symmetries().eq([[1, 3, 0, 2], [2, 0, 3, 1]]));
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn symmetries(&self) -> Symmetries {
        let lists = with_transpose(self);
        let [columns, rows] = columns_and_rows(&lists);
        // No reflection leaves a solution as it is, beyond n = 1, but a turn may.
        let remaining = if self.len() <= 1 {
            &SYMMETRIES[..1]
        } else if QUARTER_TURN.image(columns, rows).eq(columns.iter().copied()) {
            &SYMMETRIES[..2]
        } else if HALF_TURN.image(columns, rows).eq(columns.iter().copied()) {
            &SYMMETRIES[..4]
        } else {
            &SYMMETRIES
        };
        Symmetries { lists, remaining: remaining.iter() }
    }

    /// The smallest of the [`symmetries`](Self::symmetries), which is the same for a whole class.
    ///
    /// ```
    /// let solution = queens::Solution::try_from([2, 0, 3, 1])?;
    /// assert_eq!(solution.canonical(), [1, 3, 0, 2]);
    /// # Ok::<(), queens::Error>(())
    /// ```
    #[must_use]
    pub fn canonical(&self) -> Solution {
        let lists = with_transpose(self);
        let [columns, rows] = columns_and_rows(&lists);
        smallest(columns, rows).apply(columns, rows)
    }
}

/// Whether a solution is the smallest of its class.
pub(crate) fn is_canonical(columns: &[usize]) -> bool {
    let lists = with_transpose(columns);
    smallest(columns, columns_and_rows(&lists)[1]) == IDENTITY
}

/// The first symmetry that gives the smallest image.
fn smallest(columns: &[usize], rows: &[usize]) -> Symmetry {
    SYMMETRIES[1..].iter().fold(IDENTITY, |best, &other| {
        if other.image(columns, rows).lt(best.image(columns, rows)) { other } else { best }
    })
}

/// The column of each row, followed by the row of each column.
fn with_transpose(columns: &[usize]) -> Vec<usize> {
    let mut lists = columns.repeat(2);
    for (row, &column) in columns.iter().enumerate() {
        lists[columns.len() + column] = row;
    }
    lists
}

/// The two lists of [`with_transpose`].
#[inline]
fn columns_and_rows(lists: &[usize]) -> [&[usize]; 2] {
    lists.split_at(lists.len() / 2).into()
}

/// A rotation or reflection, as up to three reflections that are made in the order of the fields.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Symmetry {
    transpose: bool,
    upside_down: bool,
    mirror: bool,
}

const IDENTITY: Symmetry = Symmetry { transpose: false, upside_down: false, mirror: false };
const QUARTER_TURN: Symmetry = Symmetry { transpose: true, upside_down: false, mirror: true };
const HALF_TURN: Symmetry = Symmetry { transpose: false, upside_down: true, mirror: true };

/// The first two give all images of a solution that a quarter turn leaves as it is, and the first
/// four all images of one that a half turn does.
const SYMMETRIES: [Symmetry; 8] = [
    IDENTITY,
    Symmetry { mirror: true, ..IDENTITY },
    Symmetry { transpose: true, ..IDENTITY },
    QUARTER_TURN,
    HALF_TURN,
    Symmetry { mirror: false, ..HALF_TURN },
    Symmetry { transpose: true, ..HALF_TURN },
    Symmetry { transpose: true, upside_down: true, mirror: false },
];

impl Symmetry {
    /// The columns of the image, lazily, so that a comparison can stop at the first difference.
    #[inline]
    fn image<'a>(self, columns: &'a [usize], rows: &'a [usize]) -> impl Iterator<Item = usize> {
        let source = if self.transpose { rows } else { columns };
        let reflect = |index, really| if really { source.len() - 1 - index } else { index };
        (0..source.len())
            .map(move |row| reflect(source[reflect(row, self.upside_down)], self.mirror))
    }

    #[inline]
    fn apply(self, columns: &[usize], rows: &[usize]) -> Solution {
        // In whole passes, which the compiler vectorises.
        let mut image = Box::<[usize]>::from(if self.transpose { rows } else { columns });
        if self.upside_down {
            image.reverse();
        }
        if self.mirror {
            image.iter_mut().for_each(|column| *column = columns.len() - 1 - *column);
        }
        Solution::trusted(image)
    }
}

/// The iterator of [`Solution::symmetries`]. It owns its data.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Symmetries {
    /// The solution and its transpose.
    lists: Vec<usize>,
    remaining: std::slice::Iter<'static, Symmetry>,
}

impl Iterator for Symmetries {
    type Item = Solution;

    #[inline]
    fn next(&mut self) -> Option<Solution> {
        self.nth(0)
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<Solution> {
        let [columns, rows] = columns_and_rows(&self.lists);
        Some(self.remaining.nth(n)?.apply(columns, rows))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.remaining.size_hint()
    }

    fn count(self) -> usize {
        self.len()
    }
}

impl ExactSizeIterator for Symmetries {}

impl FusedIterator for Symmetries {}
