//! Clashes between choices that share no element. They are asked about only as the search needs
//! them, and the answers are remembered.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::{Arc, OnceLock};

use super::problem::Choice;
use crate::support::bits::Group;

/// How many choices a rule checks in one unit of work.
pub(super) const RULED_CHOICES_PER_WORK: usize = 16;

/// A search is lent its rule for each step. So it holds no closure, and is compiled only once.
#[derive(Clone, Copy)]
pub struct Rule<'a> {
    /// The bits of those in a group that clash with a choice. None that shares an element with it does.
    pub ask: &'a dyn Fn(Choice, Group) -> u64,
    pub answers: &'a Answers,
}

/// For each choice that has been asked about, an [`Answer`] for each group of the others. Clones
/// share them, on whatever thread.
#[derive(Clone)]
pub struct Answers(Arc<[OnceLock<Box<[Answer]>>]>);

/// How one choice relates to a [`Group`] of 64 others, with a bit for each.
#[derive(Default)]
struct Answer {
    /// Those that have been asked about.
    known: AtomicU64,
    /// It is written before `known`, so a thread that sees a bit there can trust the same bit here.
    clashing: AtomicU64,
}

impl Answers {
    pub fn none(choices: usize) -> Self {
        Self((0..choices).map(|_| OnceLock::new()).collect())
    }
}

impl Rule<'_> {
    /// Those of `among` that clash with `choice`, in groups that are not empty.
    #[inline]
    pub(super) fn clashing(
        self,
        choice: Choice,
        among: impl Iterator<Item = Group>,
    ) -> impl Iterator<Item = Group> {
        let unasked = || self.answers.0.chunks(64).map(|_| Answer::default()).collect();
        let answers = self.answers.0[choice as usize].get_or_init(unasked);
        among.filter_map(move |group| {
            let Answer { known, clashing } = &answers[group.first as usize / 64];
            let unknown = group.bits & !known.load(Acquire);
            if unknown != 0 {
                clashing.fetch_or((self.ask)(choice, Group { bits: unknown, ..group }), Relaxed);
                known.fetch_or(unknown, Release);
            }
            let bits = group.bits & clashing.load(Relaxed);
            (bits != 0).then_some(Group { bits, ..group })
        })
    }
}
