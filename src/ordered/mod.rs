//! The solutions of a board in lexicographic order.
//!
//! A *prefix* is the board with its top open rows filled. As in `recursive`, the search is a nest
//! of lazy iterators, each over the ways to extend a prefix by one row ([`nest`]). But the nest
//! stops short of the bottom, and all the solutions under a prefix are found at once, and sorted:
//!
//! | | finds them by | suits |
//! | --- | --- | --- |
//! | [`Swept`] | a breadth-first [`sweep`], with a prefix in each vector lane | few open rows |
//! | [`Sorted`] | the search of [`cover`](crate::cover) | more, any size, and the [`Rest`] of a stalled sweep |

mod batches;
mod nest;
mod prefix;
mod rest;
mod sorted;
mod sweep;
mod swept;
#[cfg(test)]
mod tests;

pub use batches::Batches;
pub use prefix::Prefixes;
pub use rest::Rest;
pub use sorted::Sorted;
pub use swept::Swept;
