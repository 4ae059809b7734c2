//! Easy boards on which a stream might stall, paging, and random solutions.

use std::time::{Duration, Instant};

use itertools::{Itertools, iproduct};
use queens::{Board, Interrupted, queens};

use crate::common::{
    blocking, confined_to_the_middle, from_a_solution, hopeless, rigid, solves, sparse, stairs,
    worst_asymmetry,
};
use crate::measure::{Unit, drain, report_memory, time, time_once};

pub fn run(unit: Unit) {
    sparse_boards(unit);
    crowded_boards(unit);
    counts_by_jobs(unit);

    let mut stream = queens(100);
    let last = stream.nth(999_999).unwrap();
    let page = stream.take(100).collect_vec();
    let seconds =
        time(|| assert!(queens(100).after(&last).unwrap().take(100).eq(page.iter().cloned())));
    unit.report("after, then 100, at offset 1,000,000 of n = 100", seconds, 0.01);

    samples(unit);
}

fn samples(unit: Unit) {
    for (n, count, target) in
        [(12, 1000, 0.01), (100, 100, 0.3), (1000, 1, 0.1), (1_000_000, 1, 1.0)]
    {
        let seconds = time(|| drain(Board::new(n).samples(1).take(count)));
        unit.report(&format!("samples, {count} at n = {n}"), seconds, target);
    }

    const DRAWS: usize = 500;
    let ([four_rows, _], [eight_rows, eight_columns]) =
        (confined_to_the_middle(100, 4), confined_to_the_middle(100, 8));
    let corner = blocking(&Board::new(100), |row, column| row.max(column) < 36);
    let middle = 30..70;
    let hole =
        blocking(&Board::new(100), |row, column| middle.contains(&row) && middle.contains(&column));
    for (name, board) in [
        ("4 rows confined", four_rows),
        ("8 rows confined", eight_rows),
        ("8 columns confined", eight_columns),
        ("a corner of 36", corner),
        ("a hole of 40", hole),
    ] {
        let mut samples = Vec::new();
        let seconds = time_once(|| samples.extend(board.samples(1).take(DRAWS))) / DRAWS as f64;
        let gap = worst_asymmetry(&board, &samples);
        assert!(gap < 4.5, "{name}: a square is {gap} standard deviations from its image");
        unit.report(&format!("a sample, n = 100, {name} (worst gap {gap:.1} σ)"), seconds, 0.01);
    }

    for (n, free, target) in [(60, 12, 0.07), (200, 20, 0.05), (1000, 100, 0.07)] {
        let board = sparse(n, free, 1);
        let seconds = time_once(|| drain(board.samples(1).take(100))) / 100.0;
        unit.report(&format!("a sample, n = {n}, {free} free a row"), seconds, target);
    }
}

fn sparse_boards(unit: Unit) {
    let first_ten = |board: &Board| {
        time_once(|| {
            assert_eq!(board.solutions().take(10).filter(|s| solves(board, s)).unique().count(), 10)
        })
    };
    let boards = iproduct!([150, 200, 250, 300], [15, 17, 20], 0..2)
        .map(|(n, free, seed)| sparse(n, free, seed));
    let worst = boards.map(|board| first_ten(&board)).fold(0.0, f64::max);
    unit.report("the first 10, worst of n = 150 to 300, 15 to 20 free a row", worst, 1.0);
    let thirds = blocking(&Board::new(200), |row, column| (row + column) % 3 == 0);
    unit.report("the first 10, n = 200, every third diagonal blocked", first_ten(&thirds), 1.0);

    let board = rigid(800);
    let seconds = time(|| assert_eq!(board.solutions().take(2).count(), 1));
    unit.report("no second solution, n = 800", seconds, 0.1);
}

fn crowded_boards(unit: Unit) {
    let none = |n| {
        let board = stairs(n, n / 2);
        time(|| assert_eq!(board.solutions().next(), None))
    };
    let worst = [20_000, 50_002, 200_000].map(none).into_iter().fold(0.0, f64::max);
    unit.report("none, stairs on half, worst of n = 20,000 to 200,000", worst, 0.2);

    let mut longest = Duration::ZERO;
    report_memory("memory, stairs on 45% of n = 10,000", 256, || {
        let (start, mut last) = (Instant::now(), Instant::now());
        let result = stairs(10_000, 4500).solutions().next_until(|| {
            longest = longest.max(std::mem::replace(&mut last, Instant::now()).elapsed());
            start.elapsed() > Duration::from_secs(5)
        });
        std::assert_matches!(result, Ok(Some(_)) | Err(Interrupted));
    });
    unit.report("the longest wait for stop there", longest.as_secs_f64(), 0.02);
}

fn counts_by_jobs(unit: Unit) {
    let [last_row_blocked, ..] = hopeless(1000);
    for (work, board) in [
        ("16 open rows of n = 100,000", from_a_solution(100_000, 100_000 - 16, 0)),
        ("the last row blocked, n = 1000", last_row_blocked),
    ] {
        let total = board.solutions().fold(0, |total, _| total + 1);
        let seconds =
            time(|| assert_eq!(board.count_jobs().map(|job| job.run()).sum::<u128>(), total));
        unit.report(&format!("a count by jobs, {work}"), seconds, 0.1);
    }
}
