//! Lexicographic order where the solutions are far apart.

use itertools::{Itertools, iproduct};
use queens::{Board, Order, Solution, fundamental, queens};

use crate::common::solves;
use crate::measure::{Unit, drain, race, report_speedup, time};

pub fn run(unit: Unit, is_long: bool) {
    const TOTAL: usize = 47_482;
    let board =
        Board::new(30).with_queens([0, 2, 4, 1, 3, 8, 10, 12, 14].into_iter().enumerate()).unwrap();
    let seconds = time(|| assert_eq!(board.count_solutions(), TOTAL as u128));
    unit.report("count n = 30 under nine queens", seconds, 0.8);
    let seconds = time(|| check_page(&board, board.solutions_in(Order::Lexicographic), TOTAL));
    unit.report("list them in order", seconds, 0.8);

    let seconds = time(|| check_page(&Board::new(32), queens(32).take(1000), 1000));
    unit.report("the first 1000, n = 32", seconds, 0.7);

    let firsts = |sizes: &[usize]| {
        for board in sizes.iter().map(|&n| Board::new(n)) {
            check_page(&board, board.solutions_in(Order::Lexicographic).take(1), 1);
        }
    };
    unit.report(
        "the first in order, n = 33, 34, 35 and 37",
        time(|| firsts(&[33, 34, 35, 37])),
        1.1,
    );
    if is_long {
        unit.report("the first in order, n = 36, 38 and 39", time(|| firsts(&[36, 38, 39])), 13.0);
    }

    confined_last_rows();

    let first = queens(20).next().unwrap();
    let mirrored = Solution::try_from(first.iter().map(|column| 19 - column).collect_vec()).ok();
    let [min, max, last, next] = race([
        &mut || assert_eq!(queens(20).min().as_ref(), Some(&first)),
        &mut || assert_eq!(queens(20).max(), mirrored),
        &mut || assert_eq!(queens(20).last(), mirrored),
        &mut || assert_eq!(queens(20).next().as_ref(), Some(&first)),
    ]);
    let slowest = min.max(max).max(last);
    report_speedup("the slowest of min, max and last, n = 20", [slowest, next], "next", 0.9);
    unit.report("the last of fundamental(20)", time(|| fundamental(20).last().unwrap()), 0.1);
}

/// Boards on which a search from the top row down would thrash.
fn confined_last_rows() {
    for (n, rows, columns, total) in [(18, 6, 8, 456), (20, 7, 9, 512)] {
        let board = Board::new(n).with_blocked(iproduct!(n - rows..n, columns..n)).unwrap();
        let [listed, counted, seeded] = race([
            &mut || check_page(&board, board.solutions(), total),
            &mut || assert_eq!(board.count_solutions(), total as u128),
            &mut || drain(board.solutions_in(Order::Seeded(0))),
        ]);
        let work = format!("n = {n}, the last {rows} rows in {columns} columns");
        report_speedup(&format!("all in order, {work}"), [listed, seeded], "seeded", 1.0 / 4.0);
        report_speedup(&format!("count, {work}"), [counted, seeded], "seeded", 1.0 / 1.5);
    }
}

/// Checks that `page` is `len` solutions of `board`, in order.
fn check_page(board: &Board, page: impl Iterator<Item = Solution>, len: usize) {
    let page = page.collect_vec();
    assert!(page.len() == len && page.is_sorted_by(|a, b| a < b));
    assert!(page.iter().all(|solution| solves(board, solution)));
}
