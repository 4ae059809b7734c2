//! `queens(n)` on the empty board. The targets for long listings are for a machine with AVX-512.

use std::hint::black_box;
use std::process::{Command, Stdio};

use queens::queens;

use crate::common::{TOTALS, build_command_line};
use crate::measure::{
    Unit, drain, race, report_memory, report_near_plain, report_speedup, tally, time, time_once,
};
use crate::plain;

fn first(n: usize, wanted: usize) -> [f64; 2] {
    race([&mut || drain(queens(black_box(n)).take(wanted)), &mut || plain::take(n, wanted as u64)])
}

pub fn run(unit: Unit) {
    report_memory("memory, the first 3,000,000 at n = 20", 32, || {
        drain(queens(20).take(3_000_000))
    });
    for (n, target) in [(12, 7.7), (13, 9.0), (14, 10.0), (15, 10.0), (16, 10.0)] {
        let times = race([&mut || assert_eq!(tally(queens(n)), TOTALS[n]), &mut || {
            assert_eq!(u128::from(plain::count(n)), TOTALS[n])
        }]);
        report_speedup(&format!("all in order, n = {n}"), times, "plain", target);
    }
    for (n, target) in [(17, 9.9), (18, 9.9)] {
        let times = first(n, 1_000_000);
        report_speedup(&format!("the first 1,000,000, n = {n}"), times, "plain", target);
    }
    for (n, target) in (20..=26).zip([16.6, 18.1, 20.0, 18.0, 19.9, 20.3, 21.7]) {
        report_speedup(&format!("the first 100,000, n = {n}"), first(n, 100_000), "plain", target);
    }
    for n in 1..=32 {
        let work = format!("the first, n = {n}");
        match n {
            28 | 30 | 32 => report_speedup(&work, first(n, 1), "plain", 4.0),
            _ => report_near_plain(&work, first(n, 1), 1.5),
        }
    }

    let mut command = Command::new(build_command_line("bench"));
    command.args(["15", "--format", "columns"]).stdout(Stdio::null());
    let times =
        race([&mut || assert!(command.status().unwrap().success()), &mut || drain(queens(15))]);
    report_speedup("the command line, n = 15 as columns", times, "the library", 1.0 / 1.5);

    let once = |n| time_once(|| drain(queens(n).take(1)));
    let times = (33..=10_000).map(|n| (once(n).min(once(n)).min(once(n)), n));
    let (worst, n) = times.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    unit.report(&format!("the first, worst of n = 33 to 10,000 (n = {n})"), worst, 0.001);
    unit.report("the first, n = 1,000,000", time(|| queens(1_000_000).next()), 0.04);
    unit.report("the first, n = 10,000,000", time(|| queens(10_000_000).next()), 0.8);
    unit.report("the first 100,000, n = 100", time(|| drain(queens(100).take(100_000))), 0.15);
}
