//! Random solutions are fair. The seeds are fixed, so each test's outcome is too.

use crate::common::{
    TOTALS, blocking, confined_to_the_middle, from_a_solution, hopeless, rigid, solves, sparse,
    worst_asymmetry,
};
use itertools::{Itertools, iproduct};
use queens::{Board, Order};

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

/// So many draws of so few solutions that one too many or too few in a pick would show.
#[test]
fn a_pick_favours_neither_end_of_the_list() {
    for n in [4, 5, 6] {
        let (board, total) = (Board::new(n), TOTALS[n] as usize);
        let counts = board.samples(1).take(1000 * total).counts();
        assert_eq!(counts.len(), total);
        assert!(counts.values().all(|count| count.abs_diff(1000) < 120), "{counts:?}");
    }
}

fn assert_symmetric(board: &Board, draws: usize) {
    let samples = board.samples(1).take(draws).collect_vec();
    assert!(samples.iter().all(|solution| solves(board, solution)));
    assert!(samples.iter().all_unique(), "they should not come from a short list");
    let gap = worst_asymmetry(board, &samples);
    assert!(gap < 4.5, "{gap} standard deviations\n{board}");
}

#[test]
fn confined_rows_and_columns_fill_symmetrically() {
    let [rows, columns] = confined_to_the_middle(40, 4);
    assert_symmetric(&rows, 60);
    assert_symmetric(&columns, 60);
    assert_symmetric(
        &blocking(&Board::new(150), |row, column| row == 0 && ![15, 134].contains(&column)),
        40,
    );
}

#[test]
fn eight_confined_rows_take_many_of_their_92_patterns() {
    let [board, _] = confined_to_the_middle(50, 8);
    // Fair draws show 44, give or take 3.
    let patterns = board.samples(1).take(60).unique_by(|solution| solution[..8].to_vec()).count();
    assert!(patterns >= 35, "{patterns}");
}

#[test]
fn boards_with_a_corner_a_hole_or_crowding_queens_fill_symmetrically() {
    let empty = Board::new(40);
    assert_symmetric(&blocking(&empty, |row, column| row.max(column) < 15), 80);
    let middle = 11..29;
    assert_symmetric(
        &blocking(&empty, |row, column| middle.contains(&row) && middle.contains(&column)),
        80,
    );
    let stairs = (0..10).flat_map(|row| [(row, 2 * row + 1), (59 - row, 58 - 2 * row)]);
    assert_symmetric(&Board::new(60).with_queens(stairs).unwrap(), 80);
}

/// Annealing fails on these. The smaller is then mixed by refills, and the larger by swaps.
#[test]
fn sparse_boards_fill_symmetrically() {
    let [small, large] = [sparse(70, 17, 1), sparse(140, 24, 1)];
    let mirrored = |row, column: usize| !small.is_valid_move(row, column.min(69 - column));
    let transposed = |row: usize, column| !large.is_valid_move(row.min(column), row.max(column));
    assert_symmetric(&blocking(&Board::new(70), mirrored), 30);
    assert_symmetric(&blocking(&Board::new(140), transposed), 40);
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

/// The stream may change from release to release, but not from machine to machine.
#[test]
fn a_seed_gives_the_same_samples_on_every_machine() {
    let fingerprint = |n| {
        let columns = Board::new(n).samples(7).take(3).flatten();
        columns.fold(0_u64, |hash, column| hash.wrapping_mul(1_000_003) ^ column as u64)
    };
    assert_eq!([100, 300].map(fingerprint), [3205191331294527620, 4436696913302906724]);
}

#[test]
fn no_solution_starts_more_than_ten_times_its_share_of_seeded_streams() {
    for (n, &total) in (8..).zip(&TOTALS[8..=13]) {
        let (board, total) = (Board::new(n), total as usize);
        let seeds = (4 * total).max(20_000);
        let firsts =
            (0..seeds).counts_by(|seed| board.solutions_in(Order::Seeded(seed as u64)).next());
        assert!(firsts.values().all(|&count| count * total <= 10 * seeds), "n = {n}");
    }
}
