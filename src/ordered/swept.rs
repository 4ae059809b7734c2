//! Lexicographic order on a small board. This is `recursive`, with its last rows done in bulk:
//!
//! ```text
//! prefixes()                      nested iterators, one for each row      (prefix.rs)
//!     .filter(has a solution)     only in a stall                         (pruning.rs)
//!     .chunks(a batch)            as many as keep the vectors full        (`Shape`)
//!     .flat_map(sweep and sort)                                           (sweep/)
//! ```

use super::nest::Nest;
use super::prefix::{OpenRow, Prefix, open_rows};
use super::pruning::Pruning;
use super::sweep::{MAX_PREFIXES, MAX_ROOM, Overflow, Sweep, Traced};
use crate::board::Board;
use crate::support::step::Step;
use crate::support::tuning::{Tuning, Work};

/// A batch's *aim* is how many placements it should make. This is the first batch's. More would
/// delay a small board's first solution.
const FIRST_BATCH_PLACEMENTS: u64 = 256;
/// The greatest aim. More would fill vectors better, and spill out of the cache.
const MAX_BATCH_PLACEMENTS: u64 = (MAX_ROOM / ROOM_PER_AIM) as u64;
/// Each queue has room for this many times the aim. More would overflow less, and take more cache.
const ROOM_PER_AIM: usize = 2;
/// The aim is the placements so far divided by this, so that little is wasted if the caller stops.
const PLACEMENTS_PER_AIM: u64 = 8;
/// The most prefixes that are looked at for one batch, which bounds a step.
const MAX_PREFIXES_SEEN: usize = 5000;
/// A batch that overflows counts as having made this many times its aim.
const OVERFLOW_IN_AIMS: usize = 8;
const WORK_PER_PLACEMENT: Work = 2;

#[derive(Clone, Debug)]
pub struct Swept {
    board: Board,
    rows: Vec<OpenRow>,
    tuning: Tuning,
    /// What is left, after `found`.
    nest: Nest<Prefix>,
    pruning: Pruning,
    shape: Shape,
    batch: Vec<Prefix>,
    sweep: Sweep,
    /// The solutions under `batch` that are yet to be yielded.
    found: Traced,
    /// The latest solution.
    columns: Vec<usize>,
    pub(super) placements: u64,
}

impl Swept {
    /// For a board with an open row.
    pub fn new(board: &Board, tuning: Tuning) -> Self {
        let rows = open_rows(board);
        let mut prefixes = Vec::with_capacity(rows.len());
        prefixes.push(Prefix::empty(board, &rows));
        Self::of_nest(board, rows, Nest(prefixes), tuning)
    }

    /// Portion `index` of `2^halvings`. Each bit of `index` keeps a half of a row's free squares.
    pub fn portion(board: &Board, mut index: usize, mut halvings: u32, tuning: Tuning) -> Self {
        let rows = open_rows(board);
        let mut prefix = Prefix::empty(board, &rows);
        while halvings > 0 && prefix.untried != 0 && prefix.depth + 1 < rows.len() {
            if prefix.untried.is_power_of_two() {
                prefix = prefix.extended(prefix.untried.ilog2(), &rows);
            } else {
                let later = prefix.split_off_later_half();
                prefix = if index.is_multiple_of(2) { prefix } else { later };
                (index, halvings) = (index / 2, halvings - 1);
            }
        }
        // A prefix that needed fewer halvings belongs to the first of the portions that reach it.
        Self::of_nest(
            board,
            rows,
            Nest((index == 0).then_some(prefix).into_iter().collect()),
            tuning,
        )
    }

    /// Starts just past `last`, which solves `board`.
    pub fn after(board: &Board, last: &[usize], tuning: Tuning) -> Self {
        let rows = open_rows(board);
        let column = |prefix: &Prefix| last[rows[prefix.depth].row as usize] as u32;
        let extend = |prefix: &Prefix| {
            (prefix.depth + 1 < rows.len()).then(|| prefix.extended(column(prefix), &rows))
        };
        let path = std::iter::successors(Some(Prefix::empty(board, &rows)), extend);
        let later =
            path.map(|prefix| Prefix { untried: prefix.untried & !1 << column(&prefix), ..prefix });
        let nest = Nest(later.collect());
        Self::of_nest(board, rows, nest, tuning)
    }

    fn of_nest(board: &Board, rows: Vec<OpenRow>, nest: Nest<Prefix>, tuning: Tuning) -> Self {
        Self {
            board: board.clone(),
            rows,
            tuning,
            nest,
            pruning: Pruning::default(),
            shape: Shape::FIRST,
            batch: Vec::new(),
            sweep: Sweep::default(),
            found: Traced::default(),
            columns: vec![0; board.size()],
            placements: 0,
        }
    }

    /// The solution that the last step found.
    #[inline]
    pub fn columns(&self) -> &[usize] {
        &self.columns
    }

