//! Random solutions are fair. The seeds are fixed, so each test's outcome is too.

use crate::common::{blocking, from_a_solution, hopeless, rigid, solves, sparse};
use itertools::{Itertools, iproduct};
use queens::{Board, Order, Solution};

/// Asserts that Pearson's chi-square is within four standard deviations of its mean.
fn assert_fair(tallies: &[usize], expected: &[f64]) {
    let terms =
        tallies.iter().zip(expected).map(|(&tally, mean)| (tally as f64 - mean).powi(2) / mean);
    let (chi_square, freedom) = (terms.sum::<f64>(), tallies.len() as f64 - 1.0);
    assert!(
        (chi_square - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(),
        "{chi_square} for {freedom}"
    );
}

#[test]
fn each_solution_of_a_small_or_tight_board_is_equally_likely() {
    for board in [
        Board::new(8),
        Board::new(12),
        Board::new(13),
        from_a_solution(200, 175, 1),
        sparse(30, 8, 1),
    ] {
        let all = board.solutions().collect_vec();
        assert!(all.len() > 20, "{}", all.len());
        let counts = board.samples(1).take(10 * all.len()).counts();
        let tallies =
            all.iter().map(|solution| counts.get(solution).copied().unwrap_or(0)).collect_vec();
        assert_eq!(tallies.iter().sum::<usize>(), 10 * all.len());
        assert_fair(&tallies, &vec![10.0; all.len()]);
    }
}

/// The first samples of these come by walks. The tally is by the queens of two rows.
#[test]
fn a_walk_gives_each_square_its_true_share() {
    let blocked = blocking(&Board::new(15), |row, column| (row * column + row) % 7 == 1);
    for board in [Board::new(13), blocked] {
        const SAMPLES: usize = 1000;
        let key = |solution: Solution| (solution[0] / 2, solution[6] / 2);
        let walks = (0..).flat_map(|seed| board.samples(seed).take(10));
        let (all, drawn) = (board.solutions().counts_by(key), walks.take(SAMPLES).counts_by(key));
        let total = all.values().sum::<usize>() as f64;
        assert!(total > 70_000.0, "the listing must outlast ten walks");
        let expected =
            all.values().map(|&count| count as f64 / total * SAMPLES as f64).collect_vec();
        assert_fair(
            &all.keys().map(|key| drawn.get(key).copied().unwrap_or(0)).collect_vec(),
            &expected,
        );
    }
}

#[test]
fn the_regions_of_a_large_board_fill_symmetrically_and_samples_share_few_queens() {
    for (n, count) in [(100, 200), (1000, 20)] {
        let samples = Board::new(n).samples(1).take(count).collect_vec();
        assert!(samples.iter().all(|solution| solves(&Board::new(n), solution)));

        let queens = samples.iter().flat_map(|solution| solution.iter().enumerate());
        let regions = queens.counts_by(|(row, column)| (4 * row / n, 4 * column / n));
        for (row, column) in iproduct!(0..4, 0..4) {
            let share = regions[&(row, column)] as f64 / (n * count / 16) as f64;
            // Simkin's limit for random solutions puts more queens along the edges.
            let is_edge = [0, 3].contains(&row) != [0, 3].contains(&column);
            assert!(
                (share - if is_edge { 1.13 } else { 0.87 }).abs() < 0.08,
                "{share} at ({row}, {column})"
            );
        }

        // Two independent solutions share about one queen.
        let shared = samples
            .iter()
            .tuple_windows()
            .map(|(a, b)| a.iter().zip(b).filter(|(a, b)| a == b).count());
        assert!((count / 2..2 * count).contains(&shared.sum::<usize>()));
    }
}

#[test]
fn every_board_gives_its_own_solutions_or_none() {
    for board in [
        Board::new(0),
        Board::new(1),
        rigid(70),
        sparse(100, 15, 1),
        from_a_solution(3000, 2900, 1),
    ] {
        assert_eq!(board.samples(1).take(3).filter(|solution| solves(&board, solution)).count(), 3);
    }
    for board in [Board::new(2), Board::new(3)].into_iter().chain(hopeless(30)).chain(hopeless(300))
    {
        assert_eq!(board.samples(1).next(), None);
    }
}

#[test]
fn a_seed_repeats_and_another_differs() {
    for board in [Board::new(10), Board::new(50)] {
        let draw = |seed| board.samples(seed).take(3).collect_vec();
        assert!(draw(1) == draw(1) && draw(1) != draw(2));
    }
}

#[test]
fn no_solution_starts_more_than_ten_times_its_share_of_seeded_streams() {
    for n in 8..=13 {
        let (board, total) = (Board::new(n), crate::common::TOTALS[n] as usize);
        let seeds = (4 * total).max(20_000);
        let firsts =
            (0..seeds).counts_by(|seed| board.solutions_in(Order::Seeded(seed as u64)).next());
        assert!(firsts.values().all(|&count| count * total <= 10 * seeds), "n = {n}");
    }
}
