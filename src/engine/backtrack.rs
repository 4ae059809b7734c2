//! Depth-first search on one grid, which is changed in place and restored from saved copies.

use std::cmp::Reverse;
use std::ops::Range;
use std::task::Poll;

use fearless_simd::{Level, dispatch};

use super::grid::{Cell, Fewest, Grid, Verdict};
use crate::board::Square;

/// The words that one step may pass over: about 100 µs.
const STEP_WORDS: usize = 50_000;
/// The words that a branch may save per queen placed. Where a grid is larger, branches share a saved
/// grid and replay the queens since, which keeps memory linear.
const SAVED_WORDS_PER_QUEEN: usize = 2048;

#[derive(Clone, Debug)]
pub struct Backtrack {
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
    placements: u64,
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
    words: Range<usize>,
    saved_queens: usize,
    /// The placements before it was opened, which tell it from any other at its depth.
    serial: u64,
    is_settled: bool,
}

impl Backtrack {
    pub fn new(grid: Grid) -> Self {
        let (cells, queens, branches, choices, saved) = Default::default();
        Self { grid, cells, queens, branches, choices, saved, next: Next::Start, placements: 0 }
    }

    pub fn is_narrow(&self) -> bool {
        self.grid.layout.width == 1
    }

    /// Gives the queens of the next solution, or `None` if none is left.
    pub fn step(&mut self, level: Level) -> Poll<Option<&[Square]>> {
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
            self.placements += 1;
            words += self.grid.words.len() + 16;
            self.next = match self.grid.place(width, cell) {
                Verdict::Forced(cell) => Next::Place(cell),
                Verdict::Dead => Next::Backtrack,
                Verdict::Full => {
                    self.next = Next::Backtrack;
                    return Poll::Ready(true);
                }
                Verdict::Choose(line) => Next::Place(self.branch(width, line)),
            };
        }
        Poll::Pending
    }

    /// Opens a branch on `line`, and takes its first choice.
    #[inline(always)]
    fn branch(&mut self, width: usize, line: Fewest) -> Cell {
        let Self { grid, choices, saved, .. } = self;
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
        let (outer_choices, serial) = (choices.len(), self.placements);
        self.branches.push(Branch {
            queens,
            choices: outer_choices,
            words,
            saved_queens,
            serial,
            is_settled: false,
        });

        // The square that attacks the fewest others goes first.
        let choice = |cell| (grid.layout.load(grid.square(width, cell)), cell);
        match line {
            Fewest::Row { place } => {
                for cell in grid.cells_in_row(width, place) {
                    choices.push(choice(cell));
                }
            }
            Fewest::Column { bit } => {
                for cell in grid.cells_in_column(width, bit) {
                    choices.push(choice(cell));
                }
            }
        }
        choices[outer_choices..].sort_by_key(|&(load, _)| Reverse(load));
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

    /// The outermost branch that has not been passed to [`Self::settle`].
    pub fn first_unsettled(&self) -> Option<BranchId> {
        let depth = self.branches.iter().position(|branch| !branch.is_settled)?;
        Some(BranchId { depth, serial: self.branches[depth].serial })
    }

    /// The grid as `branch` found it.
    pub fn grid_at(&self, branch: BranchId) -> Grid {
        let mut grid = self.grid.clone();
        self.branches[branch.depth].restore(
            &mut grid,
            self.grid.layout.width,
            &self.saved,
            &self.cells,
        );
        grid
    }

    /// Records that `branch` has been judged, and gives up all under it if it is hopeless.
    pub fn settle(&mut self, branch: BranchId, is_hopeless: bool) {
        self.branches[branch.depth].is_settled = true;
        if is_hopeless {
            self.choices.truncate(self.branches[branch.depth].choices);
            self.branches.truncate(branch.depth);
            self.next = Next::Backtrack;
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BranchId {
    depth: usize,
    serial: u64,
}

impl Branch {
    #[inline(always)]
    fn restore(&self, grid: &mut Grid, width: usize, saved: &[u64], cells: &[Cell]) {
        grid.words.clear();
        grid.words.extend_from_slice(&saved[self.words.clone()]);
        for &cell in &cells[self.saved_queens..self.queens] {
            grid.place(width, Some(cell));
        }
    }
}
