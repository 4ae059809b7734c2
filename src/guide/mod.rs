//! The manual, one topic a page. Every Rust example in it is a test.

#[doc = include_str!("orders_and_limits.md")]
pub mod orders_and_limits {}

#[doc = include_str!("boards.md")]
pub mod boards {}

#[doc = include_str!("text.md")]
pub mod text {}

#[doc = include_str!("counting.md")]
pub mod counting {}

#[doc = include_str!("your_own_search.md")]
pub mod your_own_search {}

#[doc = include_str!("generators.md")]
pub mod generators {}

#[doc = include_str!("command_line.md")]
pub mod command_line {}

#[doc = include_str!("how_it_works.md")]
pub mod how_it_works {}

#[doc = include_str!("speed.md")]
pub mod speed {}

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
mod readme {}
