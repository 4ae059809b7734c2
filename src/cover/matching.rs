//! A proof by Hall's theorem that there is no solution, as when 14 rows are confined to 13 columns.
//!
//! Each choice points from each of its required elements to a different one of its elements: for
//! queens, from the row to the column and back. The choices of a solution share no element, so they
//! give every open element a *target* of its own. This looks for such a matching by augmenting paths:
//!
//! ```text
//! for each open element:
//!     search breadth-first through its targets, and on from the elements that hold those,
//!         for a target that none holds
//!     if there is one, pass the targets along the way; if not, there is no solution
//! ```

use std::collections::VecDeque;
use std::ops::Range;

use super::problem::{Choice, Element, Problem};
use super::state::State;
use super::verdict::Verdict;
use crate::support::step::Step;
use crate::support::tuning::Work;

/// The cost of looking at one choice.
const WORK_PER_CHOICE: Work = 2;

#[derive(Clone, Debug)]
pub struct Matching {
    /// By element: the target that it holds, and the element that holds it.
    targets: Vec<Option<Element>>,
    holders: Vec<Option<Element>>,
    /// The required elements whose turn is yet to come.
    waiting: Range<Element>,
    /// The frontier of the current breadth-first search.
    queue: VecDeque<Element>,
    /// The targets that this search has reached.
    reached: Vec<Element>,
    /// By target: the element that it was reached from.
    reached_from: Vec<Option<Element>>,
}

impl Matching {
    pub fn new(problem: &Problem) -> Self {
        let none = || vec![None; problem.elements()];
        Self {
            targets: none(),
            holders: none(),
            waiting: problem.required(),
            queue: VecDeque::new(),
            reached: Vec::new(),
            reached_from: none(),
        }
    }

    /// Goes on from one element, and adds the cost to `work`. Once the verdict is `Possible`, it
    /// gives that again at every call.
    pub fn advance(&mut self, state: &State, work: &mut Work) -> Step<Verdict> {
        let next_open = || self.waiting.find(|&element| state.is_open(element));
        let Some(element) = self.queue.pop_front().or_else(next_open) else {
            return Step::Found(Verdict::Possible);
        };
        *work += WORK_PER_CHOICE * (1 + state.problem.choices_of(element).len() as Work);
        let Some(end) = self.extend_paths(state, element) else {
            return self.queue.is_empty().then_some(Verdict::Hopeless).into();
        };
        self.pass_targets(end);
        self.queue.clear();
        self.reached.drain(..).for_each(|target| self.reached_from[target as usize] = None);
        Step::Working
    }

    /// Extends the search for an augmenting path from `element`. Stops at the first target that no
    /// element holds, and returns it.
    fn extend_paths(&mut self, state: &State, element: Element) -> Option<Element> {
        for choice in state.free_choices_of(element) {
            let target = target(&state.problem, choice, element);
            if self.reached_from[target as usize].is_none() {
                self.reached_from[target as usize] = Some(element);
                self.reached.push(target);
                let Some(holder) = self.holders[target as usize] else { return Some(target) };
                self.queue.push_back(holder);
            }
        }
        None
    }

    /// Augments the matching: gives each target on the path back from `end` to the element that it
    /// was reached from.
    fn pass_targets(&mut self, end: Element) {
        let mut next = Some(end);
        while let Some(target) = next {
            let element = self.reached_from[target as usize].expect("it is on the path");
            self.holders[target as usize] = Some(element);
            next = self.targets[element as usize].replace(target);
        }
    }
}

/// The element after `from` in the ring of a choice's required elements. If it has just one, the
/// ring takes in its first optional one.
fn target(problem: &Problem, choice: Choice, from: Element) -> Element {
    let ring = problem.elements_of(choice).iter().take(problem.required_of(choice).len().max(2));
    *ring.clone().skip_while(|&&other| other != from).chain(ring).nth(1).expect("it covers `from`")
}
