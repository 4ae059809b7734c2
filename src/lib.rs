//! Lazy backtracking: stream, complete and count N-Queens solutions, or search a problem of your own.
//!
//! ```
//! use queens::queens;
//!
//! for solution in queens(8).take(3) {
//!     println!("{solution}");
//! }
//! let away_from_the_corner = queens(12).find(|solution| solution[0] >= 5);
//! let huge = queens(1_000_000).next();
//! # assert!(away_from_the_corner.is_some() && huge.is_some());
//! ```
//!
//! A [`Solution`] is a tuple of columns, one for each row. Rows and columns count from 0, and row 0
//! is the top. The whole idea is in the dozen lines of [`recursive`]; the rest makes it fast.
//!
//! | To | Use | Read |
//! | --- | --- | --- |
//! | list solutions | [`queens`], [`fundamental`] | [Orders and limits](guide::orders_and_limits) |
//! | complete a board, or read one | [`Board`] | [Boards](guide::boards) |
//! | count, on one thread or on a cluster | [`Board::count_solutions`], [`Board::count_jobs`] | [Counting](guide::counting) |
//! | solve another problem | [`search`], [`generator`] | [Your own search](guide::your_own_search) |
//! | follow the source | [`recursive`] | [How it works](guide::how_it_works), [Speed](guide::speed) |
//!
//! For speed, build with `--release`, or see [debug builds](guide::orders_and_limits#debug-builds).
//!
//! # Features
//!
//! Both are off by default. Nothing starts a thread unless the caller asks.
//!
//! - `rayon`: [`Queens`], [`Fundamental`] and [`CountJobs`] are `IntoParallelIterator`.
//! - `serde`: [`Board`] and [`Solution`] can be stored, and are checked when they are read.

#![forbid(unsafe_code)]
#![warn(missing_docs, missing_debug_implementations)]

mod board;
#[cfg(test)]
mod cases;
mod complete;
mod count;
mod cover;
mod format;
pub mod generator;
#[cfg(any(doc, doctest))]
pub mod guide;
mod method;
mod ordered;
pub mod search;
mod stream;
mod support;

pub use board::{Board, Error, MAX_SIZE, NextStates, Solution, Symmetries};
pub use complete::Samples;
pub use count::{CountJob, CountJobs};
pub use method::Order;
pub use search::Interrupted;
#[cfg(feature = "rayon")]
pub use stream::parallel;
pub use stream::{Fundamental, Queens, fundamental, queens, recursive};
