//! A proof that there is no solution even if choices may be taken in fractions (the linear
//! relaxation). It refutes a board with a blocked quadrant, for example.
//!
//! Each choice gets an *owner*, which can take one of its choices at most. That is its first element,
//! if that is first in all its choices: for queens, the row. Any other choice owns itself. Give every
//! other element a positive weight, at most 1 if it is not open, and let a choice weigh their product.
//!
//! A solution covers each open element once and any other once at most. So the product of its
//! choices' weights is at least the product of all the elements' weights. It is also at most the
//! product of each owner's heaviest choice, where a choice that owns itself counts as at least 1. If
//! that upper bound is below the lower one, there is no solution. (This is duality in linear programming.)
//!
//! Iterative scaling finds such weights. In each round, every owner spreads one unit over its
//! choices in proportion to their weights. An element's *load* is what its choices get in all. One
//! with a load above 1 then gets lighter, and one with less gets heavier.
//!
//! It uses only basic arithmetic, which gives the same bits on every machine.

use std::ops::Range;

use super::problem::{Choice, Element, Problem};
use super::state::State;
use super::verdict::Verdict;
use crate::support::step::Step;
use crate::support::tuning::Work;

/// The cost of a round for each choice, and for each element.
const WORK_PER_CHOICE: Work = 3;
const WORK_PER_ELEMENT: Work = 10;
/// By what factor the two bounds must differ. Rounding errors are far smaller.
const MARGIN: f64 = 1.0001;
/// The largest logarithm of a choice's weight, so that it stays in the range of `f64`.
const MAX_LOG_PRODUCT: f64 = 600.0;
/// Once the loads miss their bounds by less than this in all, the relaxation is taken to have a
/// solution. Less would find proofs with thinner margins, and take more rounds to give up.
const TOLERANCE: f64 = 0.05;
/// More rounds would find more proofs, and waste more where there is none.
const MAX_ROUNDS: u32 = 2000;

#[derive(Clone, Debug)]
pub struct Relaxation {
    /// The elements that are yet to be divided into `owners` and `weighted`.
    unclassified: Range<Element>,
    owners: Vec<Owner>,
    /// The elements that have a free choice, and are not owners.
    weighted: Vec<Element>,
    /// By element.
    weights: Vec<Weight>,
    /// The most weighted elements in a choice.
    factors: usize,
    round: u32,
    /// How many owners have spread their unit in this round, and the product of their heaviest choices.
    owners_done: usize,
    upper_bound: Product,
    /// A buffer for the free choices of one owner, with their weights.
    weighed: Vec<(Choice, f64)>,
}

#[derive(Clone, Copy, Debug)]
enum Owner {
    Element(Element),
    Itself(Choice),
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

impl Relaxation {
    pub fn new(problem: &Problem) -> Self {
        let weight = Weight { value: 1.0, log: 0.0, plain_log: 0.0, load: 0.0 };
        Self {
            unclassified: 0..problem.elements() as Element,
            owners: Vec::new(),
            weighted: Vec::new(),
            weights: vec![weight; problem.elements()],
            factors: 1,
            round: 0,
            owners_done: 0,
            upper_bound: Product::ONE,
            weighed: Vec::new(),
        }
    }

    /// Classifies one element, spreads one owner's unit or ends a round, and adds the cost to `work`.
    /// Every open element of `state` has a free choice.
    pub fn advance(&mut self, state: &State, work: &mut Work) -> Step<Verdict> {
        if let Some(element) = self.unclassified.next() {
            self.classify(state, element);
            *work += WORK_PER_ELEMENT + state.problem.choices_of(element).len() as Work;
            return Step::Working;
        }
        if let Some(&owner) = self.owners.get(self.owners_done) {
            self.upper_bound = self.upper_bound.times(self.spread_unit(state, owner));
            self.owners_done += 1;
            *work += WORK_PER_ELEMENT + WORK_PER_CHOICE * self.weighed.len() as Work;
            return Step::Working;
        }
        *work += WORK_PER_ELEMENT * (1 + self.weighted.len() as Work);
        let values = self.weighted.iter().map(|&element| self.weights[element as usize].value);
        if self.upper_bound.times(MARGIN) < values.fold(Product::ONE, Product::times) {
            return Step::Found(Verdict::Hopeless);
        }
        // Nesterov's momentum, k / (k + 3) in round k. Without it, a shortage of one element in n
        // takes n² rounds to show.
        let momentum = f64::from(self.round) / f64::from(self.round + 3);
        let update = |&element: &Element| {
            self.weights[element as usize].update(
                state.is_open(element),
                self.factors as f64,
                momentum,
            )
        };
        let misfit: f64 = self.weighted.iter().map(update).sum();
        (self.round, self.owners_done, self.upper_bound) = (self.round + 1, 0, Product::ONE);
        (misfit < TOLERANCE || self.round > MAX_ROUNDS).then_some(Verdict::Possible).into()
    }

