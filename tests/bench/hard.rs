//! The boards that stay hard, as the guide lists them. These figures have no targets.

use std::time::{Duration, Instant};

use queens::{Board, Interrupted};

use crate::common::{blocking, solves, sparse, stairs};
use crate::measure::{peak_megabytes, report_figure, time_once};

const PATIENCE: Duration = Duration::from_secs(10);

pub fn run() {
    for n in [56, 64, 72, 80] {
        report(
            &format!("7 random free squares a row, n = {n}, worst of 10"),
            (0..10).map(|seed| sparse(n, 7, seed)),
        );
    }
    let corner = |n, side| blocking(&Board::new(n), |row, column| row < side && column < side);
    report("a blocked quadrant, n = 1000", [corner(1000, 500)]);
    for side in 44..=47 {
        report(&format!("a blocked corner with sides of {side}, n = 100"), [corner(100, side)]);
    }
    for (n, side) in [(1000, 230), (1000, 250)] {
        let is_near_edge = |line: usize| line.min(n - 1 - line) < side;
        let board =
            blocking(&Board::new(n), |row, column| is_near_edge(row) && is_near_edge(column));
        report(&format!("four blocked corners with sides of {side}, n = {n}"), [board]);
    }
    let board = blocking(&Board::new(108), |row, column| row >= 47 && column < 39);
    report("a blocked corner of 61 x 39, n = 108", [board]);
    for n in [20, 22, 24] {
        let board = blocking(&Board::new(n), |row, column| row.abs_diff(column) > n / 2);
        report(&format!("the first in order within n / 2 of the diagonal, n = {n}"), [board]);
    }
    for (n, rows) in [(1000, 450), (1000, 470), (10_000, 4500)] {
        report(&format!("stairs on {rows} rows of n = {n}"), [stairs(n, rows)]);
    }
}

/// Reports the longest time to a first solution, or to the proof that there is none.
fn report(work: &str, boards: impl IntoIterator<Item = Board>) {
    let (mut seconds, mut outcome) = (0.0, "");
    let megabytes = peak_megabytes(|| {
        for board in boards {
            let (start, mut first) = (Instant::now(), Ok(None));
            let time =
                time_once(|| first = board.solutions().next_until(|| start.elapsed() > PATIENCE));
            assert!(first.iter().flatten().all(|solution| solves(&board, solution)));
            if time > seconds {
                seconds = time;
                outcome = match first {
                    Ok(Some(_)) => "solved",
                    Ok(None) => "none",
                    Err(Interrupted) => "unsettled",
                };
            }
        }
    });
    let memory = megabytes.map_or_default(|megabytes| format!(", {megabytes} MB"));
    report_figure(work, seconds, &format!("{outcome}{memory}"));
}
