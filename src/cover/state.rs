//! Which choices are taken and which are free. It is changed in place, and keeps a trail to undo by.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use itertools::Itertools;

use super::problem::{Choice, Line, Problem, Rule};
use crate::support::bits::{BitSet, Group};
use crate::support::tuning::Work;

/// Added to the size of a line once one of its choices is taken, so that it is never the smallest.
const CLOSED: u32 = 1 << 31;

/// The cost of removing a choice and putting it back.
const WORK_PER_REMOVAL: usize = 6;
/// How many choices a [`Rule`] checks in one unit of work.
pub(super) const RULED_CHOICES_PER_WORK: usize = 16;

#[derive(Clone, Debug)]
pub struct State<const N: usize, R = ()> {
    pub problem: Arc<Problem<N>>,
    pub rule: R,
    pub(super) free: BitSet,
    pub(super) free_count: usize,
    /// By line: its number of free choices, plus [`CLOSED`] if one is taken on it.
    sizes: Vec<u32>,
    /// Oldest first.
    pub(super) taken: Vec<Choice>,
    /// The choices that are no longer free, oldest first.
    trail: Vec<Group>,
    /// The length of the trail before each of `taken`.
    marks: Vec<usize>,
}

/// What the search needs to know of the open lines.
#[derive(Clone, Copy, Debug)]
pub struct OpenLines {
    pub count: usize,
    /// The line with the fewest free choices. Ties go to the lowest number.
    pub smallest: Line,
    pub least_size: u32,
    pub greatest_size: u32,
}

impl<const N: usize, R: Rule> State<N, R> {
    pub fn new(problem: Arc<Problem<N>>, rule: R) -> Self {
        assert!(problem.choices() < CLOSED as usize && (N == 1 || !R::HAS_CLASHES));
        let lines = 0..problem.lines() as Line;
        let is_consecutive = |line| {
            let choices = problem.choices_of(line);
            let bounds = choices.iter().minmax().into_option();
            bounds.is_none_or(|(least, greatest)| (greatest - least) as usize == choices.len() - 1)
        };
        debug_assert!(!R::HAS_CLASHES || lines.clone().all(is_consecutive));
        Self {
            free: BitSet::full(problem.choices()),
            free_count: problem.choices(),
            sizes: lines.map(|line| problem.choices_of(line).len() as u32).collect(),
            taken: Vec::new(),
            // Growing it would copy it all within one step.
            trail: Vec::with_capacity(problem.choices()),
            marks: Vec::new(),
            problem,
            rule,
        }
    }

    pub(super) fn is_open(&self, line: Line) -> bool {
        self.problem.is_required(line) && self.sizes[line as usize] < CLOSED
    }

    /// The number of free choices on an open line.
    pub(super) fn size(&self, line: Line) -> u32 {
        self.sizes[line as usize]
    }

    /// The lines that have a free choice.
    pub(super) fn live_lines(&self) -> impl Iterator<Item = Line> {
        (0..).zip(&self.sizes).filter(|&(_, size)| (1..CLOSED).contains(size)).map(|(line, _)| line)
    }

    #[inline]
    pub(super) fn free_choices_of(&self, line: Line) -> impl Iterator<Item = Choice> {
        self.problem.choices_of(line).iter().copied().filter(|&choice| self.free.contains(choice))
    }

    /// Is `None` if no line is open, so that the choices taken are a solution.
    pub(super) fn open_lines(&self, level: Level) -> Option<OpenLines> {
        scan(level, &self.sizes[..self.problem.required_lines().len()])
    }

    /// Takes a free choice, and removes all that clash with it (forward checking).
    pub(super) fn take(&mut self, choice: Choice) -> Work {
        self.take_last(choice);
        let (mark, free_before) = (self.trail.len(), self.free_count);
        let mut visited = 0;
        for line in self.problem.lines_of(choice) {
            let others = self.problem.choices_of(line);
            visited += others.len();
            for &other in others {
                if self.free.contains(other) {
                    self.free.flip(other);
                    self.trail.push(Group::of(other));
                }
            }
        }
        if R::HAS_CLASHES {
            let ruled_out = self.trail.len();
            self.rule.find_clashes(choice, &self.free, &mut self.trail);
            self.trail[ruled_out..].iter().for_each(|&group| self.free.flip_group(group));
            visited += self.problem.choices() / RULED_CHOICES_PER_WORK;
        }
        self.recount(mark, u32::wrapping_sub);
        (visited + WORK_PER_REMOVAL * (free_before - self.free_count)) as Work
    }

