//! The public streams of solutions.

mod fundamental;
#[cfg(feature = "rayon")]
pub mod parallel;
mod queens;
mod recursive;
mod solutions;

pub use fundamental::{Fundamental, fundamental};
pub use queens::{Queens, queens};
pub use recursive::recursive;
