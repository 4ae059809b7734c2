//! The first completion of a board, or the proof that there is none.

use std::path::Path;
use std::time::Instant;

use itertools::{Itertools, iproduct};
use queens::{Board, Order};

use crate::common::{at_random, blocking, confined, from_a_solution, hopeless, solves};
use crate::measure::{Unit, time};

pub fn run(unit: Unit, data: Option<&Path>) {
    match data {
        Some(folder) => public_instances(unit, folder),
        None => println!("the public instances need `--data FOLDER`"),
    }

    let crowded = |sizes: &[usize]| {
        let cases = iproduct!(sizes, [10, 30, 50, 70, 80, 85, 90, 95], 0..5);
        let pair = |(&n, percent, seed)| {
            let queens = n * percent / 100;
            [from_a_solution(n, queens, seed), at_random(n, queens, seed)]
        };
        cases.flat_map(pair).collect_vec()
    };
    let sizes = [40, 50, 70, 100, 140, 200];
    report_worst(unit, "10% to 95% placed, n = 40 to 200", &crowded(&sizes), 0.01);
    let sizes = [300, 500, 700, 1000, 1500, 2000, 3000, 5000, 10_000];
    report_worst(unit, "10% to 95% placed, n = 300 to 10,000", &crowded(&sizes), 0.1);

    let boards = [20, 22, 24, 25, 32, 33, 64, 100, 300, 1000].into_iter().flat_map(hopeless);
    report_worst(unit, "a blocked line or 3 rows in 2 columns", &boards.collect_vec(), 0.1);
    let boards = iproduct!([300, 1000], [14, 250]).flat_map(|(n, lines)| confined(n, lines));
    report_worst(unit, "14 or 250 lines confined to one fewer", &boards.collect_vec(), 0.1);
    let quadrant = |(top, left)| blocking(&Board::new(32), |r, c| (r < 16, c < 16) == (top, left));
    let boards = iproduct!([true, false], [true, false]).map(quadrant);
    report_worst(unit, "a blocked quadrant", &boards.collect_vec(), 0.1);
    report_worst(unit, "1000 queens placed", &[at_random(1_000_000, 1000, 0)], 0.1);
}

fn report_worst(unit: Unit, work: &str, boards: &[Board], target: f64) {
    let once = |board: &Board| {
        let start = Instant::now();
        let first = board.solutions().next();
        let seconds = start.elapsed().as_secs_f64();
        assert!(first.is_none_or(|solution| solves(board, &solution)));
        seconds
    };
    let times = boards.iter().map(|board| (once(board).min(once(board)), board.size()));
    let (worst, n) = times.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    unit.report(&format!("{work}, worst (n = {n})"), worst, target);
}

struct Instance {
    board: Board,
    is_solvable: bool,
}

fn public_instances(unit: Unit, folder: &Path) {
    let report = |work: &str, instances: Vec<Instance>, target| {
        let settle = |Instance { board, is_solvable }: &Instance| {
            let first = board.solutions_in(Order::Seeded(0)).next();
            assert_eq!(first.map(|solution| solves(board, &solution)), is_solvable.then_some(true));
        };
        let work = format!("{work}, all {}", instances.len());
        unit.report(&work, time(|| instances.iter().for_each(settle)), target);
    };
    for (n, target) in [(28, 0.002), (48, 0.10), (56, 0.65)] {
        let instances = read(&folder.join("blocked.txt"), n, |answer, squares| Instance {
            board: Board::new(n).with_blocked(squares).unwrap(),
            is_solvable: answer == "SAT",
        });
        report(&format!("blocked queens, n = {n}"), instances, target);
    }
    let (n, diagonals) = (21, 19);
    let instances = read(&folder.join("excluded-diagonals.txt"), n, |answers, all| Instance {
        board: blocking(&Board::new(n), |row, column| {
            let first = &all[..diagonals];
            first.contains(&(row + column, 1)) || first.contains(&(row + n - 1 - column, 0))
        }),
        is_solvable: answers.as_bytes()[diagonals - 1] == b'S',
    });
    report("19 excluded diagonals, n = 21", instances, 0.65);
}

/// Reads the lines `n id answer count pairs...` of one size.
fn read(
    file: &Path,
    n: usize,
    make: impl Fn(&str, Vec<(usize, usize)>) -> Instance,
) -> Vec<Instance> {
    let text = std::fs::read_to_string(file).unwrap_or_else(|e| panic!("{}: {e}", file.display()));
    let lines = text.lines().map(|line| line.split_whitespace().collect_vec());
    let pairs = |words: &[&str]| words.iter().map(|word| word.parse().unwrap()).tuples().collect();
    let wanted = lines.filter(|words| words.first().is_some_and(|size| size.parse() == Ok(n)));
    wanted.map(|words| make(words[2], pairs(&words[4..]))).collect()
}
