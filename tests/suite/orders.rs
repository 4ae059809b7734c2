//! Every order yields every solution exactly once.

use crate::common::{TOTALS, blocking, solves};
use itertools::Itertools;
use queens::{Board, Order, Solution, queens, recursive};

#[test]
fn the_totals_are_the_published_ones() {
    for (n, total) in TOTALS.into_iter().enumerate().take(14) {
        assert_eq!(queens(n).collect_vec().len() as u128, total, "n = {n}");
    }
    assert_eq!(queens(0).next().unwrap().len(), 0);
}

/// To n = 12 from OEIS A141843, and above that from published solver outputs.
#[test]
fn the_first_solutions_are_the_published_ones() {
    for line in [
        "0",
        "1 3 0 2",
        "0 4 7 5 2 6 1 3",
        "0 2 4 7 9 11 5 10 1 6 8 3",
        "0 2 4 1 7 10 14 6 15 13 16 3 5 8 11 9 12",
        "0 2 4 1 3 12 14 11 17 19 16 8 15 18 7 9 6 13 5 10",
        "0 2 4 1 3 8 10 12 14 18 20 23 19 24 22 5 7 9 6 13 15 17 11 16 21",
        "0 2 4 1 3 8 10 12 14 16 22 24 21 27 25 23 26 6 11 15 17 7 9 13 19 5 20 18",
        "0 2 4 1 3 8 10 12 14 5 17 23 25 29 24 30 27 31 26 28 15 18 9 7 16 11 20 6 13 22 19 21",
    ] {
        let first: Solution = line.parse().unwrap();
        assert_eq!(queens(first.len()).next(), Some(first));
    }
}

#[test]
fn queens_equals_recursive() {
    for n in 0..=11 {
        itertools::assert_equal(queens(n), recursive(n));
    }
    for n in [14, 17, 19, 21] {
        itertools::assert_equal(queens(n).take(100), recursive(n).take(100));
    }
}

/// The first `len` solutions of a board without queens, by the textbook recursion.
fn by_recursion(board: &Board, len: usize) -> Vec<Vec<usize>> {
    type Attacks = [u64; 3];
    fn extend(
        free: &[u64],
        attacks: Attacks,
        path: &mut Vec<usize>,
        visit: &mut dyn FnMut(&[usize]) -> bool,
    ) -> bool {
        let Some((row, below)) = free.split_first() else { return visit(path) };
        let mut untried = row & !(attacks[0] | attacks[1] | attacks[2]);
        while untried != 0 {
            let queen = untried.isolate_lowest_one();
            untried ^= queen;
            path.push(queen.ilog2() as usize);
            let attacks =
                [attacks[0] | queen, (attacks[1] | queen) << 1, (attacks[2] | queen) >> 1];
            if extend(below, attacks, path, visit) {
                return true;
            }
            path.pop();
        }
        false
    }
    let (mut free, mut found) = (vec![(1 << board.size()) - 1; board.size()], Vec::new());
    board.blocked().for_each(|(row, column)| free[row] ^= 1 << column);
    extend(&free, [0; 3], &mut Vec::new(), &mut |path| {
        found.push(path.to_vec());
        found.len() == len
    });
    found
}

#[test]
fn long_listings_of_large_boards_equal_the_textbook_recursion() {
    let mut rng = fastrand::Rng::with_seed(1);
    let blocked = blocking(&Board::new(19), |_, _| rng.u32(..10) == 0);
    let boards = [(Board::new(18), 30_000), (blocked, 20_000), (Board::new(21), 3000)];
    for (board, len) in boards.into_iter().chain([(Board::new(25), 300), (Board::new(29), 30)]) {
        assert!(board.solutions().take(len).eq(by_recursion(&board, len)), "{board}");
    }
}

#[test]
fn every_seed_gives_the_same_set() {
    for n in 0..=9 {
        let all = recursive(n).collect_vec();
        for seed in (0..30).chain([u64::MAX]) {
            let seeded = Board::new(n).solutions_in(Order::Seeded(seed));
            assert_eq!(seeded.sorted().collect_vec(), all, "n = {n}, seed {seed}");
        }
    }
}

#[test]
fn seeds_start_at_many_solutions() {
    let firsts = (0..200).map(|seed| Board::new(8).solutions_in(Order::Seeded(seed)).next());
    assert!(firsts.unique().count() > 46);
}

/// Here backtracking often finds the first solution, and not local search.
#[test]
fn seeds_start_at_many_solutions_of_a_sparse_board() {
    for board in [crate::common::sparse(40, 14, 1), crate::common::sparse(150, 20, 1)] {
        let firsts = (0..10).map(|seed| board.solutions_in(Order::Seeded(seed)).next().unwrap());
        assert!(firsts.unique().count() >= 8, "n = {}", board.size());
    }
}

/// The order may change from release to release, but not from machine to machine.
#[test]
fn a_seed_gives_the_same_stream_on_every_machine() {
    let fingerprint = |board: Board| {
        let columns = board.solutions_in(Order::Seeded(7)).take(200).flatten();
        columns.fold(0_u64, |hash, column| hash.wrapping_mul(1_000_003) ^ column as u64)
    };
    let mut rng = fastrand::Rng::with_seed(1);
    let sparse = crate::common::blocking(&Board::new(40), |_, _| rng.u32(..100) < 78);
    let nearly_hopeless =
        crate::common::blocking(&Board::new(32), |r, c| r < 16 && c < 16 && r + c > 5);
    let boards = [Board::new(9), Board::new(100), Board::new(5000), sparse, nearly_hopeless];
    let expected = [
        17583095950624371066,
        2466704384934730198,
        4481121987880000166,
        11345600812957140442,
        7277652649660602514,
    ];
    assert_eq!(boards.map(fingerprint), expected);
}

#[test]
fn large_boards_give_valid_distinct_solutions() {
    for n in (33..=400).chain([1000, 4097, 100_000]) {
        let solutions = queens(n).take(30).collect_vec();
        assert_eq!(solutions.iter().unique().count(), 30, "n = {n}");
        assert!(solutions.iter().all(|solution| solves(&Board::new(n), solution)), "n = {n}");
    }
    assert_eq!(queens(50).take(50_000).unique().count(), 50_000);
    assert!(solves(&Board::new(1_000_000), &queens(1_000_000).next().unwrap()));
}

#[test]
fn the_default_order_is_lexicographic_on_small_boards() {
    let with_queen = |n| Board::new(n).add_queen(0, 0).unwrap().solutions().order();
    assert_eq!([queens(32).order(), with_queen(24)], [Order::Lexicographic; 2]);
    assert_eq!([queens(33).order(), with_queen(25)], [Order::Seeded(0); 2]);
}
