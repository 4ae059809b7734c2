//! Each layer against brute force, on random problems that have nothing to do with queens.

use std::sync::Arc;

use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::backtrack::Backtrack;
use super::learner::Learner;
use super::local_search::LocalSearch;
use super::matching::Matching;
use super::relaxation::Relaxation;
use super::sizes::{COVERED, Sizes};
use super::verdict::Verdict;
use super::{Answers, Choice, Draft, Element, Exhaustive, Problem, Rule, Scouted, State};
use crate::support::bits::Group;
use crate::support::random;
use crate::support::step::Step;
use crate::support::tuning::Tuning;

/// Like a board: rows and columns, of which most are required, and two kinds of diagonal.
fn board(rng: &mut Rng) -> (usize, Vec<Vec<Element>>) {
    let (rows, columns, percent) =
        [(6, 6, 60), (9, 9, 65), (11, 11, 55), (3, 30, 80), (2, 80, 90)][rng.usize(..5)];
    let (rows, columns) = (rows - rng.u32(..2), columns - rng.u32(..=columns / 5));
    let (lines, required) =
        (rows + columns, if columns <= 11 { rows + columns - rng.u32(..3) } else { rows });
    let squares = iproduct!(0..rows, 0..columns).filter(|_| rng.u32(..100) < percent);
    let elements = |(a, b)| vec![a, rows + b, lines + a + b, 2 * lines + rows + b - a];
    (required as usize, squares.map(elements).collect())
}

/// Choices of any few elements in any order. The elements have from a few to hundreds of choices.
fn sets(rng: &mut Rng) -> (usize, Vec<Vec<Element>>) {
    let (required, optional, choices, lengths) = [
        (12, 4, 30, 1..=4),
        (16, 0, 30, 2..=2),
        (10, 2, 90, 3..=5),
        (6, 3, 330, 4..=6),
        (45, 0, 100, 2..=4),
    ][rng.usize(..5)]
    .clone();
    let mut elements = (0..required + optional).collect_vec();
    let choices = (0..choices).map(|_| {
        rng.shuffle(&mut elements);
        elements[..rng.usize(lengths.clone())].to_vec()
    });
    (required as usize, choices.filter(|choice| choice.iter().any(|&e| e < required)).collect())
}

/// A problem, the percentage of pairs that its rule forbids, and its solutions, each sorted.
struct Case {
    seed: u64,
    problem: Arc<Problem>,
    percent: u32,
    answers: Answers,
    solutions: Vec<Vec<Choice>>,
}

impl Case {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let (required, choices) = if rng.bool() { board(&mut rng) } else { sets(&mut rng) };
        let mut draft = Draft::new(required);
        let last = choices.iter().flatten().max().map_or(0, |&last| last as usize);
        (required..=last).for_each(|_| _ = draft.add_optional_element());
        choices.iter().for_each(|choice| draft.add_choice(choice));
        let mut problem = draft.finish();
        if rng.bool() {
            problem.sort(None)
        } else {
            problem.shuffle(&mut random::Rng::new(seed))
        }
        let (problem, percent) = (Arc::new(problem), [0, 0, 4][rng.usize(..3)]);
        let answers = Answers::none(choices.len());
        let case = Self { seed, problem, percent, answers, solutions: Vec::new() };
        let (open, free) =
            (case.problem.required().collect_vec(), (0..).take(choices.len()).collect_vec());
        Self { solutions: sorted(case.extensions(&open, &free)), ..case }
    }

    fn share_an_element(&self, a: Choice, b: Choice) -> bool {
        self.problem
            .elements_of(a)
            .iter()
            .any(|element| self.problem.elements_of(b).contains(element))
    }

    fn forbids(&self, a: Choice, b: Choice) -> bool {
        let pair = (self.seed * 1000 + u64::from(a.min(b))) * 1000 + u64::from(a.max(b));
        self.percent > 0
            && Rng::with_seed(pair).u32(..100) < self.percent
            && !self.share_an_element(a, b)
    }

    /// By plain recursion on the first open element.
    fn extensions(&self, open: &[Element], free: &[Choice]) -> Vec<Vec<Choice>> {
        let covers = |choice: Choice, element| self.problem.elements_of(choice).contains(element);
        let Some(first) = open.first() else { return vec![Vec::new()] };
        if !open.iter().all(|element| free.iter().any(|&choice| covers(choice, element))) {
            return Vec::new();
        }
        let extend = |&next: &Choice| {
            let fits =
                |&other: &Choice| !self.share_an_element(next, other) && !self.forbids(next, other);
            let open = open.iter().filter(|element| !covers(next, element)).copied().collect_vec();
            let rests = self.extensions(&open, &free.iter().copied().filter(fits).collect_vec());
            rests.into_iter().map(move |rest| sorted([rest, vec![next]].concat()))
        };
        free.iter().filter(|&&choice| covers(choice, first)).flat_map(extend).collect()
    }

    fn start(&self) -> State {
        State::new(Arc::clone(&self.problem))
    }

    fn has_solution_with(&self, taken: &[Choice]) -> bool {
        self.solutions.iter().any(|solution| taken.iter().all(|choice| solution.contains(choice)))
    }
}

