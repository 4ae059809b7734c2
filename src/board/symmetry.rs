//! The eight rotations and reflections of a solution.

use std::iter::FusedIterator;
use std::ops::Range;

use super::Solution;

/// A rotation or reflection. Its bits, from the lowest, stand for a mirror, a transpose and a half turn.
///
/// So the first two give all images of a solution that a quarter turn leaves as it is, and the first
/// four all images of one that a half turn does. No reflection leaves one as it is, beyond n = 1.
type Symmetry = usize;

const IDENTITY: Symmetry = 0;
const ALL_BUT_IDENTITY: Range<Symmetry> = 1..8;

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
        let images = Images::of(self);
        // Each image comes from as many symmetries as the solution itself does.
        let repeats = ALL_BUT_IDENTITY.filter(|&it| images.columns(it).eq(self.iter().copied()));
        Symmetries { remaining: 0..8 / (1 + repeats.count()), images }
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
        let images = Images::of(self);
        images.solution(images.smallest())
    }
}

/// Whether a solution is the smallest of its class.
pub(crate) fn is_canonical(columns: &[usize]) -> bool {
    Images::of(columns).smallest() == IDENTITY
}

/// What the images of a solution are read from: the column of each row, then the row of each column.
#[derive(Clone)]
struct Images(Vec<usize>);

impl Images {
    fn of(columns: &[usize]) -> Self {
        let mut lists = columns.repeat(2);
        for (row, &column) in columns.iter().enumerate() {
            lists[columns.len() + column] = row;
        }
        Self(lists)
    }

    /// One image, lazily, so that a comparison can stop at the first difference.
    #[inline]
    fn columns(&self, symmetry: Symmetry) -> impl Iterator<Item = usize> {
        let [mirror, transpose, half_turn] = [1, 2, 4].map(|bit| symmetry & bit != 0);
        let size = self.0.len() / 2;
        let source = &self.0[usize::from(transpose) * size..][..size];
        let reflect = move |index, really| if really { size - 1 - index } else { index };
        (0..size).map(move |row| reflect(source[reflect(row, half_turn)], mirror != half_turn))
    }

    fn solution(&self, symmetry: Symmetry) -> Solution {
        Solution::trusted(self.columns(symmetry).collect::<Box<_>>())
    }

    /// The first symmetry that gives the smallest image.
    fn smallest(&self) -> Symmetry {
        ALL_BUT_IDENTITY.fold(IDENTITY, |best, other| {
            if self.columns(other).lt(self.columns(best)) { other } else { best }
        })
    }
}

/// The iterator of [`Solution::symmetries`]. It owns its data.
#[derive(Clone, derive_more::Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Symmetries {
    #[debug(skip)]
    images: Images,
    remaining: Range<Symmetry>,
}

impl Iterator for Symmetries {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        self.nth(0)
    }

    fn nth(&mut self, n: usize) -> Option<Solution> {
        Some(self.images.solution(self.remaining.nth(n)?))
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
