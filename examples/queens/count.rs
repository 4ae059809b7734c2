//! `--count`.

use std::io::{self, Write};
use std::str::FromStr;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use queens::{Board, CountJob, fundamental};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use crate::{Failure, Options};

/// One share of a count.
#[derive(Clone, Copy)]
pub struct Shard {
    /// From 0.
    index: usize,
    shares: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('/').map(|(i, k)| (i.parse::<usize>(), k.parse())) {
            Some((Ok(i), Ok(shares))) if (1..=shares).contains(&i) => {
                Ok(Self { index: i - 1, shares })
            }
            _ => Err("write I/K with I from 1 to K, such as 3/16"),
        }
    }
}

pub fn run(board: &Board, options: &Options) -> Result<(), Failure> {
    let Shard { index, shares } = options.shard.unwrap_or(Shard { index: 0, shares: 1 });
    let jobs = board.count_jobs().skip(index).step_by(shares);
    // Rayon takes 0 to mean one for each core.
    let threads = options.threads.map_or(0, |threads| jobs.len().clamp(1, threads.get().into()));
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    let pool =
        pool.map_err(|error| Failure::Refused(format!("can't start the threads: {error}")))?;

    let count = || pool.install(|| run_with_bar(jobs));
    let total = if options.fundamental {
        fundamental(board.size()).count_with(|_| count())
    } else {
        count()
    };
    Ok(writeln!(io::stdout(), "{total}")?)
}

fn run_with_bar(jobs: impl ExactSizeIterator<Item = CountJob> + Send) -> u128 {
    // It draws on standard error, and only if that is a terminal.
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} jobs, {eta} left");
    let bar = ProgressBar::new(jobs.len() as u64).with_style(style.expect("the template is valid"));
    bar.enable_steady_tick(Duration::from_millis(200));
    let total = jobs.par_bridge().map(|job| job.run()).inspect(|_| bar.inc(1)).sum();
    bar.finish_and_clear();
    total
}
