//! Each layer against brute force, on random problems that have nothing to do with queens.

use std::sync::Arc;

use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::backtrack::Backtrack;
use super::exhaustive::Verdict;
use super::local_search::LocalSearch;
use super::matching::Matching;
use super::weights::Weights;
use super::{Choice, Exhaustive, Line, Problem, Scouted, State};
use crate::support::random;
use crate::support::step::Step;
use crate::support::tuning::Tuning;

/// Four kinds of line, of which some of the first two are required. No two choices share two lines.
fn random_problem(seed: u64) -> State<4> {
    let mut rng = Rng::with_seed(seed);
    // The narrow ones have lines for lanes of every width, and wider.
    let (firsts, seconds, percent) =
        [(6, 6, 60), (9, 9, 65), (11, 11, 55), (3, 30, 80), (2, 80, 90)][rng.usize(..5)];
    let (firsts, seconds) = (firsts - rng.u32(..2), seconds - rng.u32(..=seconds / 5));
    let mut required =
        |count: u32| (0..count).map(|_| count <= 11 && rng.u32(..8) > 0).collect_vec();
    let is_required = [required(firsts), required(seconds)].concat();

    let mut problem = Problem::new(is_required.iter().filter(|&&is| is).count());
    let mut required = problem.required_lines();
    let mut line = |is_required| {
        if is_required { required.next().unwrap() } else { problem.add_optional_line() }
    };
    let crossing: Vec<Line> = is_required.iter().map(|&is| line(is)).collect();
    let slanting: Vec<Line> = (0..2 * (firsts + seconds)).map(|_| line(false)).collect();
    for (a, b) in iproduct!(0..firsts, 0..seconds) {
        let [first, second] = [a, firsts + b].map(|index| crossing[index as usize]);
        let [third, fourth] =
            [a + b, 2 * firsts + seconds + b - a - 1].map(|index| slanting[index as usize]);
        if (problem.is_required(first) || problem.is_required(second)) && rng.u32(..100) < percent {
            problem.add_choice([first, second, third, fourth]);
        }
    }
    problem.put_in_order(None);
    State::new(Arc::new(problem), ())
}

/// The solutions, each sorted, if only the first `counted` lines of each choice could clash.
fn brute_force(problem: &Problem<4>, counted: usize, taken: Vec<Choice>) -> Vec<Vec<Choice>> {
    let used = taken
        .iter()
        .flat_map(|&choice| problem.lines_of(choice).into_iter().take(counted))
        .collect_vec();
    let Some(open) = problem.required_lines().find(|line| !used.contains(line)) else {
        return vec![sorted(taken)];
    };
    let fits = |&choice: &Choice| {
        let lines = problem.lines_of(choice);
        lines.contains(&open) && !lines[..counted].iter().any(|line| used.contains(line))
    };
    let longer = (0..problem.choices() as Choice)
        .filter(fits)
        .map(|choice| [&taken[..], &[choice]].concat());
    longer.flat_map(|taken| brute_force(problem, counted, taken)).sorted().collect()
}

fn cases(count: u64) -> impl Iterator<Item = (u64, State<4>, Vec<Vec<Choice>>)> {
    (0..count).map(|seed| {
        let state = random_problem(seed);
        let solutions = brute_force(&state.problem, 4, Vec::new());
        (seed, state, solutions)
    })
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}

fn list(search: impl Iterator<Item = Step<Vec<Choice>>>) -> Vec<Vec<Choice>> {
    search.filter_map(Step::found).map(sorted).collect()
}

fn has_an_empty_line(state: &State<4>) -> bool {
    state.problem.required_lines().any(|line| state.is_open(line) && state.size(line) == 0)
}

#[test]
fn tables_and_proofs_change_neither_the_solutions_nor_their_order() {
    for (seed, state, expected) in cases(150) {
        // Steps so long that no table is ever worth building.
        let plain =
            list(Exhaustive::new(state.clone(), Tuning { step: 1 << 40, ..Tuning::default() }));
        assert_eq!(sorted(plain.clone()), expected, "seed {seed}");
        for tuning in Tuning::variants() {
            let search = Exhaustive::new(state.clone(), tuning);
            assert_eq!(search.clone().count_solutions(), plain.len() as u128);
            assert_eq!(list(search.clone()), plain, "seed {seed}, {tuning:?}");
            if let [last, later @ ..] = &plain[plain.len() / 3..] {
                assert_eq!(list(search.after(last)), later, "seed {seed}, {tuning:?}");
            }
        }
    }
}

