//! Random solutions by simulated annealing: each ends a random walk that forgets where it began.
//!
//! ```text
//! find one solution, the anchor                                                      (first.rs)
//! in runs, each slower than the one before:
//!     while the tolerance falls from 1 to nearly 0:
//!         let random queens swap columns, taking each new fault with that chance     (permutation.rs)
//!     if no fault is left, yield the queens
//! if the runs keep failing, go from the anchor by way of solutions alone, and yield the last
//! ```
//!
//! A swap is as likely to be proposed as the swap back. So at any one tolerance, all solutions tend
//! to the same probability (the Metropolis rule). Faults let tightly confined queens rearrange, which
//! they can't by way of solutions alone. But with few free squares, the last faults never go.

use super::census::Census;
use super::first::First;
use super::permutation::Permutation;
use super::position::columns_of;
use super::survey::Survey;
use crate::board::Board;
use crate::support::random::Rng;
use crate::support::step::Step;
use crate::support::tuning::Tuning;

/// A line is tight if it is at most half free, with at most this many free squares. More would help
/// wider lines, and take more memory.
const MAX_TIGHTNESS: usize = 128;
/// The most open rows on which runs take faults. Above it a run grows no longer, and so mixes less.
const MAX_ANNEALED_ROWS: usize = 20_000;
/// An empty board with more rows than this has so many swaps without a fault that it needs no others.
const MAX_ANNEALED_EMPTY_ROWS: usize = 200;
/// The first run's [`Walk::slowness`] for each open row, and the fewest rows that it reckons with.
/// Less would fail more often, and be less fair.
const SLOWNESS_PER_ROW: u64 = 128;
const MIN_ROWS: usize = 50;
/// A run ends at a tolerance of 1 in this many times the open rows. One in ten has a fault even then.
const FINAL_ODDS_PER_ROW: u64 = 20;
/// The first [`Walk::patience`], as a multiple of the first slowness. More would be fair on more boards,
/// and slower on those where every run fails.
const PATIENCE: u64 = 100;
/// The slowness and the patience if most squares are blocked. There a try takes longer, and runs
/// succeed soon or hardly ever.
const SPARSE_SLOWNESS_PER_ROW: u64 = 64;
const SPARSE_PATIENCE: u64 = 4;
/// The most tries in a step. Longer steps would pair the queens in fewer ways.
const MAX_TRIES_PER_STEP: usize = 256;
/// Once the runs are given up, so many [`refill`]s follow, if the open rows are few enough for them
/// to mix. With more rows, one run follows that takes no fault.
const REFILLS: u32 = 48;
const MAX_REFILLED_ROWS: usize = 128;
/// A refill is called off after this many ways, or this many steps that found none. More would let it
/// lift more queens, and take longer.
const MAX_WAYS: usize = 200;
const MAX_STEPS_IN_VAIN: u64 = 4;

/// Finds the columns of one random solution after another, and ends only if there is none. It needs a
/// board with an open row.
#[derive(Clone, Debug)]
pub struct Walks {
    pub board: Board,
    pub rng: Rng,
    survey: Option<Survey>,
    /// The search for the next anchor, and then the walk from it.
    first: Option<First>,
    walk: Option<Walk>,
}

impl Walks {
    pub fn new(board: &Board, seed: u64) -> Self {
        Self { board: board.clone(), rng: Rng::new(seed), survey: None, first: None, walk: None }
    }
}

impl Iterator for Walks {
    type Item = Step<Vec<usize>>;

    fn next(&mut self) -> Option<Self::Item> {
        let Self { board, rng, survey, first, walk } = self;
        let tightness = MAX_TIGHTNESS.min(board.open_row_count() / 2);
        let survey = survey.get_or_insert_with(|| Survey::new(board, tightness));
        if let Some(ended) = walk.take_if(|walk| walk.step(board, survey, rng)) {
            return Some(Step::Found(ended.queens.columns));
        }
        if walk.is_none() && survey.measure(Tuning::USUAL_STEP).is_none() {
            let start = || First::shuffled(board, rng.fork(), Tuning::default());
            if let Step::Found(anchor) = first.get_or_insert_with(start).next()? {
                (*first, *walk) = (None, Some(Walk::new(board, columns_of(board, &anchor.queens))));
            }
        }
        Some(Step::Working)
    }
}

#[derive(Clone, Debug)]
struct Walk {
    anchor: Vec<usize>,
    queens: Permutation,
    /// The chance of taking a new fault, in units of 2⁻⁶⁴.
    tolerance: u64,
    /// The tries in which the tolerance falls by a factor of e.
    slowness: u64,
    /// A failed run uses up its slowness times its faults. At 0, the runs are given up.
    patience: u64,
    refills: u32,
    /// The size of the next refill. It grows when one succeeds, and shrinks when one is called off.
    lifted: usize,
}

