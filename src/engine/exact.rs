//! The exact search: backtracking on the row or column with the fewest free squares.
//!
//! That alone has two blind spots, so a search that has stalled shares its time with two helpers:
//!
//! - It can't count, and would try every way to seat 14 rows in 13 columns. [`Weights`] look for
//!   such a proof at each branch on the current path, from the top down.
//! - One unlucky early choice can cost ages. Where any one solution will do, short *dives* try
//!   their luck from the start, in random order.
//!
//! Time is counted in queens placed and never read from a clock, so a search always repeats.

use std::task::Poll;

use fastrand::Rng;
use fearless_simd::{Level, dispatch};

use super::grid::{Cell, Grid, Verdict};
use super::weights::Weights;
use crate::board::Square;

/// The words that one step may pass over: about 100 µs.
const STEP_WORDS: usize = 50_000;
/// The words that a branch may save per queen placed. Where a grid is larger, branches share a saved
/// grid and replay the queens since, which keeps memory linear.
const SAVED_WORDS_PER_QUEEN: usize = 2048;
/// Each helper gets one step in this many. Fewer would slow the proofs that exhaustion has to find,
/// which is all that can be hoped for on narrow grids alone.
const NARROW_TURNS: u64 = 24;
const WIDE_TURNS: u64 = 3;
/// The queens that a dive may place for each open row.
const DIVE_LENGTH: usize = 8;

#[derive(Clone, Debug)]
pub struct Exact {
    level: Level,
    main: Backtrack,
    /// Steps since the last solution.
    stall: u64,
    /// The weights for one branch of `main`, by its index and its serial number.
    weights: Option<(usize, u64, Box<Weights>)>,
    /// Whether the weights' last verdict was a proof, which earns them every other step.
    is_weighing_well: bool,
    dives: Option<Box<Dives>>,
}

#[derive(Clone, Debug)]
struct Dives {
    start: Grid,
    current: Backtrack,
    rng: Rng,
}

impl Exact {
    pub fn for_all(grid: Grid, level: Level) -> Self {
        let main = Backtrack::new(grid, None);
        Self { level, main, stall: 0, weights: None, is_weighing_well: false, dives: None }
    }

    /// A search that may find a solution twice, and so is good for the first only.
    pub fn for_one(grid: Grid, mut rng: Rng, level: Level) -> Self {
        let current = Backtrack::new(grid.clone(), Some(rng.fork()));
        let dives = Some(Box::new(Dives { start: grid.clone(), current, rng }));
        Self { dives, ..Self::for_all(grid, level) }
    }

    /// Gives the queens of the next solution, or `None` if none is left.
    pub fn step(&mut self) -> Poll<Option<&[Square]>> {
        self.stall += 1;
        let turns = if self.main.grid.layout.width == 1 { NARROW_TURNS } else { WIDE_TURNS };
        let turn = self.stall % turns;
        if turn == turns - 1 || self.is_weighing_well && turn == 0 {
            self.weigh();
        } else if let Some(dives) = self.dives.as_mut().filter(|_| turn == 0) {
            if dives.current.placements > DIVE_LENGTH * dives.start.rows().len() {
                dives.current = Backtrack::new(dives.start.clone(), Some(dives.rng.fork()));
            }
            return dives.current.step(self.level);
        }
        let found = self.main.step(self.level);
        if found.is_ready() {
            self.stall = 0;
        }
        found
    }

    fn weigh(&mut self) {
        let branches = &mut self.main.branches;
        let Some(index) = branches.iter().position(|branch| !branch.is_weighed) else { return };
        let serial = branches[index].serial;
        self.weights.take_if(|weights| (weights.0, weights.1) != (index, serial));
        let (.., weights) = self.weights.get_or_insert_with(|| {
            (index, serial, Box::new(Weights::new(&self.main.grid_at(index))))
        });
        if let Poll::Ready(is_hopeless) = weights.step() {
            self.is_weighing_well = is_hopeless;
            self.main.branches[index].is_weighed = true;
            if is_hopeless {
                self.main.abandon(index);
            }
        }
    }
}

/// Depth-first search on one grid, which is changed in place and restored from saved copies.
#[derive(Clone, Debug)]
struct Backtrack {
    grid: Grid,
    /// The queens on the current path, as cells of the grid when each was placed, and as squares.
    cells: Vec<Cell>,
    queens: Vec<Square>,
    /// The lines on the current path that had several free squares, outermost first.
    branches: Vec<Branch>,
    /// The cells that the branches have yet to try, each with its load. The last comes next.
    choices: Vec<(u32, Cell)>,
    /// The grids that the branches have saved, end to end.
    saved: Vec<u64>,
    /// How the path goes on: from the start, with a queen, or by backtracking.
    next: Next,
    /// Shuffles the choices, if there is one.
    rng: Option<Rng>,
    placements: usize,
}

#[derive(Clone, Copy, Debug)]
enum Next {
    Start,
    Place(Cell),
    Backtrack,
}

