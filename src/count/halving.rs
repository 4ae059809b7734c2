//! Counts any board in jobs, by splitting its search in half, and each half in half, and so on.
//!
//! The parts form a binary tree with a job at each leaf. The first job to reach a part splits it for
//! all the others, so no step of the search is taken twice.

use std::panic::UnwindSafe;
use std::sync::LazyLock;

use crate::board::Board;
use crate::complete::{Encoding, First, Unordered};
use crate::cover::Exhaustive;
use crate::method::{self, CountingMethod};
use crate::ordered::{Batches, Prefixes};
use crate::support::random::Rng;
use crate::support::split::Split;
use crate::support::step::Step;
use crate::support::tuning::Tuning;

/// Before any job is counted, up to this many steps, plus the square of the number of open rows, go
/// to finding out whether the board has a solution. If it has none, no job need prove that again.
const STEPS_FOR_PROOF: usize = 1000;

/// A part of a search, for a power of two of `jobs` to count.
pub struct Part {
    jobs: usize,
    halved: LazyLock<Halved, Box<dyn FnOnce() -> Halved + Send + UnwindSafe>>,
}

#[derive(Default)]
struct Halved {
    /// The solutions that are in neither half. They are the first job's.
    found: u128,
    halves: Option<Box<[Part; 2]>>,
}

impl Part {
    pub fn whole(board: &Board, jobs: usize, tuning: Tuning) -> Self {
        let board = board.clone();
        Self::lazy(jobs, move || start(&board, jobs, tuning))
    }

    fn lazy(jobs: usize, halve: impl FnOnce() -> Halved + Send + UnwindSafe + 'static) -> Self {
        Self { jobs, halved: LazyLock::new(Box::new(halve)) }
    }

    /// The number of solutions of one job.
    pub fn count(&self, job: usize) -> u128 {
        let (Halved { found, halves }, half) = (&*self.halved, self.jobs / 2);
        let below = halves.as_ref().map_or(0, |halves| halves[job / half].count(job % half));
        if job == 0 { found + below } else { below }
    }
}

fn start(board: &Board, jobs: usize, tuning: Tuning) -> Halved {
    if (jobs > 1 || !method::starts_with_cover(board)) && is_soon_refuted(board, tuning) {
        Halved::default()
    } else if let CountingMethod::Sweep = method::counting(board) {
        // Batches differ from one vector level to another, so the prefixes are split before any.
        halve(Prefixes::new(board), jobs, move |part| Batches::new(part, tuning).count_solutions())
    } else if let Some(encoding) = Encoding::of_board(board) {
        halve(Exhaustive::new(encoding.start(), tuning), jobs, Exhaustive::count_solutions)
    } else {
        // With too many free squares to encode, it has in all likelihood too many solutions to count.
        let found = Unordered::new(board, tuning).filter_map(Step::found).map(|()| 1).sum();
        Halved { found, halves: None }
    }
}

fn is_soon_refuted(board: &Board, tuning: Tuning) -> bool {
    let steps = STEPS_FOR_PROOF.saturating_add(board.open_row_count().saturating_pow(2));
    let mut first = First::new(board, Rng::new(0), tuning);
    let mut steps = std::iter::repeat_with(|| first.next()).take(steps);
    matches!(steps.find(|step| !matches!(step, Some(Step::Working))), Some(None))
}

/// Runs `search` until it splits, or if it is for one job, leaves it to `count`.
fn halve<S, T, F>(mut search: S, jobs: usize, count: F) -> Halved
where
    S: Iterator<Item = Step<T>> + Split + Send + UnwindSafe + 'static,
    F: Fn(S) -> u128 + Copy + Send + UnwindSafe + 'static,
{
    if jobs == 1 {
        return Halved { found: count(search), halves: None };
    }
    let mut found = 0;
    loop {
        if let Some(later) = search.split() {
            let part = |half| Part::lazy(jobs / 2, move || halve(half, jobs / 2, count));
            return Halved { found, halves: Some(Box::new([search, later].map(part))) };
        }
        let Some(step) = search.next() else { return Halved { found, halves: None } };
        found += u128::from(step.found().is_some());
    }
}
