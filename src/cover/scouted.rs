//! The exhaustive search, with scouts that run ahead of it.
//!
//! One unlucky early choice can keep backtracking from its first solution for ages, even where
//! solutions are plentiful. So until it has found one, it takes turns with local search. What that
//! or a prover finds is yielded at once, and skipped when the exhaustive search gets there.

use std::sync::Arc;

use hashbrown::HashSet;

use super::exhaustive::Exhaustive;
use super::local_search::LocalSearch;
use super::problem::Choice;
use super::prover::Prover;
use super::rule::Rule;
use super::state::State;
use crate::support::bits::ones;
use crate::support::random::Rng;
use crate::support::step::Step;
use crate::support::tuning::Tuning;

/// Scouting ends once the solutions to remember may have this many choices in all, at 4 bytes each.
const MAX_REMEMBERED_CHOICES: usize = 1 << 23;
/// A solution is sorted by setting a bit for each of its choices, if the problem's choices fit in this
/// many words. More would take longer to clear and scan.
const MAX_WORDS_TO_SORT: usize = 64;

/// Every solution of a problem once.
#[derive(Clone, Debug)]
pub struct Scouted {
    exhaustive: Exhaustive,
    /// `None` once scouting has ended.
    scout: Option<Box<Scout>>,
    /// What the scouts have found, each sorted.
    scouted: Arc<HashSet<Vec<Choice>>>,
    /// The latest solution, sorted, unless the exhaustive search holds it.
    latest: Option<Vec<Choice>>,
}

#[derive(Clone, Debug)]
struct Scout {
    rng: Rng,
    /// Set up at its first turn. It needs a choice for every required element, and without that the
    /// exhaustive search has ended by then.
    search: Option<LocalSearch>,
    has_found: bool,
    /// All the steps since a scout last found something new, and the most allowed.
    stall: u64,
    patience: u64,
}

impl Scouted {
    /// Scouting ends after `patience` steps without a new solution. Nothing is taken in `state`.
    pub fn new(state: State, patience: u64, mut rng: Rng, tuning: Tuning) -> Self {
        let mut exhaustive = Exhaustive::new(state, tuning);
        exhaustive.learning = Prover::learning(rng.fork());
        let scout =
            Some(Box::new(Scout { rng, search: None, has_found: false, stall: 0, patience }));
        Self { exhaustive, scout, scouted: Arc::default(), latest: None }
    }

    /// What `read` makes of each choice of the solution that the last step found, in their order.
    #[inline]
    pub fn solution<T>(&self, read: impl Fn(Choice) -> T) -> Vec<T> {
        let backtrack = &self.exhaustive.backtrack;
        if self.latest.is_some() || backtrack.state.problem.choices() > 64 * MAX_WORDS_TO_SORT {
            let mut choices = self.latest.clone().unwrap_or_else(|| self.exhaustive.solution());
            choices.sort_unstable();
            return choices.into_iter().map(read).collect();
        }
        // `occupied` has a bit for each word that is not 0.
        let (mut words, mut occupied, mut count) = ([0_u64; MAX_WORDS_TO_SORT], 0_u64, 0);
        backtrack.visit_solution(|choice| {
            words[choice as usize / 64] |= 1 << (choice % 64);
            (occupied, count) = (occupied | 1 << (choice / 64), count + 1);
        });
        let mut values = Vec::with_capacity(count);
        for index in ones(occupied) {
            ones(words[index as usize]).for_each(|bit| values.push(read(64 * index + bit)));
        }
        values
    }

    pub fn step(&mut self, rule: Option<Rule>) -> Option<Step<()>> {
        self.latest = None;
        if let Some(step) = self.scout(rule) {
            return Some(step);
        }
        let step = self.exhaustive.step(rule);
        if step == Some(Step::Working) {
            return step;
        }
        self.scout = None;
        let is_new = |&(): &()| {
            self.scouted.is_empty() || !self.scouted.contains(&self.solution(|choice| choice))
        };
        Some(step?.found().filter(is_new).into())
    }

    /// Hands over a prover's solution, or takes a step of local search. Is `None` if it is the
    /// exhaustive search's turn.
    fn scout(&mut self, rule: Option<Rule>) -> Option<Step<()>> {
        self.scout.as_ref()?;
        let Self { exhaustive, scouted, .. } = self;
        let (witness, wait) = (exhaustive.learning.take_witness(), exhaustive.wait(rule));
        let (backtrack, problem) = (&exhaustive.backtrack, &exhaustive.backtrack.state.problem);
        let is_full = scouted.len() * problem.required().len() > MAX_REMEMBERED_CHOICES;
        self.scout.take_if(|scout| scout.stall >= scout.patience || is_full);
        let Scout { rng, search, has_found, stall, .. } = &mut **self.scout.as_mut()?;
        *stall += u64::from(backtrack.has_struggled);
        let solution = if witness.is_some() {
            witness
        } else if *stall > 0 && stall.is_multiple_of(1 + if *has_found { 1 } else { wait }) {
            let search = search.get_or_insert_with(|| LocalSearch::new(problem, rule, rng.fork()));
            search.step(problem, rule, backtrack.tuning.step).found().inspect(|_| *has_found = true)
        } else {
            return None;
        };
        self.latest = solution.filter(|solution| Arc::make_mut(scouted).insert(solution.clone()));
        Some(self.latest.as_ref().map(|_| *stall = 0).into())
    }

    /// Is `None` until scouting has ended, since the order depends on how the searches take turns.
    #[cfg(feature = "rayon")]
    pub fn split_under(&mut self, rule: Option<Rule>) -> Option<Self> {
        let exhaustive = self.scout.is_none().then(|| self.exhaustive.split_under(rule))??;
        Some(Self { exhaustive, scout: None, scouted: Arc::clone(&self.scouted), latest: None })
    }
}
