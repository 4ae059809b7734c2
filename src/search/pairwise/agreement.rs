//! The user's `agree` as a [`Rule`], which asks only what it must, and remembers the answers.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::{Arc, OnceLock};

use crate::cover::{Choice, Rule};
use crate::support::bits::{BitSet, Group};

#[derive(Clone)]
pub struct Agreement<T, F> {
    /// By choice, each with its place.
    values: Vec<(usize, T)>,
    agree: F,
    /// For each choice that has been asked about, the answers for each group of the others. Clones
    /// share them, on whatever thread.
    answers: Arc<[OnceLock<Box<[Answers]>>]>,
}

/// How one choice relates to a [`Group`] of 64 others, with a bit for each.
#[derive(Default)]
struct Answers {
    /// Those that `agree` has been asked about.
    known: AtomicU64,
    /// Those that disagree. It is written before `known`, so a thread that sees a bit there can trust
    /// the same bit here.
    clashing: AtomicU64,
}

impl<T, F: Fn((usize, &T), (usize, &T)) -> bool> Agreement<T, F> {
    pub fn new(values: Vec<(usize, T)>, agree: F) -> Self {
        let answers = values.iter().map(|_| OnceLock::new()).collect();
        Self { values, agree, answers }
    }

    pub fn value(&self, choice: Choice) -> &T {
        &self.values[choice as usize].1
    }

    /// Asks which of `others` disagree with `choice`. Values of its own place never do.
    fn ask(&self, choice: Choice, others: Group) -> u64 {
        let entry = |choice: Choice| (self.values[choice as usize].0, self.value(choice));
        let mine = entry(choice);
        let clashes = |other: Choice| match entry(other) {
            theirs if theirs.0 > mine.0 => !(self.agree)(mine, theirs),
            theirs if theirs.0 < mine.0 => !(self.agree)(theirs, mine),
            _ => false,
        };
        others
            .members()
            .fold(0, |bits, other| bits | u64::from(clashes(other)) << (other - others.first))
    }
}

impl<T, F: Fn((usize, &T), (usize, &T)) -> bool> Rule for Agreement<T, F> {
    fn find_clashes(&self, choice: Choice, among: &BitSet, clashing: &mut Vec<Group>) {
        let unasked = || self.values.chunks(64).map(|_| Answers::default()).collect();
        let answers = self.answers[choice as usize].get_or_init(unasked);
        for group in among.groups() {
            let answers = &answers[group.first as usize / 64];
            let unknown = group.bits & !answers.known.load(Acquire);
            if unknown != 0 {
                answers
                    .clashing
                    .fetch_or(self.ask(choice, Group { bits: unknown, ..group }), Relaxed);
                answers.known.fetch_or(unknown, Release);
            }
            let bits = group.bits & answers.clashing.load(Relaxed);
            if bits != 0 {
                clashing.push(Group { bits, ..group });
            }
        }
    }
}
