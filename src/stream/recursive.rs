//! The idea in its plainest form, and the reference for every fast path.

use crate::board::{Board, Solution, Square};
use crate::generator::Generator;

/// Every solution in lexicographic order, from the plain recursive generator.
///
/// Read its source first: up to n = 32, [`queens`](crate::queens) gives the same stream, far faster.
///
/// ```
/// assert!(queens::recursive(4).eq([[1, 3, 0, 2], [2, 0, 3, 1]]));
/// ```
///
/// # Panics
///
/// If `n` is above [`MAX_SIZE`](crate::MAX_SIZE).
#[track_caller]
pub fn recursive(n: usize) -> Generator<'static, Solution> {
    extend(Board::new(n).size(), Vec::new())
}

/// Yields every solution that begins with `columns`.
fn extend(n: usize, columns: Vec<usize>) -> Generator<'static, Solution> {
    Generator::new(async move |mut co| {
        if columns.len() == n {
            return co.yield_(Solution::trusted(columns)).await;
        }
        for column in 0..n {
            if !is_threatened(n, &columns, column) {
                co.yield_from(extend(n, [&columns[..], &[column]].concat())).await;
            }
        }
    })
}

/// Whether one of the queens in `columns` attacks this column of the next row.
fn is_threatened(n: usize, columns: &[usize], column: usize) -> bool {
    let square = Square::at(columns.len(), column);
    columns.iter().enumerate().any(|(row, &queen)| Square::at(row, queen).attacks(square, n))
}
