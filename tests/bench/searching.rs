//! The general searches, beside recursion by hand and pathfinding.

pub mod backtracking;
mod graphs;
mod overheads;
pub mod pairs;
#[cfg(feature = "rayon")]
mod pentominoes;
#[cfg(feature = "rayon")]
pub mod threads;

use std::hint::black_box;

use pathfinding::prelude::{astar, bfs_reach, dfs_reach};
use queens::search;

use crate::measure::{drain, race, report_speedup};

#[allow(dead_code, reason = "only the puzzle's rules are used")]
#[path = "../../examples/eight_puzzle.rs"]
mod eight_puzzle;
use eight_puzzle::{Attempt, HARDEST, SOLVED, Tiles};

pub fn run() {
    trees();
    puzzles();
    backtracking::run();
    overheads::run();
    graphs::run();
    #[cfg(feature = "rayon")]
    threads::run();
}

fn recurse<S, I: IntoIterator<Item = S>>(
    state: S,
    next_states: &impl Fn(&S) -> I,
    is_goal: &impl Fn(&S) -> bool,
) {
    if is_goal(&state) {
        black_box(&state);
    }
    for next in next_states(&state) {
        recurse(next, next_states, is_goal);
    }
}

fn report_tree<S, I>(
    work: &str,
    start: S,
    next_states: impl Fn(&S) -> I,
    is_goal: impl Fn(&S) -> bool,
) where
    S: Clone + Eq + std::hash::Hash,
    I: IntoIterator<Item = S>,
{
    let [ours, by_hand, theirs] = race([
        &mut || drain(search::depth_first(black_box(start.clone()), &next_states, &is_goal)),
        &mut || recurse(black_box(start.clone()), &next_states, &is_goal),
        &mut || drain(dfs_reach(black_box(start.clone()), &next_states).filter(&is_goal)),
    ]);
    report_speedup(work, [ours, by_hand], "recursion", 1.0 / 1.3);
    report_speedup(work, [ours, theirs], "dfs_reach", 2.0);
}

fn trees() {
    let size = black_box(2_000_000_u64);
    let children = |&n: &u64| 3 * n + 1..(3 * n + 4).min(size);
    report_tree("depth_first, a ternary tree of integers", 0, children, |n| n % 1000 == 0);

    let n = black_box(11);
    let extend = |columns: &Vec<usize>| -> Vec<Vec<usize>> {
        let is_free = |&column: &usize| {
            let mut above = columns.iter().rev().zip(1..);
            above.all(|(&queen, distance)| queen != column && queen.abs_diff(column) != distance)
        };
        (0..n).filter(is_free).map(|column| [&columns[..], &[column]].concat()).collect()
    };
    report_tree("depth_first, 11 queens as vectors", Vec::new(), extend, |columns| {
        columns.len() == n
    });
}

fn puzzles() {
    let times = race([
        &mut || drain(search::breadth_first(HARDEST, Tiles::slides, |_| true).skip_seen()),
        &mut || drain(bfs_reach(HARDEST, Tiles::slides)),
    ]);
    report_speedup("breadth_first, the whole eight puzzle", times, "bfs_reach", 1.0 / 1.15);

    let ours = &mut || assert_eq!(Attempt::solve(HARDEST).unwrap().len(), 32);
    let theirs = &mut || {
        let slides = |tiles: &Tiles| tiles.slides().map(|next| (next, 1));
        let (path, _) = astar(&HARDEST, slides, Tiles::distance, |&tiles| tiles == SOLVED).unwrap();
        assert_eq!(path.len(), 32);
    };
    report_speedup(
        "best_first, 31 moves of the eight puzzle",
        race([ours, theirs]),
        "astar",
        1.0 / 1.15,
    );
}
