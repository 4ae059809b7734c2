//! The searches with costs, and `skip_seen` under `max_depth`, against Bellman-Ford.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use queens::search::{best_first, branch_and_bound, depth_first};

/// A way from vertex 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Way {
    vertex: usize,
    cost: u32,
}

#[derive(Debug)]
struct Graph {
    /// For each vertex, where its edges lead and what they cost.
    edges: Vec<Vec<(usize, u32)>>,
    goals: Vec<usize>,
    /// For each vertex, at most the cost from there to the nearest goal.
    estimates: Vec<u32>,
}

impl Graph {
    /// Its estimates are seldom consistent.
    fn random(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let (size, degree) = (rng.usize(2..16), rng.usize(2..6));
        let mut edges_of = |from: usize| {
            // Long jumps are dear, so that the cheapest path is seldom the shortest.
            let targets = (0..rng.usize(1..=degree)).map(|_| rng.usize(..size)).collect_vec();
            let edge = |to: usize| (to, rng.u32(..4) + to.abs_diff(from).pow(2) as u32);
            targets.into_iter().map(edge).collect()
        };
        let edges = (0..size).map(&mut edges_of).collect();
        let goals = (0..rng.usize(1..4)).map(|_| rng.usize(..size)).collect();
        let graph = Self { edges, goals, estimates: Vec::new() };
        let estimate = |from| {
            let most = graph.cheapest_goals(from, size).into_values().min().unwrap_or(99);
            [0, most, rng.u32(..=most)][rng.usize(..3)]
        };
        Self { estimates: (0..size).map(estimate).collect(), ..graph }
    }

    /// Bellman-Ford: the least cost of each vertex that is within `moves` moves of `from`.
    fn cheapest(&self, from: usize, moves: usize) -> BTreeMap<usize, u32> {
        let mut least = BTreeMap::from([(from, 0)]);
        for _ in 0..moves {
            for (vertex, cost) in least.clone() {
                for next in self.next_states(&Way { vertex, cost }) {
                    let old = least.entry(next.vertex).or_insert(next.cost);
                    *old = next.cost.min(*old);
                }
            }
        }
        least
    }

    fn cheapest_goals(&self, from: usize, moves: usize) -> BTreeMap<usize, u32> {
        let mut least = self.cheapest(from, moves);
        least.retain(|vertex, _| self.goals.contains(vertex));
        least
    }

    fn next_states(&self, way: &Way) -> Vec<Way> {
        let follow = |&(vertex, toll): &(usize, u32)| Way { vertex, cost: way.cost + toll };
        self.edges[way.vertex].iter().map(follow).collect()
    }

    fn is_goal(&self, way: &Way) -> bool {
        self.goals.contains(&way.vertex)
    }

    fn bound(&self, way: &Way) -> u32 {
        way.cost + self.estimates[way.vertex]
    }

    /// The end of `path`, which must follow edges from the start in at most `max_depth` moves.
    fn end_of(&self, path: &[Way], max_depth: Option<usize>) -> Way {
        assert_eq!(path[0], Way::default());
        assert!(path.iter().tuple_windows().all(|(a, b)| self.next_states(a).contains(b)));
        assert!(max_depth.is_none_or(|depth| path.len() <= depth + 1));
        path[path.len() - 1]
    }

    /// The goals that A* yields, as vertex and cost. The second number of `cost` breaks ties.
    fn a_star(
        &self,
        max_depth: Option<usize>,
        cost: &dyn Fn(&Way) -> [u32; 2],
    ) -> Vec<(usize, u32)> {
        let search =
            best_first(Way::default(), |way| self.next_states(way), |way| self.is_goal(way), cost);
        let search = max_depth.into_iter().fold(search, |search, depth| search.max_depth(depth));
        let paths = search.skip_seen_by_key(|way| way.vertex).paths();
        paths.map(|path| self.end_of(&path, max_depth)).map(|way| (way.vertex, way.cost)).collect()
    }
}

/// Random graphs, each with no limit, with limits that bite, and with one that is never reached.
fn for_each_case(check: impl Fn(&Graph, Option<usize>, usize)) {
    for graph in (0..3000).map(Graph::random) {
        check(&graph, None, graph.edges.len());
        (0..8).chain([16]).for_each(|depth| check(&graph, Some(depth), depth));
    }
}

#[test]
fn an_inconsistent_estimate_still_gives_the_cheapest_path() {
    let edges = vec![vec![(1, 1), (2, 3)], vec![(2, 1)], vec![(3, 3)], vec![]];
    let graph = Graph { edges, goals: vec![3], estimates: vec![0, 4, 0, 0] };
    assert_eq!(graph.a_star(None, &|way| [graph.bound(way), 0]), [(3, 5)]);
}

