//! An independent checker, boards to try things on, and the command line.

#![allow(dead_code, reason = "each test crate uses a part")]

pub mod covers;

use std::collections::HashSet;
use std::path::PathBuf;
use std::process::Command;

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use queens::{Board, Order, Solution, recursive};

/// Whether `columns` completes `board`, by none of the crate's own rules.
pub fn solves(board: &Board, columns: &[usize]) -> bool {
    let n = board.size();
    let is_peaceful = |line: &dyn Fn(usize, usize) -> usize| {
        let mut is_taken = vec![false; 2 * n];
        let mut lines = columns.iter().enumerate().map(|(row, &column)| line(row, column));
        lines.all(|line| !std::mem::replace(&mut is_taken[line], true))
    };
    columns.len() == n
        && columns.iter().all(|&column| column < n)
        && is_peaceful(&|_, column| column)
        && is_peaceful(&|row, column| row + column)
        && is_peaceful(&|row, column| n + row - column)
        && board.queens().all(|(row, column)| columns[row] == column)
        && board.blocked().all(|(row, column)| columns[row] != column)
}

/// The completions of a small board, by filtering the plain recursion.
pub fn completions(board: &Board) -> Vec<Solution> {
    recursive(board.size()).filter(|solution| solves(board, solution)).collect()
}

/// A board with `queens` of the queens of a random solution.
pub fn from_a_solution(n: usize, queens: usize, seed: u64) -> Board {
    let solution = Board::new(n).solutions_in(Order::Seeded(seed + 1000)).next().unwrap();
    let mut squares = solution.into_iter().enumerate().collect_vec();
    Rng::with_seed(seed).shuffle(&mut squares);
    Board::new(n).with_queens(squares.into_iter().take(queens)).unwrap()
}

/// A board with up to `queens` queens, each dropped on a random free square. It may have no solution.
pub fn at_random(n: usize, queens: usize, seed: u64) -> Board {
    let mut rng = Rng::with_seed(seed);
    let (mut rows, mut columns) = ((0..n).collect_vec(), (0..n).collect_vec());
    let (mut falling, mut rising, mut placed) = (HashSet::new(), HashSet::new(), Vec::new());
    for _ in 0..100 * n {
        if placed.len() == queens || rows.is_empty() {
            break;
        }
        let (i, j) = (rng.usize(..rows.len()), rng.usize(..rows.len()));
        let (row, column) = (rows[i], columns[j]);
        if !falling.contains(&(n + row - column)) && rising.insert(row + column) {
            falling.insert(n + row - column);
            placed.push((rows.swap_remove(i), columns.swap_remove(j)));
        }
    }
    Board::new(n).with_queens(placed).unwrap()
}

/// `board` with the squares that `is_blocked` picks blocked, but for those under a queen.
pub fn blocking(board: &Board, mut is_blocked: impl FnMut(usize, usize) -> bool) -> Board {
    let queens: HashSet<_> = board.queens().collect();
    let squares = iproduct!(0..board.size(), 0..board.size());
    let picked = squares.filter(|&(row, column)| is_blocked(row, column));
    board.with_blocked(picked.filter(|square| !queens.contains(square))).unwrap()
}

/// A board of up to `max_size` rows with a few queens and blocks, or none.
pub fn small_board(max_size: usize, seed: u64) -> Board {
    let mut rng = Rng::with_seed(seed);
    let (n, percent) = (rng.usize(0..=max_size), [0, 0, 5, 15, 30][rng.usize(..5)]);
    blocking(&at_random(n, rng.usize(0..=n / 3), seed), |_, _| rng.u32(..100) < percent)
}

/// Boards with no solution, whose trouble lies in lines that a search reaches late.
pub fn hopeless(n: usize) -> [Board; 3] {
    let block = |squares: Vec<_>| Board::new(n).with_blocked(squares).unwrap();
    let others = (0..n).filter(|&column| column != 1 && column != n - 2);
    [
        block((0..n).map(|column| (n - 1, column)).collect()),
        block((0..n).map(|row| (row, n - 1)).collect()),
        block(iproduct!([n - 5, n - 3, n - 1], others).collect()),
    ]
}

