//! Min-conflicts local search, which no unlucky early choice can trap. It proves nothing.
//!
//! ```text
//! until no element is open:
//!     pick an open element, and its choice that clashes with the fewest of those taken
//!     if it clashes with one at most, take it, and drop that one
//!     now and then take a random choice, however many must be dropped
//! ```

use std::hint::select_unpredictable;

use itertools::Itertools;

use super::problem::{Choice, Element, Problem};
use super::rule::{RULED_CHOICES_PER_WORK, Rule};
use crate::support::bits::{BitSet, Group};
use crate::support::random::Rng;
use crate::support::step::Step;
use crate::support::tuning::Work;

/// One move in this many is random. More often undoes progress, and less often lingers in traps.
/// Queens need the calm rate, and graph colouring the noisy one. Nothing tells which a [`Rule`] is
/// like, so under one the two take turns, in phases that grow longer.
const CALM_MOVES_PER_RANDOM_MOVE: usize = 1000;
const NOISY_MOVES_PER_RANDOM_MOVE: usize = 20;
/// The moves of the first phase, for each required element.
const FIRST_PHASE_MOVES_PER_ELEMENT: u64 = 100;
/// The cost of a move, besides the work for each choice of its element.
const WORK_PER_MOVE: Work = 25;
const WORK_PER_CHOICE: Work = 2;

const NOBODY: Choice = Choice::MAX;

#[derive(Clone, Debug)]
pub struct LocalSearch {
    taken: BitSet,
    /// For each element, the choice that covers it, or [`NOBODY`].
    holders: Vec<Choice>,
    /// Every open element, in no order, and some that have been covered since they were added.
    open: Vec<Element>,
    /// For each choice, how many of those taken clash with it by the rule. Empty without a rule.
    ruled_out: Vec<u32>,
    every_choice: BitSet,
    rng: Rng,
    work: Work,
    moves: u64,
}

impl LocalSearch {
    /// For a problem that has required elements, each with a choice.
    pub fn new(problem: &Problem, rule: Option<Rule>, rng: Rng) -> Self {
        debug_assert!(!problem.required().is_empty());
        debug_assert!(problem.required().all(|element| !problem.choices_of(element).is_empty()));
        Self {
            taken: BitSet::empty(problem.choices()),
            holders: vec![NOBODY; problem.elements()],
            open: problem.required().collect(),
            ruled_out: vec![0; rule.map_or(0, |_| problem.choices())],
            every_choice: BitSet::full(problem.choices()),
            rng,
            work: 0,
            moves: 0,
        }
    }

    /// A solution comes as its choices, sorted. The same one may come again.
    pub fn step(
        &mut self,
        problem: &Problem,
        rule: Option<Rule>,
        budget: Work,
    ) -> Step<Vec<Choice>> {
        let end = self.work + budget;
        while self.work < end {
            if self.open.is_empty() {
                let solution = self.taken.members().collect();
                // Make a random move, so that the next step looks for another solution.
                let choice = self.rng.below(problem.choices()) as Choice;
                self.take(problem, rule, choice);
                return Step::Found(solution);
            }
            let index = self.rng.below(self.open.len());
            if self.holders[self.open[index] as usize] != NOBODY {
                self.open.swap_remove(index);
                continue;
            }
            let choices = problem.choices_of(self.open[index]);
            self.work += WORK_PER_MOVE + WORK_PER_CHOICE * choices.len() as Work;
            self.moves += 1;
            let first_phase = FIRST_PHASE_MOVES_PER_ELEMENT * problem.required().len() as u64;
            let is_noisy = rule.is_some() && (self.moves / first_phase).isqrt() % 2 == 1;
            let rate =
                if is_noisy { NOISY_MOVES_PER_RANDOM_MOVE } else { CALM_MOVES_PER_RANDOM_MOVE };
            let choice = match self.rng.below(rate) {
                0 => Some(choices[self.rng.below(choices.len())]),
                _ => self.least_clashing(problem, choices),
            };
            if let Some(choice) = choice {
                self.open.swap_remove(index);
                self.take(problem, rule, choice);
            }
        }
        Step::Working
    }

    /// A random one of the choices with the fewest clashes, counted once for each shared element. Is
    /// `None` if that one clashes with several choices.
    fn least_clashing(&mut self, problem: &Problem, choices: &[Choice]) -> Option<Choice> {
        // Ties are broken by a multiplicative hash, which needs one random number for all choices.
        let shuffle = self.rng.bits() as u32 | 1;
        let holders =
            |choice| problem.elements_of(choice).iter().map(|&e| self.holders[e as usize]);
        let ruled_out = |choice| self.ruled_out.get(choice as usize).copied().unwrap_or(0);
        let (mut least, mut choice) = (u64::MAX, *choices.first()?);
        for (&other, position) in choices.iter().zip(1_u32..) {
            let clashes = holders(other).map(|holder| u32::from(holder != NOBODY)).sum::<u32>();
            let tie = position.wrapping_mul(shuffle);
            let key = u64::from(clashes + ruled_out(other)) << u32::BITS | u64::from(tie);
            (least, choice) = select_unpredictable(key < least, (key, other), (least, choice));
        }
        let holders = holders(choice).filter(|&holder| holder != NOBODY).dedup().count();
        (holders + ruled_out(choice) as usize <= 1).then_some(choice)
    }

    /// Takes `choice`, and drops all that clash with it.
    fn take(&mut self, problem: &Problem, rule: Option<Rule>, choice: Choice) {
        for &element in problem.elements_of(choice) {
            if self.holders[element as usize] != NOBODY {
                self.flip(problem, rule, self.holders[element as usize]);
            }
        }
        let ruled_out = rule.iter().flat_map(|rule| rule.clashing(choice, self.taken.groups()));
        for other in ruled_out.flat_map(Group::members).collect::<Vec<_>>() {
            self.flip(problem, rule, other);
        }
        self.flip(problem, rule, choice);
    }

    /// Drops `choice` if it is taken, and takes it if not.
    fn flip(&mut self, problem: &Problem, rule: Option<Rule>, choice: Choice) {
        self.taken.flip(choice);
        let is_taken = self.taken.contains(choice);
        for &element in problem.elements_of(choice) {
            self.holders[element as usize] = if is_taken { choice } else { NOBODY };
        }
        if !is_taken {
            self.open.extend(problem.required_of(choice));
        }
        if let Some(rule) = rule {
            let clashing = rule.clashing(choice, self.every_choice.groups());
            clashing.flat_map(Group::members).for_each(|other| {
                let count = &mut self.ruled_out[other as usize];
                *count = if is_taken { *count + 1 } else { *count - 1 };
            });
            self.work += (problem.choices() / RULED_CHOICES_PER_WORK) as Work;
        }
    }
}
