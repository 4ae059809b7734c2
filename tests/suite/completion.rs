//! Every way to finish a board, or a quick proof that there is none.

use crate::common::{
    at_random, blocking, completions, confined, from_a_solution, hopeless, rigid, small_board,
    solves, sparse, stairs,
};
use itertools::{Itertools, iproduct};
use queens::{Board, Order, Solution, queens, search};

const ORDERS: [Order; 2] = [Order::Lexicographic, Order::Seeded(0)];

fn by_next_states(board: &Board) -> Vec<Solution> {
    let goals = search::depth_first(board.clone(), Board::next_states, Board::is_goal);
    goals.map(|goal| Solution::try_from(&goal).unwrap()).collect()
}

fn check_all_ways(board: &Board, expected: &[Solution], seed: u64) {
    assert_eq!(board.solutions_in(Order::Lexicographic).collect_vec(), expected);
    assert_eq!(board.solutions_in(Order::Seeded(seed)).sorted().collect_vec(), expected);
    assert_eq!(board.count_solutions(), expected.len() as u128);
    assert_eq!(board.count_jobs().map(|job| job.run()).sum::<u128>(), expected.len() as u128);
}

#[test]
fn small_boards_agree_with_filtering_the_recursion() {
    for seed in 0..400 {
        let board = small_board(9, seed);
        let expected = completions(&board);
        assert_eq!(by_next_states(&board), expected, "{board}");
        check_all_ways(&board, &expected, seed);
    }
}

#[test]
fn wide_crowded_boards_agree_with_the_plain_search() {
    for (n, seed) in iproduct!([24, 32, 33, 64, 65, 300], 0..3) {
        let queens = n - if n < 40 { 11 } else { 14 };
        for board in [from_a_solution(n, queens, seed), at_random(n, queens, seed)] {
            check_all_ways(&board, &by_next_states(&board), seed);
        }
    }
}

#[test]
fn naucks_puzzle_has_two_answers() {
    let board = Board::new(8).with_queens([(3, 3), (4, 1)]).unwrap();
    assert_eq!(
        board.solutions().collect_vec(),
        [[4, 0, 7, 3, 1, 6, 2, 5], [4, 6, 0, 3, 1, 7, 5, 2]]
    );
}

#[test]
fn one_queen_decides_the_smallest_board() {
    let after = |column| Board::new(4).add_queen(0, column).unwrap().solutions().collect_vec();
    assert_eq!(after(1), [[1, 3, 0, 2]]);
    assert!(after(0).is_empty());
}

#[test]
fn trouble_in_the_last_lines_is_found_at_any_size() {
    for (n, order) in iproduct!([20, 24, 32, 33, 100, 1000, 100_000], ORDERS) {
        for board in hopeless(n) {
            assert_eq!(board.solutions_in(order).next(), None, "n = {n}, {order:?}");
            assert_eq!(board.count_solutions(), 0);
        }
    }
}

#[test]
fn trouble_is_found_in_any_row() {
    for (n, row) in iproduct!([24, 32], [0, 5, 9, 10, 16, 23]) {
        let board = Board::new(n).with_blocked((1..n).map(|column| (row, column))).unwrap();
        let first = board.solutions_in(Order::Lexicographic).next().unwrap();
        assert!(solves(&board, &first));
        assert_eq!(
            board.with_blocked([(row, 0)]).unwrap().solutions_in(Order::Lexicographic).next(),
            None
        );
    }
}

#[test]
fn a_late_row_with_one_free_square_is_honoured() {
    for (n, order) in [(20, ORDERS[0]), (24, ORDERS[0]), (100, ORDERS[1]), (100_000, ORDERS[1])] {
        let row = (1..n).map(|column| (n - 1, column));
        let column = (0..n).filter(|&row| row != n - 3).map(|row| (row, 1));
        let board = Board::new(n).with_blocked(row.chain(column)).unwrap();
        let solutions =
            board.solutions_in(order).take(20).filter(|solution| solves(&board, solution));
        assert_eq!(solutions.unique().count(), 20, "n = {n}");

        // Now the only squares of that row and of the last column share a diagonal.
        let board = board.with_blocked((1..n).map(|row| (row, n - 1))).unwrap();
        assert_eq!(board.solutions_in(order).next(), None, "n = {n}");
    }
}

#[test]
fn counting_arguments_are_found() {
    for (n, order) in iproduct!([24, 32, 70], ORDERS) {
        let empty = Board::new(n);
        for board in [
            blocking(&empty, |row, column| row < n / 2 && column < n / 2),
            blocking(&empty, |row, column| (row + column) % 2 == 0),
            blocking(&empty, |row, column| row >= n - 14 && column >= 13),
            blocking(&empty, |row, column| column % 2 == 0 && column < 22 && row >= 10),
        ] {
            assert_eq!(board.solutions_in(order).next(), None, "{order:?}\n{board}");
        }
    }
}

#[test]
fn a_shortage_of_one_line_is_found_on_a_large_board() {
    for lines in [14, 150] {
        for board in confined(600, lines) {
            assert_eq!(board.solutions().next(), None, "{lines} lines");
        }
    }
}

#[test]
fn open_and_crowded_boards_are_completed() {
    for (n, percent, seed) in iproduct!([40, 200, 1000, 10_000], [10, 50, 80, 90, 95, 99], 0..3) {
        let board = from_a_solution(n, n * percent / 100, seed);
        assert!(solves(&board, &board.solutions().next().unwrap()), "n = {n}, {percent}%");
    }
}

#[test]
fn a_solution_hidden_among_few_free_squares_is_found() {
    for (n, extra) in [(100, 3), (300, 2)] {
        let (hidden, mut rng) = (queens(n).next().unwrap(), fastrand::Rng::with_seed(2));
        let board = blocking(&Board::new(n), |row, column| {
            hidden[row] != column && rng.u32(..n as u32) >= extra
        });
        assert!(board.solutions().contains(&hidden), "n = {n}");
    }
}

#[test]
fn a_rigid_board_has_no_second_solution() {
    assert_eq!(rigid(400).solutions().take(2).count(), 1);
}

#[test]
fn a_line_that_queens_attack_wholly_is_found_on_a_huge_board() {
    for n in [1000, 20_000, 70_002] {
        let board = stairs(n, n / 2);
        assert_eq!(board.solutions().next(), None, "n = {n}");
        assert_eq!(board.count_jobs().map(|job| job.run()).sum::<u128>(), 0, "n = {n}");
    }
}

#[test]
fn sparse_boards_keep_giving_solutions() {
    let thirds = blocking(&Board::new(200), |row, column| (row + column) % 3 == 0);
    for board in [sparse(150, 15, 1), sparse(300, 20, 2), thirds] {
        let solutions = board.solutions().take(300).filter(|solution| solves(&board, solution));
        assert_eq!(solutions.unique().count(), 300);
    }
}

/// These stall at the usual patience, so the proofs and the local search take part.
#[test]
fn boards_at_the_edge_of_having_a_solution_agree_in_every_method() {
    let mut totals = Vec::new();
    for seed in 0..8 {
        let board = sparse(40, 7, seed);
        let in_order = board.solutions_in(Order::Lexicographic).collect_vec();
        assert!(in_order.iter().all(|solution| solves(&board, solution)));
        check_all_ways(&board, &in_order, seed);
        totals.push(in_order.len());
    }
    assert!(totals.contains(&0) && totals.iter().any(|&total| total > 1), "{totals:?}");
}
