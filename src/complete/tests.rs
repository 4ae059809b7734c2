//! Each method against the plain recursion, on every vector level and at every patience.

use std::collections::HashMap;
use std::hash::Hash;

use itertools::{Itertools, iproduct};

use super::estimate::{has_countless_fillings, may_get_countless_fillings};
use super::permutation::Permutation;
use super::position::Position;
use super::position::columns_of;
use super::repair::Repair;
use super::survey::Survey;
use super::walk::{Walks, refill, stir};
use super::{First, Seeded, Unordered};
use crate::cases::{cases, solutions};
use crate::support::random::Rng;
use crate::support::step::Step;
use crate::support::tuning::Tuning;
use crate::{Board, Solution};

#[test]
fn the_first_solution_is_one_of_all_and_none_means_none() {
    for ((board, expected), tuning, seed) in iproduct!(&cases(10), Tuning::variants(), 0..4) {
        let search = if seed == 3 { First::shuffled } else { First::new };
        let first = search(board, Rng::new(seed), tuning).find_map(Step::found);
        let is_right = first.map_or(expected.is_empty(), |full| {
            expected.contains(&columns_of(board, &full.queens))
        });
        assert!(is_right, "seed {seed}, {tuning:?}\n{board}");
    }
}

#[test]
fn every_order_lists_the_same_set() {
    for ((board, expected), (tuning, seed)) in
        iproduct!(&cases(9), Tuning::variants().into_iter().zip(0..))
    {
        let seeded = solutions(Seeded::new(board, seed, tuning), Seeded::columns);
        assert_eq!(seeded.sorted().collect_vec(), *expected, "seed {seed}, {tuning:?}\n{board}");
        let unordered = solutions(Unordered::new(board, tuning), Unordered::columns);
        assert_eq!(unordered.sorted().collect_vec(), *expected, "{tuning:?}\n{board}");
    }
}

/// With tiny steps nearly every subproblem is hard, so the stream recurses deeply.
#[test]
fn a_seeded_stream_finds_its_place_again_from_any_solution() {
    for ((board, _), step) in iproduct!(&cases(8), [1, 200, Tuning::USUAL_STEP]) {
        let tuning = Tuning { step, ..Tuning::default() };
        let all = solutions(Seeded::new(board, step, tuning), Seeded::columns).collect_vec();
        for (index, last) in all.iter().enumerate() {
            let resumed =
                Seeded::after(board, step, &Solution::trusted(&last[..]), tuning).unwrap();
            itertools::assert_equal(
                solutions(resumed, Seeded::columns).take(5),
                all[index + 1..].iter().take(5).cloned(),
            );
        }
    }
}

#[test]
fn a_seed_gives_the_same_stream_on_every_level() {
    let mut rng = Rng::new(1);
    let sparse = Board::new(70)
        .with_blocked(iproduct!(0..70, 0..70).filter(|_| rng.below(70) >= 13))
        .unwrap();
    for board in [Board::new(70), sparse] {
        let stream = |level| Seeded::new(&board, 5, Tuning { level, step: 5000 });
        let list = |level| solutions(stream(level), Seeded::columns).take(100).collect_vec();
        assert!(Tuning::levels().into_iter().map(list).all_equal());
    }
}

#[test]
fn repair_takes_a_few_probes_a_row() {
    for n in [10_000, 100_000] {
        let mut repair = Repair::new(Position::new(&Board::new(n), &[]));
        repair.run(4 * n as u64, &mut Rng::new(1));
        assert!(repair.is_done(), "n = {n}");
    }
}

/// The boards are several words wide, so that the windows on the diagonals cross words.
#[test]
fn a_survey_encodes_just_the_free_squares_of_the_tight_lines() {
    let mut rng = Rng::new(1);
    for (n, tightness) in iproduct!([63, 64, 65, 130, 200], [12, 16, 20, 200]) {
        let solution = crate::queens(n).next().unwrap();
        let board = Board::new(n)
            .with_queens(solution.iter().copied().enumerate().filter(|_| rng.below(n) >= 60))
            .unwrap();
        let squares = iproduct!(0..n, 0..n);
        let board = board
            .with_blocked(
                squares
                    .clone()
                    .filter(|&(row, column)| solution[row] != column && rng.below(4) == 0),
            )
            .unwrap();
        let free = squares.filter(|&(row, column)| board.is_valid_move(row, column)).collect_vec();
        let (rows, columns) =
            (free.iter().counts_by(|free| free.0), free.iter().counts_by(|free| free.1));
        let tight = free.iter().filter(|(row, column)| rows[row].min(columns[column]) <= tightness);

        let mut survey = Survey::new(&board, tightness);
        let encoding = std::iter::repeat_with(|| survey.step(100))
            .find_map(Step::found)
            .unwrap()
            .finish(|_| {});
        let choices = 0..encoding.start().problem.choices() as u32;
        let squares = choices.map(|choice| encoding.square(choice).pair());
        itertools::assert_equal(squares.sorted(), tight.copied());
    }
}

