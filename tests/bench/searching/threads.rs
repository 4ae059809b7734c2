//! The depth-first searches on two threads, beside their sequential forms.

use std::hint::black_box;

use queens::search;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::backtracking::amazons::are_at_peace;
use super::backtracking::{AMAZONS_OF_14, colouring_problem, count_colourings_by_hand, fits};
use super::pentominoes::{Layout, Puzzle, TILINGS};
use crate::measure::{race, report_speedup};

/// Reports how much faster two threads count the `total` items of a `search` than its own `count`.
pub fn report_two_threads<S>(work: &str, search: impl Fn() -> S + Sync, total: usize)
where
    S: Iterator + IntoParallelIterator,
{
    let pool = ThreadPoolBuilder::new().num_threads(2).build().expect("threads can be started");
    let times = race([
        &mut || assert_eq!(pool.install(|| search().into_par_iter().count()), total),
        &mut || assert_eq!(search().count(), total),
    ]);
    report_speedup(&format!("two threads, {work}"), times, "one thread", 1.7);
}

pub fn run() {
    let puzzle = Puzzle::new();
    let next_states = |layout: &Layout| puzzle.next_states(layout);
    let tilings = || search::depth_first(Layout::default(), next_states, Layout::is_tiling);
    report_two_threads("depth_first, pentominoes on 6 x 10", tilings, TILINGS);

    let n = black_box(14);
    let amazons = || search::tuples(n, 0..n, |above, &column| fits(above, column, are_at_peace));
    report_two_threads("tuples, all amazons at n = 14", amazons, AMAZONS_OF_14);

    let (graph, palette) = colouring_problem();
    let colourings = || {
        search::in_place(
            Vec::new(),
            |colours| if graph.is_coloured(colours) { 0..0 } else { 0..palette },
            |colours, &colour| graph.try_colour(colours, colour),
            |colours, _| _ = colours.pop(),
            |colours| graph.is_coloured(colours),
        )
    };
    let total = count_colourings_by_hand(&graph, palette, &mut Vec::new());
    report_two_threads("in_place, all colourings", colourings, total);

    let lopsided =
        || search::depth_first(Node::Trunk(black_box(2000)), Node::children, Node::is_top);
    report_two_threads("depth_first, a lopsided tree", lopsided, 1);
}

/// A node of a tall tree, with its height. Each node of the trunk bears one small binary branch.
#[derive(Clone, Copy)]
enum Node {
    Trunk(u32),
    Branch(u32),
}

impl Node {
    const BRANCH_HEIGHT: u32 = 13;

    fn children(&self) -> impl Iterator<Item = Node> + use<> {
        let (children, count) = match *self {
            Self::Trunk(0) | Self::Branch(0) => ([*self; 2], 0),
            Self::Trunk(height) => {
                ([Self::Trunk(height - 1), Self::Branch(Self::BRANCH_HEIGHT)], 2)
            }
            Self::Branch(height) => ([Self::Branch(height - 1); 2], 2),
        };
        children.into_iter().take(count)
    }

    fn is_top(&self) -> bool {
        matches!(self, Self::Trunk(0))
    }
}
