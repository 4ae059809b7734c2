//! Lexicographic order on boards up to [`MAX_WIDTH`](super::MAX_WIDTH) wide.
//!
//! This is `recursive` with its last rows done in bulk:
//!
//! ```text
//! depth_first(no queens, extensions, few rows are left).chunks(batch).flat_map(sweep)
//! ```
//!
//! Alone, it would hang on a board whose trouble lies in the last rows. So a prefix under which the
//! sweep has long found nothing is put to [`First`], and dropped if it has no solution.

use std::task::{Poll, ready};

use fearless_simd::Level;

use super::first::First;
use super::prefix::{Columns, Extensions, Prefix, Rules};
use super::sweep::{MAX_PREFIXES, MAX_ROWS, Overflow, Sweep, Tail};
use super::walk::DepthFirst;
use crate::board::Board;

/// The entries that the first batch aims at. More would delay the first solution of a small board.
const FIRST_BATCH_WORK: usize = 256;
/// The entries that any batch aims at. More would fill vectors better, and spill out of the cache.
const MAX_BATCH_WORK: usize = 4096;
/// A batch of fewer prefixes than this that comes out too large also gives up a row.
const MIN_PREFIXES: usize = 4;
/// The steps that the walk may take to a prefix that is deep enough to sweep, before the batch is
/// cut short. This bounds a step.
const MAX_WALK: usize = 500;
/// What walking to a prefix costs, in entries of the sweep.
const WORK_PER_PREFIX: u64 = 2;
/// The work spent in vain under a prefix before it is checked. That costs about as much.
const PATIENCE: u64 = 50_000;

#[derive(Clone, Debug)]
pub struct Narrow {
    rules: Rules,
    /// The subtrees that are left, once `found` is used up.
    walk: DepthFirst<Extensions>,
    batch: Vec<Prefix>,
    shape: Shape,
    sweep: Sweep,
    /// Last first.
    found: Vec<Tail>,
    /// The entries swept so far, and the prefixes walked.
    work: u64,
    /// What is known of the prefix at each level of `walk`.
    suspects: Vec<Suspect>,
    /// A check in progress, and its level.
    check: Option<(usize, Box<First>)>,
}

#[derive(Clone, Copy, Debug)]
struct Suspect {
    columns: Columns,
    /// The work at which to check it, or `None` if it is known to have a solution.
    due: Option<u64>,
}

impl Narrow {
    /// For a board with an open row.
    pub fn new(board: &Board, level: Level) -> Self {
        let rules = Rules::new(board);
        let mut levels = Vec::with_capacity(rules.rows.len() + 1);
        levels.push(rules.extensions(&rules.start()));
        Self::from_parts(rules, levels, level)
    }

    /// Starts just past `last`, which solves `board`.
    pub fn after(board: &Board, last: &[usize], level: Level) -> Self {
        let rules = Rules::new(board);
        let mut prefix = rules.start();
        let mut descend = || {
            let mut extensions = rules.extensions(&prefix);
            extensions.skip_to(last);
            prefix = extensions.next().expect("`last` solves the board");
            extensions
        };
        let levels = rules.rows.iter().map(|_| descend()).collect();
        Self::from_parts(rules, levels, level)
    }

    fn from_parts(rules: Rules, levels: Vec<Extensions>, level: Level) -> Self {
        Self {
            rules,
            walk: DepthFirst { levels },
            batch: Vec::new(),
            shape: Shape { rows: 7, prefixes: 2 },
            sweep: Sweep::new(level),
            found: Vec::new(),
            work: 0,
            suspects: Vec::new(),
            check: None,
        }
    }

    /// Puts the next solution in `columns`, or is `Ready(false)` if none is left.
    #[inline]
    pub fn step(&mut self, columns: &mut Vec<usize>) -> Poll<bool> {
        let Some(solution) = self.found.pop() else { return self.refill() };
        columns.resize(self.rules.board.size(), 0);
        solution.write(&self.rules, &self.batch, columns);
        Poll::Ready(true)
    }

    fn refill(&mut self) -> Poll<bool> {
        if ready!(self.sweep_batch()).is_none() {
            return Poll::Ready(false);
        }
        self.sweep.trace(&self.rules, &mut self.found);
        Poll::Pending
    }

    /// Counts the solutions that are left, without tracing them.
    pub fn count(mut self) -> u128 {
        let batches = std::iter::from_fn(|| super::finish(|| self.sweep_batch()));
        batches.map(|solutions| solutions as u128).sum::<u128>() + self.found.len() as u128
    }