#[test]
fn the_estimate_of_the_fillings_follows_the_free_squares() {
    let estimates = |board: Board| {
        let position = Position::new(&board, &[]);
        [has_countless_fillings(&position), may_get_countless_fillings(&position)]
    };
    // (n / 7)ⁿ passes 2⁵⁰ at about n = 26.
    assert_eq!(estimates(Board::new(25)), [false, false]);
    assert_eq!(estimates(Board::new(27)), [true, true]);
    assert_eq!(estimates(blocking(60, |row, _| row == 59)), [false, true]);
    assert_eq!(estimates(blocking(60, |row, column| row >= 30 && column != row)), [false, true]);
}

fn blocking(n: usize, is_blocked: impl Fn(usize, usize) -> bool) -> Board {
    let squares = iproduct!(0..n, 0..n).filter(|&(row, column)| is_blocked(row, column));
    Board::new(n).with_blocked(squares).unwrap()
}

/// Asserts that Pearson's chi-square of `tallies`, against shares in proportion to `weights`, is
/// within four standard deviations of its mean.
fn assert_shares<K: Hash + Eq>(tallies: &HashMap<K, usize>, weights: &HashMap<K, usize>) {
    assert!(tallies.keys().all(|key| weights.contains_key(key)));
    let scale = tallies.values().sum::<usize>() as f64 / weights.values().sum::<usize>() as f64;
    let term = |(key, &weight)| {
        let expected = weight as f64 * scale;
        (*tallies.get(key).unwrap_or(&0) as f64 - expected).powi(2) / expected
    };
    let (chi_square, freedom) = (weights.iter().map(term).sum::<f64>(), weights.len() as f64 - 1.0);
    assert!(
        (chi_square - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(),
        "{chi_square} for {freedom}"
    );
}

fn walks(board: &Board) -> impl Iterator<Item = Vec<usize>> {
    let solutions = Walks::new(board, 1).filter_map(Step::found);
    solutions.inspect(|columns| {
        board.check_solved_by(&Solution::try_from(columns.clone()).unwrap()).unwrap()
    })
}

/// The law that the walks rest on, tested far more sharply than whole walks could be in the time.
#[test]
fn at_a_tolerance_of_a_half_each_fault_halves_the_share_of_a_permutation() {
    // The columns that some rows are confined to. The first three of the second board form a cycle.
    let confine = |n, lists: &[(usize, &[usize])]| {
        blocking(n, |row, column| {
            lists.iter().any(|list| list.0 == row && !list.1.contains(&column))
        })
    };
    let cycle = confine(6, &[(0, &[1, 3]), (1, &[3, 5]), (2, &[5, 1])]);
    let transposed = Board::new(6).with_blocked(cycle.blocked().map(|(row, column)| (column, row)));
    let with_queen = confine(6, &[(0, &[1, 2])]).add_queen(5, 4);
    for board in [Board::new(5), cycle.clone(), transposed.unwrap(), with_queen.unwrap()] {
        let n = board.size();
        let faults = |columns: &[usize]| {
            let queens = || columns.iter().copied().enumerate();
            let is_stray = |&(row, column): &(usize, usize)| {
                !board.is_valid_move(row, column) && !board.queens().contains(&(row, column))
            };
            let is_conflict = |[a, b]: &[(usize, usize); 2]| b.0 - a.0 == a.1.abs_diff(b.1);
            [
                queens().array_combinations().filter(is_conflict).count(),
                queens().filter(is_stray).count(),
            ]
        };
        let mut survey = Survey::new(&board, 3);
        while survey.measure(100).is_some() {}
        let mut queens = Permutation::new(board.solutions().next().unwrap().to_vec());
        let mut rng = Rng::new(1);
        let draw = || {
            // Enough for the draws to be about independent.
            (0..12).for_each(|_| _ = stir(&mut queens, &survey, u64::MAX / 2, &mut rng));
            (queens.columns.clone(), queens.faults() as usize)
        };
        let tallies = std::iter::repeat_with(draw).take(10_000).counts();
        assert!(
            tallies.keys().all(|(columns, count)| faults(columns).iter().sum::<usize>() == *count)
        );

        // Which strays can be reached depends on the tight lines, but all the others can be.
        let is_reachable = |key: &(Vec<usize>, usize)| {
            let has_own_queens = board.queens().all(|(row, column)| key.0[row] == column);
            has_own_queens && faults(&key.0)[1] == 0 || tallies.contains_key(key)
        };
        let all =
            (0..n).permutations(n).map(|columns| (columns.clone(), faults(&columns).iter().sum()));
        let weights = all.filter(is_reachable).map(|key| (key.clone(), (1 << 16) >> key.1));
        // The rare ones are tallied together.
        let pool = |counts: &mut dyn Iterator<Item = ((Vec<usize>, usize), usize)>| {
            counts
                .map(|(key, count)| ((key.1 <= 5).then_some(key), count))
                .into_grouping_map()
                .sum()
        };
        assert_shares(&pool(&mut tallies.clone().into_iter()), &pool(&mut { weights }));
    }
}

#[test]
fn swaps_stop_crowding_a_diagonal_before_its_count_overflows() {
    const N: usize = 400;
    let board = Position::new(&Board::new(N), &[]);
    let mut queens = Permutation::new(crate::queens(N).next().unwrap().to_vec());
    for row in 0..N {
        queens.try_swap([row as u32, queens.rows[row]], None, &board, || true);
    }
    let squares = || queens.columns.iter().copied().enumerate();
    assert!((200..256).contains(&squares().filter(|(row, column)| row == column).count()));
    let pairs = squares().array_combinations().filter(|[a, b]| b.0 - a.0 == a.1.abs_diff(b.1));
    assert_eq!(queens.faults(), pairs.count() as u64);
}

/// To pick among the ways found so far would favour those that the search finds first.
#[test]
fn a_refill_with_too_many_ways_moves_no_queen() {
    let (board, solution) = (Board::new(10), crate::queens(10).next().unwrap());
    let mut queens = Permutation::new(solution.to_vec());
    assert_eq!(refill(&board, &mut queens, 10, &mut Rng::new(1)), None);
    assert_eq!(queens.columns, *solution);
}

#[test]
fn refills_lead_to_each_solution_equally_often() {
    for (board, lifted) in [(Board::new(7), 6), (Board::new(10).add_queen(2, 3).unwrap(), 8)] {
        let all = board.solutions().map(|solution| solution.to_vec()).counts();
        let mut queens = Permutation::new(board.solutions().next().unwrap().to_vec());
        let mut rng = Rng::new(1);
        let draw = || {
            (0..4).for_each(|_| _ = refill(&board, &mut queens, lifted, &mut rng));
            queens.columns.clone()
        };
        assert_shares(&std::iter::repeat_with(draw).take(20 * all.len()).counts(), &all);
    }
}

#[test]
fn a_walk_ends_at_each_solution_equally_often() {
    let blocked = blocking(11, |row, column| (row * column + row) % 5 == 1);
    for board in [Board::new(8), Board::new(10).add_queen(2, 3).unwrap(), blocked] {
        let all = board.solutions().map(|solution| solution.to_vec()).counts();
        assert_shares(&walks(&board).take(5 * all.len()).counts(), &all);
    }
}

/// The tally is by the queens of two rows.
#[test]
fn a_walk_gives_each_square_its_true_share() {
    for board in [Board::new(13), blocking(15, |row, column| (row * column + row) % 7 == 1)] {
        let key = |columns: &[usize]| (columns[0] / 2, columns[6] / 2);
        let all = board.solutions().counts_by(|solution| key(&solution));
        assert_shares(&walks(&board).take(1000).counts_by(|columns| key(&columns)), &all);
    }
}

#[test]
fn a_walk_gives_each_filling_of_a_few_tight_rows_its_true_share() {
    let five_in_five = blocking(21, |row, column| row < 5 && !(1..6).contains(&column));
    // Rows 0, 2 and 4 have two fillings, which no swap between free squares leads between.
    let cycle = blocking(16, |row, column| {
        [(0, [1, 6]), (2, [6, 11]), (4, [11, 1])]
            .iter()
            .any(|list| list.0 == row && !list.1.contains(&column))
    });
    for (board, rows) in [(five_in_five, 5), (cycle, 1)] {
        let all = board.solutions().counts_by(|solution| solution[..rows].to_vec());
        assert_shares(&walks(&board).take(200).counts_by(|columns| columns[..rows].to_vec()), &all);
    }
}