/// Hands `check` each case with its rule.
fn for_cases(count: u64, mut check: impl FnMut(&Case, Option<Rule>)) {
    static CASES: std::sync::LazyLock<Vec<Case>> =
        std::sync::LazyLock::new(|| (0..600).map(Case::new).collect());
    for case in &CASES[..count as usize] {
        let ask = &|choice, others: Group| {
            others
                .members()
                .filter(|&other| case.forbids(choice, other))
                .map(|other| Group::of(other).bits)
                .sum()
        };
        check(case, (case.percent > 0).then_some(Rule { ask, answers: &case.answers }));
    }
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}

fn list(mut search: Exhaustive, rule: Option<Rule>) -> Vec<Vec<Choice>> {
    let steps = std::iter::from_fn(|| Some(search.step(rule)?.map(|()| sorted(search.solution()))));
    steps.filter_map(Step::found).collect()
}

fn has_an_empty_element(state: &State) -> bool {
    state.open_elements().any(|element| state.size(element) == 0)
}

#[test]
fn tables_and_proofs_change_neither_the_solutions_nor_their_order() {
    for_cases(200, |case, rule| {
        // Steps so long that no table is ever worth building.
        let plain = list(
            Exhaustive::new(case.start(), Tuning { step: 1 << 40, ..Tuning::default() }),
            rule,
        );
        assert_eq!(sorted(plain.clone()), case.solutions, "seed {}", case.seed);
        for tuning in Tuning::variants() {
            let search = Exhaustive::new(case.start(), tuning);
            assert_eq!(list(search.clone(), rule), plain, "seed {}, {tuning:?}", case.seed);
            if let (None, [last, later @ ..]) = (rule, &plain[plain.len() / 3..]) {
                assert_eq!(search.clone().count_solutions(), plain.len() as u128);
                assert_eq!(list(search.after(last), None), later, "seed {}, {tuning:?}", case.seed);
            }
        }
    });
}

/// Two rows, from one plane wide to many. The other rows are forced, and taken before any table.
#[test]
fn elements_of_every_size_run_on_the_table() {
    for (rows, width) in
        iproduct!([2, 3, 40, 70], [2, 14, 15, 16, 17, 31, 32, 33, 48, 63, 64, 65, 81, 255, 256])
    {
        // The first two rows take different columns. Each other has a column of its own.
        let mut draft = Draft::new(rows as usize);
        (0..width).for_each(|_| _ = draft.add_optional_element());
        iproduct!(0..2, 0..width).for_each(|(row, column)| draft.add_choice(&[row, rows + column]));
        (2..rows).for_each(|row| draft.add_choice(&[row]));
        let start = State::new(Arc::new(draft.finish()));
        let pairs = iproduct!(0..width, 0..width).filter(|(a, b)| a != b);
        let expected = pairs.map(|(a, b)| [a, width + b]).collect_vec();
        let level = *Tuning::levels().iter().cycle().nth((rows + width) as usize).unwrap();
        let search = Exhaustive::new(start, Tuning { level, step: 500 });
        let listed = search.filter_map(Step::found).map(|solution| sorted(solution)[..2].to_vec());
        assert!(listed.eq(expected), "{rows} rows of {width}");
    }
}

#[test]
fn the_smallest_element_is_found_across_blocks() {
    let mut rng = Rng::with_seed(1);
    for (level, count) in iproduct!(Tuning::levels(), [1, 17, 1024, 1025, 7000]) {
        let mut plain = (0..count).map(|_| rng.u32(1000..2000)).collect_vec();
        let mut sizes = Sizes::new(plain.clone());
        for _ in 0..count.min(200) {
            let smallest = plain.iter().position_min().unwrap() as Element;
            assert_eq!(sizes.smallest(level), smallest);
            let other = rng.u32(..count);
            for (element, change) in [(smallest, COVERED as i32), (other, rng.i32(-4..4))] {
                sizes.add(&[element], change);
                plain[element as usize] = plain[element as usize].wrapping_add_signed(change);
            }
        }
    }
}

#[test]
fn scouting_loses_and_repeats_nothing() {
    let mut reordered = 0;
    for_cases(400, |case, rule| {
        let tuning = Tuning { step: [1, 20, 300][case.seed as usize % 3], ..Tuning::default() };
        let mut search = Scouted::new(case.start(), u64::MAX, random::Rng::new(case.seed), tuning);
        let steps =
            std::iter::from_fn(|| Some(search.step(rule)?.map(|()| search.solution(|c| c))));
        let listed = steps.filter_map(Step::found).collect_vec();
        reordered += usize::from(listed != list(Exhaustive::new(case.start(), tuning), rule));
        assert_eq!(sorted(listed), case.solutions, "seed {}", case.seed);
    });
    assert!(reordered > 10, "{reordered}");
}

