//! `exact_cover` at its edges and on known problems. Its unit tests compare it with brute force.

use std::cell::Cell;
use std::iter::{empty, repeat};
use std::panic::catch_unwind;

use itertools::{Itertools, iproduct};
use queens::search::{MAX_VALUES, exact_cover, pairwise};

use crate::common::covers::*;

fn panic_message(call: fn()) -> String {
    *catch_unwind(call).unwrap_err().downcast::<String>().unwrap()
}

#[test]
fn the_edge_cases_are_as_documented() {
    let solve = |required: &str, choices: &[&'static str]| {
        let choices = choices.iter().map(|choice| choice.chars()).enumerate();
        exact_cover(required.chars(), choices).sorted().collect_vec()
    };
    assert_eq!(solve("", &[]), [[0; 0]]);
    assert_eq!(solve("", &["x", ""]), [[0; 0]]);
    assert!(solve("a", &[]).is_empty() && solve("ab", &["a", "x"]).is_empty());
    assert_eq!(solve("aba", &["x", "b", "", "a"]), [[1, 3]]);
    assert_eq!(solve("ab", &["ab", "ba"]), [[0], [1]]);
    assert_eq!(solve("ab", &["xa", "bx", "yb"]), [[0, 2]]);
    // Knuth's example, from "Dancing links".
    assert_eq!(solve("abcdefg", &["cef", "adg", "bcf", "ad", "bg", "deg"]), [[0, 3, 4]]);
}

#[test]
fn bad_input_is_refused_by_name() {
    let twice = || _ = exact_cover([1, 2], [((), [1, 2]), ((), [1, 3]), ((), [4, 4])]);
    assert!(panic_message(twice).contains("choice 2"));
    let endless: [fn(); 5] = [
        || _ = exact_cover(0.., empty::<((), [u32; 0])>()),
        || _ = exact_cover(repeat(0).filter(|_| true), empty::<((), [u32; 0])>()),
        || _ = exact_cover([0], repeat(((), [0]))),
        || _ = exact_cover([0], repeat(((), [0; 0])).filter(|_| true)),
        || _ = exact_cover([0], [((), 0..)]),
    ];
    for call in endless {
        assert!(panic_message(call).contains("at most 16777216"));
    }
    let ruled = |choices| exact_cover([0], vec![((), [0]); choices]).with_rule(|_, _| true).count();
    assert_eq!(ruled(MAX_VALUES), MAX_VALUES);
    let too_many = || _ = exact_cover([0], vec![((), [0]); MAX_VALUES + 1]).with_rule(|_, _| true);
    assert!(panic_message(too_many).contains("MAX_VALUES"));
}

/// A search that scanned all elements for each choice would take hours here.
#[test]
fn a_million_elements_take_time_and_memory_in_proportion() {
    const CELLS: u32 = 1_000_000;
    let used = allocation_counter::measure(|| {
        let dominoes = (1..CELLS).map(|cell| (cell, [cell - 1, cell]));
        let mut tilings = exact_cover(0..CELLS, dominoes);
        assert!(tilings.next().unwrap().into_iter().eq((1..CELLS).step_by(2)));
        assert_eq!(tilings.next(), None);
    });
    assert!(used.bytes_max < 200 * u64::from(CELLS), "{used:?}");
}

#[test]
fn known_problems_have_their_known_totals() {
    for (cover, total) in [
        (pentominoes(3, 20), 8),
        (pentominoes(4, 15), 1472),
        (tiling(PENTOMINOES[10], 15, 10), 8954),
        (tiling("##", 6, 6), 6728),
        (langford_pairs(8), 300),
        (langford_pairs(9), 0),
        (latin_squares(5), 1344),
        (gift_draw(8, |person| person), 14_833),
    ] {
        let solutions = cover.search().collect_vec();
        assert!(
            solutions.iter().all(|solution| solution.is_sorted() && cover.is_solved_by(solution))
        );
        assert_eq!((solutions.iter().unique().count(), cover.search().count()), (total, total));
    }
}

/// Backtracking alone would take ages on each of these.
#[test]
fn counting_arguments_serve_in_any_numbering() {
    for cover in [mutilated_board(16), gift_draw(25, |person| person.max(12))] {
        assert_eq!(cover.search().next(), None);
        for seed in 0..3 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut shuffled = cover.clone();
            rng.shuffle(&mut shuffled.choices);
            shuffled.choices.iter_mut().for_each(|choice| rng.shuffle(choice));
            assert_eq!(shuffled.search().seeded(seed).next(), None);
        }
    }
    // Twenty places, each with an optional value of its own out of nineteen.
    let pigeons = iproduct!(0..20, 20..39).map(|(place, value)| ((), [value, place]));
    assert_eq!(exact_cover(0..20, pigeons).next(), None);
}

