//! The elements and the choices, which stay the same throughout a search.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

use crate::support::random::Rng;

/// Choices are numbered from 0, in the order in which they were added.
pub type Choice = u32;
/// Elements are numbered from 0, the required ones first.
pub type Element = u32;

/// The most choices that [`Problem::sort`] sorts. More would take too long for one step.
const MAX_SORTED_CHOICES: usize = 1 << 15;

#[derive(Clone, Debug, Default)]
pub struct Problem {
    required: usize,
    /// The elements of one choice after another, and where each choice's lie. The last span only
    /// ends the one before it.
    elements: Vec<Element>,
    spans: Vec<Span>,
    /// The choices of one element after another, in the order in which the search tries them, and
    /// where each element's lie.
    choices: Vec<Choice>,
    ranges: Vec<Range<u32>>,
    /// How many required elements and how many in all each choice has, if that is the same for all.
    /// Then `spans` need not be read, which halves the cache misses in a large problem.
    shape: Option<[u32; 2]>,
    is_by_place: bool,
}

/// Where a choice's required elements begin, and where its optional ones follow.
#[derive(Clone, Copy, Debug, Default)]
struct Span {
    start: u32,
    optional: u32,
}

/// A problem whose choices are still being added.
#[derive(Clone, Debug)]
pub struct Draft {
    /// Until indexing begins, its `ranges` all start at 0, and it has no `choices`.
    problem: Problem,
    /// How many choices are listed under their elements.
    indexed: usize,
}

impl Draft {
    /// With this many required elements, and no choices yet.
    pub fn new(required: usize) -> Self {
        let (spans, ranges) = (vec![Span::default()], vec![0..0; required]);
        Self { problem: Problem { required, spans, ranges, ..Problem::default() }, indexed: 0 }
    }

    /// Makes room for so many choices and pairs. Growing as they come would copy them all at once.
    pub fn reserve(&mut self, choices: usize, pairs: usize) {
        self.problem.spans.reserve(choices);
        self.problem.elements.reserve(pairs);
    }

    pub fn add_optional_element(&mut self) -> Element {
        self.problem.ranges.push(0..0);
        self.problem.ranges.len() as Element - 1
    }

    /// The elements are distinct, and one at least is required.
    #[inline]
    pub fn add_choice(&mut self, covered: &[Element]) {
        let Problem { required, elements, spans, ranges, shape, .. } = &mut self.problem;
        let is_required = |&element: &Element| (element as usize) < *required;
        debug_assert!(covered.iter().any(is_required));
        covered.iter().for_each(|&element| ranges[element as usize].end += 1);
        elements.extend(covered.iter().copied().filter(is_required));
        spans.last_mut().expect("there is a last span").optional = elements.len() as u32;
        elements.extend(covered.iter().filter(|element| !is_required(element)));
        let last = spans[spans.len() - 1];
        let own = [last.optional - last.start, covered.len() as u32];
        *shape = (last.start == 0 || *shape == Some(own)).then_some(own);
        spans.push(Span { start: elements.len() as u32, optional: 0 });
    }

    /// Lists up to `most` more choices under their elements, and tells whether that was all. No choice
    /// may be added after this.
    pub fn index(&mut self, most: usize) -> bool {
        let Problem { elements, spans, choices, ranges, .. } = &mut self.problem;
        if choices.len() < elements.len() {
            let mut start = 0;
            for range in ranges.iter_mut() {
                (*range, start) = (start..start, start + range.end);
            }
            *choices = vec![0; elements.len()];
        }
        for [span, next] in spans[self.indexed..].array_windows().take(most) {
            for &element in &elements[span.start as usize..next.start as usize] {
                let end = &mut ranges[element as usize].end;
                choices[*end as usize] = self.indexed as Choice;
                *end += 1;
            }
            self.indexed += 1;
        }
        self.indexed == self.problem.choices()
    }

    /// Each element's choices are in the order in which they were added.
    pub fn finish(mut self) -> Problem {
        self.index(usize::MAX);
        let mut problem = self.problem;
        problem.is_by_place = problem.pairs() == problem.choices() && problem.elements.is_sorted();
        problem
    }
}

