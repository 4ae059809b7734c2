//! Generators and the general searches, beside bare genawaiter, recursion and pathfinding.

pub mod backtracking;
mod graphs;
#[cfg(feature = "rayon")]
mod pentominoes;
#[cfg(feature = "rayon")]
pub mod threads;

use std::hint::black_box;
use std::pin::Pin;

use genawaiter::rc::Gen;
use pathfinding::prelude::{astar, bfs_reach, dfs_reach};
use queens::generator::Generator;
use queens::{recursive, search};

use crate::measure::{drain, race, report_speedup};

#[allow(dead_code, reason = "only the puzzle's rules are used")]
#[path = "../../examples/eight_puzzle.rs"]
mod eight_puzzle;
use eight_puzzle::{Attempt, HARDEST, SOLVED, Tiles};

pub fn run() {
    generators();
    trees();
    puzzles();
    backtracking::run();
    graphs::run();
    #[cfg(feature = "rayon")]
    threads::run();
}

type Bare<T> = Gen<T, (), Pin<Box<dyn Future<Output = ()>>>>;

fn chain(levels: u32, items: u32) -> Generator<'static, u32> {
    Generator::new(async move |mut co| match levels {
        0 => co.yield_all(0..items).await,
        _ => co.yield_from(chain(levels - 1, items)).await,
    })
}

fn bare_chain(levels: u32, items: u32) -> Bare<u32> {
    Bare::new(|co| {
        Box::pin(async move {
            if levels == 0 {
                for item in 0..items {
                    co.yield_(item).await;
                }
            } else {
                for item in bare_chain(levels - 1, items) {
                    co.yield_(item).await;
                }
            }
        })
    })
}

/// The program of `recursive`, re-yielding.
fn bare_queens(n: usize, columns: Vec<usize>) -> Bare<Vec<usize>> {
    let lines = move |row: usize, column: usize| {
        let (row, column) = (row as u32, column as u32);
        [row, column, n as u32 + column - row, row + column]
    };
    let is_threatened = move |columns: &[usize], column| {
        let square = lines(columns.len(), column);
        let attacks =
            |(row, &queen)| lines(row, queen).into_iter().zip(square).any(|(a, b)| a == b);
        columns.iter().enumerate().any(attacks)
    };
    Bare::new(|co| {
        Box::pin(async move {
            if columns.len() == n {
                return co.yield_(columns).await;
            }
            for column in 0..n {
                if !is_threatened(&columns, column) {
                    for solution in bare_queens(n, [&columns[..], &[column]].concat()) {
                        co.yield_(solution).await;
                    }
                }
            }
        })
    })
}

fn generators() {
    const ITEMS: u32 = 2_000_000;
    let [deep, shallow, bare] =
        race([&mut || drain(chain(1000, ITEMS)), &mut || drain(chain(1, ITEMS)), &mut || {
            drain(bare_chain(1000, ITEMS / 100).into_iter())
        }]);
    let work = "2,000,000 items through 1000 levels of yield_from";
    report_speedup(work, [deep, shallow], "1 level", 1.0 / 1.25);
    report_speedup(work, [deep, bare * 100.0], "re-yielding", 200.0);

    let times = race([&mut || drain(recursive(black_box(12))), &mut || {
        drain(bare_queens(black_box(12), Vec::new()).into_iter())
    }]);
    report_speedup("recursive(12)", times, "re-yielding", 1.0);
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
    report_speedup("breadth_first, the whole eight puzzle", times, "bfs_reach", 1.0);

    let ours = &mut || assert_eq!(Attempt::solve(HARDEST).unwrap().len(), 32);
    let theirs = &mut || {
        let slides = |tiles: &Tiles| tiles.slides().map(|next| (next, 1));
        let (path, _) = astar(&HARDEST, slides, Tiles::distance, |&tiles| tiles == SOLVED).unwrap();
        assert_eq!(path.len(), 32);
    };
    report_speedup("best_first, 31 moves of the eight puzzle", race([ours, theirs]), "astar", 1.0);
}
