//! A proof that there is no solution even if choices may be taken in fractions (the linear
//! relaxation). It refutes a board with a blocked quadrant, for example.
//!
//! Call a choice's first line its *owner*: for queens, the row. Give every other line a positive
//! weight, at most 1 if it is optional, and let a choice weigh the product of those lines.
//!
//! A solution uses each required line once and each optional one once at most. So the product of
//! its choices' weights is at least the product of all the lines' weights. It is also at most the
//! product of each owner's heaviest choice, where an optional owner counts as at least 1. If that
//! upper bound is below the lower one, there is no solution. (This is duality in linear programming.)
//!
//! Iterative scaling finds such weights. In each round, every owner spreads one unit over its
//! choices in proportion to their weights. A line's *load* is what its choices get in all. A line
//! with a load above 1 then gets lighter, and one with less gets heavier.

// Unlike those of `std`, these give the same bits on every machine, as seeded streams need.
use libm::{exp, log};

use super::exhaustive::Verdict;
use super::problem::{Choice, Line};
use super::state::State;
use crate::support::step::Step;
use crate::support::tuning::Work;

/// The cost of a round for each choice, and for each line.
const WORK_PER_CHOICE: Work = 3;
const WORK_PER_LINE: Work = 15;
/// How far apart the two products' logarithms must be. Rounding errors are far smaller.
const MARGIN: f64 = 1e-4;
/// The largest logarithm of a weight, so that no product of three leaves the range of `f64`.
const MAX_LOG_WEIGHT: f64 = 200.0;
/// A smaller logarithm of a load counts as this, so that an unused line's weight grows only gradually.
const MIN_LOG_LOAD: f64 = -1.0;
/// Once the loads miss their bounds by less than this in all, the relaxation is taken to have a
/// solution. Less would find proofs with thinner margins, and take more rounds to give up.
const TOLERANCE: f64 = 0.05;
/// More rounds would find more proofs, and waste more where there is none.
const MAX_ROUNDS: u32 = 2000;

#[derive(Clone, Debug)]
pub struct Weights {
    /// The lines that have a free choice: the owners, and all the others.
    owners: Vec<Line>,
    weighted: Vec<Line>,
    /// Only those of `weighted` are used.
    by_line: Vec<Weight>,
    round: u32,
    /// How many owners have spread their unit in this round.
    owners_done: usize,
    /// The logarithm of the product of their heaviest choices.
    log_heaviest: f64,
    /// A buffer for the free choices of one owner, with their weights.
    weighed: Vec<(Choice, f64)>,
}

#[derive(Clone, Copy, Debug)]
struct Weight {
    value: f64,
    log: f64,
    /// What `log` would have been after the last round, without momentum.
    plain_log: f64,
    /// So far in this round.
    load: f64,
}

impl Weights {
    /// For a state in which every open line has a free choice.
    pub fn new<const N: usize>(state: &State<N>) -> Self {
        const { assert!(N <= 4, "`MAX_LOG_WEIGHT` allows for three weights to a choice") };
        let problem = &state.problem;
        debug_assert!(
            problem.required_lines().all(|line| !state.is_open(line) || state.size(line) > 0)
        );
        let is_owner = |&line: &Line| problem.lines_of(problem.choices_of(line)[0])[0] == line;
        let (owners, weighted) = state.live_lines().partition(is_owner);
        let by_line =
            vec![Weight { value: 1.0, log: 0.0, plain_log: 0.0, load: 0.0 }; problem.lines()];
        Self {
            owners,
            weighted,
            by_line,
            round: 0,
            owners_done: 0,
            log_heaviest: 0.0,
            weighed: Vec::new(),
        }
    }

    pub fn step<const N: usize>(&mut self, state: &State<N>, budget: Work) -> Step<Verdict> {
        let mut work = 0;
        while work < budget {
            if let Some(&owner) = self.owners.get(self.owners_done) {
                self.log_heaviest += log(self.spread_unit(state, owner));
                self.owners_done += 1;
                work +=
                    WORK_PER_LINE + WORK_PER_CHOICE * state.problem.choices_of(owner).len() as Work;
                continue;
            }
            let log_lines = self.weighted.iter().map(|&line| self.by_line[line as usize].log);
            if self.log_heaviest + MARGIN < log_lines.sum() {
                return Step::Found(Verdict::Hopeless);
            }
            // Nesterov's momentum, k / (k + 3) in round k. Without it, a shortage of one line in n
            // takes n² rounds to show.
            let momentum = f64::from(self.round) / f64::from(self.round + 3);
            let update = |&line: &Line| {
                self.by_line[line as usize].update::<N>(state.is_open(line), momentum)
            };
            let misfit: f64 = self.weighted.iter().map(update).sum();
            if misfit < TOLERANCE || self.round == MAX_ROUNDS {
                return Step::Found(Verdict::Undecided);
            }
            (self.round, self.owners_done, self.log_heaviest) = (self.round + 1, 0, 0.0);
            work += 1 + WORK_PER_LINE * self.weighted.len() as Work;
        }
        Step::Working
    }

    /// Adds the unit of `owner` to the loads, and returns the most that the owner can weigh.
    fn spread_unit<const N: usize>(&mut self, state: &State<N>, owner: Line) -> f64 {
        let others = |choice| state.problem.lines_of(choice).into_iter().skip(1);
        let weight =
            |choice| others(choice).map(|line| self.by_line[line as usize].value).product();
        self.weighed.clear();
        self.weighed.extend(state.free_choices_of(owner).map(|choice| (choice, weight(choice))));

        let taking_none = if state.is_open(owner) { 0.0 } else { 1.0 };
        let (mut total, mut heaviest) = (taking_none, taking_none);
        for &(_, weight) in &self.weighed {
            (total, heaviest) = (total + weight, weight.max(heaviest));
        }
        let per_weight = total.recip();
        for &(choice, weight) in &self.weighed {
            others(choice).for_each(|line| self.by_line[line as usize].load += weight * per_weight);
        }
        heaviest
    }
}

impl Weight {
    /// Ends a round, and returns by how much the load missed its bound: exactly 1 for a required
    /// line, and at most 1 for any other.
    fn update<const N: usize>(&mut self, is_required: bool, momentum: f64) -> f64 {
        let load = std::mem::take(&mut self.load);
        let most = if is_required { MAX_LOG_WEIGHT } else { 0.0 };
        // Each of a choice's weighted lines makes an equal part of the correction.
        let correction = log(load).max(MIN_LOG_LOAD) / (N - 1) as f64;
        let plain_log = (self.log - correction).clamp(-MAX_LOG_WEIGHT, most);
        self.log =
            (plain_log + momentum * (plain_log - self.plain_log)).clamp(-MAX_LOG_WEIGHT, most);
        (self.plain_log, self.value) = (plain_log, exp(self.log));
        if is_required { (load - 1.0).abs() } else { (load - 1.0).max(0.0) }
    }
}
