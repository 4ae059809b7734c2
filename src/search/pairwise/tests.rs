//! `pairwise` against `tuples` and a filtered product, on every vector level and at every patience.

use fastrand::Rng;
use itertools::Itertools;

use super::Pairwise;
use crate::search::tuples;
use crate::support::tuning::Tuning;

type Placed<'a> = (usize, &'a u64);

/// Random domains, and a rule that forbids a random share of the pairs.
fn random_problem(seed: u64) -> (Vec<Vec<u64>>, impl Fn(Placed, Placed) -> bool + Clone) {
    let mut rng = Rng::with_seed(seed);
    // Few places with domains up to wider than any lane, or many with small ones.
    let (places, widest, percent) =
        [(3, 140, 80), (4, 40, 60), (5, 20, 45), (9, 5, 12), (14, 3, 5)][rng.usize(..5)];
    let places = rng.usize(places - 3..=places);
    let domains = (0..places).map(|_| (0..rng.u64(1..=widest)).collect()).collect();
    let agree = move |(a, x): Placed, (b, y): Placed| {
        assert!(a < b, "the earlier place comes first");
        let pair = [a as u64, *x, b as u64, *y].iter().fold(seed, |key, part| key * 1000 + part);
        Rng::with_seed(pair).u32(..100) >= percent
    };
    (domains, agree)
}

#[test]
fn it_finds_what_tuples_and_a_filtered_product_find() {
    let mut totals = Vec::new();
    for seed in 0..120 {
        let (domains, agree) = random_problem(seed);
        let fits = |before: &[u64], value: &u64| {
            domains[before.len()].contains(value)
                && before.iter().enumerate().all(|earlier| agree(earlier, (before.len(), value)))
        };
        let expected = tuples(domains.len(), 0..140, fits).collect_vec();
        if domains.iter().map(Vec::len).product::<usize>() < 20_000 {
            let product = domains.iter().cloned().multi_cartesian_product();
            let all_agree = |tuple: &Vec<u64>| {
                tuple.iter().enumerate().array_combinations().all(|[a, b]| agree(a, b))
            };
            assert_eq!(product.filter(all_agree).collect_vec(), expected);
        }
        for tuning in Tuning::variants() {
            let search = Pairwise::new(domains.clone(), agree.clone(), tuning);
            assert_eq!(search.sorted().collect_vec(), expected, "seed {seed}, {tuning:?}");
        }
        totals.push(expected.len());
    }
    assert!(totals.contains(&0) && totals.iter().any(|&total| total > 1000));
}

#[test]
fn the_order_is_the_same_on_every_level() {
    for seed in 0..40 {
        let (domains, agree) = random_problem(seed);
        let list = |level| {
            Pairwise::new(domains.clone(), agree.clone(), Tuning { level, step: 200 }).collect_vec()
        };
        assert!(Tuning::levels().into_iter().map(list).all_equal(), "seed {seed}");
    }
}

#[cfg(feature = "rayon")]
#[test]
fn splitting_at_any_moment_keeps_the_order() {
    for (seed, tuning) in (0..200).zip(Tuning::variants().into_iter().cycle()) {
        let (domains, agree) = random_problem(seed);
        let search = Pairwise::new(domains, agree, tuning).stream.into_steps();
        let expected = search
            .clone()
            .filter_map(crate::support::step::Step::found)
            .map(|found| found.into_iter().sorted().collect_vec());
        let listed = crate::support::split::list_in_random_parts(search, seed, |_, found| {
            found.into_iter().sorted().collect_vec()
        });
        assert_eq!(listed, expected.collect_vec(), "seed {seed}, {tuning:?}");
    }
}
