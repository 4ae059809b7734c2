//! Small tools that every search uses. None of them knows what is being searched.

pub mod interrupt;
#[cfg(feature = "rayon")]
pub mod parallel;
#[cfg(feature = "rayon")]
pub mod split;
pub mod step;
pub mod timer;
