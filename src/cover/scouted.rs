//! The exhaustive search, with local search to scout ahead of it.
//!
//! One unlucky early choice can keep backtracking from its first solution for ages, even where
//! solutions are plentiful. So until it has found one, it takes turns with local search. What that
//! finds is yielded at once, and skipped when the exhaustive search gets there.

use std::sync::Arc;

use hashbrown::HashSet;

use super::exhaustive::{Exhaustive, MIN_STEPS_PER_TURN};
use super::local_search::LocalSearch;
use super::problem::{Choice, Rule};
use super::state::State;
use crate::support::random::Rng;
use crate::support::step::Step;
use crate::support::tuning::Tuning;

/// Scouting ends once the solutions to remember have this many choices in all, at 4 bytes each.
const MAX_REMEMBERED_CHOICES: usize = 1 << 23;
const _: () = assert!(
    MIN_STEPS_PER_TURN >= 2,
    "the exhaustive search must take a step before the scout does"
);

/// Every solution of a problem once, as its choices in any order.
#[derive(Clone, Debug)]
pub struct Scouted<const N: usize, R = ()> {
    exhaustive: Exhaustive<N, R>,
    /// `None` once scouting has ended.
    scout: Option<Box<Scout>>,
    /// What the scout has found, each sorted.
    scouted: Arc<HashSet<Vec<Choice>>>,
}

#[derive(Clone, Debug)]
struct Scout {
    rng: Rng,
    /// Set up at its first turn. It needs a choice on every required line, and without that the
    /// exhaustive search has ended by then.
    search: Option<LocalSearch>,
    /// The steps of both searches since the scout last found something new, and the most allowed.
    stall: u64,
    patience: u64,
}

impl<const N: usize, R: Rule> Scouted<N, R> {
    /// Scouting ends after `patience` steps without a new solution. Nothing is taken in `state`.
    pub fn new(state: State<N, R>, patience: u64, rng: Rng, tuning: Tuning) -> Self {
        debug_assert!(state.taken.is_empty());
        let scout = Some(Box::new(Scout { rng, search: None, stall: 0, patience }));
        Self { exhaustive: Exhaustive::new(state, tuning), scout, scouted: Arc::default() }
    }

    pub fn rule(&self) -> &R {
        &self.exhaustive.backtrack.state.rule
    }

    /// Takes a step of local search, if it has its turn.
    fn scout(&mut self) -> Option<Step<Vec<Choice>>> {
        let Self { exhaustive, scouted, .. } = self;
        let State { problem, rule, .. } = &exhaustive.backtrack.state;
        let is_full = scouted.len() * problem.required_lines().len() > MAX_REMEMBERED_CHOICES;
        self.scout.take_if(|scout| scout.stall >= scout.patience || is_full);
        let Scout { rng, search, stall, .. } = &mut **self.scout.as_mut()?;
        *stall += u64::from(exhaustive.backtrack.has_struggled);
        if *stall == 0
            || !stall.is_multiple_of(if scouted.is_empty() {
                exhaustive.steps_per_turn()
            } else {
                MIN_STEPS_PER_TURN
            })
        {
            return None;
        }
        let search = search.get_or_insert_with(|| LocalSearch::new(problem, rule, rng.fork()));
        let solution = search.step(problem, rule, exhaustive.backtrack.tuning.step).found();
        let new = solution.filter(|solution| Arc::make_mut(scouted).insert(solution.clone()));
        Some(new.inspect(|_| *stall = 0).into())
    }
}

impl<const N: usize, R: Rule> Iterator for Scouted<N, R> {
    type Item = Step<Vec<Choice>>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(step) = self.scout() {
            return Some(step);
        }
        let step = self.exhaustive.next();
        if step != Some(Step::Working) {
            self.scout = None;
        }
        match step? {
            Step::Found(mut solution) if !self.scouted.is_empty() => {
                solution.sort_unstable();
                Some((!self.scouted.contains(&solution)).then_some(solution).into())
            }
            step => Some(step),
        }
    }
}

#[cfg(feature = "rayon")]
impl<const N: usize, R: Rule + Clone> crate::support::split::Split for Scouted<N, R> {
    /// Is `None` until scouting has ended, since the order depends on how the two searches take turns.
    fn split(&mut self) -> Option<Self> {
        let exhaustive = self.scout.is_none().then(|| self.exhaustive.split())??;
        Some(Self { exhaustive, scout: None, scouted: Arc::clone(&self.scouted) })
    }
}
