//! Small tools that every search uses. None of them knows what is being searched.

pub mod bits;
#[cfg(feature = "rayon")]
pub mod bridge;
pub mod lanes;
#[cfg(feature = "rayon")]
pub mod parallel;
pub mod random;
pub mod resumable;
pub mod split;
pub mod step;
pub mod timer;
pub mod tuning;
