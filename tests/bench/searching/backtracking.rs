//! `tuples`, `in_place` and `branch_and_bound`, beside recursion by hand with the same tests.

use std::hint::black_box;
use std::ops::ControlFlow;

use fastrand::Rng;
use itertools::Itertools;
use queens::search;

use crate::measure::{race, report_speedup};

#[allow(dead_code, reason = "only the rules are used")]
#[path = "../../../examples/amazons.rs"]
pub mod amazons;
#[allow(dead_code, reason = "only the rules are used")]
#[path = "../../../examples/colouring.rs"]
mod colouring;
#[allow(dead_code, reason = "only the rules are used")]
#[path = "../../../examples/salesman.rs"]
mod salesman;

use colouring::Graph;
use salesman::{Map, Trip};

pub const AMAZONS_OF_14: usize = 5180;

pub fn run() {
    all_amazons();
    all_colourings();
    shortest_trip();
}

/// Whether a piece in `column` of the next row agrees with those `above`. `rule` gets the rows and
/// the columns between two pieces.
#[inline]
pub fn fits(above: &[usize], column: usize, rule: impl Fn(usize, usize) -> bool) -> bool {
    above.iter().rev().zip(1..).all(|(other, down)| rule(down, other.abs_diff(column)))
}

/// Hands `found` each way to put a piece in every row of an `n` × `n` board, until it breaks.
/// `rule` is as for [`fits`].
pub fn push_and_pop<B>(
    n: usize,
    rule: impl Fn(usize, usize) -> bool + Copy,
    mut found: impl FnMut(&[usize]) -> ControlFlow<B>,
) -> ControlFlow<B> {
    fn extend<B>(
        n: usize,
        columns: &mut Vec<usize>,
        rule: impl Fn(usize, usize) -> bool + Copy,
        found: &mut impl FnMut(&[usize]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if columns.len() == n {
            return found(columns);
        }
        for column in 0..n {
            if fits(columns, column, rule) {
                columns.push(column);
                extend(n, columns, rule, found)?;
                columns.pop();
            }
        }
        ControlFlow::Continue(())
    }
    extend(n, &mut Vec::new(), rule, &mut found)
}

/// The number of solutions that [`push_and_pop`] finds.
pub fn count_by_push_and_pop(n: usize, rule: impl Fn(usize, usize) -> bool + Copy) -> usize {
    let mut count = 0;
    let _ = push_and_pop::<()>(n, rule, |_| {
        count += 1;
        ControlFlow::Continue(())
    });
    count
}

fn all_amazons() {
    let ours = &mut || {
        let n = black_box(14);
        let all =
            search::tuples(n, 0..n, |above, &column| fits(above, column, amazons::are_at_peace));
        assert_eq!(all.count(), AMAZONS_OF_14);
    };
    let by_hand = &mut || {
        assert_eq!(count_by_push_and_pop(black_box(14), amazons::are_at_peace), AMAZONS_OF_14);
    };
    let times = race([ours, by_hand]);
    report_speedup("tuples, all amazons at n = 14", times, "push and pop", 1.0 / 1.15);
}

/// A seeded random graph, and the number of colours to use on it.
pub fn colouring_problem() -> (Graph, u8) {
    let (vertices, mut rng) = (30, Rng::with_seed(1));
    let pairs = (0..vertices).array_combinations().map(|[a, b]| (a, b));
    black_box((Graph::new(vertices, pairs.filter(|_| rng.f64() < 0.2)), 4))
}

pub fn count_colourings_by_hand(graph: &Graph, palette: u8, colours: &mut Vec<u8>) -> usize {
    if graph.is_coloured(colours) {
        return 1;
    }
    let mut count = 0;
    for colour in 0..palette {
        if graph.try_colour(colours, colour) {
            count += count_colourings_by_hand(graph, palette, colours);
            colours.pop();
        }
    }
    count
}

fn all_colourings() {
    let (graph, palette) = colouring_problem();
    let by_hand = || count_colourings_by_hand(&graph, palette, &mut Vec::new());
    let total = by_hand();
    let times = race([&mut || assert_eq!(graph.colourings(palette).count(), total), &mut || {
        assert_eq!(by_hand(), total)
    }]);
    let work = format!("in_place, all {total} colourings of a random graph");
    report_speedup(&work, times, "push and pop", 1.0 / 1.15);
}

fn shortest_by_hand(map: &Map, trip: Trip, best: &mut u32) {
    if trip.bound() >= *best {
        return;
    }
    if trip.is_over() {
        *best = trip.bound();
    }
    for next in map.next_states(&trip) {
        shortest_by_hand(map, next, best);
    }
}

fn shortest_trip() {
    let mut rng = Rng::with_seed(1);
    let cities = (0..15).map(|_| (100.0 * rng.f64(), 100.0 * rng.f64())).collect_vec();
    let map = black_box(Map::new(&cities));
    let (mut ours, mut by_hand) = (None, u32::MAX);
    let times = race([
        &mut || {
            let next_states = |trip: &Trip| map.next_states(trip);
            ours = search::branch_and_bound(map.start(), next_states, Trip::is_over, Trip::bound)
                .last();
        },
        &mut || {
            by_hand = u32::MAX;
            shortest_by_hand(&map, map.start(), &mut by_hand);
        },
    ]);
    assert_eq!(ours.map(|trip| trip.metres), Some(by_hand));
    report_speedup("branch_and_bound, 15 cities", times, "recursion", 1.0 / 1.3);
}
