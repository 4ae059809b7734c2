//! The two public searches that run on [`cover`](crate::cover), and the steps that they share.

mod exact_cover;
mod pairwise;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use exact_cover::{ExactCover, exact_cover};
pub use pairwise::{Pairwise, pairwise};

use crate::cover::{Answers, Choice, Problem, Rule, Scouted, State};
use crate::support::bits::Group;
use crate::support::random::Rng;
use crate::support::resumable::{Resumable, Steps};
use crate::support::step::Step;
use crate::support::tuning::Tuning;

/// The most values that [`pairwise()`] takes in all its domains together, and the most domains. Also
/// the most choices under [`ExactCover::with_rule`].
pub const MAX_VALUES: usize = 32_768;

/// Until backtracking finds its first solution, scouts take turns with it, on one thread. That ends
/// after this many steps without a new solution. More would find more solutions early, and keep
/// other threads waiting longer.
const SCOUTING_STEPS: u64 = 2000;
/// A large problem gets `required elements * choices / PAIRS_PER_SCOUTING_STEP` steps more.
const PAIRS_PER_SCOUTING_STEP: u64 = 20;

/// A user's rule about values `T`, or `()` for none.
pub trait Agree<T> {
    const IS_RULE: bool = true;

    /// Whether two choices clash by the rule. Two that share an element never do, and the user's
    /// closure is not asked about them.
    fn forbids(&self, input: &Input<T>, earlier: Choice, later: Choice) -> bool;
}

/// A problem as it was given, with the user's value for each choice.
#[derive(Clone, Debug)]
pub struct Input<T> {
    problem: Arc<Problem>,
    values: Vec<T>,
}

#[derive(Clone)]
struct Covers<T, A> {
    input: Input<T>,
    agree: A,
    answers: Option<Answers>,
    seed: Option<u64>,
    search: Box<Scouted>,
}

impl<T, A: Agree<T>> Covers<T, A> {
    fn stream(input: Input<T>, agree: A, seed: Option<u64>) -> Resumable<Self> {
        let (mut problem, mut rng) = (Arc::clone(&input.problem), Rng::new(seed.unwrap_or(0)));
        if seed.is_some() {
            Arc::make_mut(&mut problem).shuffle(&mut rng);
        }
        let size = problem.required().len() as u64 * problem.choices() as u64;
        let patience = SCOUTING_STEPS + size / PAIRS_PER_SCOUTING_STEP;
        let search = Box::new(Scouted::new(State::new(problem), patience, rng, Tuning::default()));
        let answers = A::IS_RULE.then(|| Answers::none(input.values.len()));
        Resumable::new(Self { input, agree, answers, seed, search })
    }

    fn seeded(self, seed: u64) -> Resumable<Self> {
        Self::stream(self.input, self.agree, Some(seed))
    }

    /// Lends `act` the search and its rule.
    #[inline]
    fn lend<R>(&mut self, act: impl FnOnce(&mut Scouted, Option<Rule>) -> R) -> R {
        let ask = &|choice: Choice, others: Group| {
            let forbids =
                |other| self.agree.forbids(&self.input, choice.min(other), choice.max(other));
            others.members().fold(0, |bits, other| bits | u64::from(forbids(other)) << (other % 64))
        };
        act(&mut self.search, self.answers.as_ref().map(|answers| Rule { ask, answers }))
    }
}

impl<T, A: Agree<T>> Iterator for Covers<T, A> {
    type Item = Step<()>;

    fn next(&mut self) -> Option<Step<()>> {
        self.lend(Scouted::step)
    }
}

impl<T: Clone, A: Agree<T>> Steps for Covers<T, A> {
    type Found = ();
    type Output = Vec<T>;

    fn output(&self, (): ()) -> Vec<T> {
        self.search.solution(|choice| self.input.values[choice as usize].clone())
    }
}

#[cfg(feature = "rayon")]
impl<T: Clone, A: Agree<T> + Clone> crate::support::split::Split for Covers<T, A> {
    fn split(&mut self) -> Option<Self> {
        let search = Box::new(self.lend(Scouted::split_under)?);
        let (input, agree, answers) =
            (self.input.clone(), self.agree.clone(), self.answers.clone());
        Some(Self { input, agree, answers, seed: self.seed, search })
    }
}
