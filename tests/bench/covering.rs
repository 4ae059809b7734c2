//! `exact_cover` beside the dancing links of dlx-rs, and the problems on which backtracking thrashes.

use std::hint::black_box;
use std::path::Path;

use itertools::Itertools;

use crate::common::covers::*;
use crate::measure::{Unit, race, report_overhead, report_speedup, tally, time};

pub fn run(unit: Unit, data: Option<&Path>) {
    count("pentominoes in 6 x 10", &pentominoes(6, 10), 9356, 35.0);
    count("Y pentominoes in 15 x 10", &tiling(PENTOMINOES[10], 15, 10), 8954, 35.0);
    count("Langford pairs of 12", &langford_pairs(12), 216_288, 15.0);
    count("Latin squares of 6", &latin_squares(6), 1_128_960, 10.0);
    match data {
        Some(folder) => hard_sudokus(folder),
        None => println!("the hard sudokus need `--data FOLDER`"),
    }
    let easy = (0..2000).map(|seed| random_sudoku(3, 45, seed)).collect_vec();
    take("2000 easy sudokus, two answers each", &easy, 2, 1.0);
    let regions = (0..2000).map(|seed| coloured_regions(9, seed)).collect_vec();
    take("2000 boards with regions, n = 9, the same", &regions, 2, 1.0);
    let sudokus = |side, percent| (0..10).map(move |seed| random_sudoku(side, percent, seed));
    let large = sudokus(4, 36).chain(sudokus(5, 52)).collect_vec();
    take("the first of ten sudokus of 16 x 16, ten of 25 x 25", &large, 1, 5.0);

    for (work, cover, is_solvable, target) in [
        ("no dominoes on 16 x 16 less two corners", mutilated_board(16), false, 0.05),
        ("no gift draw for 25 with a family of 13", gift_draw(25, |p| p.max(12)), false, 0.05),
        ("a gift draw for 1000 in couples", gift_draw(1000, |p| p / 2), true, 0.5),
    ] {
        let first = cover.search().next();
        assert_eq!(first.map(|first| cover.is_solved_by(&first)), is_solvable.then_some(true));
        unit.report(&format!("exact_cover, {work}"), time(|| cover.search().next()), target);
    }
    thrashing(unit);

    #[cfg(feature = "rayon")]
    {
        let cover = pentominoes(6, 10);
        let report = crate::searching::threads::report_two_threads;
        report("exact_cover, pentominoes in 6 x 10", || cover.search(), 9356);
    }
}

fn dancing_links(cover: &Cover) -> dlx_rs::Solver<usize> {
    let elements = cover.choices.iter().flatten().max().map_or(0, |last| last + 1);
    let mut solver = dlx_rs::Solver::new_optional(cover.required, elements - cover.required);
    let mut from_one = Vec::new();
    for (index, choice) in cover.choices.iter().enumerate() {
        from_one.clear();
        from_one.extend(choice.iter().map(|element| element + 1));
        solver.add_option(index, &from_one);
    }
    solver
}

/// The targets are for AVX-512. Without it they are two thirds as high.
fn on_this_machine(target: f64) -> f64 {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if fearless_simd::Level::new().as_avx512().is_some() {
        return target;
    }
    target * 2.0 / 3.0
}

fn count(work: &str, cover: &Cover, total: usize, target: f64) {
    let [counting, listing, theirs] = race([
        &mut || assert_eq!(black_box(cover).search().count(), total),
        &mut || assert_eq!(tally(black_box(cover).search()), total as u128),
        &mut || assert_eq!(dancing_links(black_box(cover)).count(), total),
    ]);
    report_speedup(&format!("count {work}"), [counting, theirs], "dlx-rs", on_this_machine(target));
    let choices = cover.search().next().map_or(0, |solution| solution.len());
    report_overhead("the same through next", [listing, counting], total, 100 + 3 * choices);
}

/// Takes up to `wanted` solutions of each problem, and returns how many that makes.
fn take(work: &str, covers: &[Cover], wanted: usize, target: f64) -> usize {
    let solutions =
        |cover: &Cover| cover.search().take(wanted).filter(|s| cover.is_solved_by(s)).count();
    let total = covers.iter().map(solutions).sum();
    let times = race([
        &mut || {
            assert_eq!(tally(covers.iter().flat_map(|c| c.search().take(wanted))), total as u128)
        },
        &mut || {
            assert_eq!(
                tally(covers.iter().flat_map(|c| dancing_links(c).take(wanted))),
                total as u128
            )
        },
    ]);
    report_speedup(work, times, "dlx-rs", on_this_machine(target).max(1.0));
    total
}

fn hard_sudokus(folder: &Path) {
    let file = folder.join("sudoku.txt");
    let text = std::fs::read_to_string(&file).unwrap_or_else(|e| panic!("{}: {e}", file.display()));
    let digits =
        |line: &str| line.chars().map(|c| Some(c.to_digit(10)? as usize - 1)).collect_vec();
    let covers = text.lines().map(|line| sudoku(&digits(line))).collect_vec();
    let work = format!("{} hard sudokus, each shown unique", covers.len());
    assert_eq!(take(&work, &covers, 2, 3.0), covers.len());
}

fn thrashing(unit: Unit) {
    for (work, pairs, wanted, total) in [
        ("no 3 colours for a path and a clique", path_and_clique(), 1, 0),
        ("the first 100 falling chains", falling_chain(60), 100, 100),
        ("no falling chain", falling_chain(29), 1, 0),
        ("ft06 within 55", job_shop(55), 1, 1),
        ("no ft06 within 54", job_shop(54), 1, 0),
    ] {
        let seconds = |numbering| {
            let tuples = || pairs.search(numbering).take(wanted);
            assert_eq!(tuples().filter(|tuple| pairs.is_solved_by(tuple)).unique().count(), total);
            time(|| tally(tuples()))
        };
        let worst = (0..5).map(seconds).fold(0.0, f64::max);
        unit.report(&format!("pairwise, {work}, worst numbering"), worst, 0.1);
    }
}
