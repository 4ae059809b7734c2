//! `pairwise`, beside push and pop by hand with the same rules.

use std::hint::black_box;
use std::ops::ControlFlow;

use itertools::Itertools;
use queens::search::pairwise;

use super::backtracking::amazons::are_at_peace;
use super::backtracking::{AMAZONS_OF_14, count_by_push_and_pop, fits, push_and_pop};
use crate::common::random_graph;
use crate::measure::{Unit, race, report_figure, report_speedup, time, time_once};

const AMAZONS_OF_15: usize = 32_516;

/// A piece in each row of a board, by a `rule` on the rows and the columns between two.
macro_rules! pieces {
    ($n:expr, $rule:expr) => {
        pairwise(vec![0..black_box::<usize>($n); $n], move |(row, column), (other_row, other)| {
            $rule(other_row - row, column.abs_diff(*other))
        })
    };
}

pub fn run(unit: Unit) {
    all("all amazons at n = 14", 14, are_at_peace, AMAZONS_OF_14, 12.0);
    all("all amazons at n = 15", 15, are_at_peace, AMAZONS_OF_15, 12.0);
    let on_a_torus = |down, across| across != 0 && across != down && across + down != 13;
    all("all queens on a torus at n = 13", 13, on_a_torus, 4524, 50.0);

    let first_amazons = |n| {
        let columns = pieces!(n, are_at_peace).next().unwrap();
        assert!((0..n).all(|row| fits(&columns[..row], columns[row], are_at_peace)));
    };
    let by_hand = &mut || {
        assert!(push_and_pop(black_box(28), are_at_peace, |_| ControlFlow::Break(())).is_break())
    };
    let times = race([&mut || first_amazons(28), by_hand]);
    report_speedup("pairwise, the first amazons at n = 28", times, "push and pop", 100.0);
    for n in [40, 50, 60] {
        unit.report(
            &format!("pairwise, the first amazons at n = {n}"),
            time(|| first_amazons(n)),
            0.01,
        );
    }

    let seconds = time(|| assert_eq!(queen_graph_colouring(black_box(8)), None));
    unit.report("pairwise, the 8 x 8 queen graph has no 8-colouring", seconds, 0.025);

    let graphs = (0..10).map(|seed| random_graph(300, 12, seed));
    let colour = |is_edge: Vec<Vec<bool>>| {
        let agree = |(a, x): (usize, &u8), (b, y): (usize, &u8)| x != y || !is_edge[a][b];
        time_once(|| assert!(pairwise(vec![0..5; 300], agree).next().is_some()))
    };
    let worst = graphs.map(colour).fold(0.0, f64::max);
    report_figure("pairwise, 5 colours for 300 vertices of degree 12", worst, "worst of 10");

    #[cfg(feature = "rayon")]
    super::threads::report_two_threads(
        "pairwise, all amazons at n = 15",
        || pieces!(15, are_at_peace),
        AMAZONS_OF_15,
    );
}

fn all(
    work: &str,
    n: usize,
    rule: impl Fn(usize, usize) -> bool + Copy,
    total: usize,
    target: f64,
) {
    let times = race([
        &mut || assert_eq!(pieces!(n, rule).map(black_box).fold(0, |count, _| count + 1), total),
        &mut || assert_eq!(count_by_push_and_pop(black_box(n), rule), total),
    ]);
    report_speedup(&format!("pairwise, {work}"), times, "push and pop", target);
}

/// `n` colours for the squares of a board, such that no two of a colour are a queen's move apart.
/// The first row has all the colours, so their order there is fixed.
fn queen_graph_colouring(n: usize) -> Option<Vec<usize>> {
    let squares = (0..n).cartesian_product(0..n).collect_vec();
    let domains =
        squares.iter().map(|&(row, column)| if row == 0 { column..column + 1 } else { 0..n });
    let mut colourings = pairwise(domains, |(a, colour), (b, other)| {
        let (down, across) =
            (squares[a].0.abs_diff(squares[b].0), squares[a].1.abs_diff(squares[b].1));
        colour != other || (down != 0 && across != 0 && down != across)
    });
    colourings.next()
}
