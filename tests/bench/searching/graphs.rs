//! `skip_seen` under a `max_depth` that is never reached, beside the same search without one.

use std::hint::black_box;

use queens::search::{best_first, depth_first};

use crate::measure::{race, report_speedup};

const SIDE: u32 = 100;
const CELLS: usize = (SIDE * SIDE) as usize;

type Cell = (u32, u32);

fn neighbours(&(row, column): &Cell) -> impl Iterator<Item = Cell> + use<> {
    let (above, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
    let beside = [(row, column + 1), (row + 1, column), (row, left), (above, column)];
    beside.into_iter().filter(|&(row, column)| row < SIDE && column < SIDE)
}

/// Roads get cheaper further down, so the cheapest path to a cell is seldom the shortest.
fn drives(&(cell, cost): &(Cell, u32)) -> impl Iterator<Item = (Cell, u32)> + use<> {
    neighbours(&cell).map(move |next| (next, cost + (SIDE - next.0).pow(2)))
}

pub fn run() {
    let cells = || depth_first((0, 0), neighbours, |_| true).skip_seen();
    let times =
        race([&mut || assert_eq!(cells().max_depth(black_box(CELLS)).count(), CELLS), &mut || {
            assert_eq!(cells().count(), CELLS)
        }]);
    report_speedup("depth_first on a grid, max_depth never reached", times, "no max_depth", 0.5);

    let cells = || {
        best_first(((0, 0), 0), drives, |_| true, |&(_, cost)| cost)
            .skip_seen_by_key(|&(cell, _)| cell)
    };
    let times =
        race([&mut || assert_eq!(cells().max_depth(black_box(CELLS)).count(), CELLS), &mut || {
            assert_eq!(cells().count(), CELLS)
        }]);
    report_speedup("best_first on a grid, max_depth never reached", times, "no max_depth", 0.5);
}