#[test]
fn large_problems_give_many_solutions() {
    let lines = |(row, column)| vec![row, 150 + column, 300 + row + column, 750 + row - column];
    let queens = Cover { required: 300, choices: iproduct!(0..150, 0..150).map(lines).collect() };
    for cover in
        [queens, gift_draw(200, |person| person / 2), random_sudoku(4, 36, 0), sudoku(&[None; 256])]
    {
        assert_eq!(cover.search().take(20).filter(|s| cover.is_solved_by(s)).unique().count(), 20);
    }
}

/// The path and the clique, with a choice for each vertex and colour, and an element for each edge
/// and colour. So it has no rule, and its linear relaxation has a solution.
#[test]
fn an_impossible_corner_is_found_wherever_it_is_numbered() {
    let clique = (36..40).array_combinations();
    let edges = (0..36).map(|vertex| [vertex, vertex + 1]).chain(clique).collect_vec();
    let elements = |(vertex, colour)| {
        let touched = edges.iter().positions(|edge| edge.contains(&vertex));
        [vertex].into_iter().chain(touched.map(|edge| 40 + 3 * edge + colour)).collect()
    };
    let cover = Cover { required: 40, choices: iproduct!(0..40, 0..3).map(elements).collect() };
    assert_eq!(cover.search().next(), None);
    assert!((0..5).all(|seed| cover.search().seeded(seed).next().is_none()));
}

#[test]
fn a_rule_is_asked_lazily_and_only_about_choices_that_could_go_together() {
    let (cover, calls) = (gift_draw(100, |person| person), Cell::new(0));
    let mut search = cover.search().with_rule(|&a, &b| {
        calls.set(calls.get() + 1);
        let [first, second] = [a, b].map(|index| &cover.choices[index]);
        assert!(a < b && first[0] != second[0] && first[1] != second[1]);
        (first[0] + 100, first[1] - 100) != (second[1], second[0])
    });
    assert_eq!(calls.get(), 0);
    assert!(cover.is_solved_by(&search.next().unwrap()));
    // Of 49,000,000 pairs.
    assert!(calls.get() < 2_000_000, "{}", calls.get());
}

#[test]
fn options_start_afresh_and_combine_in_any_order() {
    let (cover, rule) = (langford_pairs(8), |a: &usize, b: &usize| a + b != 60);
    let mut used = cover.search().seeded(1);
    used.nth(10);
    assert!(used.clone().seeded(2).eq(cover.search().seeded(2)));
    assert!(used.with_rule(rule).eq(cover.search().with_rule(rule).seeded(1)));
    assert!(cover.search().seeded(1).ne(cover.search().seeded(2)));

    let orders = || pairwise(vec![0..5; 5], |(_, a), (_, b)| a != b);
    assert!(orders().dropping(7).seeded(3).eq(orders().seeded(3)));
    assert!(orders().seeded(3).sorted().eq((0..5).permutations(5)));
}

/// Each problem is the same under any renaming of its values, so every one should come equally often.
/// Local search finds the larger colouring.
#[test]
fn the_first_solutions_of_seeds_favour_no_value() {
    fn assert_even(what: &str, values: usize, seeds: u64, first: impl Fn(u64) -> usize) {
        let (tallies, mean) = ((0..seeds).counts_by(first), seeds as f64 / values as f64);
        let is_near = |&tally: &usize| (tally as f64 - mean).abs() < 4.0 * mean.sqrt();
        assert!(tallies.len() == values && tallies.values().all(is_near), "{what}: {tallies:?}");
    }
    let draw = gift_draw(7, |person| person);
    for person in [0, 3, 6] {
        assert_even("gifts", 6, 1200, |seed| draw.search().seeded(seed).next().unwrap()[person]);
    }
    let grid = sudoku(&[None; 81]);
    assert_even("sudoku", 9, 450, |seed| grid.search().seeded(seed).next().unwrap()[80]);
    for (vertices, degree, seeds) in [(12, 3, 1000), (100, 7, 200)] {
        let is_edge = crate::common::random_graph(vertices, degree, 1);
        let colourings = pairwise(vec![0..4; vertices], |(a, x), (b, y)| x != y || !is_edge[a][b]);
        assert_even("colours", 4, seeds, |seed| colourings.clone().seeded(seed).next().unwrap()[0]);
    }
}

#[cfg(feature = "rayon")]
#[test]
fn threads_give_the_sequential_order() {
    use rayon::prelude::*;

    let pool = rayon::ThreadPoolBuilder::new().num_threads(5).build().unwrap();
    for cover in [tiling(PENTOMINOES[10], 15, 10), langford_pairs(11)] {
        let search = cover.search().seeded(1);
        let listed: Vec<_> = pool.install(|| search.clone().into_par_iter().collect());
        assert!(search.eq(listed));
    }
    let chain = falling_chain(31);
    let listed: Vec<_> = pool.install(|| chain.search(2).into_par_iter().collect());
    assert!(chain.search(2).eq(listed));
}
