//! A search for generalised exact cover, which knows nothing of queens.
//!
//! | word | meaning | for queens |
//! | --- | --- | --- |
//! | *choice* | something to take or leave, which *covers* some elements | a queen on a square |
//! | *element* | something that may be covered once at most | a row, a column or a diagonal |
//! | *required* element | one that must be covered; any other is *optional* | a row or a column |
//! | *open* element | a required one that is not covered so far | |
//! | *clash* | two choices share an element, or a [`Rule`] keeps them apart | an attack |
//! | *free* choice | one that clashes with none of those taken | |
//! | *solution* | choices that don't clash, and leave no element open | |
//! | *size* of an element | how many free choices cover it | |
//! | *stall* | a run of steps that find no solution | |
//! | *helper* | a prover or a local search, which takes turns with backtracking in a stall | |
//!
//! The search backtracks on the open element with the fewest free choices ("minimum remaining
//! values"). It is built in layers, each around the one before:
//!
//! | layer | adds |
//! | --- | --- |
//! | [`State`] | taking a choice and undoing it, in a [`Problem`] of any size |
//! | [`backtrack`] | the depth-first search, whose small subtrees run on a vector [`table`] |
//! | [`Exhaustive`] | in a stall, proofs that cut off subtrees: by [`matching`], by [`relaxation`], and by a [`learner`] |
//! | [`Scouted`] | in a stall, a [`local_search`] for the first solutions |

mod backtrack;
mod exhaustive;
mod learner;
mod local_search;
mod matching;
mod problem;
mod prover;
mod relaxation;
mod rule;
mod scouted;
mod sizes;
mod state;
mod table;
#[cfg(test)]
mod tests;
mod verdict;

pub use exhaustive::Exhaustive;
pub use problem::{Choice, Draft, Element, Problem};
pub use rule::{Answers, Rule};
pub use scouted::Scouted;
pub use state::State;
