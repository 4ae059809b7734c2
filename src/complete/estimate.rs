//! Estimates whether a position has more *fillings*, ways to put queens in all its open rows, than
//! could ever be listed.
//!
//! An empty board has about (n / 7)ⁿ solutions (Simkin, 2021). So each open row is taken to multiply
//! the count by a seventh of its free squares.

use super::position::Position;

const SQUARES_PER_FACTOR: u64 = 7;
/// Counting a row's free squares no further keeps this quick on a huge board, and errs on the low side.
const MAX_COUNTED: usize = 32;
/// Logarithms are whole numbers of this fraction of a bit, so that they are the same on every machine.
const UNITS_PER_BIT: u32 = 12;
/// Over 2⁵⁰ fillings are countless.
const COUNTLESS: i64 = 50 * UNITS_PER_BIT as i64;

pub fn has_countless_fillings(position: &Position) -> bool {
    log_factors(position).sum::<Option<i64>>() > Some(COUNTLESS)
}

/// Whether [`has_countless_fillings`] could hold with more queens or blocks. A row with few free
/// squares lowers the estimate until it is filled, so this leaves such rows out.
pub fn may_get_countless_fillings(position: &Position) -> bool {
    log_factors(position).flatten().filter(|&log| log > 0).sum::<i64>() > COUNTLESS
}

/// The logarithm of each open row's factor, or `None` for a row with no free square.
fn log_factors(position: &Position) -> impl Iterator<Item = Option<i64>> {
    let log = |number: u64| number.pow(UNITS_PER_BIT).checked_ilog2().map(i64::from);
    let free = |&row: &u32| position.free_in_row(row).take(MAX_COUNTED).count() as u64;
    position.rows.iter().map(move |row| Some(log(free(row))? - log(SQUARES_PER_FACTOR)?))
}