#[test]
fn local_search_finds_solutions_and_nothing_else() {
    let (mut solvable, mut solved) = (0, 0);
    for_cases(200, |case, rule| {
        if has_an_empty_element(&case.start()) {
            return;
        }
        let mut search = LocalSearch::new(&case.problem, rule, random::Rng::new(case.seed));
        let found =
            (0..30).filter_map(|_| search.step(&case.problem, rule, 20_000).found()).collect_vec();
        assert!(
            found.iter().all(|solution| case.solutions.contains(solution)),
            "seed {}",
            case.seed
        );
        solvable += usize::from(!case.solutions.is_empty());
        solved += usize::from(!found.is_empty());
    });
    assert!(10 * solved > 7 * solvable, "{solved} of {solvable}");
}

fn conclude(mut advance: impl FnMut(&mut u64) -> Step<Verdict>) -> Verdict {
    std::iter::repeat_with(|| advance(&mut 0)).find_map(Step::found).unwrap()
}

/// Also with a choice taken, which leaves covered elements and choices that are not free.
#[test]
fn counting_never_refutes_a_state_with_a_solution() {
    let (mut by_matching, mut by_relaxation_alone) = (0, 0);
    for_cases(600, |case, rule| {
        for taken in [&[][..], &[0], &[5]] {
            let mut state = case.start();
            taken.iter().for_each(|&choice| _ = state.take(choice, rule));
            if has_an_empty_element(&state) {
                continue;
            }
            let (mut matching, mut relaxation) =
                (Matching::new(&case.problem), Relaxation::new(&case.problem));
            let matched = conclude(|work| matching.advance(&state, work));
            let relaxed = conclude(|work| relaxation.advance(&state, work));
            let is_solvable = case.has_solution_with(taken);
            assert!(
                !is_solvable || [matched, relaxed] == [Verdict::Possible; 2],
                "seed {}",
                case.seed
            );
            by_matching += usize::from(matched == Verdict::Hopeless);
            by_relaxation_alone += usize::from(matched != relaxed && relaxed == Verdict::Hopeless);
        }
    });
    assert!(by_matching > 10 && by_relaxation_alone > 10, "{by_matching}, {by_relaxation_alone}");
}

#[test]
fn a_matching_refutes_just_the_rooks_that_cannot_be_placed() {
    let mut rng = Rng::with_seed(1);
    for (rows, spare, _) in iproduct!(1..6, 0..2, 0..60) {
        let mut draft = Draft::new((if spare == 0 { 2 * rows } else { rows }) as usize);
        (0..spare * (rows + 1)).for_each(|_| _ = draft.add_optional_element());
        let free =
            iproduct!(0..rows, 0..rows + spare).filter(|_| rng.u32(..100) < 40).collect_vec();
        free.iter().for_each(|&(row, column)| draft.add_choice(&[row, rows + column]));
        let state = State::new(Arc::new(draft.finish()));
        let mut ways = (0..rows + spare).permutations(rows as usize);
        let is_solvable =
            ways.any(|columns| (0..).zip(columns).all(|square| free.contains(&square)));
        let mut matching = Matching::new(&state.problem);
        assert_eq!(
            conclude(|work| matching.advance(&state, work)) == Verdict::Possible,
            is_solvable
        );
    }
}

/// One learner follows the whole search, and is asked about every branch, at times only in part.
#[test]
fn the_learner_tells_whether_each_branch_has_a_solution_and_cutting_off_loses_none() {
    let (mut cut_off, mut rng) = (0, Rng::with_seed(1));
    for_cases(300, |case, rule| {
        let tuning = Tuning { step: [1, 200][case.seed as usize % 2], ..Tuning::default() };
        let (mut search, mut learner) = (
            Backtrack::new(case.start(), tuning),
            Learner::new(&case.problem, random::Rng::new(1)),
        );
        let mut listed = Vec::new();
        while let Some(step) = search.step(rule) {
            if step != Step::Working {
                let mut solution = Vec::new();
                search.visit_solution(|choice| solution.push(choice));
                listed.push(sorted(solution));
            }
            if search.branches.is_empty() || listed.len() > 50 {
                continue;
            }
            let depth = rng.usize(..search.branches.len());
            let path = &search.state.taken[..depth];
            learner.start(path);
            let moves =
                (0..[5, usize::MAX][rng.usize(..2)]).map(|_| learner.advance(rule, tuning, &mut 0));
            let Some(verdict) = moves.filter_map(Step::found).next() else { continue };
            assert_eq!(
                verdict == Verdict::Possible,
                case.has_solution_with(path),
                "seed {}",
                case.seed
            );
            assert!(learner.take_witness().is_none_or(|witness| case.solutions.contains(&witness)));
            if verdict == Verdict::Hopeless {
                cut_off += usize::from(!case.solutions.is_empty());
                search.cut_off(depth);
            }
        }
        assert_eq!(sorted(listed), case.solutions, "seed {}", case.seed);
    });
    assert!(cut_off > 100, "{cut_off}");
}
