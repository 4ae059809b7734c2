//! Takes prefixes in batches, of the size that the sweep is quickest on, and sweeps each.
//!
//! The sweep fills the rows from the top, so if the last rows can't be filled, it finds that out
//! again under every prefix (thrashing). So the batches end early if solutions get too scarce.

use super::prefix::{Prefix, Prefixes};
use super::sweep::{MAX_PREFIXES, Overflow, Sweep, Tally};
use crate::complete::Unordered;
use crate::support::split::Split;
use crate::support::step::Step;
use crate::support::tuning::Tuning;

/// A batch's *aim* is how many placements it should make. This is the first batch's. More would
/// delay a small board's first solution.
const FIRST_AIM: u64 = 512;
/// The greatest aim. More would fill vectors better, and spill out of the cache.
const MAX_AIM: u64 = 8192;
/// The aim is the placements so far divided by this, so that little is wasted if the caller stops.
const PLACEMENTS_PER_AIM: u64 = 8;
/// A queue has room for half the aim and this many. More would overflow less, and take longer to clear.
const MIN_ROOM: usize = 192;
/// The most prefixes that are looked at for one batch, which bounds a step.
const MAX_PREFIXES_SEEN: usize = 5000;
/// Looking at a prefix takes as long as this many placements.
const PLACEMENTS_PER_PREFIX: usize = 8;
/// A batch that overflows counts as having made this many times its aim.
const OVERFLOW_IN_AIMS: usize = 8;

/// The rows and prefixes of the first batch, which make a few hundred placements at most.
const FIRST_ROWS: usize = 7;
const FIRST_LEN: usize = 2;
/// A count of more open rows than this starts with this many, and at the greatest aim.
const COUNT_ROWS: usize = 10;
/// In place of more prefixes than this, a batch takes a row more. Prefixes are made one at a time.
const MAX_LEN: usize = 24;
/// A row more makes about this many times the placements.
const GROWTH_PER_ROW: usize = 4;
/// If a batch is too large and the next would have fewer prefixes than this, it takes a row less.
const MIN_LEN: usize = 4;
/// Too large means over this many times the aim. Less would drop rows on mere noise.
const TOO_LARGE_IN_AIMS: usize = 2;

/// The placements that may be made before a first solution. Fewer would give up on boards whose
/// solutions only start late, and more would waste more in a stall. Each solution adds the cube of
/// the board's size, which takes a few times as long as the cover search does for a solution.
const FIRST_PATIENCE: u64 = 4_000_000;
/// The most that can be saved up, which bounds a stall.
const MAX_PATIENCE: u64 = 100_000_000;

#[derive(Clone, Debug)]
pub struct Batches {
    pub prefixes: Prefixes,
    pub tuning: Tuning,
    pub placements: u64,
    /// The placements that are left before the sweep has *stalled*.
    pub(super) patience: u64,
    /// How many prefixes the next batch takes.
    len: usize,
    batch: Vec<Prefix>,
    /// The narrow one has twice the lanes, and is used if the board's rows fit them.
    narrow: Sweep<u16>,
    wide: Sweep<u32>,
}

impl Batches {
    pub fn new(mut prefixes: Prefixes, tuning: Tuning) -> Self {
        prefixes.rows_left = FIRST_ROWS;
        let (patience, (batch, narrow, wide)) = (tuning.scaled(FIRST_PATIENCE), Default::default());
        Self { prefixes, tuning, placements: 0, patience, len: FIRST_LEN, batch, narrow, wide }
    }

    /// Counts all the solutions that are left, without building them.
    pub fn count_solutions(mut self) -> u128 {
        if self.prefixes.rows.len() > COUNT_ROWS {
            (self.prefixes.rows_left, self.len) = (COUNT_ROWS, MIN_LEN);
            self.placements = MAX_AIM * PLACEMENTS_PER_AIM;
        }
        let swept: u128 = std::iter::from_fn(|| self.sweep_next(None)).map(|n| n as u128).sum();
        let rest = self.prefixes.rest().flat_map(|board| Unordered::new(&board, self.tuning));
        swept + rest.filter_map(Step::found).map(|()| 1).sum::<u128>()
    }

    /// Sweeps the next batch, and counts its solutions. If it has any, they replace `columns`, in order
    /// and end to end. Is `None` after the last batch, or in a stall.
    pub fn sweep_next(&mut self, columns: Option<&mut Vec<usize>>) -> Option<usize> {
        let Self { prefixes, tuning, batch, narrow, wide, .. } = self;
        // Only queens and blocks make the last rows tighter than the first.
        if self.patience == 0 && !prefixes.board.is_empty() {
            return None;
        }
        let (start, mut seen) = (prefixes.nest.clone(), 0);
        let steps = prefixes.take(MAX_PREFIXES_SEEN).inspect(|_| seen += 1);
        batch.clear();
        batch.extend(steps.filter_map(Step::found).take(self.len));
        if seen == 0 {
            return None;
        }

        let aim = 1 << (self.placements / PLACEMENTS_PER_AIM).clamp(FIRST_AIM, MAX_AIM).ilog2();
        let (level, room) = (tuning.level, aim / 2 + MIN_ROOM);
        let (run, max_rows) = if prefixes.board.size() <= u16::BITS as usize {
            (narrow.run(level, prefixes, batch, room, columns), narrow.max_rows())
        } else {
            (wide.run(level, prefixes, batch, room, columns), wide.max_rows())
        };
        let Tally { solutions, placements } = run.unwrap_or_else(|Overflow| {
            prefixes.nest = start;
            Tally { solutions: 0, placements: OVERFLOW_IN_AIMS * aim }
        });
        let made = (placements + PLACEMENTS_PER_PREFIX * seen) as u64;
        let earned = tuning.scaled((prefixes.board.size().pow(3) * solutions) as u64);
        self.patience = (self.patience + earned).saturating_sub(made).min(MAX_PATIENCE);
        self.placements += (placements + seen) as u64;
        self.adapt(placements, aim, max_rows);
        Some(solutions)
    }

    /// Steers towards batches of `aim` placements, after one that made `placements`.
    fn adapt(&mut self, placements: usize, aim: usize, max_rows: usize) {
        // Scale as if the batch had come out halfway to its aim, since batches vary widely.
        self.len = (self.len * 2 * aim).div_ceil(placements + aim).min(MAX_PREFIXES);
        let Prefixes { rows, rows_left, .. } = &mut self.prefixes;
        if self.len > MAX_LEN && *rows_left < rows.len().min(max_rows) {
            *rows_left += 1;
            self.len /= GROWTH_PER_ROW;
        } else if self.len < MIN_LEN && placements > TOO_LARGE_IN_AIMS * aim && *rows_left > 1 {
            *rows_left -= 1;
        }
    }
}

impl Split for Batches {
    fn split(&mut self) -> Option<Self> {
        Some(Self { prefixes: self.prefixes.split()?, ..self.clone() })
    }
}