    fn classify(&mut self, state: &State, element: Element) {
        let is_first = |&choice: &Choice| state.problem.elements_of(choice)[0] == element;
        let is_weighted = !state.free_choices_of(element).all(|choice| is_first(&choice));
        if is_weighted {
            self.weighted.push(element);
        } else if state.is_open(element) {
            self.owners.push(Owner::Element(element));
        }
        // Only a required element can be first.
        for choice in
            state.free_choices_of(element).take_while(|_| state.is_open(element)).filter(is_first)
        {
            self.owners.extend(is_weighted.then_some(Owner::Itself(choice)));
            let factors = state.problem.elements_of(choice).len() - usize::from(!is_weighted);
            self.factors = self.factors.max(factors);
        }
    }

    /// Adds the unit of `owner` to the loads, and returns the most that the owner can weigh.
    fn spread_unit(&mut self, state: &State, owner: Owner) -> f64 {
        let Self { weights, weighed, .. } = self;
        let (skipped, taking_none) =
            if let Owner::Element(_) = owner { (1, 0.0) } else { (0, 1.0) };
        let weighted = |choice| state.problem.elements_of(choice)[skipped..].iter();
        let weigh =
            |choice| (choice, weighted(choice).map(|&e| weights[e as usize].value).product());
        weighed.clear();
        match owner {
            Owner::Element(element) => weighed.extend(state.free_choices_of(element).map(weigh)),
            Owner::Itself(choice) => weighed.push(weigh(choice)),
        }
        let (mut total, mut heaviest) = (taking_none, taking_none);
        for &(_, weight) in &*weighed {
            (total, heaviest) = (total + weight, weight.max(heaviest));
        }
        let per_weight = total.recip();
        for &(choice, weight) in &*weighed {
            weighted(choice).for_each(|&e| weights[e as usize].load += weight * per_weight);
        }
        heaviest
    }
}

impl Weight {
    /// Ends a round, and returns by how much the load missed its bound: exactly 1 for an open
    /// element, and at most 1 for any other.
    fn update(&mut self, is_open: bool, factors: f64, momentum: f64) -> f64 {
        /// e^x is about (1 + x / k)^k, where k is 2 to this power.
        const SQUARINGS: u32 = 16;
        let load = std::mem::take(&mut self.load);
        let least = -MAX_LOG_PRODUCT / factors;
        let most = if is_open { -least } else { 0.0 };
        // Close to the logarithm of a load near 1, and between -2 and 2 for any. Each of a choice's
        // weighted elements makes an equal part of that correction.
        let correction = 2.0 * (load - 1.0) / (load + 1.0) / factors;
        let plain_log = (self.log - correction).clamp(least, most);
        self.log = (plain_log + momentum * (plain_log - self.plain_log)).clamp(least, most);
        self.plain_log = plain_log;
        self.value = (0..SQUARINGS).fold(1.0 + self.log / f64::from(1 << SQUARINGS), |x, _| x * x);
        if is_open { (load - 1.0).abs() } else { (load - 1.0).max(0.0) }
    }
}

/// A positive number that may be out of the range of `f64`: 2 to the `exponent`, times 1 to 2.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
struct Product {
    exponent: i64,
    mantissa: f64,
}

impl Product {
    const ONE: Self = Self { exponent: 0, mantissa: 1.0 };

    fn times(self, factor: f64) -> Self {
        const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
        debug_assert!(factor.is_normal() && factor > 0.0);
        let bits = (self.mantissa * factor).to_bits() as i64;
        let exponent = (bits - 1_f64.to_bits() as i64) >> FRACTION_BITS;
        let mantissa = f64::from_bits((bits - (exponent << FRACTION_BITS)) as u64);
        Self { exponent: self.exponent + exponent, mantissa }
    }
}
