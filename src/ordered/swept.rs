//! Lexicographic order on a small board. This is `recursive`, with its last rows done in bulk. Each
//! stage pulls from the one above it, only when it is asked for more:
//!
//! ```text
//! Nest        one lazy iterator for each of the top rows                     (nest.rs)
//! Prefixes    enters each prefix that is short, and yields the long ones     (prefix.rs)
//! Batches     takes enough of those to fill the vectors, and sweeps them     (batches.rs)
//! Swept       yields each batch's solutions in turn
//!             and if the batches have stalled, those of the rest by `Sorted`
//! ```

use super::batches::Batches;
use super::prefix::Prefixes;
use super::sorted::Sorted;
use crate::support::split::Split;
use crate::support::step::Step;
use crate::support::tuning::Tuning;

#[derive(Clone, Debug)]
pub struct Swept {
    pub(super) batches: Batches,
    /// What is left once the batches have ended.
    pub(super) sorted: Option<Box<Sorted>>,
    /// The latest solutions, end to end.
    columns: Vec<usize>,
    /// How many of `columns` have been yielded.
    yielded: usize,
}

impl Swept {
    pub fn new(prefixes: Prefixes, tuning: Tuning) -> Self {
        Self::of(Batches::new(prefixes, tuning), None)
    }

    fn of(batches: Batches, sorted: Option<Box<Sorted>>) -> Self {
        Self { batches, sorted, columns: Vec::new(), yielded: 0 }
    }

    /// The solution that the last step found.
    #[inline]
    pub fn columns(&self) -> &[usize] {
        &self.columns[self.yielded - self.batches.prefixes.board.size()..self.yielded]
    }

    /// Takes a step towards more `columns`.
    fn refill(&mut self) -> Option<()> {
        let Self { batches, sorted, columns, yielded } = self;
        match batches.sweep_next(Some(columns)) {
            Some(0) => {}
            Some(_) => *yielded = 0,
            None => {
                let rest = || Sorted::of(Some(batches.prefixes.rest()), batches.tuning).into();
                let sorted = sorted.get_or_insert_with(rest);
                if sorted.next()? == Step::Found(()) {
                    sorted.columns().clone_into(columns);
                    *yielded = 0;
                }
            }
        }
        Some(())
    }
}

impl Iterator for Swept {
    /// [`Self::columns`] tells what was found.
    type Item = Step<()>;

    #[inline]
    fn next(&mut self) -> Option<Step<()>> {
        if self.yielded == self.columns.len() {
            return self.refill().map(|()| Step::Working);
        }
        self.yielded += self.batches.prefixes.board.size();
        Some(Step::Found(()))
    }
}

impl Split for Swept {
    fn split(&mut self) -> Option<Self> {
        Some(match &mut self.sorted {
            Some(sorted) => Self::of(self.batches.clone(), Some(sorted.split()?.into())),
            None => Self::of(self.batches.split()?, None),
        })
    }
}
