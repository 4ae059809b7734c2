//! Each engine against the plain recursion, on every vector level that this machine has.

use std::task::Poll;

use fastrand::Rng;
use fearless_simd::Level;
use itertools::{Itertools, iproduct};

use super::exact::Exact;
use super::grid::Grid;
use super::head::Line;
use super::incidence::Incidence;
use super::matching::Matching;
use super::position::Position;
use super::repair::Repair;
use super::weights::Weights;
use super::{Narrow, Seeded, Wide, finish};
use crate::board::Square;
use crate::{Board, Solution, recursive};

pub fn levels() -> Vec<Level> {
    let best = Level::new();
    #[allow(unused_mut, reason = "only x86 has levels in between")]
    let mut levels = vec![Level::fallback(), best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        use fearless_simd::Simd;
        levels.extend(best.as_sse2().map(Simd::level));
        levels.extend(best.as_sse4_2().map(Simd::level));
        levels.extend(best.as_avx512().and(best.as_avx2()).map(Simd::level));
    }
    levels
}

fn list(mut step: impl FnMut(&mut Vec<usize>) -> Poll<bool>) -> impl Iterator<Item = Vec<usize>> {
    let mut columns = Vec::new();
    std::iter::from_fn(move || finish(|| step(&mut columns)).then(|| columns.clone()))
}

/// The empty board and random others of each size up to `max_size`, with their solutions.
fn cases(max_size: usize) -> Vec<(Board, Vec<Vec<usize>>)> {
    let (mut rng, mut cases) = (Rng::with_seed(1), Vec::new());
    for n in 0..=max_size {
        let all = recursive(n).collect_vec();
        for (percent, tries) in iproduct!([0, 10, 25, 40], [0, 1, 3]) {
            let mut board = Board::new(n);
            for _ in 0..tries {
                board = board.add_queen(rng.usize(0..=n), rng.usize(0..=n)).unwrap_or(board);
            }
            for square in iproduct!(0..n, 0..n).filter(|_| rng.u32(..100) < percent) {
                board = board.with_blocked([square]).unwrap_or(board);
            }
            let solutions = all.iter().filter(|solution| board.check_solved_by(solution).is_ok());
            cases.push((board.clone(), solutions.map(|solution| solution.to_vec()).collect()));
        }
    }
    cases
}

#[test]
fn the_sweep_lists_and_counts_as_the_recursion_does() {
    for ((board, expected), level) in iproduct!(&cases(11), levels()) {
        if board.is_goal() {
            continue;
        }
        let mut engine = Narrow::new(board, level);
        assert_eq!(engine.clone().count(), expected.len() as u128, "{level:?}\n{board}");
        assert_eq!(
            list(|columns| engine.step(columns)).collect_vec(),
            *expected,
            "{level:?}\n{board}"
        );
    }
}

#[test]
fn the_sweep_uses_all_32_bits_of_a_lane() {
    let solution = crate::Board::new(32).solutions_in(crate::Order::Seeded(3)).next().unwrap();
    let board = (0..32)
        .filter(|row| row % 5 < 2)
        .fold(Board::from(&solution), |board, row| board.remove_queen(row));
    let expected = crate::search::depth_first(board.clone(), Board::next_states, Board::is_goal);
    let expected = expected.map(|full| Solution::try_from(&full).unwrap()).collect_vec();
    for level in levels() {
        let mut engine = Narrow::new(&board, level);
        assert_eq!(expected, list(|columns| engine.step(columns)).collect_vec(), "{level:?}");
    }
}

#[test]
fn the_seeded_engine_lists_the_same_set() {
    let seeds = levels().into_iter().cycle().zip(0..8).collect_vec();
    for ((board, expected), &(level, seed)) in iproduct!(&cases(9), &seeds) {
        let mut engine = Seeded::new(board, seed, level);
        let listed = list(|columns| engine.step(columns)).sorted().collect_vec();
        assert_eq!(listed, *expected, "seed {seed}, {level:?}\n{board}");
    }
}

#[test]
fn a_seed_gives_the_same_stream_on_every_level() {
    let streams = levels().into_iter().map(|level| {
        let mut engine = Seeded::new(&Board::new(70), 5, level);
        list(|columns| engine.step(columns)).take(500).collect_vec()
    });
    assert!(streams.collect_vec().iter().all_equal());
}

#[test]
fn the_wide_engine_lists_and_resumes_as_the_recursion_does() {
    for ((board, expected), level) in iproduct!(cases(10), levels()) {
        let mut engine = Wide::new(&board, level);
        assert_eq!(list(|columns| engine.step(columns)).collect_vec(), expected, "{board}");
        if let [last, rest @ ..] = &expected[expected.len() / 3..] {
            let mut engine = Wide::after(&board, &Solution::trusted(&last[..]), level);
            assert_eq!(list(|columns| engine.step(columns)).collect_vec(), rest, "{board}");
        }
    }
}

