//! The solutions of any board, when they need not come in lexicographic order.
//!
//! A row or column is *open* while it has no queen. A square is *free* if it is neither blocked nor
//! attacked. To *lift* a queen is to take her off the board.
//!
//! | to get | use | which builds on |
//! | --- | --- | --- |
//! | one solution, or the proof that there is none | [`First`] | [`repair`], [`survey`] |
//! | all of them, in an order that a seed picks | [`Seeded`] | [`nearby`], [`seek`] |
//! | all of them, as fast as may be | [`Unordered`] | |
//! | random ones | [`Samples`] | [`census`], [`walk`] |
//!
//! All hand the exact work to [`cover`](crate::cover), by way of an [`Encoding`].

mod census;
mod encoding;
mod estimate;
mod first;
mod nearby;
mod permutation;
mod position;
mod repair;
mod samples;
mod seeded;
mod seek;
mod survey;
#[cfg(test)]
mod tests;
mod unordered;
mod walk;

pub use encoding::Encoding;
pub use first::First;
pub use samples::Samples;
pub use seeded::Seeded;
pub use unordered::Unordered;
