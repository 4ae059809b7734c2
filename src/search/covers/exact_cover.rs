//! Exact cover over a user's elements and values.

use std::hash::Hash;
use std::sync::Arc;

use hashbrown::HashMap;

use super::{Agree, Covers, Input, MAX_VALUES};
use crate::cover::{Choice, Draft, Element};
use crate::support::resumable::{Resumable, public_iterator};

/// The most required elements, the most choices, and the most pairs of a choice and an element.
const MAX_INPUT: usize = 1 << 24;
/// Room is made for an optional element for each choice, up to this many, so that a small problem's
/// map need not grow.
const MAX_OPTIONAL_GUESS: usize = 256;

/// Finds every set of choices that covers each `required` element exactly once, and any other
/// element at most once.
///
/// Each choice is a value of yours, with the *elements* that it covers. A solution is yielded as the
/// values of its choices, in the order in which those were given. This is the form of tilings, sudoku,
/// Latin squares and matchings. The [guide](crate::guide::your_own_search#exact-cover) says how to
/// put a problem in it.
///
/// ```
/// use itertools::iproduct;
/// use queens::search::exact_cover;
///
/// #[derive(PartialEq, Eq, Hash)]
/// enum Line { Row(i32), Column(i32), Rising(i32), Falling(i32) }
/// use Line::*;
///
/// // Eight queens. The diagonals are not required, so they may stay empty.
/// let squares = iproduct!(0..8, 0..8).map(|(r, c)| ((r, c), [Row(r), Column(c), Rising(r + c), Falling(r - c)]));
/// assert_eq!(exact_cover((0..8).flat_map(|i| [Row(i), Column(i)]), squares).count(), 92);
/// ```
///
/// - A choice may cover any number of elements, required or not, in any order. One that covers no
///   required element is never taken. Two choices with the same elements are two choices.
/// - No required elements give one empty solution. A required element that no choice covers gives
///   none. An element that is named twice in `required` counts once.
/// - The order of the solutions is unspecified. Within one release it is the same on every machine,
///   and on [several threads](crate::search#threads).
///
/// This call reads the input, in time and memory in proportion to it, and searches nothing.
///
/// # Panics
///
/// If a choice names an element twice. Or if there are more than 16,777,216 required elements,
/// choices, or pairs of a choice and an element.
#[track_caller]
pub fn exact_cover<T, E: Eq + Hash, I: IntoIterator<Item = E>>(
    required: impl IntoIterator<Item = E>,
    choices: impl IntoIterator<Item = (T, I)>,
) -> ExactCover<T> {
    let (required, choices) = (required.into_iter(), choices.into_iter());
    let (least_required, least_choices) = (required.size_hint().0, choices.size_hint().0);
    check_limit(least_required, "required elements");
    check_limit(least_choices, "choices");

    let mut numbers = HashMap::<E, Element>::with_capacity(
        least_required + least_choices.min(MAX_OPTIONAL_GUESS),
    );
    for (element, count) in required.zip(1..) {
        check_limit(count, "required elements");
        let next = numbers.len() as Element;
        numbers.entry(element).or_insert(next);
    }
    let required = numbers.len();
    let mut draft = Draft::new(required);
    draft.reserve(least_choices, least_choices);
    let (mut values, mut covered, mut pairs) = (Vec::with_capacity(least_choices), Vec::new(), 0);
    // By element: the position of the last choice that named it.
    let mut named_by = vec![usize::MAX; required];
    for (position, (value, elements)) in choices.enumerate() {
        check_limit(position + 1, "choices");
        covered.clear();
        let elements = elements.into_iter();
        check_limit(elements.size_hint().0, "pairs of a choice and an element");
        for element in elements {
            pairs += 1;
            check_limit(pairs, "pairs of a choice and an element");
            let number = *numbers.entry(element).or_insert_with(|| {
                named_by.push(usize::MAX);
                draft.add_optional_element()
            });
            let is_new = std::mem::replace(&mut named_by[number as usize], position) != position;
            assert!(is_new, "choice {position}, counted from 0, names an element twice");
            covered.push(number);
        }
        if covered.iter().any(|&element| (element as usize) < required) {
            draft.add_choice(&covered);
            values.push(value);
        }
    }
    let input = Input { problem: Arc::new(draft.finish()), values };
    ExactCover { stream: Covers::stream(input, (), None) }
}