impl Problem {
    /// Sorts each required element's choices, so that the one with the fewest clashes on optional
    /// elements is tried first (least constraining value).
    ///
    /// Also renumbers the required elements, from the most such clashes per choice to the fewest.
    /// The search breaks ties by the lower number, and so prefers the one that constrains most.
    ///
    /// With `ties`, equals come in a random order. Does nothing to a problem with over [`MAX_SORTED_CHOICES`].
    pub fn sort(&mut self, ties: Option<&mut Rng>) {
        if self.choices() > MAX_SORTED_CHOICES {
            return;
        } else if let Some(rng) = ties {
            self.shuffle(rng);
        }
        let size = |&element: &Element| self.choices_of(element).len() as u64;
        let clashes = |choice| self.optional_of(choice).iter().map(size).sum::<u64>();
        let clashes = (0..self.choices() as Choice).map(clashes).collect_vec();
        let mean_clashes = |&element: &Element| {
            /// Keeps eight bits of the mean's fraction, without floating point.
            const FIXED_POINT: u64 = 256;
            let choices = self.choices_of(element);
            let sum: u64 = choices.iter().map(|&choice| clashes[choice as usize]).sum();
            Reverse((FIXED_POINT * sum).checked_div(choices.len() as u64))
        };
        let order = self.required().sorted_by_cached_key(mean_clashes).collect_vec();
        self.reorder(&order, |choices| choices.sort_by_key(|&choice| clashes[choice as usize]));
    }

    /// Numbers the required elements at random, and puts each one's choices in a random order.
    pub fn shuffle(&mut self, rng: &mut Rng) {
        let mut order = self.required().collect_vec();
        rng.shuffle(&mut order);
        self.reorder(&order, |choices| rng.shuffle(choices));
    }

    /// Numbers the required elements as they come in `order`, and lets `arrange` order their choices.
    fn reorder(&mut self, order: &[Element], mut arrange: impl FnMut(&mut [Choice])) {
        let mut numbers = (0..self.elements() as Element).collect_vec();
        let ranges = self.ranges[..self.required].to_vec();
        for (&old, new) in order.iter().zip(0..) {
            let range = ranges[old as usize].clone();
            arrange(&mut self.choices[range.start as usize..range.end as usize]);
            (numbers[old as usize], self.ranges[new as usize]) = (new, range);
        }
        self.elements.iter_mut().for_each(|element| *element = numbers[*element as usize]);
    }

    pub fn choices(&self) -> usize {
        self.spans.len() - 1
    }

    pub fn elements(&self) -> usize {
        self.ranges.len()
    }

    /// The pairs of a choice and an element that it covers.
    pub fn pairs(&self) -> usize {
        self.elements.len()
    }

    pub fn required(&self) -> Range<Element> {
        0..self.required as Element
    }

    /// Whether each choice has one element, its *place*, and each element's choices have consecutive
    /// numbers, as in a tuple with a domain for each place.
    #[inline]
    pub fn is_by_place(&self) -> bool {
        self.is_by_place
    }

    /// The one element of a choice, in a problem that [is by place](Self::is_by_place).
    #[inline]
    pub fn place_of(&self, choice: Choice) -> Element {
        debug_assert!(self.is_by_place);
        self.elements[choice as usize]
    }

    /// The required ones come first.
    #[inline]
    pub fn elements_of(&self, choice: Choice) -> &[Element] {
        if let Some([_, all]) = self.shape {
            return &self.elements[(choice * all) as usize..][..all as usize];
        }
        let spans = &self.spans[choice as usize..][..2];
        &self.elements[spans[0].start as usize..spans[1].start as usize]
    }

    #[inline]
    pub fn required_of(&self, choice: Choice) -> &[Element] {
        if let Some([required, all]) = self.shape {
            return &self.elements[(choice * all) as usize..][..required as usize];
        }
        let span = self.spans[choice as usize];
        &self.elements[span.start as usize..span.optional as usize]
    }

    #[inline]
    pub fn optional_of(&self, choice: Choice) -> &[Element] {
        &self.elements_of(choice)[self.required_of(choice).len()..]
    }

    #[inline]
    pub fn choices_of(&self, element: Element) -> &[Choice] {
        let range = &self.ranges[element as usize];
        &self.choices[range.start as usize..range.end as usize]
    }
}
