//! Both methods against the plain recursion, on every vector level and at every patience.

use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::{Batches, Prefixes, Rest, Sorted, Swept};
use crate::cases::{cases, solutions};
use crate::search::depth_first;
use crate::support::split::list_in_random_parts;
use crate::support::step::Step;
use crate::support::tuning::Tuning;
use crate::{Board, Order, Solution};

fn swept(board: &Board, tuning: Tuning) -> Swept {
    Swept::new(Prefixes::new(board), tuning)
}

fn sorted_after(board: &Board, last: &[usize], tuning: Tuning) -> Sorted {
    Sorted::of(Some(Rest::after(board, last)), tuning)
}

#[test]
fn the_sweep_lists_counts_and_resumes_as_the_recursion_does() {
    for ((board, expected), tuning) in iproduct!(&cases(11), Tuning::variants()) {
        if board.open_row_count() < 2 {
            continue;
        }
        let list = |search| solutions(search, Swept::columns).collect_vec();
        let count = Batches::new(Prefixes::new(board), tuning).count_solutions();
        assert_eq!(count, expected.len() as u128, "{tuning:?}\n{board}");
        assert_eq!(list(swept(board, tuning)), *expected, "{tuning:?}\n{board}");
        if let [last, later @ ..] = &expected[expected.len() / 3..] {
            assert_eq!(
                list(Swept::new(Prefixes::after(board, last), tuning)),
                later,
                "{tuning:?}\n{board}"
            );
        }
    }
}

/// A board with about `percent` of its squares blocked.
fn blocked_at_random(n: usize, percent: u32) -> Board {
    let mut rng = Rng::with_seed(n as u64);
    Board::new(n).with_blocked(iproduct!(0..n, 0..n).filter(|_| rng.u32(..100) < percent)).unwrap()
}

/// Only long listings of large boards fill the batches and use every word of the keys.
#[test]
fn the_two_methods_agree_far_into_large_boards_on_every_level() {
    let nine = [0, 2, 4, 1, 3, 8, 10, 12, 14].into_iter().enumerate();
    let boards = [
        (Board::new(16), 3000),
        (blocked_at_random(18, 15), 3000),
        (Board::new(20), 3000),
        (blocked_at_random(23, 5), 300),
        (Board::new(27), 100),
        (Board::new(29).with_queens(nine).unwrap(), 30),
        (Board::new(32).with_queens((0..12).map(|row| (row, 2 * row))).unwrap(), 30),
    ];
    for (board, len) in boards {
        let expected = solutions(Sorted::new(&board, Tuning::default()), Sorted::columns);
        let expected = expected.take(len).collect_vec();
        assert_eq!(expected.len(), len);
        for level in Tuning::levels() {
            // So long a step is so much patience that nothing is handed over.
            let search = swept(&board, Tuning { level, step: 1 << 30 });
            let found = solutions(search, Swept::columns).take(len);
            assert!(found.eq(expected.iter().cloned()), "{level:?}\n{board}");
        }
    }
}

/// Few keys tie, and fewer of those are out of order, so it takes many to meet one.
#[test]
fn solutions_whose_keys_tie_come_in_order() {
    for n in [20, 21, 22] {
        let found = solutions(swept(&Board::new(n), Tuning::default()), Swept::columns);
        assert!(found.take(30_000).is_sorted_by(|a, b| a < b), "n = {n}");
    }
}

/// The last rows are confined to the columns that the first prefixes take.
#[test]
fn a_sweep_that_thrashes_stalls() {
    let board = Board::new(18).with_blocked(iproduct!(12..18, 8..18)).unwrap();
    let expected = board.solutions_in(Order::Seeded(0)).map(Vec::from).sorted().collect_vec();
    let mut search = swept(&board, Tuning::default());
    while search.sorted.is_none() {
        assert_eq!(search.next(), Some(Step::Working));
    }
    assert_eq!(solutions(search, Swept::columns).collect_vec(), expected);
}

#[test]
fn a_stall_at_any_moment_hands_over_just_what_is_left() {
    let board = blocked_at_random(12, 10).add_queen(6, 5).unwrap();
    let expected = depth_first(board.clone(), Board::next_states, Board::is_goal);
    let expected = expected.map(|full| Solution::try_from(&full).unwrap()).collect_vec();
    for (level, taken) in iproduct!(Tuning::levels(), [1, 7, expected.len() / 2]) {
        let mut search = swept(&board, Tuning { level, ..Tuning::default() });
        search.by_ref().filter_map(Step::found).nth(taken - 1);
        search.batches.patience = 0;
        let handed_over = search.batches.clone().count_solutions() as usize;
        let rest = list_in_random_parts(search.clone(), 1, |part, ()| part.columns().to_vec());
        assert_eq!(rest, expected[taken..], "{level:?}");
        let swept = search.by_ref().take_while(|&step| step != Step::Working).count();
        assert!(search.sorted.is_some() && handed_over > 0);
        assert_eq!(swept + handed_over, rest.len(), "{level:?}");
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
            assert_eq!(expected, solutions(swept(&board, tuning), Swept::columns).collect_vec());
        }
    }
}

#[test]
fn sorting_lists_and_resumes_as_the_recursion_does() {
    for ((board, expected), tuning) in iproduct!(&cases(9), Tuning::variants()) {
        let list = |search| solutions(search, Sorted::columns).collect_vec();
        assert_eq!(list(Sorted::new(board, tuning)), *expected, "{tuning:?}\n{board}");
        if let [last, later @ ..] = &expected[expected.len() / 3..] {
            let search = sorted_after(board, last, tuning);
            assert_eq!(list(search), later, "{tuning:?}\n{board}");
        }
    }
}

#[test]
fn splitting_at_any_moment_keeps_the_order() {
    let tunings = Tuning::variants().into_iter().cycle().zip(0..);
    for ((board, expected), (tuning, seed)) in
        cases(10).iter().filter(|case| case.0.open_row_count() > 1).zip(tunings)
    {
        assert_eq!(
            list_in_random_parts(swept(board, tuning), seed, |part, ()| part.columns().to_vec()),
            *expected
        );
        assert_eq!(
            list_in_random_parts(Sorted::new(board, tuning), seed, |part, ()| part
                .columns()
                .to_vec()),
            *expected
        );
        if let [last, later @ ..] = &expected[..] {
            let search = sorted_after(board, last, tuning);
            assert_eq!(
                list_in_random_parts(search, seed, |part, ()| part.columns().to_vec()),
                later
            );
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
        let mut search = swept(&Board::new(n), Tuning::default());
        assert!(search.find_map(Step::found).is_some());
        let placements = search.batches.placements;
        assert!(placements < 2 * needed + 1000, "n = {n}: {} for {needed}", placements);
    }
}