#[test]
fn scouting_loses_and_repeats_nothing() {
    let mut reordered = 0;
    for ((seed, state, expected), step) in cases(300).zip([1, 20].into_iter().cycle()) {
        let tuning = Tuning { step, ..Tuning::default() };
        let listed = list(Scouted::new(state.clone(), u64::MAX, random::Rng::new(seed), tuning));
        reordered += usize::from(listed != list(Exhaustive::new(state, tuning)));
        assert_eq!(sorted(listed), expected, "seed {seed}");
    }
    assert!(reordered > 0);
}

#[test]
fn local_search_finds_solutions_and_nothing_else() {
    let (mut solvable, mut solved) = (0, 0);
    for (seed, state, expected) in
        cases(150).filter(|(_, state, _)| !has_an_empty_line(state) && state.free_count > 0)
    {
        let mut search = LocalSearch::new(&state.problem, &(), random::Rng::new(seed));
        let found = list((0..30).map(|_| search.step(&state.problem, &(), 20_000)));
        assert!(found.iter().all(|solution| expected.contains(solution)), "seed {seed}");
        solvable += usize::from(!expected.is_empty());
        solved += usize::from(!found.is_empty());
    }
    assert!(10 * solved > 8 * solvable, "{solved} of {solvable}");
}

#[test]
fn portions_hold_each_solution_once() {
    let tuning = Tuning { step: 200, ..Tuning::default() };
    for ((seed, state, expected), halvings) in cases(150).zip([0, 1, 3, 7].into_iter().cycle()) {
        let portions = (0..1 << halvings)
            .filter_map(|index| state.clone().into_portion(index, halvings, tuning.level));
        let listed = portions.flat_map(|portion| list(Exhaustive::new(portion, tuning))).collect();
        assert_eq!(sorted(listed), expected, "seed {seed}");
    }
}

fn conclude(step: impl FnMut() -> Step<Verdict>) -> Verdict {
    std::iter::repeat_with(step).find_map(Step::found).unwrap()
}

/// Also with a choice taken, which leaves closed lines and choices that are not free.
#[test]
fn a_matching_refutes_just_what_it_should_and_weights_never_refute_wrongly() {
    let (mut by_matching, mut by_weights_alone) = (0, 0);
    for (seed, mut state, mut solutions) in cases(1500) {
        if seed % 2 == 1 && state.problem.choices() > 0 {
            state.take(0);
            solutions.retain(|solution| solution.contains(&0));
        }
        if has_an_empty_line(&state) {
            continue;
        }
        let (mut matching, mut weights) = (Matching::new(&state), Weights::new(&state));
        let matched = conclude(|| matching.step(&state, 1));
        let weighed = conclude(|| weights.step(&state, 1000));
        assert!(
            solutions.is_empty() || [matched, weighed] == [Verdict::Undecided; 2],
            "seed {seed}"
        );
        if state.taken.is_empty() && state.problem.choices() < 25 {
            assert_eq!(
                matched == Verdict::Hopeless,
                brute_force(&state.problem, 2, Vec::new()).is_empty()
            );
        }
        by_matching += usize::from(matched == Verdict::Hopeless);
        by_weights_alone += usize::from(matched != weighed && weighed == Verdict::Hopeless);
    }
    assert!(by_matching > 10 && by_weights_alone > 10, "{by_matching}, {by_weights_alone}");
}

/// A proof comes in at every moment, for the outermost branch that truly has no solution.
#[test]
fn giving_up_a_hopeless_branch_loses_no_solution() {
    let mut given_up = 0;
    for ((seed, state, expected), step) in cases(300).zip([1, 200].into_iter().cycle()) {
        let (mut search, mut listed) =
            (Backtrack::new(state, Tuning { step, ..Tuning::default() }), Vec::new());
        while let Some(step) = search.next() {
            listed.extend(step.found().map(|()| sorted(search.solution())));
            if let Some(branch) = search.first_in_doubt() {
                let taken = search.state_at(branch).taken;
                let is_hopeless =
                    !expected.iter().any(|solution| taken.iter().all(|c| solution.contains(c)));
                given_up += usize::from(is_hopeless && !expected.is_empty());
                search.settle(branch, is_hopeless);
            }
        }
        assert_eq!(sorted(listed), expected, "seed {seed}");
    }
    assert!(given_up > 100, "{given_up}");
}
