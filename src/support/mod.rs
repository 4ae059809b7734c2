//! Small tools that every search uses. None of them knows what is being searched.

pub mod interrupt;
pub mod step;
