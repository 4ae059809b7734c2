//! A search that learns from its failures. It finds one solution under a path, or proves that there
//! is none.
//!
//! The fewest choices first can keep picking small, harmless elements, and prove one impossible
//! corner again under each of their combinations (thrashing). This has the usual remedies:
//!
//! - It branches on the least size over failures (dom/wdeg). It restarts after ever more failures,
//!   so that the elements where they happen come to the top.
//! - Under a rule, it removes each choice that clashes with all the free choices of some element
//!   (arc consistency).
//!
//! Its order depends on its history, so it can't be the search that lists.

use std::sync::Arc;

use itertools::Itertools;

use super::problem::{Choice, Element, Problem};
use super::rule::{RULED_CHOICES_PER_WORK, Rule};
use super::state::State;
use super::verdict::Verdict;
use crate::support::bits::{BitSet, Group};
use crate::support::random::Rng;
use crate::support::step::Step;
use crate::support::tuning::{Tuning, Work};

/// The failures before the first restart. Each run may have half as many again as the one before.
const FIRST_RUN_FAILURES: u64 = 20;
/// The cost of a move, besides the elements and choices that it looks at.
const WORK_PER_MOVE: Work = 40;
/// The cost of asking the rule about two choices for the first time.
const WORK_PER_NEW_PAIR: Work = 2;
/// The most groups that one check for arc consistency looks at, which bounds its calls to the rule.
const MAX_GROUPS_PER_CHECK: usize = 1 << 14;

#[derive(Clone, Debug)]
pub struct Learner {
    /// Takes `path` first. The choices that were ruled out along it stay so for the next path, as far
    /// as the two are the same.
    state: State,
    path: Vec<Choice>,
    /// The depth of each *guess*: a choice taken beyond `path`, where its element had others.
    guesses: Vec<usize>,
    /// By element: 1, plus the failures that it had a part in.
    failures: Vec<u32>,
    /// The failures in this run, and the most that it may have.
    run: u64,
    max_run: u64,
    /// By element: its size when it was last checked for arc consistency.
    checked: Vec<u32>,
    /// The choices that such a check has asked the rule about.
    asked: BitSet,
    /// The element that was last checked or branched on.
    latest: Element,
    /// The latest solution, sorted.
    witness: Option<Vec<Choice>>,
    /// Whether that is yet to be handed over, and whether it takes all of `path`.
    is_witness_new: bool,
    is_witnessed: bool,
    rng: Rng,
}

impl Learner {
    pub fn new(problem: &Arc<Problem>, rng: Rng) -> Self {
        let state = State::new(Arc::clone(problem));
        Self {
            path: Vec::new(),
            guesses: Vec::new(),
            failures: vec![1; state.open_count],
            run: 0,
            max_run: FIRST_RUN_FAILURES,
            checked: vec![0; state.sizes.all().len()],
            asked: BitSet::empty(problem.choices()),
            latest: 0,
            witness: None,
            is_witness_new: false,
            is_witnessed: false,
            state,
            rng,
        }
    }

    /// Turns to the solutions that take all of `path`.
    pub fn start(&mut self, path: &[Choice]) {
        let shared = self.path.iter().zip(path).take_while(|(old, new)| old == new).count();
        self.undo_to(shared);
        path.clone_into(&mut self.path);
        self.guesses.clear();
        (self.run, self.max_run) = (0, FIRST_RUN_FAILURES);
        let takes_all =
            |witness: &Vec<_>| path.iter().rev().all(|c| witness.binary_search(c).is_ok());
        self.is_witnessed = self.witness.as_ref().is_some_and(takes_all);
    }

    /// The solution that it has found since the last call, if any, sorted.
    pub fn take_witness(&mut self) -> Option<Vec<Choice>> {
        std::mem::take(&mut self.is_witness_new).then(|| self.witness.clone())?
    }

