//! Small tools that every search uses. None of them knows what is being searched.

pub mod bits;
pub mod interrupt;
pub mod lanes;
#[cfg(feature = "rayon")]
pub mod parallel;
pub mod random;
#[cfg(feature = "rayon")]
pub mod split;
pub mod step;
pub mod timer;
pub mod tuning;