/// Builds the example `queens`. Cargo gives tests the path of a binary, but not of an example.
pub fn build_command_line(profile: &str) -> PathBuf {
    // The same features as this build, so that the library is not built again.
    let features =
        [cfg!(feature = "rayon").then_some("rayon"), cfg!(feature = "serde").then_some("serde")];
    let build = Command::new(env!("CARGO"))
        .args(["build", "--example=queens", "--message-format=json", "--profile", profile])
        .args(["--features", &features.iter().flatten().join(",")])
        .output()
        .unwrap();
    let messages =
        serde_json::Deserializer::from_slice(&build.stdout).into_iter::<serde_json::Value>();
    let path =
        messages.flatten().find_map(|message| message["executable"].as_str().map(PathBuf::from));
    path.unwrap_or_else(|| panic!("{}", String::from_utf8_lossy(&build.stderr)))
}

/// So many rows confined to one column fewer, and the same with rows and columns swapped.
pub fn confined(n: usize, lines: usize) -> [Board; 2] {
    let is_blocked = |line: usize, other: usize| line < lines && other >= lines - 1;
    let empty = Board::new(n);
    [blocking(&empty, is_blocked), blocking(&empty, |row, column| is_blocked(column, row))]
}

/// So many top rows confined to as many middle columns, and the same with rows and columns swapped.
pub fn confined_to_the_middle(n: usize, lines: usize) -> [Board; 2] {
    let middle = (n - lines) / 2..(n + lines) / 2;
    let is_blocked = |line: usize, other: usize| line < lines && !middle.contains(&other);
    let empty = Board::new(n);
    [blocking(&empty, is_blocked), blocking(&empty, |row, column| is_blocked(column, row))]
}

/// The most standard deviations by which the tally of a square in `samples` differs from that of its
/// image, under the mirror, flip, transpose or half turn. One at least must leave `board` as it is.
pub fn worst_asymmetry(board: &Board, samples: &[Solution]) -> f64 {
    let last = board.size() - 1;
    let images = |(row, column): (usize, usize)| {
        [(row, last - column), (last - row, column), (column, row), (last - row, last - column)]
    };
    let (blocked, queens): (HashSet<_>, HashSet<_>) =
        (board.blocked().collect(), board.queens().collect());
    let keeps_board = |&symmetry: &usize| {
        [&blocked, &queens]
            .iter()
            .all(|set| set.iter().all(|&square| set.contains(&images(square)[symmetry])))
    };
    let tallies = samples.iter().flat_map(|solution| solution.iter().copied().enumerate()).counts();
    let gaps =
        iproduct!((0..4).filter(keeps_board), &tallies).map(|(symmetry, (&square, &tally))| {
            let other = tallies.get(&images(square)[symmetry]).copied().unwrap_or(0);
            tally.abs_diff(other) as f64 / ((tally + other) as f64).sqrt()
        });
    gaps.reduce(f64::max).expect("the board has a symmetry")
}

/// A board on which each square is free by chance, with `free` to a row on average.
pub fn sparse(n: usize, free: u32, seed: u64) -> Board {
    let mut rng = Rng::with_seed(seed);
    blocking(&Board::new(n), |_, _| rng.u32(..n as u32) >= free)
}

/// A board on which all squares but one solution's are blocked.
pub fn rigid(n: usize) -> Board {
    let solution = queens::queens(n).next().unwrap();
    blocking(&Board::new(n), |row, column| solution[row] != column)
}

/// A board with a queen on (r, 2r) in each of the top `rows` rows.
pub fn stairs(n: usize, rows: usize) -> Board {
    Board::new(n).with_queens((0..rows).map(|row| (row, 2 * row))).unwrap()
}

/// Whether two vertices are joined, the lower first. A vertex has `degree` neighbours on average.
pub fn random_graph(vertices: usize, degree: u32, seed: u64) -> Vec<Vec<bool>> {
    let mut rng = Rng::with_seed(seed);
    let mut row = |a| (0..vertices).map(|b| a < b && rng.u32(..vertices as u32) < degree).collect();
    (0..vertices).map(&mut row).collect()
}

/// OEIS A000170 and A002562, from n = 0: the solutions, and their classes under symmetry.
pub const TOTALS: [u128; 21] = [
    1,
    1,
    0,
    0,
    2,
    10,
    4,
    40,
    92,
    352,
    724,
    2680,
    14_200,
    73_712,
    365_596,
    2_279_184,
    14_772_512,
    95_815_104,
    666_090_624,
    4_968_057_848,
    39_029_188_884,
];
pub const CLASSES: [usize; 17] =
    [1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45_752, 285_053, 1_846_955];
