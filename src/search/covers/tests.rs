//! Both searches against filters over all candidates, on every vector level and at every patience.

use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::{exact_cover, pairwise};
use crate::search::tuples;
use crate::support::tuning::Tuning;
use crate::tests::TUNING;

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
            TUNING.set(Some(tuning));
            let search = pairwise(domains.clone(), agree.clone());
            let search = if seed % 2 == 0 { search } else { search.seeded(seed) };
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
            TUNING.set(Some(Tuning { level, step: 200 }));
            pairwise(domains.clone(), agree.clone()).collect_vec()
        };
        assert!(Tuning::levels().into_iter().map(list).all_equal(), "seed {seed}");
    }
}

#[cfg(feature = "rayon")]
#[test]
fn splitting_at_any_moment_keeps_the_order() {
    use crate::support::resumable::Steps;
    use crate::support::split::list_in_random_parts;

    for (seed, tuning) in (0..200).zip(Tuning::variants().into_iter().cycle()) {
        let (domains, agree) = random_problem(seed);
        TUNING.set(Some(tuning));
        let search = pairwise(domains, agree);
        let listed = list_in_random_parts(search.clone().stream.into_steps(), seed, Steps::output);
        assert_eq!(listed, search.collect_vec(), "seed {seed}, {tuning:?}");
    }
}

#[test]
fn exact_cover_finds_what_a_filter_over_all_subsets_finds() {
    let mut totals = Vec::new();
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let required = rng.u32(..7);
        let mut elements = (0..required + rng.u32(..3)).collect_vec();
        let mut choice = |_| {
            rng.shuffle(&mut elements);
            elements.iter().copied().take([0, 1, 1, 1, 2, 2, 3][rng.usize(..7)]).collect_vec()
        };
        let choices = (0..8 + seed % 7).map(&mut choice).collect_vec();
        let agree = |a: &usize, b: &usize| {
            assert!(a < b, "the earlier choice comes first");
            Rng::with_seed((seed * 100 + *a as u64) * 100 + *b as u64).u32(..10) > 0
        };

        let usable =
            choices.iter().positions(|choice| choice.iter().any(|&element| element < required));
        let mut all = usable.powerset().collect_vec();
        all.retain(|subset| {
            let covered = subset.iter().flat_map(|&index| &choices[index]).copied().sorted();
            covered.clone().dedup().count() == covered.len()
                && covered.take(required as usize).eq(0..required)
        });
        all.sort();
        let agreeing = all
            .iter()
            .filter(|subset| subset.iter().array_combinations().all(|[a, b]| agree(a, b)));

        for tuning in Tuning::variants() {
            TUNING.set(Some(tuning));
            let search = exact_cover(0..required, choices.iter().cloned().enumerate());
            for search in [search.clone(), search.seeded(seed)] {
                assert_eq!(search.clone().sorted().collect_vec(), all, "seed {seed}, {tuning:?}");
                assert!(
                    search.with_rule(agree).sorted().eq(agreeing.clone().cloned()),
                    "seed {seed}, {tuning:?}"
                );
            }
        }
        totals.push(all.len());
    }
    assert!(totals.contains(&0) && totals.iter().any(|&total| total > 20));
}

/// The more elements a table has, the fewer choices each may have. The widths lie around those
/// limits, so some tables are full to the brim, and some are refused in the middle of the search.
#[test]
fn a_wide_element_among_many_fits_a_table_or_goes_without() {
    let tunings = Tuning::levels().into_iter().map(|level| Tuning { level, step: 500 }).cycle();
    let problems = iproduct!([33, 99, 201, 699], [32, 64, 128, 256], [-1, 0, 1]);
    for ((narrow, limit, excess), tuning) in problems.zip(tunings) {
        TUNING.set(Some(tuning));
        // Two choices cover each third of the narrow elements, and all the others the wide one.
        let (third, width) = (narrow / 3, limit + excess);
        let elements = |choice| match choice {
            ..6 => choice / 2 * third..(choice / 2 + 1) * third,
            _ => narrow..narrow + 1,
        };
        let search = exact_cover(0..=narrow, (0..6 + width).map(|it| (it, elements(it))));
        let all = [0..2, 2..4, 4..6, 6..6 + width].into_iter().multi_cartesian_product();
        let what = format!("{width} choices beside {narrow} elements, {tuning:?}");
        assert!(search.clone().sorted().eq(all.clone()), "{what}");

        let agree = |a: &i32, b: &i32| (a + b) % 11 != 10;
        let agreeing = all.filter(|it| it.iter().array_combinations().all(|[a, b]| agree(a, b)));
        assert!(search.with_rule(agree).sorted().eq(agreeing), "{what}");
    }
}

/// A check for arc consistency gives up before it gets to that value, and must then remove nothing.
#[test]
fn a_late_value_that_alone_agrees_with_a_long_domain_is_found() {
    let search = pairwise([0..300, 0..6400], |(_, &first), _| first == 299);
    assert!(search.sorted().eq((0..6400).map(|second| [299, second])));
}