    /// Sweeps the next batch and counts its solutions, or is `Ready(None)` if none is left.
    fn sweep_batch(&mut self) -> Poll<Option<usize>> {
        ready!(self.check_suspects());
        if self.walk.levels.is_empty() {
            return Poll::Ready(None);
        }
        let before = self.walk.clone();
        self.gather_batch();
        // Batches grow with the work done, so that running ahead wastes only a share of it.
        let goal =
            1 << (self.work / 4).clamp(FIRST_BATCH_WORK as u64, MAX_BATCH_WORK as u64).ilog2();
        match self.sweep.run(&self.rules, &self.batch, 2 * goal) {
            Ok(solutions) => {
                self.work += self.sweep.work() as u64;
                self.shape.adapt(self.sweep.work(), goal, self.rules.rows.len().min(MAX_ROWS));
                if solutions > 0 {
                    self.suspects.clear();
                }
                Poll::Ready(Some(solutions))
            }
            Err(Overflow) => {
                self.work += 4 * goal as u64;
                self.shape.adapt(8 * goal, goal, self.rules.rows.len().min(MAX_ROWS));
                self.walk = before;
                Poll::Pending
            }
        }
    }

    fn gather_batch(&mut self) {
        let Self { rules, shape, walk, batch, work, .. } = self;
        let is_ripe = |prefix: &Prefix| rules.rows_left(prefix) <= shape.rows;
        let extend = |prefix: &Prefix| {
            if is_ripe(prefix) { Extensions::none(prefix) } else { rules.extensions(prefix) }
        };
        let count_and_test = |prefix: &Prefix| {
            *work += WORK_PER_PREFIX;
            is_ripe(prefix)
        };
        let mut prefixes = walk.resume(extend, count_and_test);
        batch.clear();
        while batch.len() < shape.prefixes
            && let Poll::Ready(Some(prefix)) = prefixes.advance(MAX_WALK)
        {
            batch.push(prefix);
        }
    }

    /// Is `Ready` once no prefix on the path is due for a check.
    fn check_suspects(&mut self) -> Poll<()> {
        if self.rules.board.is_empty() {
            return Poll::Ready(());
        }
        if let Some((level, check)) = &mut self.check {
            match ready!(check.step()) {
                Some(_) => self.suspects[*level].due = None,
                None => self.walk.levels.truncate(*level),
            }
            self.check = None;
        }
        let path = self.walk.levels.iter().map(|level| level.prefix.columns);
        let unchanged =
            path.clone().zip(&self.suspects).take_while(|(now, then)| *now == then.columns);
        self.suspects.truncate(unchanged.count());
        let due = Some(self.work + PATIENCE);
        self.suspects
            .extend(path.skip(self.suspects.len()).map(|columns| Suspect { columns, due }));

        let is_due = |suspect: &Suspect| suspect.due.is_some_and(|due| due <= self.work);
        let Some(level) = self.suspects.iter().position(is_due) else { return Poll::Ready(()) };
        let board = self.rules.board_of(&self.walk.levels[level].prefix);
        self.check = Some((level, Box::new(First::new(&board, 0, self.sweep.level()))));
        Poll::Pending
    }

    #[cfg(test)]
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Gives away the later half of the outermost level that has subtrees left.
    #[cfg(feature = "rayon")]
    pub fn split(&mut self) -> Option<Self> {
        let levels = &mut self.walk.levels;
        // A lone subtree is opened, or one side would get everything.
        while levels.iter().map(ExactSizeIterator::len).sum::<usize>() == 1 {
            let prefix = levels.iter().find_map(|&level| { level }.next())?;
            if self.rules.rows_left(&prefix) == 0 {
                return None;
            }
            *levels = vec![self.rules.extensions(&prefix)];
        }
        let outermost = levels.iter_mut().find(|level| level.len() > 0)?;
        let mut later = *outermost;
        later.by_ref().take(outermost.len() / 2).for_each(drop);
        outermost.untried ^= later.untried;
        (self.check, self.suspects) = (None, Vec::new());
        Some(Self::from_parts(self.rules.clone(), vec![later], self.sweep.level()))
    }
}

/// How many rows the next batch sweeps, and under how many prefixes.
#[derive(Clone, Copy, Debug)]
struct Shape {
    rows: usize,
    prefixes: usize,
}

impl Shape {
    /// Steers towards batches of `goal` entries, after one of `work`.
    fn adapt(&mut self, work: usize, goal: usize, max_rows: usize) {
        // A row more makes a subtree about this many times as large.
        const GROWTH: usize = 4;
        let prefixes = (self.prefixes * 2 * goal).div_ceil(work + goal);
        *self = if prefixes > MAX_PREFIXES && self.rows < max_rows {
            Self { rows: self.rows + 1, prefixes: prefixes / GROWTH }
        } else if prefixes < MIN_PREFIXES && work > 2 * goal && self.rows > 1 {
            Self { rows: self.rows - 1, prefixes }
        } else {
            Self { rows: self.rows, prefixes: prefixes.min(MAX_PREFIXES) }
        };
    }
}