#[test]
fn weights_never_refute_a_board_that_has_a_solution() {
    let mut proofs = 0;
    for (board, expected) in cases(10) {
        let mut grid = Grid::of_open_lines(&Position::new(&board, &[]), None);
        if matches!(grid.place(1, None), super::grid::Verdict::Dead) {
            continue;
        }
        let mut weights = Weights::new(Incidence::new(&grid));
        let is_refuted = finish(|| weights.step());
        assert!(!is_refuted || expected.is_empty(), "{board}");
        proofs += usize::from(is_refuted);
    }
    assert!(proofs > 0);
}

#[test]
fn a_matching_refutes_just_the_grids_that_have_no_room_for_rooks() {
    let (mut rng, mut verdicts) = (Rng::with_seed(1), Vec::new());
    for _ in 0..3000 {
        let n = rng.u32(1..=6);
        let free = iproduct!(0..n, 0..n).filter(|_| rng.u32(..n) < 2).collect_vec();
        let mut line =
            |at, has_a_square| Line { at, is_required: has_a_square && rng.u32(..5) > 0 };
        let rows = (0..n).map(|at| line(at, free.iter().any(|free| free.0 == at))).collect_vec();
        let columns = (0..n).map(|at| line(at, free.iter().any(|free| free.1 == at))).collect_vec();

        // Two optional lines may pair up without a rook.
        let fits = |(row, column): (&Line, &Line)| {
            free.contains(&(row.at, column.at)) || !(row.is_required || column.is_required)
        };
        let mut pairings = columns.iter().permutations(columns.len());
        let has_room = pairings.any(|columns| rows.iter().zip(columns).all(fits));

        let is_free = |square: Square| free.contains(&(square.row, square.column));
        let mut matching =
            Matching::new(&Incidence::new(&Grid::new(n as usize, &rows, &columns, is_free)));
        assert_eq!(finish(|| matching.step()), !has_room, "{rows:?}\n{columns:?}\n{free:?}");
        verdicts.push(has_room);
    }
    assert!(!verdicts.iter().all_equal());
}

/// Small boards side by side in a grid that is too large to save at every branch.
#[test]
fn a_grid_of_many_words_loses_nothing() {
    let n = 700;
    let solution = crate::queens(n).next().unwrap();
    let all = iproduct!(0..n, 0..n).filter(|&(row, column)| solution[row] != column);
    let mut position = Position::new(&Board::new(n), Board::from(&solution).queen_squares());
    (0..26).for_each(|step| _ = position.lift(25 * step));
    let is_open = |(row, column): (usize, usize)| {
        position.rows.contains(&(row as u32)) && position.columns().contains(&(column as u32))
    };
    let blocked = Board::new(n).with_blocked(all.filter(|&square| !is_open(square))).unwrap();
    let count = |position: &Position| {
        let mut search = Exact::new(Grid::of_open_lines(position, None), Level::new());
        std::iter::from_fn(|| finish(|| search.step().map(|queens| queens.map(drop)))).count()
    };
    assert!(count(&position) > 1);
    assert_eq!(count(&Position::new(&blocked, &[])), count(&position));
}

/// The sweep's entries stand for about as many placements in the plain recursion, or more.
#[test]
fn the_first_solution_takes_little_more_work_than_it_needs() {
    for n in [8, 12, 16, 19, 21] {
        let mut placements = 0;
        let is_goal = |board: &Board| {
            placements += 1;
            board.is_goal()
        };
        drop(crate::search::depth_first(Board::new(n), Board::next_states, is_goal).next());
        let mut engine = Narrow::new(&Board::new(n), Level::new());
        assert_eq!(engine.work(), 0);
        assert!(list(|columns| engine.step(columns)).next().is_some());
        assert!(
            engine.work() < 2 * placements + 1000,
            "n = {n}: {} for {placements}",
            engine.work()
        );
    }
}

#[test]
fn the_anchor_takes_a_few_probes_a_row() {
    for n in [10_000, 100_000] {
        let (mut repair, mut rng) =
            (Repair::new(Position::new(&Board::new(n), &[])), Rng::with_seed(1));
        while !repair.is_done() {
            repair.step(&mut rng, u64::MAX);
        }
        assert!(repair.probes < 4 * n as u64, "n = {n}: {}", repair.probes);
    }
}

/// One word wide, and yet too large to save at every branch.
#[test]
fn a_tall_grid_loses_and_invents_nothing() {
    let (n, columns) = (3000, [0, 1, 2, 3]);
    let is_free = |square: Square| square.row.is_multiple_of(500) || square.row < 3;
    let rows = (0..n).map(Line::optional).collect_vec();
    let grid = Grid::new(n as usize, &rows, &columns.map(Line::required), is_free);
    let mut search = Exact::new(grid, Level::new());
    let by_column = |queens: &[Square]| {
        queens.iter().copied().sorted_by_key(|queen| queen.column).collect_vec()
    };
    let found = std::iter::from_fn(|| finish(|| search.step().map(|queens| queens.map(by_column))));

    let free = columns.map(|column| {
        (0..n).map(move |row| Square { row, column }).filter(|&square| is_free(square))
    });
    let at_peace = |queens: &Vec<Square>| {
        queens.iter().array_combinations().all(|[a, b]| !a.attacks(*b, n as usize))
    };
    itertools::assert_equal(
        found.sorted(),
        free.into_iter().multi_cartesian_product().filter(at_peace),
    );
}
