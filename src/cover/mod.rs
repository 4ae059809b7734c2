//! A search for generalised exact cover, which knows nothing of queens.
//!
//! | word | meaning | for queens |
//! | --- | --- | --- |
//! | *choice* | something to take or leave | a queen on a square |
//! | *line* | a set of choices, of which one at most may be taken | a row, a column or a diagonal |
//! | *required* line | one of which exactly one must be taken; any other is *optional* | a row or a column |
//! | *open* line | a required line with no choice taken so far | |
//! | *clash* | two choices share a line, or a [`Rule`] keeps them apart | an attack |
//! | *free* choice | one that clashes with none of those taken | |
//! | *solution* | choices that don't clash, and leave no line open | |
//! | *size* of a line | how many free choices it has | |
//! | *stall* | a run of steps that find no solution | |
//!
//! The search backtracks on the open line with the fewest free choices ("minimum remaining values").
//! It is built in layers, each around the one before:
//!
//! | layer | adds |
//! | --- | --- |
//! | [`State`] | taking a choice and undoing it, in a [`Problem`] of any size |
//! | [`backtrack`] | the depth-first search, whose small subtrees run on a vector [`table`] |
//! | [`Exhaustive`] | after a stall, proofs by [`matching`] and by [`weights`] that cut off subtrees |
//! | [`Scouted`] | after a stall, a [`local_search`] for the first solutions |

mod backtrack;
mod exhaustive;
mod local_search;
mod matching;
mod problem;
mod scouted;
mod state;
mod table;
#[cfg(test)]
mod tests;
mod weights;

pub use exhaustive::Exhaustive;
pub use problem::{Choice, Line, Problem, Rule};
pub use scouted::Scouted;
pub use state::State;
