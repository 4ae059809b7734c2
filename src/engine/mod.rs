//! The algorithms.
//!
//! One word for each thing:
//!
//! - A *line* is a row, a column or a diagonal. A row or column is *open* while it has no queen.
//! - A square is *free* if it is neither blocked nor attacked.
//! - A *prefix* is a board with its top rows filled.
//! - The *anchor* is the first solution of a seeded stream.
//!
//! An engine that lists works in *steps* of well under a millisecond, so that it can be interrupted.
//! Only those that set up a large grid take longer. A step is `Pending` if it has no answer yet.

mod backtrack;
mod bits;
mod classes;
mod exact;
mod first;
mod grid;
mod head;
mod incidence;
pub(crate) mod join;
mod lanes;
mod layout;
mod matching;
mod narrow;
mod position;
mod prefix;
mod repair;
mod seeded;
mod sweep;
#[cfg(test)]
mod tests;
mod walk;
mod wander;
mod weights;
mod wide;

use std::task::Poll;

pub(crate) use classes::count_classes;
pub(crate) use narrow::Narrow;
pub(crate) use prefix::MAX_WIDTH;
pub(crate) use seeded::Seeded;
pub(crate) use wide::Wide;

/// Takes steps until one has an answer.
#[inline]
pub(crate) fn finish<T>(mut step: impl FnMut() -> Poll<T>) -> T {
    loop {
        if let Poll::Ready(answer) = step() {
            return answer;
        }
    }
}
