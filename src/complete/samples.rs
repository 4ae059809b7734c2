//! Random solutions: picked from a list of all if they are few, and else each by a random walk.

use std::fmt;
use std::sync::Arc;

use super::first::First;
use super::position::{Position, columns_of};
use super::unordered::Unordered;
use super::walk::{RefillSize, Walk};
use crate::board::{Board, Solution};
use crate::support::random::Rng;
use crate::support::resumable::{Resumable, Steps, public_iterator};
use crate::support::step::Step;
use crate::support::tuning::Tuning;

/// The most solutions to list before the first sample. More would be exact on more boards, and delay
/// the first sample of those that turn out to have too many.
const LISTED_FIRST: usize = 1 << 15;
/// The list then grows by this many after each walk, so that a long stream may yet get to pick from
/// it. They take about as long as the walk.
const LISTED_PER_WALK: usize = 1 << 12;
/// The most columns in the list, at 4 bytes each.
const MAX_LISTED_COLUMNS: usize = 1 << 23;
/// Listing is given up, once it has a solution, after this many steps that found none.
const MIN_PATIENCE: u64 = 10_000;
/// Or after this many times the steps that its first solution took, if that is more.
const PATIENCE_PER_FIRST: u64 = 32;

impl Board {
    /// An endless stream of random solutions, or an empty one if the board has none.
    ///
    /// Each is drawn afresh, so they can repeat. Within one release, a seed gives the same stream on
    /// every machine. How fair the draw is depends on the board:
    ///
    /// | board | each solution is equally likely |
    /// | --- | --- |
    /// | up to 32,768 solutions, such as the empty board of n = 12 | exactly: they are listed, and one is picked |
    /// | more, with most squares free | as far as statistical tests to n = 1000 can tell: a long random walk leads to each |
    /// | over 20,000 open rows | less so as the size grows, since the walk's length is capped |
    /// | more, with few squares free | roughly: the walk moves little, so solutions that are easier to find are likelier |
    ///
    /// A pick takes well under a microsecond, and a walk a millisecond or more. So the listing goes on
    /// between walks, and picks take over if it ends, as it does on the empty boards of n = 13 and 14.
    /// It is given up at 32 MB, with 4 bytes for each open row of a solution. On a
    /// [hard board](crate::guide::boards#hard-boards) it is given up after half a second, or 32 times
    /// as long as its first solution took.
    ///
    /// ```
    /// use queens::Board;
    ///
    /// let board = Board::new(50).add_queen(0, 0)?;
    /// assert!(board.samples(7).take(3).all(|solution| solution[0] == 0));
    /// assert_eq!(Board::new(3).samples(7).next(), None);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn samples(&self, seed: u64) -> Samples {
        Samples::new(self, seed, MAX_LISTED_COLUMNS, Tuning::default())
    }
}

/// The iterator of [`Board::samples`]. It owns its data.
#[derive(Clone)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Samples {
    stream: Resumable<Sampler, Solution>,
}

impl Samples {
    pub(super) fn new(board: &Board, seed: u64, max_columns: usize, tuning: Tuning) -> Self {
        let (board, rng, refill_size) = (board.clone(), Rng::new(seed), RefillSize::Growing(0));
        let max_listed = max_columns / board.open_row_count().max(1);
        let steps = Sampler {
            board,
            max_listed,
            rng,
            refill_size,
            tuning,
            stage: Stage::Unstarted,
            paused: None,
        };
        Self { stream: Resumable::new(steps) }
    }
}

public_iterator! { [] Samples => Solution {} }

impl fmt::Debug for Samples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Samples").field("board", &self.stream.steps().board).finish_non_exhaustive()
    }
}

#[derive(Clone)]
struct Sampler {
    board: Board,
    max_listed: usize,
    rng: Rng,
    /// The first walk settles it, and later ones reuse it.
    refill_size: RefillSize,
    tuning: Tuning,
    stage: Stage,
    /// The listing, while a walk has its turn.
    paused: Option<Box<Listing>>,
}

