//! Each method against the plain recursion, on every vector level and at every patience.

use itertools::{Itertools, iproduct};

use super::position::Position;
use super::repair::Repair;
use super::survey::Survey;
use super::{First, Samples, Seeded, Unordered, columns_of};
use crate::board::Square;
use crate::cases::{cases, solutions};
use crate::support::random::Rng;
use crate::support::step::Step;
use crate::support::tuning::Tuning;
use crate::{Board, Solution};

#[test]
fn the_first_solution_is_one_of_all_and_none_means_none() {
    for ((board, expected), tuning, seed) in iproduct!(&cases(10), Tuning::variants(), 0..3) {
        let first = First::new(board, Rng::new(seed), tuning).find_map(Step::found);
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
        let encoding =
            std::iter::repeat_with(|| survey.step(100)).find_map(Step::found).unwrap().finish(None);
        let choices = (0..encoding.start().problem.choices() as u32).collect_vec();
        itertools::assert_equal(
            encoding.squares(&choices).copied().map(Square::pair).sorted(),
            tight.copied(),
        );
    }
}

/// With no list allowed, small boards are sampled by walks, and every solution can be tallied.
#[test]
fn a_walk_ends_at_each_solution_equally_often() {
    let blocked = Board::new(11).with_blocked(
        iproduct!(0..11, 0..11).filter(|(row, column)| (row * column + row) % 5 == 1),
    );
    for board in [Board::new(8), Board::new(10).add_queen(2, 3).unwrap(), blocked.unwrap()] {
        let cells = board.count_solutions() as usize;
        let tallies = Samples::new(&board, 1, 0, Tuning::default()).take(5 * cells).counts();
        assert!(tallies.keys().all(|solution| board.check_solved_by(solution).is_ok()));
        // Pearson's chi-square, within four standard deviations of its mean.
        let chi_square = tallies.values().map(|&tally| (tally * tally) as f64 / 5.0).sum::<f64>()
            - 5.0 * cells as f64;
        assert!(
            (chi_square - cells as f64).abs() < 4.0 * (2.0 * cells as f64).sqrt(),
            "{chi_square} for {cells}\n{board}"
        );
    }
}