#[derive(Clone, Debug)]
struct Branch {
    /// How many queens were on the path, and how many choices belong to outer branches.
    queens: usize,
    choices: usize,
    /// Its grid is `saved[words]`, with the queens after the first `saved_queens` placed again.
    words: std::ops::Range<usize>,
    saved_queens: usize,
    serial: u64,
    is_weighed: bool,
}

impl Backtrack {
    fn new(grid: Grid, rng: Option<Rng>) -> Self {
        let (cells, queens, branches, choices, saved) = Default::default();
        Self {
            grid,
            cells,
            queens,
            branches,
            choices,
            saved,
            next: Next::Start,
            rng,
            placements: 0,
        }
    }

    fn step(&mut self, level: Level) -> Poll<Option<&[Square]>> {
        // No vectors here, but the level brings the instructions that count and clear bits.
        let found = dispatch!(level, _ => match self.grid.layout.width {
            1 => self.run(1),
            width => self.run(width),
        });
        found.map(|is_full| is_full.then_some(&self.queens[..]))
    }

    #[inline(always)]
    fn run(&mut self, width: usize) -> Poll<bool> {
        let mut words = 0;
        while words < STEP_WORDS {
            let cell = match self.next {
                Next::Start => None,
                Next::Place(cell) => Some(cell),
                Next::Backtrack => match self.backtrack(width) {
                    None => return Poll::Ready(false),
                    cell => cell,
                },
            };
            if let Some(cell) = cell {
                self.cells.push(cell);
                self.queens.push(self.grid.square(width, cell));
            }
            self.placements = self.placements.wrapping_add(1);
            words += self.grid.words.len() + 16;
            self.next = match self.grid.place(width, cell) {
                Verdict::Forced(cell) => Next::Place(cell),
                Verdict::Dead => Next::Backtrack,
                Verdict::Full => {
                    self.next = Next::Backtrack;
                    return Poll::Ready(true);
                }
                line => Next::Place(self.branch(width, &line)),
            };
        }
        Poll::Pending
    }

    /// Opens a branch on `line`, and takes its first choice.
    #[inline(always)]
    fn branch(&mut self, width: usize, line: &Verdict) -> Cell {
        let Self { grid, choices, saved, rng, .. } = self;
        let queens = self.queens.len();
        let (words, saved_queens) = match self.branches.last() {
            Some(outer)
                if (queens - outer.saved_queens) * SAVED_WORDS_PER_QUEEN < grid.words.len() =>
            {
                (outer.words.clone(), outer.saved_queens)
            }
            outer => {
                saved.truncate(outer.map_or(0, |outer| outer.words.end));
                saved.extend_from_slice(&grid.words);
                (saved.len() - grid.words.len()..saved.len(), queens)
            }
        };
        let (outer_choices, serial) = (choices.len(), self.placements as u64);
        self.branches.push(Branch {
            queens,
            choices: outer_choices,
            words,
            saved_queens,
            serial,
            is_weighed: false,
        });

        // The square that attacks the fewest others goes first.
        let mut offer = |cell| {
            let load = grid.layout.load(grid.square(width, cell));
            choices.push((rng.as_mut().map_or(load, |rng| load + rng.u32(0..=load)), cell));
        };
        match *line {
            Verdict::Column(bit) => grid.cells_in_column(width, bit).for_each(offer),
            Verdict::Row(row) => grid.cells_in_row(width, row, &mut offer),
            _ => unreachable!("only lines are branched on"),
        }
        choices[outer_choices..].sort_by_key(|&(load, _)| std::cmp::Reverse(load));
        choices.pop().expect("a branch has two choices or more").1
    }

    /// Goes back to the innermost branch that has a choice left, and takes that.
    #[inline(always)]
    fn backtrack(&mut self, width: usize) -> Option<Cell> {
        while self.branches.pop_if(|branch| branch.choices == self.choices.len()).is_some() {}
        let branch = self.branches.last()?;
        self.cells.truncate(branch.queens);
        self.queens.truncate(branch.queens);
        branch.restore(&mut self.grid, width, &self.saved, &self.cells);
        self.choices.pop().map(|(_, cell)| cell)
    }

    /// The grid as the branch at `index` found it.
    fn grid_at(&self, index: usize) -> Grid {
        let mut grid = self.grid.clone();
        self.branches[index].restore(&mut grid, self.grid.layout.width, &self.saved, &self.cells);
        grid
    }

    /// Gives up all that is left under the branch at `index`.
    fn abandon(&mut self, index: usize) {
        self.choices.truncate(self.branches[index].choices);
        self.branches.truncate(index);
        self.next = Next::Backtrack;
    }
}

impl Branch {
    #[inline(always)]
    fn restore(&self, grid: &mut Grid, width: usize, saved: &[u64], cells: &[Cell]) {
        grid.words.clear();
        grid.words.extend_from_slice(&saved[self.words.clone()]);
        if width > 1 {
            for &cell in &cells[self.saved_queens..self.queens] {
                grid.place(width, Some(cell));
            }
        }
    }
}
