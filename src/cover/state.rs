//! Which choices are taken and which are free. It is changed in place, and keeps a trail to undo by.

use std::sync::Arc;

use super::problem::{Choice, Element, Problem};
use super::rule::{RULED_CHOICES_PER_WORK, Rule};
use super::sizes::{COVERED, Sizes};
use crate::support::bits::{BitSet, Group};
use crate::support::tuning::Work;

/// The cost of removing a choice and putting it back.
const WORK_PER_REMOVAL: usize = 6;

#[derive(Clone, Debug)]
pub struct State {
    pub problem: Arc<Problem>,
    pub(super) free: BitSet,
    pub(super) free_count: usize,
    pub(super) open_count: usize,
    pub(super) sizes: Sizes,
    /// Oldest first.
    pub(super) taken: Vec<Choice>,
    /// The choices that are no longer free, oldest first.
    trail: Vec<Group>,
    /// The length of the trail before each of `taken`.
    marks: Vec<usize>,
    buffer: Vec<Choice>,
}

impl State {
    pub fn new(problem: Arc<Problem>) -> Self {
        assert!(problem.choices() < COVERED as usize);
        let size = |element| problem.choices_of(element).len() as u32;
        Self {
            free: BitSet::full(problem.choices()),
            free_count: problem.choices(),
            open_count: problem.required().len(),
            sizes: Sizes::new(problem.required().map(size).collect()),
            taken: Vec::with_capacity(problem.required().len()),
            // Growing it would copy it all within one step.
            trail: Vec::with_capacity(problem.choices()),
            marks: Vec::with_capacity(problem.required().len()),
            buffer: Vec::new(),
            problem,
        }
    }

    #[inline]
    pub(super) fn is_open(&self, element: Element) -> bool {
        self.sizes.all().get(element as usize).is_some_and(|&size| size < COVERED)
    }

    pub(super) fn open_elements(&self) -> impl Iterator<Item = Element> {
        self.problem.required().filter(|&element| self.is_open(element))
    }

    /// The number of free choices of an open element.
    #[inline]
    pub(super) fn size(&self, element: Element) -> u32 {
        self.sizes.all()[element as usize]
    }

    #[inline]
    pub(super) fn free_choices_of(&self, element: Element) -> impl Iterator<Item = Choice> {
        let choices = self.problem.choices_of(element).iter().copied();
        choices.filter(|&choice| self.free.contains(choice))
    }

    /// Takes a free choice, and removes all that clash with it (forward checking).
    pub(super) fn take(&mut self, choice: Choice, rule: Option<Rule>) -> Work {
        debug_assert!(self.free.contains(choice));
        let (mark, free_before) = (self.trail.len(), self.free_count);
        let required = self.problem.required_of(choice);
        self.taken.push(choice);
        self.marks.push(mark);
        self.sizes.add(required, COVERED as i32);
        self.open_count -= required.len();
        // A solution leaves nothing to search, so its last choice need remove nothing.
        if self.open_count == 0 {
            return 0;
        }
        let mut visited = 0;
        for &element in self.problem.elements_of(choice) {
            let others = self.problem.choices_of(element);
            visited += others.len();
            for &other in self.free.among(others, &mut self.buffer) {
                self.free.flip(other);
                self.trail.push(Group::of(other));
            }
        }
        if let Some(rule) = rule {
            let ruled_out = self.trail.len();
            rule.clashing(choice, self.free.groups()).for_each(|group| self.trail.push(group));
            self.trail[ruled_out..].iter().for_each(|&group| self.free.flip_group(group));
            visited += self.problem.choices() / RULED_CHOICES_PER_WORK;
        }
        self.recount(mark, -1);
        (visited + WORK_PER_REMOVAL * (free_before - self.free_count)) as Work
    }

    /// Removes free choices, until the latest choice taken is undone.
    pub(super) fn remove(&mut self, choices: Group) {
        self.free.flip_group(choices);
        self.trail.push(choices);
        self.recount(self.trail.len() - 1, -1);
    }

    /// Undoes all but the first `depth` choices taken.
    pub(super) fn undo_to(&mut self, depth: usize) {
        let Some(&mark) = self.marks.get(depth) else { return };
        self.recount(mark, 1);
        self.trail.drain(mark..).for_each(|group| self.free.flip_group(group));
        self.marks.truncate(depth);
        for choice in self.taken.drain(depth..) {
            let required = self.problem.required_of(choice);
            // Adding the top bit a second time clears it.
            self.sizes.add(required, COVERED as i32);
            self.open_count += required.len();
        }
    }

    /// Adds `sign` to `sizes` and `free_count` for each choice on the trail from `mark` on.
    #[inline]
    fn recount(&mut self, mark: usize, sign: i32) {
        let (problem, mut total) = (&*self.problem, 0);
        let mut count = |choice, number: u32| {
            total += number as isize;
            self.sizes.add(problem.required_of(choice), sign * number as i32);
        };
        for &group in &self.trail[mark..] {
            let lowest = group.first + group.bits.trailing_zeros();
            if group.bits.is_power_of_two() {
                count(lowest, 1);
            } else if problem.is_by_place()
                && problem.place_of(lowest) == problem.place_of(group.first + group.bits.ilog2())
            {
                count(lowest, group.bits.count_ones());
            } else {
                group.members().for_each(|choice| count(choice, 1));
            }
        }
        self.free_count = self.free_count.wrapping_add_signed(sign as isize * total);
    }
}
