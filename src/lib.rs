//! Lazy backtracking.
#![forbid(unsafe_code)]
#![warn(missing_docs, missing_debug_implementations)]

mod board;
mod count;
mod engine;
mod format;
pub mod generator;
pub mod search;
mod stream;

pub use board::{Board, Error, MAX_SIZE, NextStates, Solution, Symmetries};
pub use count::{CountJob, CountJobs};
pub use search::Interrupted;
#[cfg(feature = "rayon")]
pub use stream::parallel;
pub use stream::{Fundamental, Order, Queens, fundamental, queens, recursive};