#[test]
fn a_star_yields_each_goal_once_by_its_cheapest_path() {
    for_each_case(|graph, max_depth, moves| {
        let expected = graph.cheapest_goals(0, moves).into_iter().collect_vec();
        for found in [
            graph.a_star(max_depth, &|way| [graph.bound(way), 0]),
            graph.a_star(max_depth, &|way| [graph.bound(way), graph.estimates[way.vertex]]),
            graph.a_star(max_depth, &|way| [graph.bound(way), u32::MAX - way.cost]),
        ] {
            assert!(found.is_sorted_by_key(|&(_, cost)| cost), "{graph:?}");
            assert_eq!(found.into_iter().sorted().collect_vec(), expected, "{graph:?}");
        }
    });
}

#[test]
fn a_cycle_that_lowers_the_cost_does_not_keep_the_search_from_ending() {
    for graph in (0..300).map(Graph::random) {
        let found = graph.a_star(None, &|way| [u32::MAX - way.cost, 0]);
        let reachable = graph.cheapest_goals(0, graph.edges.len()).into_keys();
        assert!(found.into_iter().map(|(vertex, _)| vertex).sorted().eq(reachable));
    }
}

#[test]
fn branch_and_bound_yields_ever_cheaper_goals_down_to_the_cheapest() {
    for_each_case(|graph, max_depth, moves| {
        let (next_states, is_goal) =
            (|way: &_| graph.next_states(way), |way: &_| graph.is_goal(way));
        let search = branch_and_bound(Way::default(), next_states, is_goal, |way| graph.bound(way));
        let search = max_depth.into_iter().fold(search, |search, depth| search.max_depth(depth));
        let paths = search.clone().skip_seen_by_key(|way| way.vertex).paths();
        let costs = paths.map(|path| graph.end_of(&path, max_depth).cost).collect_vec();
        assert!(costs.is_sorted_by(|a, b| a > b));
        assert_eq!(costs.last(), graph.cheapest_goals(0, moves).values().min(), "{graph:?}");

        if max_depth.is_some_and(|depth| depth < 5) {
            let all = depth_first(Way::default(), next_states, is_goal).max_depth(moves);
            let mut best = u32::MAX;
            let records = all.filter(|way| (way.cost < best).then(|| best = way.cost).is_some());
            itertools::assert_equal(search, records);
        }
    });
}

#[test]
fn branch_and_bound_searches_under_a_goal_that_is_no_better() {
    // A knapsack of 10 kg. Every load is a goal, and its worth says nothing of fuller loads.
    let items = [(9, 10), (4, 3), (3, 5), (3, 4)];
    let add_one = |&(first, weight, worth): &(usize, u32, u32)| {
        let loads = (first..4).map(move |i| (i + 1, weight + items[i].0, worth + items[i].1));
        loads.filter(|&(_, weight, _)| weight <= 10)
    };
    let loads = branch_and_bound((0, 0, 0), add_one, |_| true, |&(.., worth)| Reverse(worth));
    assert!(loads.map(|(.., worth)| worth).eq([0, 10, 12]));
}

#[test]
fn branch_and_bound_skips_a_state_that_cannot_do_better() {
    let next_states = |&name: &char| match name {
        's' => vec!['g', 'x'],
        'g' => vec![],
        _ => panic!("x only ties with g"),
    };
    assert!(branch_and_bound('s', next_states, |&name| name == 'g', |_| 5).eq(['g']));
}

#[test]
fn depth_first_finds_all_that_is_within_max_depth() {
    for_each_case(|graph, _, moves| {
        let targets = |&vertex: &usize| graph.edges[vertex].iter().map(|&(to, _)| to);
        let found = depth_first(0, targets, |_| true).skip_seen().max_depth(moves);
        assert!(found.sorted().eq(graph.cheapest(0, moves).into_keys()), "{graph:?}");
    });
}

#[test]
fn a_max_depth_that_is_never_reached_searches_no_state_twice() {
    const SIDE: usize = 30;
    let expansions = Cell::new(0);
    // Moves get cheaper further down, so the cheapest path is seldom the shortest.
    let next_states = |&Way { vertex, cost }: &Way| {
        expansions.set(expansions.get() + 1);
        iproduct!(0..SIDE, 0..SIDE)
            .filter(move |&(r, c)| r.abs_diff(vertex / SIDE) + c.abs_diff(vertex % SIDE) == 1)
            .map(move |(r, c)| Way { vertex: SIDE * r + c, cost: cost + (SIDE - r).pow(2) as u32 })
    };
    let (cells, vertex) = (SIDE * SIDE, |way: &Way| way.vertex);
    let search = depth_first(Way::default(), next_states, |_| true).max_depth(cells);
    assert_eq!((search.skip_seen_by_key(vertex).count(), expansions.take()), (cells, cells));
    let search = best_first(Way::default(), next_states, |_| true, |way| way.cost).max_depth(cells);
    assert_eq!((search.skip_seen_by_key(vertex).count(), expansions.take()), (cells, cells));
}
