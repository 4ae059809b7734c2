//! Min-conflicts local search, which no unlucky early choice can trap. It proves nothing.
//!
//! ```text
//! until no line is open:
//!     pick an open line, and its choice that clashes with the fewest of those taken
//!     if it clashes with one at most, take it, and drop that one
//!     now and then take a random choice, however many must be dropped
//! ```

use super::problem::{Choice, Line, Problem, Rule};
use super::state::RULED_CHOICES_PER_WORK;
use crate::support::bits::{BitSet, Group};
use crate::support::random::Rng;
use crate::support::step::Step;
use crate::support::tuning::Work;

/// One move in this many is random. More often undoes progress, and less often lingers in traps.
/// Queens need the calm rate, and graph colouring the noisy one. Nothing tells which a [`Rule`] is
/// like, so under one the two take turns, in phases that grow longer.
const CALM_MOVES_PER_RANDOM_MOVE: usize = 1000;
const NOISY_MOVES_PER_RANDOM_MOVE: usize = 20;
/// The moves of the first phase, for each required line.
const FIRST_PHASE_MOVES_PER_LINE: u64 = 100;
/// The cost of a move, besides the work for each choice of its line.
const WORK_PER_MOVE: Work = 25;
const WORK_PER_CHOICE: Work = 2;

#[derive(Clone, Debug)]
pub struct LocalSearch {
    taken: BitSet,
    /// For each line, the choice that is taken on it.
    holders: Vec<Option<Choice>>,
    /// In no order.
    open: Vec<Line>,
    /// For each open line, its index in `open`.
    indices: Vec<u32>,
    /// For each choice, how many of those taken clash with it by the rule. Empty without a rule.
    ruled_out: Vec<u32>,
    every_choice: BitSet,
    rng: Rng,
    work: Work,
    moves: u64,
}

impl LocalSearch {
    /// For a problem that has required lines, each with a choice.
    pub fn new<const N: usize, R: Rule>(problem: &Problem<N>, _: &R, rng: Rng) -> Self {
        debug_assert!(!problem.required_lines().is_empty());
        debug_assert!(problem.required_lines().all(|line| !problem.choices_of(line).is_empty()));
        Self {
            taken: BitSet::empty(problem.choices()),
            holders: vec![None; problem.lines()],
            open: problem.required_lines().collect(),
            indices: problem.required_lines().collect(),
            ruled_out: vec![0; if R::HAS_CLASHES { problem.choices() } else { 0 }],
            every_choice: BitSet::full(problem.choices()),
            rng,
            work: 0,
            moves: 0,
        }
    }

    /// A solution comes as its choices, sorted. The same one may come again.
    pub fn step<const N: usize, R: Rule>(
        &mut self,
        problem: &Problem<N>,
        rule: &R,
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
            let choices = problem.choices_of(self.open[self.rng.below(self.open.len())]);
            self.work += WORK_PER_MOVE + WORK_PER_CHOICE * choices.len() as Work;
            if self.is_next_move_random::<R>() {
                let choice = choices[self.rng.below(choices.len())];
                self.take(problem, rule, choice);
            } else if let Some(choice) = self.least_clashing::<N, R>(problem, choices) {
                self.take(problem, rule, choice);
            }
        }
        Step::Working
    }

    fn is_next_move_random<R: Rule>(&mut self) -> bool {
        self.moves += 1;
        let phase =
            || (self.moves / (FIRST_PHASE_MOVES_PER_LINE * self.indices.len() as u64)).isqrt();
        let is_noisy = R::HAS_CLASHES && phase() % 2 == 1;
        self.rng.below(if is_noisy {
            NOISY_MOVES_PER_RANDOM_MOVE
        } else {
            CALM_MOVES_PER_RANDOM_MOVE
        }) == 0
    }

    /// A random one of the choices with the fewest clashes. Is `None` if all have more than one.
    fn least_clashing<const N: usize, R: Rule>(
        &mut self,
        problem: &Problem<N>,
        choices: &[Choice],
    ) -> Option<Choice> {
        // Ties are broken by a multiplicative hash, which needs one random number for all choices.
        let shuffle = self.rng.bits() as u32 | 1;
        let key = |&choice: &Choice| {
            let lines = problem.lines_of(choice).into_iter();
            let on_lines =
                lines.map(|line| u32::from(self.holders[line as usize].is_some())).sum::<u32>();
            let clashes =
                on_lines + if R::HAS_CLASHES { self.ruled_out[choice as usize] } else { 0 };
            u64::from(clashes) << u32::BITS | u64::from((choice + 1).wrapping_mul(shuffle))
        };
        let (least, choice) =
            choices.iter().map(|choice| (key(choice), *choice)).min_by_key(|&(key, _)| key)?;
        (least >> u32::BITS <= 1).then_some(choice)
    }

    /// Takes `choice`, and drops all that clash with it.
    fn take<const N: usize, R: Rule>(&mut self, problem: &Problem<N>, rule: &R, choice: Choice) {
        for line in problem.lines_of(choice) {
            if let Some(holder) = self.holders[line as usize] {
                self.flip(problem, rule, holder);
            }
        }
        let mut clashing = Vec::new();
        rule.find_clashes(choice, &self.taken, &mut clashing);
        for other in clashing.into_iter().flat_map(Group::members) {
            self.flip(problem, rule, other);
        }
        self.flip(problem, rule, choice);
    }

    /// Drops `choice` if it is taken, and takes it if not.
    fn flip<const N: usize, R: Rule>(&mut self, problem: &Problem<N>, rule: &R, choice: Choice) {
        self.taken.flip(choice);
        let is_taken = self.taken.contains(choice);
        for line in problem.lines_of(choice) {
            self.holders[line as usize] = is_taken.then_some(choice);
            if problem.is_required(line) {
                if is_taken { self.close(line) } else { self.reopen(line) }
            }
        }
        if R::HAS_CLASHES {
            let mut clashing = Vec::new();
            rule.find_clashes(choice, &self.every_choice, &mut clashing);
            for other in clashing.into_iter().flat_map(Group::members) {
                let count = &mut self.ruled_out[other as usize];
                *count = if is_taken { *count + 1 } else { *count - 1 };
            }
            self.work += (problem.choices() / RULED_CHOICES_PER_WORK) as Work;
        }
    }

    fn close(&mut self, line: Line) {
        let index = self.indices[line as usize];
        self.open.swap_remove(index as usize);
        if let Some(&moved) = self.open.get(index as usize) {
            self.indices[moved as usize] = index;
        }
    }

    fn reopen(&mut self, line: Line) {
        self.indices[line as usize] = self.open.len() as u32;
        self.open.push(line);
    }
}
