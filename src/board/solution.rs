//! A solution, and its conversions to and from lists of columns.

use std::borrow::Borrow;
use std::ops::Deref;

use derive_more::{AsRef, Debug, Into, IntoIterator};
use itertools::Itertools;

use super::{Board, Error};

/// A full board, as its tuple of columns: `solution[row]` is the column of that row's queen.
///
/// It is immutable and always valid, and dereferences to a slice. `Debug` prints the list and
/// `Display` the grid; both read back with `parse`. Checking a list takes O(n log n) time.
///
/// ```
/// use queens::Solution;
///
/// let solution = Solution::try_from([1, 3, 0, 2])?;
/// assert_eq!(solution[1], 3);
/// assert_eq!(solution, "1 3 0 2".parse::<Solution>()?);
/// assert!(solution.to_string().starts_with("+---+---+---+---+\n|   | Q |   |   |\n"));
///
/// let error = Solution::try_from([1, 3, 2, 0]).unwrap_err();
/// assert_eq!(error.to_string(), "square (2, 2) is attacked by the queen on (1, 3)");
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, AsRef, Debug, Into, IntoIterator)]
#[as_ref([usize])]
#[debug("{_0:?}")]
#[into(Vec<usize>)]
#[into_iterator(owned, ref)]
pub struct Solution(Box<[usize]>);

impl Solution {
    /// For columns that are valid by construction.
    #[inline]
    pub(crate) fn trusted(columns: impl Into<Box<[usize]>>) -> Self {
        Self(columns.into())
    }

    /// With its columns from right to left.
    pub(crate) fn mirrored(&self) -> Self {
        Self(self.iter().map(|column| self.len() - 1 - column).collect())
    }
}

impl Deref for Solution {
    type Target = [usize];

    #[inline]
    fn deref(&self) -> &[usize] {
        &self.0
    }
}

impl Borrow<[usize]> for Solution {
    fn borrow(&self) -> &[usize] {
        self
    }
}

/// Checks that `columns` are a solution. A list that counts from 1 gets an error of its own.
fn check(columns: &[usize]) -> Result<(), Error> {
    let size = columns.len();
    match Board::try_new(size)?.with_queens(columns.iter().copied().enumerate()) {
        Err(_) if columns.iter().copied().sorted_unstable().eq(1..=size) => {
            Err(Error::CountsFromOne { size })
        }
        board => board.map(drop),
    }
}

/// Comparison with a list type, both ways, and checked conversion from it.
macro_rules! list_impls {
    ($([$($generics:tt)*] $list:ty),*) => {$(
        impl<$($generics)*> PartialEq<$list> for Solution {
            fn eq(&self, list: &$list) -> bool {
                self[..] == list[..]
            }
        }

        impl<$($generics)*> PartialEq<Solution> for $list {
            fn eq(&self, solution: &Solution) -> bool {
                solution == self
            }
        }

        impl<$($generics)*> TryFrom<$list> for Solution {
            type Error = Error;

            /// Fails if a column is off the board, or two queens attack each other.
            fn try_from(columns: $list) -> Result<Self, Error> {
                check(&columns[..])?;
                Ok(Self::trusted(&columns[..]))
            }
        }
    )*};
}

list_impls!([const N: usize] [usize; N], [const N: usize] &[usize; N], [] &[usize], [] Vec<usize>);

impl PartialEq<[usize]> for Solution {
    fn eq(&self, list: &[usize]) -> bool {
        self[..] == *list
    }
}

impl PartialEq<Solution> for [usize] {
    fn eq(&self, solution: &Solution) -> bool {
        solution == self
    }
}