impl Walk {
    fn new(board: &Board, anchor: Vec<usize>) -> Self {
        let (open, size) = (board.open_row_count(), board.size());
        let is_sparse = board.blocked_squares().len() / size > size / 2;
        let per_row = if is_sparse { SPARSE_SLOWNESS_PER_ROW } else { SLOWNESS_PER_ROW };
        let slowness = per_row * open.clamp(MIN_ROWS, MAX_ANNEALED_ROWS) as u64;
        let max_open = if board.is_empty() { MAX_ANNEALED_EMPTY_ROWS } else { MAX_ANNEALED_ROWS };
        let runs = if is_sparse { SPARSE_PATIENCE } else { PATIENCE };
        let patience = if open <= max_open { runs * slowness } else { 0 };
        let (queens, lifted) = (Permutation::new(anchor.clone()), open / 2);
        Self { anchor, queens, tolerance: u64::MAX, slowness, patience, refills: 0, lifted }
    }

    /// Returns whether the walk has ended, at a solution.
    fn step(&mut self, board: &Board, survey: &Survey, rng: &mut Rng) -> bool {
        let open = board.open_row_count();
        if self.patience == 0 && open <= MAX_REFILLED_ROWS {
            let refilled = refill(board, &mut self.queens, self.lifted, rng);
            self.lifted = refilled.map_or(self.lifted * 9 / 10, |()| self.lifted + 1);
            self.refills += 1;
            return self.refills == REFILLS;
        }
        let tolerance = if self.patience == 0 { 0 } else { self.tolerance };
        let tries = stir(&mut self.queens, survey, tolerance, rng);
        self.tolerance -= self.tolerance / self.slowness * tries;
        if self.tolerance > u64::MAX / FINAL_ODDS_PER_ROW / open.min(MAX_ANNEALED_ROWS) as u64 {
            return false;
        }
        let faults = self.queens.faults();
        self.patience = self.patience.saturating_sub(self.slowness * faults);
        (self.tolerance, self.slowness) = (u64::MAX, self.slowness * 3 / 2);
        if faults > 0 && self.patience == 0 {
            *self = Self { patience: 0, ..Self::new(board, self.anchor.clone()) };
        }
        faults == 0
    }
}

/// Tries some swaps of any two queens, unless all rows are tight. Such swaps seldom find a tight line's
/// free squares, so the tight lines propose as many more. Returns the number of each kind.
pub fn stir(queens: &mut Permutation, survey: &Survey, tolerance: u64, rng: &mut Rng) -> u64 {
    let Survey { position, tight_lines, tight_rows, .. } = survey;
    let open = position.rows.len();
    let tries = open.min(MAX_TRIES_PER_STEP);
    // Going through the rows in order saves random numbers and cache misses.
    let mut pair = [rng.below(open), rng.below(open)];
    for _ in 0..if survey.is_whole() { 0 } else { tries } {
        let rows = pair.map(|index| position.rows[index]);
        queens.try_swap(rows, None, position, || rng.bits() < tolerance);
        pair = pair.map(|index| if index + 1 == open { 0 } else { index + 1 });
    }
    for _ in 0..if tight_lines.is_empty() { 0 } else { tries } {
        let line = rng.below(tight_lines.len());
        let square = tight_lines[line][rng.below(tight_lines[line].len())];
        let rows = [square.row, queens.rows[square.column as usize]];
        let proposer = if line < tight_rows.len() { rows[0] } else { rows[1] };
        queens.try_swap(rows, Some(proposer), position, || rng.bits() < tolerance);
    }
    tries as u64
}

/// Lifts about `lifted` random queens of a solution, lists every way to put them back, and takes one at
/// random (Gibbs sampling). Is `None` if it is called off, which leaves the queens as they were.
pub fn refill(board: &Board, queens: &mut Permutation, lifted: usize, rng: &mut Rng) -> Option<()> {
    let staying = board.open_rows().filter(|_| rng.below(board.open_row_count()) >= lifted);
    let board = board.with_queens(staying.map(|row| queens.in_row(row).pair()));
    let mut census = Census::new(&board.expect("they are a solution's queens"))?;
    while !census.is_complete && census.len <= MAX_WAYS && census.in_vain <= MAX_STEPS_IN_VAIN {
        census.step();
    }
    census.pick(rng).map(|solution| *queens = Permutation::new(solution))
}