    /// Makes one move, and adds its cost to `work`.
    pub fn advance(
        &mut self,
        rule: Option<Rule>,
        tuning: Tuning,
        work: &mut Work,
    ) -> Step<Verdict> {
        *work += WORK_PER_MOVE + rule.map_or(0, |_| self.failures.len() as Work);
        if self.state.open_count == 0 {
            self.witness = Some(self.state.taken.iter().copied().sorted_unstable().collect());
            (self.is_witness_new, self.is_witnessed) = (true, true);
        }
        if self.is_witnessed {
            return Step::Found(Verdict::Possible);
        }
        let smallest = self.state.sizes.smallest(tuning.level);
        if self.state.size(smallest) == 0 {
            return self.fail(smallest);
        }
        if let Some(rule) = rule
            && let Some(element) = self.next_to_check()
        {
            *work += self.check(element, rule);
        } else if let Some(&choice) = self.path.get(self.state.taken.len()) {
            if !self.state.free.contains(choice) {
                return Step::Found(Verdict::Hopeless);
            }
            *work += self.state.take(choice, rule);
        } else {
            self.latest = smallest;
            if self.state.size(smallest) > 1 {
                self.latest = self.most_troubled();
                self.guesses.push(self.state.taken.len());
                *work += self.failures.len() as Work;
            }
            // The first solution is up to the seed. Later ones should lie where the listing goes next.
            let size = self.state.size(self.latest) as usize;
            let index = if self.witness.is_none() { self.rng.below(size) } else { 0 };
            let choice = self.state.free_choices_of(self.latest).nth(index);
            *work += self.state.take(choice.expect("no open element is empty"), rule);
        }
        Step::Working
    }

    /// The open element of least size over failures.
    fn most_troubled(&self) -> Element {
        let failures = |element: Element| u64::from(self.failures[element as usize]);
        let size = |element| u64::from(self.state.size(element));
        let least = self
            .state
            .open_elements()
            .min_by(|&a, &b| (size(a) * failures(b)).cmp(&(size(b) * failures(a))));
        least.expect("an element is open")
    }

    /// After `empty` has lost its last choice: takes back the latest guess and rules it out.
    fn fail(&mut self, empty: Element) -> Step<Verdict> {
        for element in [empty, self.latest] {
            self.failures[element as usize] = self.failures[element as usize].saturating_add(1);
        }
        let Some(depth) = self.guesses.pop() else { return Step::Found(Verdict::Hopeless) };
        let guess = self.state.taken[depth];
        self.undo_to(depth);
        self.state.remove(Group::of(guess));
        self.run += 1;
        if self.run >= self.max_run
            && let Some(&first) = self.guesses.first()
        {
            self.undo_to(first);
            self.guesses.clear();
            (self.run, self.max_run) = (0, self.max_run + self.max_run / 2);
        }
        Step::Working
    }

    fn undo_to(&mut self, depth: usize) {
        if depth < self.state.taken.len() {
            self.state.undo_to(depth);
            // A choice is taken only once all elements are checked.
            self.checked.copy_from_slice(self.state.sizes.all());
        }
    }

    /// The next open element after `latest`, in a circle, that has lost choices since its check.
    fn next_to_check(&self) -> Option<Element> {
        let mut circle = (self.latest..self.failures.len() as Element).chain(0..self.latest);
        circle.find(|&e| self.state.is_open(e) && self.state.size(e) != self.checked[e as usize])
    }

    /// Removes the choices that clash with all the free ones of `element`.
    fn check(&mut self, element: Element, rule: Rule) -> Work {
        (self.latest, self.checked[element as usize]) = (element, self.state.size(element));
        let (mut doomed, mut narrowed) = (self.state.free.groups().collect_vec(), Vec::new());
        let (mut groups, mut pairs) = (0, 0);
        for choice in self.state.free_choices_of(element) {
            groups += doomed.len();
            if doomed.is_empty() || groups > MAX_GROUPS_PER_CHECK {
                // A choice that has not been looked at may yet agree with any of them.
                doomed.clear();
                break;
            }
            if !self.asked.contains(choice) {
                self.asked.flip(choice);
                pairs +=
                    doomed.iter().map(|group| Work::from(group.bits.count_ones())).sum::<Work>();
            }
            narrowed.extend(rule.clashing(choice, doomed.drain(..)));
            (doomed, narrowed) = (narrowed, doomed);
        }
        doomed.into_iter().for_each(|group| self.state.remove(group));
        (groups * 64 / RULED_CHOICES_PER_WORK) as Work + pairs * WORK_PER_NEW_PAIR
    }
}
