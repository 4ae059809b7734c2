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
//! is the top. For speed, build with `--release`, or see [debug builds](guide::orders_and_limits#debug-builds).
//!
//! # Queens
//!
//! | To | Call | Read |
//! | --- | --- | --- |
//! | list the solutions for n queens | [`queens()`] | [Orders and limits](guide::orders_and_limits) |
//! | list one of each class under symmetry | [`fundamental()`] | |
//! | get the next page | [`Queens::after`] | [Paging](guide::orders_and_limits#paging) |
//! | stop at a deadline | [`Queens::next_until`] | [Hard boards](guide::boards#hard-boards) |
//! | complete a board with queens or blocked squares | [`Board::solutions`] | [Boards](guide::boards) |
//! | draw random solutions | [`Board::samples`] | [Random solutions](guide::boards#random-solutions-and-puzzles) |
//! | read a board from text | [`str::parse`] | [Text](guide::text) |
//! | draw a board | [`Board::svg`] | |
//! | count | [`Board::count_solutions`] | [Counting](guide::counting) |
//! | count on many machines | [`Board::count_jobs`] | [Many machines](guide::counting#many-machines) |
//! | do any of that without Rust | | [Command line](guide::command_line) |
//!
//! # A problem of your own
//!
//! | To | Call |
//! | --- | --- |
//! | cover each element once: tilings, sudoku, matchings | [`search::exact_cover()`] |
//! | pick a value for each place, under rules about pairs | [`search::pairwise()`] |
//! | the same, under any test of the values so far | [`search::tuples()`] |
//! | apply and undo moves on one state | [`search::in_place()`] |
//! | go from state to state | [`search::depth_first()`] |
//! | find the fewest moves | [`search::breadth_first()`] |
//! | find the cheapest path | [`search::best_first()`] |
//! | find the best of many goals | [`search::branch_and_bound()`] |
//! | yield from a recursion | [`generator::Generator::new`] |
//!
//! The guide has a page on [searches](guide::your_own_search), and one on [generators](guide::generators).
//! To follow the source, start at [`recursive()`] and [How it works](guide::how_it_works). The
//! [speed page](guide::speed) has every measured figure.
//!
//! # Features
//!
//! Both are off by default. Nothing starts a thread unless the caller asks.
//!
//! - `rayon`: [`Queens`], [`Fundamental`], [`CountJobs`] and the [depth-first searches](search#threads)
//!   are `IntoParallelIterator`.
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
#[cfg(test)]
mod tests;

pub use board::{Board, Error, MAX_SIZE, NextStates, Solution, Symmetries};
pub use complete::Samples;
pub use count::{CountJob, CountJobs};
pub use method::Order;
pub use search::Interrupted;
#[cfg(feature = "rayon")]
pub use stream::parallel;
pub use stream::{Fundamental, Queens, fundamental, queens, recursive};
