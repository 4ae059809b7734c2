//! Backtracking, with proofs that cut off subtrees.
//!
//! Backtracking can't count: it would try every way to give 14 rows one of 13 columns. Nor does it
//! learn from its failures. So once it has stalled, it shares its time with two [`Prover`]s, one that
//! counts and one that learns. A proof only ever skips a subtree without a solution, so the order of
//! the solutions depends on the problem alone.

use super::backtrack::Backtrack;
use super::problem::Choice;
use super::prover::Prover;
use super::rule::Rule;
use super::state::State;
use crate::support::random::Rng;
use crate::support::split::Split;
use crate::support::step::Step;
use crate::support::tuning::Tuning;

/// Up to this many choices, backtracking has a fair chance to finish, and gets nearly all the time.
const MAX_SMALL_CHOICES: usize = 1024;
/// With more choices for each required element, and no rule, failures are too few to learn from.
const MAX_TIGHT_CHOICES_PER_ELEMENT: usize = 16;
/// The steps of backtracking between two turns of a helper: where that is likely to be needed, and
/// where it is not.
const SHORT_WAIT: u64 = 2;
const LONG_WAIT: u64 = 31;
/// After a stall of this many steps, a helper is likely to be needed on most problems.
const LONG_STALL: u64 = 200;

/// Every solution of a problem once.
#[derive(Clone, Debug)]
pub struct Exhaustive {
    pub(super) backtrack: Backtrack,
    /// The steps of backtracking since the last solution.
    stall: u64,
    has_found: bool,
    counting: Prover,
    pub(super) learning: Prover,
}

impl Exhaustive {
    pub fn new(state: State, tuning: Tuning) -> Self {
        Self::around(Backtrack::new(state, tuning))
    }

    fn around(backtrack: Backtrack) -> Self {
        let (counting, learning) = (Prover::counting(), Prover::learning(Rng::new(0)));
        Self { backtrack, stall: 0, has_found: false, counting, learning }
    }

    /// The solutions that come after `last`, for a search without a rule that has not begun.
    pub fn after(mut self, last: &[Choice]) -> Self {
        self.backtrack.skip_to(last.to_vec(), None);
        while self.backtrack.step(None) == Some(Step::Working) {}
        self
    }

    /// Counts the solutions that are left, without a rule.
    pub fn count_solutions(mut self) -> u128 {
        std::iter::from_fn(|| self.step(None)).filter_map(Step::found).map(|()| 1).sum()
    }

    /// The choices of the solution that the last step found, in any order.
    pub(super) fn solution(&self) -> Vec<Choice> {
        let mut choices = Vec::with_capacity(self.backtrack.state.problem.required().len());
        self.backtrack.visit_solution(|choice| choices.push(choice));
        choices
    }

    /// The steps between two turns of a helper that has not just succeeded.
    pub(super) fn wait(&self, rule: Option<Rule>) -> u64 {
        let (problem, tuning) = (&self.backtrack.state.problem, self.backtrack.tuning);
        let is_large = problem.choices() > MAX_SMALL_CHOICES;
        let is_needed = match self.stall > tuning.scaled(LONG_STALL) {
            true => is_large || rule.is_some(),
            false => is_large && !self.has_found,
        };
        tuning.scaled(if is_needed { SHORT_WAIT } else { LONG_WAIT }).max(1)
    }

    #[inline]
    pub(super) fn step(&mut self, rule: Option<Rule>) -> Option<Step<()>> {
        let step = if self.stall > 0
            && let Some(step) = self.take_turn(rule)
        {
            step
        } else {
            let step = self.backtrack.step(rule)?;
            self.stall += u64::from(self.backtrack.has_struggled);
            step
        };
        if step != Step::Working {
            (self.stall, self.has_found) = (0, true);
            self.counting.end_stall(&self.backtrack);
            self.learning.end_stall(&self.backtrack);
        }
        Some(step)
    }

    /// Is `None` if no prover's turn has come.
    fn take_turn(&mut self, rule: Option<Rule>) -> Option<Step<()>> {
        let (wait, problem) = (self.wait(rule), &self.backtrack.state.problem);
        let is_tight =
            problem.choices() <= MAX_TIGHT_CHOICES_PER_ELEMENT * problem.required().len();
        // Where each choice has one element, there is nothing to count.
        if problem.pairs() > problem.choices()
            && let Some(step) = self.counting.take_turn(&mut self.backtrack, rule, self.stall, wait)
        {
            return Some(step);
        }
        let wait = if is_tight || rule.is_some() { wait } else { LONG_WAIT };
        self.learning.take_turn(&mut self.backtrack, rule, self.stall, wait)
    }

    pub(super) fn split_under(&mut self, rule: Option<Rule>) -> Option<Self> {
        Some(Self { has_found: self.has_found, ..Self::around(self.backtrack.split(rule)?) })
    }
}

impl Split for Exhaustive {
    fn split(&mut self) -> Option<Self> {
        self.split_under(None)
    }
}

/// The search without a rule. A solution comes as its choices, in any order.
impl Iterator for Exhaustive {
    type Item = Step<Vec<Choice>>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.step(None)?.map(|()| self.solution()))
    }
}
