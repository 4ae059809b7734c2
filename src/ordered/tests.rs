//! Both methods against the plain recursion, on every vector level and at every patience.

use itertools::{Itertools, iproduct};

use super::{Sorted, Swept};
use crate::cases::{cases, solutions};
use crate::search::depth_first;
use crate::support::step::Step;
use crate::support::tuning::Tuning;
use crate::{Board, Order, Solution};

#[test]
fn the_sweep_lists_counts_and_resumes_as_the_recursion_does() {
    for ((board, expected), tuning) in iproduct!(&cases(11), Tuning::variants()) {
        if board.is_goal() {
            continue;
        }
        let list = |search| solutions(search, Swept::columns).collect_vec();
        assert_eq!(Swept::new(board, tuning).count_solutions(), expected.len() as u128);
        assert_eq!(list(Swept::new(board, tuning)), *expected, "{tuning:?}\n{board}");
        if let [last, later @ ..] = &expected[expected.len() / 3..] {
            assert_eq!(list(Swept::after(board, last, tuning)), later, "{tuning:?}\n{board}");
        }
    }
}

/// With so many halvings, many prefixes run out of rows or squares before they are used up.
#[test]
fn portions_count_each_solution_once() {
    let cases = cases(7);
    let unsolved = cases.iter().filter(|(board, _)| !board.is_goal());
    for ((board, expected), halvings) in iproduct!(unsolved, [1, 4, 9]) {
        let count =
            |index| Swept::portion(board, index, halvings, Tuning::default()).count_solutions();
        assert_eq!((0..1 << halvings).map(count).sum::<u128>(), expected.len() as u128, "{board}");
    }
}

#[test]
fn the_sweep_uses_every_bit_of_its_lanes() {
    for (n, open_of_five) in [(16, 4), (17, 3), (32, 2)] {
        let solution = Board::new(n).solutions_in(Order::Seeded(3)).next().unwrap();
        let open = (0..n).filter(|row| row % 5 < open_of_five);
        let board = open.fold(Board::from(&solution), |board, row| board.remove_queen(row));
        let expected = depth_first(board.clone(), Board::next_states, Board::is_goal);
        let expected = expected.map(|full| Solution::try_from(&full).unwrap()).collect_vec();
        for tuning in Tuning::variants() {
            assert_eq!(
                expected,
                solutions(Swept::new(&board, tuning), Swept::columns).collect_vec()
            );
        }
    }
}

#[test]
fn sorting_lists_and_resumes_as_the_recursion_does() {
    for ((board, expected), tuning) in iproduct!(&cases(9), Tuning::variants()) {
        let list = |search| solutions(search, Sorted::columns).collect_vec();
        assert_eq!(list(Sorted::new(board, tuning)), *expected, "{tuning:?}\n{board}");
        if let [last, later @ ..] = &expected[expected.len() / 3..] {
            let search = Sorted::after(board, &Solution::trusted(&last[..]), tuning);
            assert_eq!(list(search), later, "{tuning:?}\n{board}");
        }
    }
}

#[cfg(feature = "rayon")]
#[test]
fn splitting_at_any_moment_keeps_the_order() {
    use crate::support::split::list_in_random_parts as list;

    let tunings = Tuning::variants().into_iter().cycle().zip(0..);
    for ((board, expected), (tuning, seed)) in
        cases(10).iter().filter(|case| !case.0.is_goal()).zip(tunings)
    {
        assert_eq!(
            list(Swept::new(board, tuning), seed, |part, ()| part.columns().to_vec()),
            *expected
        );
        assert_eq!(
            list(Sorted::new(board, tuning), seed, |part, ()| part.columns().to_vec()),
            *expected
        );
        if let [last, later @ ..] = &expected[..] {
            let search = Sorted::after(board, &Solution::trusted(&last[..]), tuning);
            assert_eq!(list(search, seed, |part, ()| part.columns().to_vec()), later);
        }
    }
}

#[test]
fn the_first_solution_takes_little_more_work_than_it_needs() {
    for n in [8, 12, 16, 19, 21] {
        let mut needed = 0;
        let is_goal = |board: &Board| {
            needed += 1;
            board.is_goal()
        };
        drop(depth_first(Board::new(n), Board::next_states, is_goal).next());
        let mut search = Swept::new(&Board::new(n), Tuning::default());
        assert!(search.find_map(Step::found).is_some());
        assert!(
            search.placements < 2 * needed + 1000,
            "n = {n}: {} for {needed}",
            search.placements
        );
    }
}
