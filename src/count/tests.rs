//! Jobs that come from halving a search.

use itertools::{Itertools, iproduct};

use super::halving::Part;
use crate::cases::cases;
use crate::support::tuning::Tuning;
use crate::{Board, Order};

/// With so many jobs, many parts run out of rows or squares before they are down to one.
#[test]
fn jobs_count_each_solution_once() {
    for ((board, expected), jobs, step) in iproduct!(&cases(8), [2, 16, 512], [1, 200]) {
        let whole = Part::whole(board, jobs, Tuning { step, ..Tuning::default() });
        let total: u128 = (0..jobs).map(|job| whole.count(job)).sum();
        assert_eq!(total, expected.len() as u128, "{board}");
    }
}

/// One board is swept, and the other goes to the cover search.
#[test]
fn a_job_counts_the_same_on_every_level_and_whichever_ran_before() {
    for (n, queens) in [(14, 1), (23, 7)] {
        let board = Board::new(n).with_queens((0..queens).map(|i| (5 + i, 5 + 2 * i))).unwrap();
        let whole = Part::whole(&board, 64, Tuning::default());
        let expected = (0..64).map(|job| whole.count(job)).collect_vec();
        let total = board.solutions_in(Order::Seeded(0)).fold(0, |total, _| total + 1);
        assert_eq!(expected.iter().sum::<u128>(), total);
        assert!(expected.iter().all(|&count| count < total / 10), "{expected:?}");
        for level in Tuning::levels() {
            let whole = Part::whole(&board, 64, Tuning { level, ..Tuning::default() });
            assert!((0..64).rev().all(|job| whole.count(job) == expected[job]), "{level:?}");
        }
    }
}
