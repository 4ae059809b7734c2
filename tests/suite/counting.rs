//! Totals, jobs, symmetry classes and threads.

use crate::common::{CLASSES, TOTALS, solves};
use itertools::Itertools;
use queens::{Board, Solution, fundamental, queens, recursive};

#[test]
fn totals_and_classes_are_the_published_ones() {
    for (n, total) in TOTALS.into_iter().enumerate().take(17) {
        assert_eq!(queens(n).count() as u128, total, "n = {n}");
    }
    for (n, classes) in CLASSES.into_iter().enumerate() {
        assert_eq!(fundamental(n).count(), classes, "n = {n}");
    }
    for (n, classes) in CLASSES.into_iter().enumerate().take(15) {
        assert_eq!(fundamental(n).collect_vec().len(), classes, "n = {n}");
    }
}

#[test]
fn shares_add_up() {
    let with_queen = Board::new(14).add_queen(5, 5).unwrap().with_blocked([(0, 1)]).unwrap();
    let listed = with_queen.solutions().collect_vec().len() as u128;
    let empty = [0, 3, 8, 12, 13, 14].map(|n| (Board::new(n), TOTALS[n]));
    for (board, total) in empty.into_iter().chain([(with_queen, listed)]) {
        for k in [1, 2, 7, 16] {
            let share =
                |i| board.count_jobs().skip(i).step_by(k).map(|job| job.run()).sum::<u128>();
            assert_eq!((0..k).map(share).sum::<u128>(), total, "k = {k}\n{board}");
        }
    }
}

#[test]
fn jobs_of_any_size_are_listed_and_skipped_at_once() {
    for n in (20..=33).chain([65, 1000, 1_000_000]) {
        let mut jobs = Board::new(n).count_jobs();
        let len = jobs.len();
        assert!((16..=i32::MAX as usize).contains(&len), "n = {n}");
        assert!(jobs.nth(len - 1).is_some() && jobs.next().is_none());
    }
}

/// The images by turning and mirroring, one step at a time.
fn images(solution: &Solution) -> Vec<Vec<usize>> {
    let n = solution.len();
    let turn = |columns: &Vec<usize>| {
        (0..n).map(|row| columns.iter().rev().position(|&c| c == row).unwrap()).collect()
    };
    let mirror = |columns: &[usize]| columns.iter().map(|column| n - 1 - column).collect_vec();
    let turns = itertools::iterate(solution.to_vec(), turn).take(4);
    turns.flat_map(|turned| [mirror(&turned), turned]).sorted().dedup().collect()
}

#[test]
fn symmetries_are_the_distinct_images() {
    for solution in (0..=9).chain([12]).flat_map(queens) {
        let images = images(&solution);
        assert_eq!(solution.symmetries().sorted().collect_vec(), images);
        assert_eq!(solution.canonical(), images[0]);
    }
    let sizes = fundamental(8).map(|solution| solution.symmetries().len()).counts();
    assert_eq!(sizes, [(8, 11), (4, 1)].into());
}

#[test]
fn fundamental_yields_the_smallest_of_each_class() {
    for n in 0..=11 {
        itertools::assert_equal(fundamental(n), recursive(n).filter(|s| *s == images(s)[0]));
    }
    for n in [20, 27] {
        itertools::assert_equal(
            fundamental(n).take(50),
            queens(n).filter(|s| *s == s.canonical()).take(50),
        );
    }
    for n in [33, 100, 10_000] {
        let smallest =
            fundamental(n).take(50).filter(|s| *s == s.canonical() && solves(&Board::new(n), s));
        assert_eq!(smallest.unique().take(50).count(), 50);
    }
}

#[cfg(feature = "rayon")]
mod threads {
    use queens::Order;
    use rayon::prelude::*;

    use super::*;

    fn check<I>(mut stream: I)
    where
        I: Iterator<Item = Solution> + IntoParallelIterator<Item = Solution> + Clone,
    {
        for _ in 0..3 {
            let expected = stream.clone().collect_vec();
            assert_eq!(stream.clone().into_par_iter().collect::<Vec<_>>(), expected);
            assert_eq!(stream.clone().into_par_iter().count(), expected.len());
            stream.nth(expected.len() / 3);
        }
    }

    #[test]
    fn a_parallel_collect_gives_the_sequential_order() {
        for threads in [1, 2, 9] {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
                for n in 0..=12 {
                    check(queens(n));
                    check(fundamental(n));
                }
                (0..60).for_each(|seed| check(crate::common::small_board(11, seed).solutions()));
                check(Board::new(9).solutions_in(Order::Seeded(1)));
                check(
                    Board::new(11)
                        .solutions_in(Order::Lexicographic)
                        .after(&queens(11).nth(999).unwrap())
                        .unwrap(),
                );
                check(crate::common::from_a_solution(40, 25, 1).solutions_in(Order::Lexicographic));
            });
        }
    }

    #[test]
    fn jobs_run_in_parallel_and_keep_their_order() {
        let mut jobs = Board::new(14).count_jobs();
        jobs.nth(2);
        let results: Vec<_> = jobs.clone().into_par_iter().map(|job| job.run()).collect();
        assert_eq!(results, jobs.map(|job| job.run()).collect_vec());
    }

    #[test]
    fn a_stream_that_could_never_be_listed_stops_early() {
        for n in [26, 32, 100] {
            // A seeded stream may keep its last queen in place for ever, so ask for what will come.
            let parity = queens(n).nth(20).unwrap()[n - 1] % 2;
            let is_match = |solution: &queens::Solution| solution[n - 1] % 2 == parity;
            assert!(queens(n).into_par_iter().find_any(is_match).is_some());
            assert_eq!(queens(n).into_par_iter().take_any(100).count(), 100);
            assert_eq!(fundamental(n).into_par_iter().take_any(10).count(), 10);
        }
        assert_eq!(queens(26).into_par_iter().find_first(|_| true), queens(26).next());
        assert_eq!(Board::new(32).count_jobs().into_par_iter().take_any(5).count(), 5);
    }
}
