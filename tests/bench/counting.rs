//! Counting, symmetry classes and threads.

use queens::{Board, fundamental, queens};

use crate::common::{CLASSES, TOTALS};
use crate::measure::{
    Unit, drain, race, report_memory, report_near_plain, report_speedup, tally, time,
};
use crate::plain;

pub fn run(unit: Unit, is_long: bool) {
    for (n, total) in (4..=12).map(|n| (n, TOTALS[n])) {
        let times = race([&mut || assert_eq!(queens(n).count() as u128, total), &mut || {
            _ = plain::count(n)
        }]);
        report_near_plain(&format!("count, n = {n}"), times, 1.0);
    }
    let targets = [(15, 0.045), (16, 0.067), (17, 0.6), (18, 1.9), (19, 19.0), (20, 105.0)];
    for (n, target) in targets.into_iter().filter(|&(n, _)| is_long || n < 19) {
        let total = TOTALS[n];
        let seconds = time(|| assert_eq!(Board::new(n).count_solutions(), total));
        unit.report(&format!("count, n = {n}: {total}"), seconds, target);
    }
    for n in [19, 20] {
        let jobs = Board::new(n).count_jobs().step_by(50);
        report_memory(&format!("memory, one job in 50 at n = {n}"), 256, || {
            drain(jobs.map(|job| job.run()))
        });
    }

    let [classes, all, plain] = race([
        &mut || assert_eq!(tally(fundamental(15)), CLASSES[15] as u128),
        &mut || {
            assert_eq!(
                tally(fundamental(15).flat_map(|solution| solution.symmetries())),
                TOTALS[15]
            )
        },
        &mut || _ = plain::count(15),
    ]);
    report_speedup("fundamental(15)", [classes, plain], "plain", 10.0);
    report_speedup("fundamental(15).flat_map(symmetries)", [all, plain], "plain", 7.5);

    let times = race([&mut || assert_eq!(fundamental(16).count(), CLASSES[16]), &mut || {
        assert_eq!(queens(16).count() as u128, TOTALS[16])
    }]);
    report_speedup("count the classes, n = 16", times, "counting all", 0.8);

    let second_page = queens(16).after(&queens(16).nth(999).unwrap()).unwrap();
    let times = race([
        &mut || assert_eq!(second_page.clone().count() as u128, TOTALS[16] - 1000),
        &mut || assert_eq!(queens(16).count() as u128, TOTALS[16]),
    ]);
    report_speedup("count after the 1000th, n = 16", times, "counting all", 0.8);

    shares();
    #[cfg(feature = "rayon")]
    two_threads();
    #[cfg(not(feature = "rayon"))]
    println!("the figures for two threads need `--features rayon`");
}

fn shares() {
    let jobs = Board::new(18).count_jobs();
    let share = |i| {
        let jobs = jobs.clone();
        move || drain(jobs.clone().skip(i).step_by(16).map(|job| job.run()))
    };
    let mut shares: [_; 16] = std::array::from_fn(share);
    let times = race(shares.each_mut().map(|share| share as &mut dyn FnMut()));
    let (shortest, longest) =
        (times.into_iter().reduce(f64::min), times.into_iter().reduce(f64::max));
    let times = [longest.unwrap(), shortest.unwrap()];
    report_speedup("the longest of 16 shares, n = 18", times, "the shortest", 1.0 / 1.1);
}

#[cfg(feature = "rayon")]
fn two_threads() {
    use std::hint::black_box;

    use rayon::prelude::*;

    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let times = race([
        &mut || assert_eq!(pool.install(|| queens(18).into_par_iter().count()) as u128, TOTALS[18]),
        &mut || assert_eq!(queens(18).count() as u128, TOTALS[18]),
    ]);
    report_speedup("two threads, counting n = 18", times, "one", 1.8);
    let times = race([
        &mut || {
            assert_eq!(
                pool.install(|| queens(15).into_par_iter().map(black_box).count()) as u128,
                TOTALS[15]
            )
        },
        &mut || drain(queens(15)),
    ]);
    report_speedup("two threads, listing n = 15", times, "one", 1.8);

    let mut begun = Board::new(17).add_queen(5, 5).unwrap().solutions();
    let first = begun.next().unwrap();
    let resumed = begun.clone().after(&first).unwrap();
    for (call, stream) in [("next", begun), ("after", resumed)] {
        let left = stream.clone().count();
        let times = race([
            &mut || assert_eq!(pool.install(|| stream.clone().into_par_iter().count()), left),
            &mut || assert_eq!(stream.clone().count(), left),
        ]);
        let work = format!("two threads, counting n = 17 with a queen, after `{call}`");
        report_speedup(&work, times, "one", 1.6);
    }
}