    /// Takes a choice but removes nothing, which is enough if it closes the last open line.
    pub(super) fn take_last(&mut self, choice: Choice) {
        debug_assert!(self.free.contains(choice));
        self.taken.push(choice);
        self.marks.push(self.trail.len());
        for line in self.problem.lines_of(choice) {
            self.sizes[line as usize] += CLOSED;
        }
    }

    /// Undoes all but the first `depth` choices taken.
    pub(super) fn undo_to(&mut self, depth: usize) {
        let Some(&mark) = self.marks.get(depth) else { return };
        self.recount(mark, u32::wrapping_add);
        self.trail.drain(mark..).for_each(|group| self.free.flip_group(group));
        self.marks.truncate(depth);
        for line in self.taken.drain(depth..).flat_map(|choice| self.problem.lines_of(choice)) {
            self.sizes[line as usize] -= CLOSED;
        }
    }

    /// Applies `adjust` to `sizes` and `free_count` for the choices on the trail from `mark` on.
    #[inline]
    fn recount(&mut self, mark: usize, adjust: impl Fn(u32, u32) -> u32) {
        let mut free_count = self.free_count as u32;
        let mut count = |choice, number| {
            free_count = adjust(free_count, number);
            for line in self.problem.lines_of(choice) {
                self.sizes[line as usize] = adjust(self.sizes[line as usize], number);
            }
        };
        for &group in &self.trail[mark..] {
            let lowest = group.first + group.bits.trailing_zeros();
            if !R::HAS_CLASHES {
                count(lowest, 1);
            } else if self.problem.lines_of(lowest)
                == self.problem.lines_of(group.first + group.bits.ilog2())
            {
                // A line's choices are consecutive, so the whole group is on this line.
                count(lowest, group.bits.count_ones());
            } else {
                group.members().for_each(|choice| count(choice, 1));
            }
        }
        self.free_count = free_count as usize;
    }

    /// Cuts the solutions into `2^halvings` portions, and keeps portion `index`. Each bit of `index`
    /// keeps one half of the smallest open line's free choices. Is `None` if that already shows the
    /// portion to be empty.
    pub fn into_portion(
        mut self,
        mut index: usize,
        mut halvings: u32,
        level: Level,
    ) -> Option<Self> {
        while halvings > 0
            && let Some(open) = self.open_lines(level)
        {
            let choices: Vec<_> = self.free_choices_of(open.smallest).collect();
            match choices[..] {
                [] => return None,
                [forced] => _ = self.take(forced),
                _ => {
                    let (mark, halves) = (self.trail.len(), choices.split_at(choices.len() / 2));
                    for &dropped in if index.is_multiple_of(2) { halves.1 } else { halves.0 } {
                        self.free.flip(dropped);
                        self.trail.push(Group::of(dropped));
                    }
                    self.recount(mark, u32::wrapping_sub);
                    (index, halvings) = (index / 2, halvings - 1);
                }
            }
        }
        // A solution that needed fewer halvings belongs to the first of the portions that reach it.
        (index == 0).then_some(self)
    }
}

/// Summarises the open lines among `sizes`. The loops have no early exit, so that the compiler
/// vectorises them for `level`.
fn scan(level: Level, sizes: &[u32]) -> Option<OpenLines> {
    dispatch!(level, _ => {
        let (mut least_size, mut greatest_size, mut count) = (CLOSED, 0, 0_u32);
        for &size in sizes {
            least_size = least_size.min(size);
            greatest_size = greatest_size.max(if size < CLOSED { size } else { 0 });
            count += u32::from(size < CLOSED);
        }
        let mut smallest = Line::MAX;
        for (line, &size) in sizes.iter().enumerate() {
            smallest = smallest.min(if size == least_size { line as Line } else { Line::MAX });
        }
        (count > 0).then_some(OpenLines { count: count as usize, smallest, least_size, greatest_size })
    })
}
