//! Backtracking, with counting arguments that cut off subtrees.
//!
//! Backtracking can't count: it would try every way to give 14 rows one of 13 columns. So once it has
//! stalled, it shares its time with attempts to prove that a branch on its current path has no
//! solution, from the outermost in. A proof only ever skips a subtree without one, so the order of
//! the solutions depends on the problem alone.

use super::backtrack::{Backtrack, BranchId};
use super::matching::Matching;
use super::problem::{Choice, Rule};
use super::state::State;
use super::weights::Weights;
use crate::support::step::Step;
use crate::support::tuning::Tuning;

/// Up to this many choices, backtracking has a fair chance to finish, and gets nearly all the time.
const MAX_SMALL_CHOICES: usize = 1024;
/// In a stall, one step in this many goes to the proofs, and as many to local search: for a small
/// problem, and for any other.
const SMALL_STEPS_PER_TURN: u64 = 32;
const LARGE_STEPS_PER_TURN: u64 = 3;
/// The same for a method whose last try succeeded.
pub const MIN_STEPS_PER_TURN: u64 = 2;

/// The outcome of an attempt at a proof.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// There is no solution.
    Hopeless,
    /// This method can't tell.
    Undecided,
}

/// Every solution of a problem once, as its choices in any order.
#[derive(Clone, Debug)]
pub struct Exhaustive<const N: usize, R = ()> {
    pub(super) backtrack: Backtrack<N, R>,
    /// The steps since the last solution.
    pub(super) stall: u64,
    attempt: Option<Box<Attempt<N>>>,
    last_verdict: Verdict,
}

impl<const N: usize, R: Rule> Exhaustive<N, R> {
    pub fn new(state: State<N, R>, tuning: Tuning) -> Self {
        Self::around(Backtrack::new(state, tuning))
    }

    fn around(backtrack: Backtrack<N, R>) -> Self {
        Self { backtrack, stall: 0, attempt: None, last_verdict: Verdict::Undecided }
    }

    /// The solutions that come after `last`, for a search that has not begun.
    pub fn after(mut self, last: &[Choice]) -> Self {
        self.backtrack.skip_to(last);
        self.backtrack.find_map(Step::found);
        self
    }

    /// Counts the solutions that are left, without building them.
    pub fn count_solutions(mut self) -> u128 {
        std::iter::from_fn(|| self.step()).filter_map(Step::found).map(|()| 1).sum()
    }

    pub(super) fn steps_per_turn(&self) -> u64 {
        let is_small = self.backtrack.state.problem.choices() <= MAX_SMALL_CHOICES;
        self.backtrack
            .tuning
            .scaled(if is_small { SMALL_STEPS_PER_TURN } else { LARGE_STEPS_PER_TURN })
            .max(MIN_STEPS_PER_TURN)
    }

    fn step(&mut self) -> Option<Step<()>> {
        self.stall += 1;
        let steps_per_turn = if self.last_verdict == Verdict::Hopeless {
            MIN_STEPS_PER_TURN
        } else {
            self.steps_per_turn()
        };
        // Both proofs need each choice to lie on at least two lines.
        if N > 1 && self.stall.is_multiple_of(steps_per_turn) && self.try_to_prove().is_some() {
            return Some(Step::Working);
        }
        let step = self.backtrack.next()?;
        if step != Step::Working {
            self.stall = 0;
        }
        Some(step)
    }

    /// Takes a step of the proof for the outermost branch in doubt. Is `None` if there is none.
    fn try_to_prove(&mut self) -> Option<()> {
        let branch = self.backtrack.first_in_doubt()?;
        self.attempt.take_if(|attempt| attempt.branch != branch);
        let start = || Box::new(Attempt::new(branch, self.backtrack.state_at(branch)));
        let step = self.attempt.get_or_insert_with(start).step(self.backtrack.tuning);
        if let Step::Found(verdict) = step {
            self.backtrack.settle(branch, verdict == Verdict::Hopeless);
            (self.last_verdict, self.attempt) = (verdict, None);
        }
        Some(())
    }

    #[cfg(feature = "rayon")]
    pub(super) fn split(&mut self) -> Option<Self>
    where
        R: Clone,
    {
        self.backtrack.split().map(Self::around)
    }
}

impl<const N: usize, R: Rule> Iterator for Exhaustive<N, R> {
    type Item = Step<Vec<Choice>>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.step()?.map(|()| self.backtrack.solution()))
    }
}

/// An attempt to prove one branch hopeless. The matching goes first: weights can prove all that it
/// can, but take far longer where many lines together lack just one partner.
#[derive(Clone, Debug)]
struct Attempt<const N: usize> {
    branch: BranchId,
    state: State<N>,
    matching: Matching,
    weights: Weights,
}

impl<const N: usize> Attempt<N> {
    fn new(branch: BranchId, state: State<N>) -> Self {
        Self { branch, matching: Matching::new(&state), weights: Weights::new(&state), state }
    }

    fn step(&mut self, tuning: Tuning) -> Step<Verdict> {
        match self.matching.step(&self.state, tuning.step) {
            Step::Found(Verdict::Undecided) => self.weights.step(&self.state, tuning.step),
            step => step,
        }
    }
}
