//! The lines and the choices, which stay the same throughout a search.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

use crate::support::bits::{BitSet, Group};
use crate::support::random::Rng;

/// Choices are numbered from 0, in the order in which they were added.
pub type Choice = u32;
/// Lines are numbered from 0, the required ones first.
pub type Line = u32;

/// The most choices that [`Problem::put_in_order`] sorts. More would take too long for one step.
const MAX_SORTED_CHOICES: usize = 1 << 15;

/// A problem in which each choice lies on `N` lines.
///
/// Only a choice's first two lines may be required, and one of them must be. A line has the same
/// position among the lines of all its choices: for queens, the row is always first.
#[derive(Clone, Debug)]
pub struct Problem<const N: usize> {
    lines_of: Vec<[Line; N]>,
    /// In the order in which the search tries them.
    choices_of: Vec<Vec<Choice>>,
    required: usize,
}

impl<const N: usize> Problem<N> {
    /// A problem with this many required lines, and no choices yet.
    pub fn new(required: usize) -> Self {
        Self { lines_of: Vec::new(), choices_of: vec![Vec::new(); required], required }
    }

    /// Makes room for this many choices. Growing as they come would copy them all within one step.
    pub fn reserve(&mut self, choices: usize) {
        self.lines_of.reserve_exact(choices);
    }

    pub fn add_optional_line(&mut self) -> Line {
        self.choices_of.push(Vec::new());
        self.choices_of.len() as Line - 1
    }

    pub fn add_choice(&mut self, lines: [Line; N]) {
        debug_assert!(lines.iter().take(2).any(|&line| self.is_required(line)));
        debug_assert!(!lines.iter().skip(2).any(|&line| self.is_required(line)));
        debug_assert!(lines.iter().enumerate().all(|(position, &line)| {
            self.choices_of(line)
                .first()
                .is_none_or(|&other| self.lines_of(other)[position] == line)
        }));
        for line in lines {
            self.choices_of[line as usize].push(self.lines_of.len() as Choice);
        }
        self.lines_of.push(lines);
    }

    /// Sorts each required line's choices, so that the one with the fewest clashes on its third and
    /// later lines is tried first (least constraining value). With `shuffle`, their order is random.
    ///
    /// Also renumbers the required lines, from the most clashes per choice to the fewest. The search
    /// breaks ties by the lower number, and so prefers the line that constrains the others most.
    ///
    /// Does nothing to a problem with over [`MAX_SORTED_CHOICES`].
    pub fn put_in_order(&mut self, shuffle: Option<&mut Rng>) {
        if self.choices() > MAX_SORTED_CHOICES {
            return;
        }
        let size = |&line: &Line| self.choices_of(line).len() as u64;
        let clashes = |lines: &[Line; N]| lines.iter().skip(2).map(size).sum::<u64>();
        let clashes = self.lines_of.iter().map(clashes).collect_vec();
        let shuffled = shuffle.map(|rng| clashes.iter().map(|_| rng.bits()).collect_vec());
        let ranks = shuffled.as_ref().unwrap_or(&clashes);

        let mean_clashes = |&line: &Line| {
            /// Keeps eight bits of the mean's fraction, without floating point.
            const FIXED_POINT: u64 = 256;
            let choices = self.choices_of(line);
            let sum: u64 = choices.iter().map(|&choice| clashes[choice as usize]).sum();
            Reverse((FIXED_POINT * sum).checked_div(choices.len() as u64))
        };
        let mut numbers = (0..self.lines() as Line).collect_vec();
        let mut sorted = Vec::with_capacity(self.lines());
        for line in self.required_lines().sorted_by_cached_key(mean_clashes) {
            numbers[line as usize] = sorted.len() as Line;
            let mut choices = std::mem::take(&mut self.choices_of[line as usize]);
            choices.sort_by_key(|&choice| ranks[choice as usize]);
            sorted.push(choices);
        }
        self.choices_of.splice(..self.required, sorted);
        for line in self.lines_of.as_flattened_mut() {
            *line = numbers[*line as usize];
        }
    }

    pub fn choices(&self) -> usize {
        self.lines_of.len()
    }

    pub fn lines(&self) -> usize {
        self.choices_of.len()
    }

    pub fn required_lines(&self) -> Range<Line> {
        0..self.required as Line
    }

    #[inline]
    pub fn is_required(&self, line: Line) -> bool {
        (line as usize) < self.required
    }

    #[inline]
    pub fn lines_of(&self, choice: Choice) -> [Line; N] {
        self.lines_of[choice as usize]
    }

    #[inline]
    pub fn choices_of(&self, line: Line) -> &[Choice] {
        &self.choices_of[line as usize]
    }
}

/// The clashes between choices that share no line. `()` is the rule with none.
///
/// With any other rule, each choice is on just one line, and a line's choices have consecutive numbers.
pub trait Rule {
    const HAS_CLASHES: bool = true;

    /// Appends to `clashing` those of `among` that clash with `choice`, in groups that are not empty.
    fn find_clashes(&self, choice: Choice, among: &BitSet, clashing: &mut Vec<Group>);
}

impl Rule for () {
    const HAS_CLASHES: bool = false;

    fn find_clashes(&self, _: Choice, _: &BitSet, _: &mut Vec<Group>) {}
}