    /// Counts the solutions that are left, without building them.
    pub fn count_solutions(mut self) -> u128 {
        let batches = std::iter::from_fn(|| self.sweep_batch()).filter_map(Step::found);
        batches.map(|solutions| solutions as u128).sum::<u128>() + self.found.len() as u128
    }

    /// Sweeps the next batch, and finds how many solutions it has.
    fn sweep_batch(&mut self) -> Option<Step<usize>> {
        let Self { board, rows, tuning, nest, pruning, shape, batch, sweep, placements, .. } = self;
        if pruning.step(nest, board, rows, *tuning).is_some() {
            return Some(Step::Working);
        }
        batch.clear();
        let mut seen = 0;
        let prefixes =
            long_prefixes(nest, rows, shape.rows).take(MAX_PREFIXES_SEEN).inspect(|_| seen += 1);
        batch.extend(prefixes.filter_map(Step::found).take(shape.prefixes));
        if batch.is_empty() && nest.0.is_empty() {
            return None;
        }

        let aim =
            (*placements / PLACEMENTS_PER_AIM).clamp(FIRST_BATCH_PLACEMENTS, MAX_BATCH_PLACEMENTS);
        let aim = 1 << aim.ilog2();
        let (step, made) = match sweep.run(tuning.level, rows, batch, ROOM_PER_AIM * aim) {
            Ok(solutions) => (Step::Found(solutions), sweep.placements()),
            Err(Overflow) => {
                nest.0.extend(batch.iter().rev());
                (Step::Working, OVERFLOW_IN_AIMS * aim)
            }
        };
        shape.adapt(made, aim, rows.len());
        *placements += (made + seen) as u64;
        pruning.record(WORK_PER_PLACEMENT * (made + seen) as Work, step.found().unwrap_or(0));
        Some(step)
    }
}

/// Extends the prefixes of `nest` depth-first, and takes out those that leave at most `rows_left`
/// open rows, in order.
fn long_prefixes(
    nest: &mut Nest<Prefix>,
    rows: &[OpenRow],
    rows_left: usize,
) -> impl Iterator<Item = Step<Prefix>> {
    std::iter::from_fn(move || {
        if let Some(long) = nest.0.pop_if(|prefix| rows.len() - prefix.depth <= rows_left) {
            return Some((long.untried != 0).then_some(long).into());
        }
        let innermost = nest.0.last_mut()?;
        match innermost.next().map(|column| innermost.extended(column, rows)) {
            Some(longer) => nest.0.push(longer),
            None => drop(nest.0.pop()),
        }
        Some(Step::Working)
    })
}

impl Iterator for Swept {
    /// [`Self::columns`] tells what was found.
    type Item = Step<()>;

    #[inline]
    fn next(&mut self) -> Option<Step<()>> {
        if self.found.pop_into(&self.batch, &mut self.columns).is_some() {
            return Some(Step::Found(()));
        }
        if let Step::Found(1..) = self.sweep_batch()? {
            self.found.trace(&self.sweep, &self.rows, &self.batch);
        }
        Some(Step::Working)
    }
}

#[cfg(feature = "rayon")]
impl crate::support::split::Split for Swept {
    fn split(&mut self) -> Option<Self> {
        let later = Self::of_nest(&self.board, self.rows.clone(), self.nest.split()?, self.tuning);
        Some(Self { shape: self.shape, placements: self.placements, ..later })
    }
}

/// How many rows the next batch sweeps, and under how many prefixes.
#[derive(Clone, Copy, Debug)]
struct Shape {
    rows: usize,
    prefixes: usize,
}

impl Shape {
    /// About [`FIRST_BATCH_PLACEMENTS`] on an empty board.
    const FIRST: Self = Self { rows: 7, prefixes: 2 };
    /// A row more makes about this many times the placements.
    const GROWTH_PER_ROW: usize = 4;
    /// If a batch is too large and the next would have fewer prefixes than this, it sweeps a row less.
    const MIN_PREFIXES: usize = 4;
    /// Too large means over this many times the aim. Less would drop rows on mere noise.
    const TOO_LARGE_IN_AIMS: usize = 2;

    /// Steers towards batches of `aim` placements, after one that made `placements`.
    fn adapt(&mut self, placements: usize, aim: usize, max_rows: usize) {
        // Scale as if the batch had come out halfway to its aim, since batches vary widely.
        let prefixes = (self.prefixes * 2 * aim).div_ceil(placements + aim);
        *self = if prefixes > MAX_PREFIXES && self.rows < max_rows {
            Self { rows: self.rows + 1, prefixes: prefixes / Self::GROWTH_PER_ROW }
        } else if prefixes < Self::MIN_PREFIXES
            && placements > Self::TOO_LARGE_IN_AIMS * aim
            && self.rows > 1
        {
            Self { rows: self.rows - 1, prefixes }
        } else {
            Self { rows: self.rows, prefixes: prefixes.min(MAX_PREFIXES) }
        };
    }
}
