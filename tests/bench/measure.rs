//! Timing, and printing a figure beside its target.

use std::fs;
use std::hint::black_box;
use std::time::Instant;

use crate::plain;

/// The seconds that `work` takes: the best of as many runs as fit in a second, from 3 to 200, or of
/// one run if that takes over ten seconds.
pub fn time<T>(mut work: impl FnMut() -> T) -> f64 {
    race([&mut || drop(black_box(work()))])[0]
}

pub fn time_once(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// Like [`time`], taking turns so that a slow spell of the machine hits all alike.
pub fn race<const N: usize>(mut works: [&mut dyn FnMut(); N]) -> [f64; N] {
    let (start, mut best) = (Instant::now(), [f64::INFINITY; N]);
    for round in 1..=200 {
        for (work, best) in works.iter_mut().zip(&mut best) {
            *best = best.min(time_once(work));
        }
        let elapsed = start.elapsed().as_secs_f64();
        if elapsed > 10.0 * N as f64 || round >= 3 && elapsed > 1.0 {
            break;
        }
    }
    best
}

/// Takes every item through `Iterator::next`.
pub fn drain<T>(items: impl Iterator<Item = T>) {
    black_box(tally(items));
}

/// The same, and counts them.
pub fn tally<T>(items: impl Iterator<Item = T>) -> u128 {
    let mut count = 0_u64;
    for item in items {
        black_box(item);
        count += 1;
    }
    count.into()
}

pub fn report_figure(work: &str, seconds: f64, figure: &str) {
    let time = std::time::Duration::from_secs_f64(seconds);
    println!("{work:<60}{time:>10.1?}  {figure}");
}

fn report(work: &str, seconds: f64, figure: &str, target: &str, is_met: bool) {
    let verdict = if is_met { "" } else { "MISSED" };
    report_figure(work, seconds, &format!("{figure:<26}target {target:<12}{verdict}"));
}

/// Reports how many times as fast as `theirs` `ours` is.
pub fn report_ratio(work: &str, [ours, theirs]: [f64; 2], peer: &str) {
    report_figure(work, ours, &format!("{:.2} x {peer}", theirs / ours));
}

/// Reports that `ours` should be at least `target` times as fast as `theirs`.
pub fn report_speedup(work: &str, [ours, theirs]: [f64; 2], peer: &str, target: f64) {
    let ratio = theirs / ours;
    report(work, ours, &format!("{ratio:.2} x {peer}"), &format!("{target:.3} x"), ratio >= target);
}

/// Reports that `ours` should take at most `factor` times plain's time, plus 5 µs.
pub fn report_near_plain(work: &str, [ours, plain]: [f64; 2], factor: f64) {
    let limit = factor * plain + 5e-6;
    let (figure, target) =
        (format!("plain {:.1} µs", plain * 1e6), format!("{:.1} µs", limit * 1e6));
    report(work, ours, &figure, &target, ours <= limit);
}

/// Reports that `ours` should take at most `nanoseconds` longer than `base` for each of its `items`.
pub fn report_overhead(work: &str, [ours, base]: [f64; 2], items: usize, nanoseconds: usize) {
    let each = (ours - base) * 1e9 / items as f64;
    let (figure, target) = (format!("{each:+.0} ns an item"), format!("{nanoseconds} ns"));
    report(work, ours, &figure, &target, each <= nanoseconds as f64);
}

/// Runs `work`, and gives the whole process's peak memory meanwhile, where Linux tells it.
pub fn peak_megabytes(work: impl FnOnce()) -> Option<u64> {
    let is_reset = fs::write("/proc/self/clear_refs", "5").is_ok();
    work();
    let status = fs::read_to_string("/proc/self/status").ok().filter(|_| is_reset)?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(peak.split_whitespace().next()?.parse::<u64>().ok()?.div_ceil(1024))
}

pub fn report_memory(name: &str, target_mb: u64, work: impl FnOnce()) {
    let start = Instant::now();
    if let Some(mb) = peak_megabytes(work) {
        let seconds = start.elapsed().as_secs_f64();
        report(name, seconds, &format!("{mb} MB"), &format!("{target_mb} MB"), mb <= target_mb);
    }
}

/// U: the seconds that plain takes to count n = 15.
#[derive(Clone, Copy)]
pub struct Unit(pub f64);

impl Unit {
    pub fn measure() -> Self {
        let seconds = time(|| plain::count(15));
        println!("U = {seconds:.3} s, the time that plain takes to count n = 15");
        Self(seconds)
    }

    pub fn report(self, work: &str, seconds: f64, target: f64) {
        let units = seconds / self.0;
        let digits = (2.0 - units.log10().floor()).max(0.0) as usize;
        report(
            work,
            seconds,
            &format!("{units:.digits$} U"),
            &format!("{target} U"),
            units <= target,
        );
    }
}