#[derive(Clone)]
enum Stage {
    Unstarted,
    Listing(Box<Listing>),
    Picking(Arc<List>),
    Anchoring(Box<First>),
    Walking(Box<Walk>),
    Empty,
}

#[derive(Clone)]
struct Listing {
    solutions: Unordered,
    list: List,
    /// Once the list is longer than this, a walk has its turn.
    pause_above: usize,
    steps_in_vain: u64,
    patience: u64,
}

/// Solutions, as their columns in the board's open rows.
#[derive(Clone)]
struct List {
    rows: Vec<u32>,
    columns: Vec<u32>,
    len: usize,
}

impl Sampler {
    fn start(&mut self) -> Stage {
        let position = Position::new(&self.board, &[]);
        if position.has_countless_fillings() {
            return self.anchor();
        }
        let solutions = Unordered::new(&self.board, self.tuning);
        let list = List { rows: position.rows, columns: Vec::new(), len: 0 };
        Stage::Listing(Box::new(Listing {
            solutions,
            list,
            pause_above: LISTED_FIRST,
            steps_in_vain: 0,
            patience: u64::MAX,
        }))
    }

    fn anchor(&mut self) -> Stage {
        Stage::Anchoring(Box::new(First::new(&self.board, self.rng.fork(), self.tuning)))
    }

    fn list(&mut self, mut listing: Box<Listing>) -> Stage {
        let Listing { solutions, list, pause_above, steps_in_vain, patience } = &mut *listing;
        match solutions.next() {
            None if list.len == 0 => return Stage::Empty,
            None => return Stage::Picking(Arc::new(listing.list)),
            Some(Step::Working) => *steps_in_vain += 1,
            Some(Step::Found(())) => {
                list.columns
                    .extend(list.rows.iter().map(|&row| solutions.columns()[row as usize] as u32));
                list.len += 1;
                *patience = MIN_PATIENCE.max(PATIENCE_PER_FIRST * *steps_in_vain).min(*patience);
            }
        }
        if list.len > self.max_listed || steps_in_vain > patience {
            self.anchor()
        } else if list.len > *pause_above {
            *pause_above += LISTED_PER_WALK;
            self.paused = Some(listing);
            self.anchor()
        } else {
            Stage::Listing(listing)
        }
    }

    fn pick(&mut self, list: &List) -> Solution {
        let picked = &list.columns[self.rng.below(list.len) * list.rows.len()..];
        let mut columns = columns_of(&self.board, &[]);
        list.rows
            .iter()
            .zip(picked)
            .for_each(|(&row, &column)| columns[row as usize] = column as usize);
        Solution::trusted(columns)
    }
}

impl Steps for Sampler {
    type Found = Solution;
    type Output = Solution;

    fn output(&self, sample: Solution) -> Solution {
        sample
    }
}

impl Iterator for Sampler {
    type Item = Step<Solution>;

    fn next(&mut self) -> Option<Step<Solution>> {
        let mut sample = None;
        self.stage = match std::mem::replace(&mut self.stage, Stage::Empty) {
            Stage::Empty => return None,
            Stage::Unstarted => self.start(),
            Stage::Listing(listing) => self.list(listing),
            Stage::Picking(list) => {
                sample = Some(self.pick(&list));
                Stage::Picking(list)
            }
            Stage::Anchoring(mut first) => match first.next()? {
                Step::Working => Stage::Anchoring(first),
                Step::Found(anchor) => Stage::Walking(Box::new(Walk::new(
                    anchor,
                    self.refill_size,
                    self.rng.fork(),
                    self.tuning,
                ))),
            },
            Stage::Walking(mut walk) => match walk.step() {
                Step::Working => Stage::Walking(walk),
                Step::Found(()) => {
                    sample =
                        Some(Solution::trusted(columns_of(&self.board, &walk.position.queens)));
                    self.refill_size = walk.refill_size;
                    self.paused.take().map_or_else(|| self.anchor(), Stage::Listing)
                }
            },
        };
        Some(sample.into())
    }
}
