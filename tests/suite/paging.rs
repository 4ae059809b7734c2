//! Pages, each begun from a solution stored as text, add up to the stream.

use crate::common::{blocking, from_a_solution, small_board, solves, sparse};
use itertools::{Itertools, iproduct};
use queens::{Board, Error, Order, Queens, Solution, queens};

const ORDERS: [Order; 3] = [Order::Lexicographic, Order::Seeded(0), Order::Seeded(9)];

/// Compares up to `pages` pages of `len` solutions with the stream itself.
fn check_pages(stream: &Queens, len: usize, pages: usize) {
    let mut whole = stream.clone();
    let mut page = stream.clone().take(len).collect_vec();
    for number in 0..pages {
        assert_eq!(page, whole.by_ref().take(len).collect_vec(), "page {number} of {stream:?}");
        let Some(last) = page.last() else { return };
        let stored = format!("{last:?}");
        page = stream.clone().after(&stored.parse().unwrap()).unwrap().take(len).collect();
    }
}

#[test]
fn pages_add_up_to_the_whole_of_a_small_board() {
    for (seed, order) in iproduct!(0..150, ORDERS) {
        check_pages(&small_board(9, seed).solutions_in(order), 1 + seed as usize % 7, usize::MAX);
    }
    for (board, order) in
        iproduct!([Board::new(11), from_a_solution(26, 11, 1), from_a_solution(70, 52, 1)], ORDERS)
    {
        check_pages(&board.solutions_in(order), 97, usize::MAX);
    }
}

#[test]
fn pages_follow_the_default_order_of_a_large_board() {
    for board in [
        Board::new(28),
        Board::new(33),
        Board::new(100),
        Board::new(20_000),
        from_a_solution(26, 9, 1),
    ] {
        check_pages(&board.solutions(), 20, 8);
    }
    check_pages(&queens(100), 30_000, 4);
}

/// These streams soon leave their first solution behind, and start from others.
#[test]
fn pages_follow_the_stream_of_a_sparse_board() {
    for board in [sparse(60, 11, 1), sparse(100, 12, 5)] {
        check_pages(&board.solutions(), 100, 6);
    }
}

#[test]
fn what_was_taken_before_makes_no_difference() {
    for order in ORDERS {
        let mut stream = Board::new(8).solutions_in(order);
        let all = stream.by_ref().collect_vec();
        let resumed = stream.after(&all[60]).unwrap().after(&all[9]).unwrap();
        assert_eq!((resumed.order(), resumed.clone().count()), (order, 82));
        assert_eq!(resumed.collect_vec(), all[10..]);
    }
}

#[test]
fn a_count_after_any_solution_is_of_what_is_left() {
    let boards =
        [Board::new(12), Board::new(11).add_queen(4, 4).unwrap(), from_a_solution(40, 24, 1)];
    for (board, order) in iproduct!(boards, &ORDERS[..2]) {
        let all = board.solutions_in(*order).collect_vec();
        for index in [0, all.len() / 5, all.len() / 2, all.len() - 1] {
            let mut rest = board.solutions_in(*order).after(&all[index]).unwrap();
            assert_eq!(rest.clone().count(), all.len() - index - 1, "{index} of {rest:?}");
            let taken = rest.by_ref().take(3).count();
            assert_eq!(rest.count(), all.len() - index - 1 - taken, "{index} of {board:?}");
        }
    }
}

#[test]
fn lexicographic_pages_lift_as_many_rows_as_it_takes() {
    // The bottom rows of this regular solution can't be filled in any other way.
    let regular = Solution::try_from((1..100).step_by(2).chain((0..100).step_by(2)).collect_vec());
    for last in [regular.unwrap(), queens(1000).next().unwrap(), queens(10_000).next().unwrap()] {
        let board = Board::new(last.len());
        let after = |last| board.solutions_in(Order::Lexicographic).after(last).unwrap();
        let page = after(&last).take(30).collect_vec();
        assert!(page.len() == 30 && page.iter().all(|solution| solves(&board, solution)));
        assert!([&last].into_iter().chain(&page).is_sorted_by(|a, b| a < b));
        assert_eq!(after(&page[9]).take(20).collect_vec(), page[10..]);
    }
}

#[test]
fn a_solution_of_another_board_is_refused() {
    let last = Solution::try_from([1, 3, 0, 2]).unwrap();
    for order in ORDERS {
        let refusal = |board: Board| board.solutions_in(order).after(&last).unwrap_err();
        assert_eq!(refusal(Board::new(5)), Error::WrongSize { solution: 4, board: 5 });
        assert_eq!(
            refusal(Board::new(4).add_queen(0, 2).unwrap()),
            Error::MissingQueen { square: (0, 2) }
        );
        assert_eq!(
            refusal(Board::new(4).with_blocked([(1, 3)]).unwrap()),
            Error::Blocked { square: (1, 3) }
        );
    }
}

#[test]
fn a_solution_that_no_stream_could_reach_is_refused() {
    for board in [Board::new(100), Board::new(30_000), sparse(150, 20, 1)] {
        let foreign = board.solutions_in(Order::Seeded(1)).next().unwrap();
        assert_eq!(board.solutions().after(&foreign).unwrap_err(), Error::TooFar);
    }
}

/// The rows with one free square must not hide that the others have countless fillings.
#[test]
fn a_solution_out_of_reach_is_refused_where_most_rows_are_forced() {
    let known = Board::new(400).samples(1).next().unwrap();
    let board = blocking(&Board::new(400), |row, column| row >= 150 && column != known[row]);
    assert_eq!(board.solutions().after(&known).unwrap_err(), Error::TooFar);
}