#[inline]
#[track_caller]
fn check_limit(count: usize, what: &str) {
    assert!(count <= MAX_INPUT, "exact_cover takes at most {MAX_INPUT} {what}");
}

/// The iterator of [`exact_cover`]. `R` is `()` until [`with_rule`](Self::with_rule) replaces it.
#[derive(Clone, derive_more::Debug)]
#[debug("ExactCover {{ .. }}")]
#[must_use = "searches are lazy and do nothing unless consumed"]
pub struct ExactCover<T, R = ()> {
    pub(super) stream: Resumable<Covers<T, R>>,
}

impl<T> ExactCover<T> {
    /// Keeps the solutions in which every two choices agree, and prunes by that as it goes. The
    /// search starts afresh, whatever has been taken from it.
    ///
    /// `agree` gets the values of two choices that share no element, the earlier given first. It must
    /// always give the same answer for the same pair. As in [`pairwise`](super::pairwise()), it is
    /// called only as the search needs it, and its answers are remembered.
    ///
    /// ```
    /// use itertools::iproduct;
    /// use queens::search::exact_cover;
    ///
    /// // Each of four people gives a gift and gets one, and no two give to each other.
    /// let gifts = iproduct!(0..4, 0..4).filter(|(from, to)| from != to);
    /// let choices = gifts.map(|(from, to)| ((from, to), [("gives", from), ("gets", to)]));
    /// let draws = exact_cover(iproduct!(["gives", "gets"], 0..4), choices);
    /// assert_eq!(draws.clone().count(), 9);
    /// assert_eq!(draws.with_rule(|&(from, to), &other| other != (to, from)).count(), 6);
    /// ```
    ///
    /// # Panics
    ///
    /// If more than [`MAX_VALUES`] choices cover a required element.
    #[track_caller]
    pub fn with_rule<R: Fn(&T, &T) -> bool>(self, agree: R) -> ExactCover<T, R> {
        let Covers { input, seed, .. } = self.stream.into_steps();
        let choices = input.values.len();
        assert!(
            choices <= MAX_VALUES,
            "with_rule takes at most {MAX_VALUES} choices (MAX_VALUES), and got {choices}"
        );
        ExactCover { stream: Covers::stream(input, agree, seed) }
    }
}

impl<T, R: Agree<T>> ExactCover<T, R> {
    /// The same solutions in another order. The search starts afresh, whatever has been taken from it.
    ///
    /// Different seeds start at unrelated solutions, and no choice is favoured for where it stands in
    /// the input. But it is **not a fair draw**: solutions that are easier to find come first more
    /// often, and those that follow the first are much like it. For a fair one, pick from the whole
    /// list: `count` a clone, and take the `nth` at a random index below that.
    pub fn seeded(self, seed: u64) -> Self {
        Self { stream: self.stream.into_steps().seeded(seed) }
    }
}

impl<T> Agree<T> for () {
    const IS_RULE: bool = false;

    fn forbids(&self, _: &Input<T>, _: Choice, _: Choice) -> bool {
        false
    }
}

impl<T, R: Fn(&T, &T) -> bool> Agree<T> for R {
    fn forbids(&self, input: &Input<T>, earlier: Choice, later: Choice) -> bool {
        let Input { problem, values } = input;
        let is_shared = |element| problem.elements_of(later).contains(element);
        !problem.elements_of(earlier).iter().any(is_shared)
            && !self(&values[earlier as usize], &values[later as usize])
    }
}

public_iterator! { [T: Clone, R: Agree<T>] ExactCover<T, R> => Vec<T> {} }

#[cfg(feature = "rayon")]
crate::support::bridge::parallel_iterator! {
    [T: Clone + Send, R: Agree<T> + Clone + Send] ExactCover<T, R> => Vec<T> {}
}
