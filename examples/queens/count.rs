//! `--count`.

use std::iter;
use std::str::FromStr;
use std::sync::Mutex;

use queens::{Board, CountJob, Order, fundamental};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use crate::options::Options;
use crate::output::Output;
use crate::{Failure, progress};

/// The largest empty board that the library has a fast count for.
const MAX_EMPTY_SIZE: usize = 32;

/// Up to this size, one job of an empty board's count ends within about a second, and the default
/// order is the quickest to list in.
const MAX_SMALL_SIZE: usize = 24;
/// Up to this `--take`, listing the solutions is about as quick as running the first jobs.
const MAX_LISTED: usize = 1_000_000;

/// The value of `--shard`, which picks one share of a count.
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

pub fn run(board: &Board, options: &Options, output: &Output) -> Result<u128, Failure> {
    let (n, is_empty) = (board.size(), board.is_empty());
    let has_quick_jobs = is_empty && n <= MAX_SMALL_SIZE && !options.fundamental;
    match options.take {
        Some(limit) if limit > MAX_LISTED && has_quick_jobs => by_jobs(board, options, output),
        Some(limit) => Ok(by_listing(board, options, limit) as u128),
        None if is_empty && n > MAX_EMPTY_SIZE => Err(Failure::Refused(format!(
            "an empty {n} x {n} board has too many solutions to count: each row makes the work about \
             six times as long, and the limit is {MAX_EMPTY_SIZE}. --take K counts up to K"
        ))),
        None if options.fundamental => {
            let all = by_jobs(board, options, output)?;
            Ok(fundamental(n).count_with(|_| all))
        }
        None => by_jobs(board, options, output),
    }
}

fn by_listing(board: &Board, options: &Options, limit: usize) -> usize {
    if options.fundamental {
        return fundamental(board.size()).take(limit).count();
    }
    let is_small = board.size() <= MAX_SMALL_SIZE;
    let mut stream =
        if is_small { board.solutions() } else { board.solutions_in(Order::Seeded(0)) };
    iter::from_fn(|| stream.next_columns().map(drop)).take(limit).count()
}

/// Runs the jobs of this share on several threads, until they are done or `--take` is reached.
fn by_jobs(board: &Board, options: &Options, output: &Output) -> Result<u128, Failure> {
    let Shard { index, shares } = options.shard.unwrap_or(Shard { index: 0, shares: 1 });
    let jobs = board.count_jobs().skip(index).step_by(shares);
    // Rayon takes 0 to mean one for each core.
    let threads = options.threads.map_or(0, |threads| jobs.len().clamp(1, threads.get().into()));
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    let pool =
        pool.map_err(|error| Failure::Refused(format!("can't start the threads: {error}")))?;

    // The bar tells how long all the jobs would take, which says nothing of a count up to K.
    let bar =
        options.take.is_none().then(|| progress::bar(jobs.len())).inspect(|bar| output.show(bar));
    let (limit, sum) = (options.take.map_or(u128::MAX, |limit| limit as u128), Mutex::new(0));
    let add = |count| {
        let mut sum = sum.lock().expect("adding does not panic");
        *sum += count;
        *sum
    };
    let run = |job: CountJob| {
        let is_enough = add(job.run()) >= limit;
        bar.iter().for_each(|bar| bar.inc(1));
        is_enough
    };
    pool.install(|| jobs.par_bridge().any(run));
    Ok(add(0).min(limit))
}
